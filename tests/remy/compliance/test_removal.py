"""These commit for real, since the database can only be compacted outside a transaction."""

import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.db import connection
from django.utils import timezone

from memory import service
from memory.access import Refused
from memory.models import Client, Removal
from tests.memory.reading.fake_llm import claims
from tests.memory.reading.language_model.conftest import llm  # noqa: F401
from tests.remy.compliance.test_configuring import BOATS, YACHT
from tests.support import CLIENTS, PlainJudge, make_fact

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]
JULIA = "Julia Senn <julia@senn.example>"
SAID = "I collect Ammonite fossils and go digging every summer."


def stored(bank):
    """Every byte outside the inbox, those of the database's files included."""
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"])
        files = [path.read_bytes() for path in database.parent.glob(f"{database.name}*")]
    else:
        with connection.cursor() as cursor:
            cursor.execute("CHECKPOINT")
            cursor.execute(
                "SELECT pg_read_binary_file(pg_relation_filepath(oid)) FROM pg_class WHERE relfilenode > 0"
                " AND relnamespace IN ('public'::regnamespace, 'pg_toast'::regnamespace)"
            )
            files = [bytes(row[0]) for row in cursor.fetchall()]
    return bank.written() + b"".join(files).decode(errors="replace").lower()


def erase(first, second, client="C-1"):
    first.ask_for_erasure(client)
    return second.approve_erasure()


@pytest.fixture
def fact(bank):
    """Mined, confirmed, briefed and asked about in chat."""
    bank.night(SAID)
    bank.answer("add")
    bank.brief()
    bank.say("Does he still collect ammonite fossils?")
    return bank.mined()[0]


def test_a_purge_leaves_a_tombstone_and_the_words_nowhere(bank, colin, fact):
    bank.accept(make_fact("interests", "golf"))
    assert "ammonite" in stored(bank)
    page = colin.purge(fact).text
    assert "Certificate of purge" in page
    assert Removal.objects.get().swept is True
    assert "ammonite" not in stored(bank)
    assert "golf" in bank.page("relationship")
    assert "Purged" in colin.get(f"facts/{fact.id}/").text


def test_a_purged_source_is_not_mined_again(bank, colin, fact):
    service.purge(colin.user, "C-1", [fact.id], reference="P-1")
    [mail] = (bank.home / "inbox" / "anna").iterdir()
    bank.put("anna/again.eml", mail.read_bytes())
    colin.publish("memory-schema", "- Label: Interests\n", "- Label: Pastimes\n")
    bank.refresh()
    assert bank.cards() == []
    assert "ammonite" not in stored(bank)


@pytest.mark.parametrize("option", ["", "open", "decline", "update", "keep"])
def test_either_side_of_a_conflict_can_be_purged_whatever_was_answered(bank, colin, client, option):
    for word in ("quillwort", "bladderwort"):
        old = make_fact("interests", f"{word}: grows zinnias", quote="He grows zinnias.")
        bank.accept(old)
        new = make_fact("interests", f"{word}: sells gentians", quote="He sells gentians.")
        bank.record(new)
        if option:
            bank.answer(option, next(card for card in bank.cards() if card.new.id == new.id))
        gone = old if word == "quillwort" else new
        service.purge(colin.user, "C-1", [gone.id], reference="P-1")
        assert gone.text not in stored(bank)
        assert {client.get(url).status_code for url in ("/today/", "/waiting/", "/answered/", "/clients/C-1/")} == {200}
        for card in bank.cards():
            bank.answer("decline", card)


def test_a_purge_reaches_the_client_under_whom_the_mail_was_first_filed(bank, colin, client, fact):
    client.post(f"/clients/C-1/facts/{fact.id}/sources/0/wrong-client/", {"target": "C-2"})
    [moved] = bank.mined("C-2")
    service.purge(colin.user, "C-2", [moved.id], reference="P-1")
    assert "ammonite" not in stored(bank)


def test_a_reference_that_repeats_the_words_and_a_core_value_are_refused(bank, colin, fact):
    assert "must not repeat" in colin.purge(fact, reference="Ammonite case").text
    [residence] = bank.facts(field="tax-residence")
    assert "would come back" in colin.purge(residence).text
    assert not Removal.objects.exists()


def test_an_erasure_takes_two_people_and_leaves_a_certificate(bank, colin, sina, fact):
    bank.night("My friend Markus Frei introduced me to your bank.", sender=JULIA, subject="Thanks to Markus Frei")
    bank.night("I play tennis every week.", sender=JULIA)
    assert "A second person must approve" in erase(colin, colin).text
    assert "frei" in bank.page("changes", "C-2").lower()

    removal = Removal.objects.get()
    assert "Certificate of erasure" in sina.approve_erasure().text
    certificate = sina.get(f"removals/{removal.pk}/", export="").json()
    assert certificate["requested_by"] == "colin"
    assert certificate["approved_by"] == "sina"
    assert certificate["swept"] is True
    bank.refresh()
    everything = stored(bank)
    assert re.findall(r"markus|\bfrei\b|ammonite", everything) == []
    assert list(Client.objects.values_list("pk", flat=True)) == ["C-2"]
    assert "tennis" in everything
    assert not bank.path("index").parent.exists()


def test_an_erasure_can_be_called_off_and_spares_a_namesake(bank, colin, sina):
    bank.export("clients", [*CLIENTS, CLIENTS[0] | {"client_id": "C-3", "email": "other@frei.example"}])
    bank.refresh()
    colin.ask_for_erasure()
    sina.post(f"removals/{Removal.objects.get().pk}/", withdraw="")
    assert Client.objects.count() == 3
    erase(sina, colin)
    assert "Markus Frei" in bank.page("index", "C-3")


def test_a_legal_hold_blocks_forgetting_purging_and_erasing_until_it_is_lifted(bank, colin, sina, fact):
    waiting = service.request_erasure(colin.user, "C-1", names=[], reference="DSR-7")
    sina.post("clients/C-1/hold/", reference="Court 12")
    for removal in (
        lambda: service.forget(bank.advisor, "C-1", fact.id, reason="Wrong", judge=PlainJudge()),
        lambda: service.retract(bank.advisor, "C-1", fact.source),
        lambda: service.purge(colin.user, "C-1", [fact.id], reference="P-1"),
        lambda: service.erase(sina.user, waiting.id),
    ):
        with pytest.raises(Refused, match="legal hold"):
            removal()
    assert bank.mined() == [fact]
    sina.post("clients/C-1/hold/", reference="Court 12 closed", lift="Court 12")
    assert service.erase(sina.user, waiting.id).done_at


def test_a_hold_on_a_folder_that_mentions_the_client_blocks_the_erasure(bank, colin, sina):
    bank.night("My friend Markus Frei introduced me to your bank.", sender=JULIA)
    sina.post("clients/C-2/hold/", reference="Court 12")
    assert "C-2 is under a legal hold" in erase(colin, sina).text
    assert Client.objects.count() == 2


@pytest.mark.parametrize("pinned", [None, "C-2"])
def test_a_hold_covers_the_chat_about_its_client(bank, colin, sina, pinned):
    bank.say("Julia Senn wants to sell her townhouse to Markus Frei for CHF 2m.", pinned)
    sina.post("clients/C-2/hold/", reference="Court 12")
    assert "C-2 is under a legal hold" in erase(colin, sina).text
    assert Client.objects.count() == 2
    assert "townhouse" in stored(bank)


def test_an_erasure_finds_the_genitive(bank, colin, sina):
    service.record_facts(
        "C-2", [make_fact("interests", "Segelt mit Freis Enkel, wenn sie frei hat")], judge=PlainJudge()
    )
    erase(colin, sina)
    assert "freis" not in stored(bank)
    assert "wenn sie frei hat" in bank.page("relationship", "C-2")


def test_a_new_field_does_not_bring_an_erased_name_back(bank, colin, sina):
    bank.night("I bought a sailing yacht from Markus Frei, and keep it in Antibes.", sender=JULIA)
    erase(colin, sina)
    colin.publish("memory-schema", "#### family\n", BOATS)
    bank.night(YACHT, sender=JULIA)
    assert "markus" not in stored(bank)
    assert [card.new.source.quote for card in bank.cards() if card.new.field == "boats"] == [YACHT]


def test_a_purge_that_is_sent_twice_shows_its_certificate(colin, fact):
    address = f"facts/{fact.id}/purge/"
    listed = colin.post(address, reference="P-1")
    for _ in range(2):
        assert "Certificate of purge" in colin.confirm(address, listed, reference="P-1").text
    assert Removal.objects.count() == 1


def test_a_folder_that_cannot_be_written_is_cleaned_by_the_next_run(bank, colin, fact, monkeypatch):
    def full(*args):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("memory.service.transaction.publish", full)
        assert "could not yet clean" in colin.purge(fact).text
    bank.refresh()
    assert Removal.objects.get().swept is True
    assert "ammonite" not in stored(bank)


def test_a_purge_is_not_called_clean_while_an_older_reader_can_see_the_words(bank, colin, fact, monkeypatch):
    if connection.vendor != "postgresql":
        pytest.skip("needs PostgreSQL")
    monkeypatch.setattr("memory.service.removals.cleanup.PATIENCE", 3)
    reader = connection.copy()
    reader.cursor().execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1")
    assert not service.purge(colin.user, "C-1", [fact.id], reference="P-1").swept
    reader.close()
    bank.refresh()
    assert Removal.objects.get().swept is True
    assert "ammonite" not in stored(bank)


def test_an_archive_is_read_only_and_out_of_sight_until_it_is_restored(bank, colin, client):
    bank.record(make_fact("interests", "falconry", on=timezone.localdate() - timedelta(1)))
    colin.post("clients/C-1/archive/", reference="A-1")
    assert bank.night("I play tennis every week.") == []
    assert "falconry" not in client.post("/search/", {"text": "falcon"}).text
    assert "falconry" in client.get("/clients/C-1/relationship/").text
    assert client.post("/clients/C-1/do/rebuild/").status_code == 409
    colin.post("clients/C-1/archive/", reference="A-2", restore="")
    bank.refresh()
    assert len(bank.cards()) == 2


def test_a_purge_reaches_what_a_model_wrote_in_a_brief(bank, colin, llm, settings):  # noqa: F811
    settings.REMY_LLM_USES = "write"
    threat = make_fact("pipeline", "May take the bonds to another bank", on=timezone.localdate())
    bank.accept(threat)
    llm.writer = lambda request: claims(("He is wavering.", [1]))
    bank.brief()
    assert "wavering" in stored(bank)
    colin.purge(threat)
    assert "wavering" not in stored(bank)
