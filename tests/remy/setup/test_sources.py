"""Live sources, sanctions lists and the language model, set up in the browser."""

import gzip

import pytest

from memory.access import Refused
from memory.reading.language_model.allowed_uses import uses
from remy.models import Connection
from remy.ops.backup import back_up
from remy.sources.connectors.add_and_test import connect
from tests.memory.reading.fake_llm import KEY, MODEL, FakeLLM
from tests.memory.reading.language_model.test_endpoint import THE_HOUSE
from tests.remy.connectors import dovecot
from tests.remy.connectors.dovecot import PASSWORD
from tests.remy.setup.support import WATCHLIST, words_on
from tests.support import source

pytestmark = pytest.mark.slow


@pytest.fixture
def box():
    with dovecot.running() as server:
        box = dovecot.Mailbox(server)
        yield box
        box.imap.shutdown()


def add_mailbox(ada, advisor, url, secret, **buttons):
    login, _, host = url.removeprefix("imap://").partition("@")
    values = {"advisor": advisor.pk, "server": f"imap://{host}", "login": login, "secret": secret}
    return ada.post("remy/connection/add/?guide=imap", **values, **buttons)


def test_a_mailbox_is_connected_with_its_password_and_shows_its_last_state(ada, bank, box):
    page = add_mailbox(ada, bank.advisor, box.url, "wrong", test="")
    assert "Does not work Tested on" in words_on(page)
    assert ada.steps()["Mail"] == "Needs a look"
    assert "Sources that do not work: 1" in words_on(ada.get(""))

    change = f"remy/connection/{Connection.objects.get().pk}/change/"
    values = {"kind": "imap", "url": box.url, "advisor": bank.advisor.pk}
    assert "Never tried" in words_on(ada.post(change, **values, secret=PASSWORD))
    ada.post(change, **values)  # which keeps the password
    assert source(bank.refresh(), "mail")["status"] == "ok"
    assert "Works In a run on" in words_on(ada.get("remy/connection/"))
    assert ada.steps()["Mail"] == "Done"

    [saved] = (bank.home / "secrets").iterdir()
    saved.unlink()
    bank.refresh()
    state = words_on(ada.get("remy/connection/"))
    assert "Its secret is not on this machine" in state
    assert "It last worked on" in state


@pytest.mark.django_db(transaction=True)
def test_a_saved_secret_is_in_one_file_and_follows_no_source_to_another_address(ada, bank, tmp_path):
    add_mailbox(ada, bank.advisor, "imap://anna@127.0.0.1:1", "hunter2hunter2")
    connection = Connection.objects.get()
    change = f"remy/connection/{connection.pk}/change/"
    elsewhere = {"kind": "imap", "url": "imap://anna@127.0.0.1:2", "advisor": bank.advisor.pk}
    assert "Enter it again" in ada.post(change, **elsewhere).text
    assert "must start with" in ada.post(change, **elsewhere, secret_env=connection.secret_env).text
    assert "must start with" in ada.post("remy/connection/add/", **elsewhere, secret_env=connection.secret_env).text
    assert "hunter2" not in ada.get(change).text + ada.get("history/").text
    assert bank.written().count("hunter2hunter2") == 1

    back_up(tmp_path / "backup.tgz", lambda _: None)
    assert b"hunter2" not in gzip.decompress((tmp_path / "backup.tgz").read_bytes())
    ada.post("remy/connection/", remove=connection.pk)
    assert "hunter2" not in bank.written()


@pytest.mark.parametrize("url", ["imaps://anna@mail.bank.example", "imaps://Anna@MAIL.bank.example:993/?skip=Private"])
def test_a_source_cannot_be_added_twice(ada, anna, url):
    connect("imap", "imaps://anna@mail.bank.example", anna, "A")
    page = ada.post("remy/connection/add/", kind="imap", url=url, advisor=anna.pk, secret="s")
    assert "reads this source already" in page.text
    connect("imap", url, anna, "B")
    assert Connection.objects.get().secret_env == "B"


def test_the_form_for_a_mailbox_names_what_is_wrong(ada, anna):
    values = {"advisor": anna.pk, "server": "https://mail.bank.example", "login": "anna@bank.example"}
    words = words_on(ada.post("remy/connection/add/?guide=imap", **values))
    assert "Write the address as imaps://" in words
    assert "Enter it, or name the variable" in words
    assert "cannot be blank" not in words
    ada.post("remy/connection/add/?guide=imap", **values | {"server": " mail.bank.example "}, secret="s")
    assert Connection.objects.get().url == "imaps://anna%40bank.example@mail.bank.example"


def test_microsoft_365_for_everyone_is_not_added_again_for_one(ada, anna):
    ada.post("remy/connection/add/?guide=graph", tenant="t", client_id="c", secret="s")
    with pytest.raises(Refused, match="reads this source already"):
        connect("graph", "https://graph.microsoft.com/v1.0?client_id=c&tenant=t", anna, "B")


def test_a_list_is_checked_replaced_by_its_next_edition_and_used(ada, colin, bank):
    assert "it is a web page" in ada.upload("un.xml", "<html></html>", to="lists/").text
    assert ada.steps()["Sanctions lists"] == "To do"
    ada.upload("list.csv", WATCHLIST, to="lists/")
    ada.upload("list (1).csv", WATCHLIST + "2,Person,Markus Frei,,,,P,L\n", to="lists/")
    page = ada.get("lists/")
    assert [(found.file_name, found.entries) for found in page.context["on_hand"].lists] == [("list (1).csv", 2)]
    assert ada.steps()["Sanctions lists"] == "Done"
    assert "Markus Frei" in bank.monitor("screening").told[0]

    ada.post("lists/", remove="../../core/clients.csv")
    ada.post("lists/", remove="list (1).csv")
    assert [path.name for path in (bank.home / "inbox").rglob("*.csv")] == ["clients.csv"]
    assert "Removed the sanctions list list (1).csv" in words_on(colin.get("access-changes/"))


def test_a_language_model_gets_no_clients_words_until_compliance_approves_it(ada, colin, bank):
    with FakeLLM() as llm:
        llm.says(THE_HOUSE)
        values = {"action": "propose", "url": f"{llm.url}/v1", "name": MODEL, "uses": ["read"]}
        assert "check the key" in words_on(ada.post("language-model/", **values, key="wrong"))
        page = ada.post("language-model/", **values, key=KEY)
        assert KEY not in page.text
        assert ada.steps()["Language model"] == "Waits for compliance"
        assert ada.post("language-model/", action="approve", seal=page.context["seal"]).status_code == 409
        assert colin.post("language-model/", action="approve", seal="of an earlier one").status_code == 409
        bank.night("I have taken up falconry.")
        assert not any("falconry" in request.text for request in llm.asked("facts"))

        assert "A language model waits for approval" in colin.get("").text
        colin.post("language-model/", action="approve", seal=page.context["seal"])
        bank.night("I have taken up curling.")
        assert any("curling" in request.text for request in llm.asked("facts"))
    colin.post("language-model/", action="switch-off")
    assert uses() == []
    assert KEY.lower() not in bank.written()


@pytest.mark.parametrize("url", ["http://llm.bank.example/v1", "https://me:hunter2@llm.bank.example/v1"])
def test_an_unsafe_address_of_a_model_is_not_called(ada, url):
    page = ada.post("language-model/", action="propose", url=url, name="m", uses=["read"])
    assert list(page.context["form"].errors) == ["url"]
    assert "hunter2" not in page.text


@pytest.mark.parametrize(("name", "kept"), [("list.csv", 2), ("list (1).csv", 11)])
def test_a_list_that_is_cut_short_does_not_replace_the_whole_one(ada, name, kept):
    entries = [f"{number},Person,Viktor Grau,,,,P,L\n" for number in range(2, 21)]
    ada.upload("list.csv", WATCHLIST + "".join(entries), to="lists/")
    page = ada.upload(name, WATCHLIST + "".join(entries[: kept - 1]), to="lists/")
    assert f"may be cut short: it has {kept} of the 20 entries" in page.text
    assert [found.entries for found in page.context["on_hand"].lists] == [20]


@pytest.mark.parametrize(
    "elsewhere", ["https://127.0.0.1:2/v1.0?{}", "https://127.0.0.1:1/v1.0?{}&login=https://127.0.0.1:2"]
)
def test_a_variable_follows_no_source_to_another_server(ada, anna, elsewhere):
    source = {"kind": "graph", "secret_env": "REMY_SOURCE_M365"}
    ids = "tenant=t&client_id=c"
    url = f"https://127.0.0.1:1/v1.0?{ids}"
    moved = source | {"url": elsewhere.format(ids)}
    ada.post("remy/connection/add/", **source, url=url)
    key = Connection.objects.get().pk
    assert "is for another server" in ada.post(f"remy/connection/{key}/change/", **moved).text
    assert "is for another server" in ada.post("remy/connection/add/", **moved).text
    ada.post("remy/connection/", remove=key)
    assert "is for another server" in ada.post("remy/connection/add/", **moved).text
    ada.post("remy/connection/add/", **source, url=f"{url}&parts=mail")
    assert Connection.objects.get().url == f"{url}&parts=mail"
