"""A purge and an erasure list what they will touch, and touch only what is ticked."""

import json

import pytest

from cards.models import Message
from memory import service
from memory.facts.fact import Source
from memory.models import Client, Removal
from memory.models.contents import Entry, FactRow
from memory.service.removals import carry_out
from remy.ops.restore import restore
from tests.remy.compliance.conftest import lines_on
from tests.support import CLIENTS, PlainJudge, make_fact

pytestmark = [pytest.mark.usefixtures("uncompacted"), pytest.mark.slow]


def saved(bank, text, client="C-1", field="interests", **more):
    """Record a fact and accept its card."""
    fact = make_fact(field, text, **more)
    service.record_facts(client, [fact], judge=PlainJudge())
    for card in bank.cards():
        if card.new.id == fact.id:
            bank.answer("add", card)
    return fact


def now(fact):
    return FactRow.objects.get(fact_id=fact.id, until=None).fact


@pytest.fixture
def barn(bank):
    return saved(bank, "Barn near Sempach", quote="We bought a barn near Sempach.")


@pytest.fixture
def roof(bank):
    return saved(bank, "Barn near Sempach needs a roof", quote="The barn near Sempach needs a roof.")


def test_a_purge_leaves_another_fact_with_the_same_words_as_it_is(bank, colin, barn, roof):
    before = now(roof)
    colin.purge(barn)
    assert now(barn).status == "purged"
    assert now(roof) == before
    assert "Barn near Sempach needs a roof" in bank.page("changes")


def test_the_list_shows_the_words_that_would_go_before_anything_goes(colin, barn, roof):
    page = colin.post(f"facts/{barn.id}/purge/", reference="P-1")
    assert "<del>Barn near Sempach</del> needs a roof" in page.text
    assert not Removal.objects.exists()


def test_a_fact_that_is_ticked_loses_the_words_in_its_whole_past(bank, colin, barn, roof):
    colin.purge(barn, tick="needs a roof")
    assert now(roof).text == "[removed] needs a roof"
    assert "sempach" not in bank.written()


def test_further_words_go_only_where_they_are_ticked(bank, colin, barn):
    lake = saved(bank, "Swims at Sempach")
    run = saved(bank, "Runs the Sempach marathon")
    colin.purge(barn, words="Sempach", untick="marathon")
    assert now(lake).text == "Swims at [removed]"
    assert now(run).text == "Runs the Sempach marathon"
    assert Removal.objects.get().spared == [{"kind": "words", "client": "C-1", "id": run.id}]


def test_another_fact_from_the_same_sentence_keeps_its_text_and_loses_the_quote(bank, colin):
    source = Source(kind="email", ref="<a@test>", date="2026-03-02", quote="Since the seance I have taken up rowing.")
    seance = make_fact("interests", "Attends a seance", sources=(source,))
    rowing = make_fact("interests", "Rows", sources=(source,))
    bank.accept(seance, rowing)
    colin.purge(seance)
    assert now(rowing).text == "Rows"
    assert "seance" not in bank.written()


def test_the_log_of_a_purged_fact_does_not_keep_the_name_of_its_file(bank, colin):
    source = Source(kind="document", ref="seance minutes.txt", date="2026-03-02")
    fact = saved(bank, "Meets on Fridays", sources=(source,))
    service.retract(bank.advisor, "C-1", source)
    colin.purge(fact)
    assert "seance" not in bank.written()


def test_a_chat_message_goes_unless_it_is_unticked(bank, colin, barn):
    for text in ("Is the barn near Sempach insured?", "Who sold the barn near Sempach?"):
        Message.objects.create(user=bank.advisor, pinned_id="C-1", text=text, reply={})
    colin.purge(barn, untick="insured")
    assert [message.text for message in Message.objects.all()] == ["Is the barn near Sempach insured?"]


def test_a_list_that_has_changed_is_shown_again(bank, colin, barn):
    address = f"facts/{barn.id}/purge/"
    data = {"words": "Sempach", "reference": "P-1"}
    listed = colin.post(address, **data)
    saved(bank, "Swims at Sempach")
    assert "The list has changed" in colin.confirm(address, listed, **data).text
    assert not Removal.objects.exists()


def test_the_record_of_a_removal_has_none_of_its_words(bank, colin, barn, roof):
    colin.purge(barn, words="Sempach", tick="needs a roof")
    record = json.dumps(list(Removal.objects.values()), default=str).lower()
    assert roof.id in record
    assert "sempach" not in record


def test_an_older_copy_loses_the_same_passages_and_no_others(bank, colin, barn, tmp_path):
    lake = saved(bank, "Swims at Sempach")
    run = saved(bank, "Runs the Sempach marathon")
    older = bank.files()
    colin.purge(barn, words="Sempach", untick="marathon")
    for path, content in older.items():
        path.write_bytes(content)
    restore(lambda message: None)
    assert now(barn).status == "purged"
    assert now(lake).text == "Swims at [removed]"
    assert now(run).text == "Runs the Sempach marathon"


def test_an_erasure_that_breaks_off_is_finished_by_the_next_command(bank, colin, carla, monkeypatch):
    def full(*args, **options):
        raise OSError(28, "No space left on device")

    saved(bank, "Hikes with Markus Frei", "C-2")
    colin.ask_for_erasure()
    with monkeypatch.context() as patch:
        patch.setattr(carry_out, "scrub_history", full)
        carla.approve_erasure()
    service.publish_pending()
    assert "markus" not in bank.written()


@pytest.mark.parametrize("other", ["Urs Frei", "U. Frei", "Frei Holding", "Anna Frei-Keller"])
def test_an_erasure_leaves_someone_else_of_that_surname(bank, colin, carla, other):
    fact = saved(bank, f"Sails with Markus Frei and with {other}", "C-2")
    colin.ask_for_erasure()
    carla.approve_erasure()
    assert now(fact).text == f"Sails with [removed] and with {other}"


def test_a_surname_alone_goes_where_nobody_else_bears_it(bank, colin, carla):
    fact = saved(bank, "Sails with Herr Frei", "C-2")
    colin.ask_for_erasure()
    carla.approve_erasure()
    assert now(fact).text == "Sails with Herr [removed]"


@pytest.mark.parametrize("export", ["clients", "household"])
def test_a_surname_that_others_at_the_bank_bear_is_listed_unticked(bank, colin, export):
    urs = {"client_id": "C-3" if export == "clients" else "C-1", "name": "Urs Frei", "advisor": "anna"}
    bank.export(export, [*CLIENTS, urs] if export == "clients" else [urs])
    bank.refresh()
    saved(bank, "Sails with Herr Frei", "C-2")
    [(_, is_ticked, words)] = lines_on(colin.ask_for_erasure())
    assert "Herr Frei" in words
    assert not is_ticked


def test_an_erasure_reaches_the_address_of_an_unknown_sender(bank, colin, carla):
    source = Source(kind="email", ref="<a@test>", date="2026-03-02", doubt="unknown", sender="markus@frei.example")
    saved(bank, "Likes sailing", "C-2", sources=(source,))
    colin.ask_for_erasure()
    carla.approve_erasure()
    assert "markus" not in bank.written()


def test_a_mention_that_fits_two_clients_starts_unticked(bank, colin):
    bank.export("clients", [*CLIENTS, CLIENTS[0] | {"client_id": "C-3", "email": "other@frei.example"}])
    bank.refresh()
    saved(bank, "Hikes with Markus Frei", "C-2")
    [(_, is_ticked, words)] = lines_on(colin.post("clients/C-1/erase/", names="Markus Frei", reference="DSR-7"))
    assert not is_ticked
    assert "Another client has this name" in words


def test_only_what_both_people_have_ticked_is_erased(bank, colin, carla):
    facts = [saved(bank, f"{sport} with Markus Frei", "C-2") for sport in ("Hikes", "Skis", "Rows")]
    colin.ask_for_erasure(untick="Hikes")
    carla.approve_erasure(tick="Hikes", untick="Skis")
    texts = [now(fact).text for fact in facts]
    assert texts == ["Hikes with Markus Frei", "Skis with Markus Frei", "Rows with [removed]"]


def test_cards_and_shortlists_about_the_erased_person_go_whole(bank, colin, carla):
    friend = make_fact("connections", "Markus Frei is a friend", cells={"person": "Markus Frei"})
    shortlisted = make_fact("introduction-shortlist", "Markus Frei", key="k1", extractor="referrals monitor")
    service.record_facts("C-2", [friend, shortlisted], judge=PlainJudge())
    assert len(bank.cards()) == 1
    assert "Markus Frei" in bank.page("referrals", "C-2")
    colin.ask_for_erasure()
    carla.approve_erasure()
    assert bank.cards() == []
    assert "[removed]" not in bank.page("network", "C-2") + bank.page("referrals", "C-2")


def test_security_sees_the_names_that_were_found_and_no_fact(bank, sina):
    saved(bank, "Goes curling with Urs Frei", "C-2")
    page = sina.post("clients/C-1/erase/", names="Frei", reference="DSR-7")
    assert "Urs <del>Frei</del>" in page.text
    assert "curling" not in page.text


def test_an_erasure_that_is_called_off_stays_on_record_without_the_names(bank, colin, sina):
    colin.ask_for_erasure()
    page = sina.post(f"removals/{Removal.objects.get().pk}/", withdraw="")
    assert "Called off</span> by sina" in page.text
    assert Removal.objects.get().names == []
    assert "called off the erasure" in bank.page("changes")
    assert "waits for a second person" not in colin.get("").text


def test_each_legal_hold_is_recorded_and_lifted_by_itself(bank, colin, barn):
    for case in ("Court 12", "Tax office 3"):
        colin.post("clients/C-1/hold/", reference=case)
    assert "Tax office 3" in bank.page("changes")
    colin.post("clients/C-1/hold/", reference="Ruling of May", lift="Court 12")
    assert Client.objects.get(pk="C-1").holds == ["Tax office 3"]
    assert "under a legal hold" in colin.purge(barn).text
    assert now(barn).status == "current"


def test_a_hold_that_is_not_in_place_is_not_announced_as_lifted(colin):
    revisions = Entry.objects.count()
    assert "is not in place" in colin.post("clients/C-1/hold/", reference="Ruling", lift="Court 12").text
    assert Entry.objects.count() == revisions
