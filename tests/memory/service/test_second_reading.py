"""These tests state the write service's rule for words that were read before."""

from datetime import date

import pytest

from memory import service
from memory.check.question import seal_of_fact
from memory.facts.fact import Source
from memory.models import Client
from memory.models.contents import FactRow
from memory.text.markers import screened_name
from tests.support import PlainJudge, make_fact

ASSETS = "held-away-assets"
SENTENCE = "I own a flat in Zug."
LONGER = "I own a flat in Zug. My sister lives there."
MAIL = "<m1@test.example>"


def read(text, quote, *, field=ASSETS, kind="email", ref=MAIL, on=date(2026, 3, 2)):
    """Return a fact as a reader would take it from these words of an item."""
    source = Source(kind=kind, ref=ref, date=on, quote=quote)
    return make_fact(field, text, kind=kind, on=on, sources=(source,))


def reread(*facts):
    return service.record_missed("C-1", facts, judge=PlainJudge())


def revision():
    return Client.objects.get(pk="C-1").revision


def bring_to(status, bank):
    """Leave the fact of the first reading in that status."""
    fact = read("flat: in Zug", SENTENCE)
    if status == "merged":
        bank.record(fact)
        [card] = bank.cards()
        parts = [service.Edit.of(fact.but(text="home: a flat"))]
        service.edit_card(bank.advisor, "C-1", card.id, parts, seen=card.seal, judge=PlainJudge())
    elif status in ("held", "declined"):
        bank.record(fact)
    else:
        bank.accept(fact)
    if status == "declined":
        bank.answer("decline")
    if status == "history":
        bank.record(make_fact(ASSETS, "flat: sold", on=date(2026, 5, 1)))
        bank.answer("update")
    if status == "forgotten":
        bank.forget(fact)
    if status == "retracted":
        service.retract(bank.advisor, "C-1", fact.source)
    assert FactRow.objects.get(fact_id=fact.id, until=None).status == status


@pytest.mark.parametrize("status", ["current", "held", "history", "declined", "forgotten", "merged", "retracted"])
def test_the_same_words_change_nothing_whatever_became_of_their_fact(bank, status):
    bring_to(status, bank)
    before = revision()
    again = [read("flat: let to a sister", LONGER), read("place: Zug", "a flat in Zug", field="stated-goals")]
    bank.record(*again)
    reread(*again)
    assert revision() == before


def test_the_same_words_in_another_mail_are_a_further_source(bank):
    bank.accept(read("flat: in Zug", SENTENCE))
    bank.record(read("flat: in Zug", SENTENCE, ref="<m2@test.example>", on=date(2026, 4, 1)))
    [fact] = bank.mined()
    assert len(fact.sources) == 2


def test_the_words_of_a_further_source_count_as_read(bank):
    bank.accept(make_fact(ASSETS, "flat: in Zug", quote="We have a flat."))
    bank.record(read("flat: in Zug", SENTENCE))
    reread(read("flat: let to a sister", LONGER))
    assert bank.cards() == []


@pytest.mark.parametrize("record", [lambda bank, facts: bank.record(*facts), lambda bank, facts: reread(*facts)])
def test_one_reading_takes_several_facts_from_one_sentence(bank, record):
    quote = "I sold the flat for CHF 2m and bought a boat."
    bank.accept(make_fact(ASSETS, "flat: in Zug", on=date(2026, 1, 1)))
    ending = read("flat: sold", quote).but(cells={"ended": "yes"})
    proceeds = read("proceeds: of the flat", quote, field="expected-inflows")
    record(bank, [ending, proceeds, read("boat: bought", "bought a boat.")])
    assert sorted(card.new.text for card in bank.cards()) == ["boat: bought", "flat: sold", "proceeds: of the flat"]


def test_a_file_is_the_same_item_whether_or_not_its_name_was_screened(bank):
    bank.accept(read("flat: in Zug", SENTENCE, kind="document", ref=screened_name("visit.txt")))
    reread(read("home: in Zug", LONGER, kind="document", ref="visit.txt"))
    assert bank.cards() == []


def test_an_edited_file_can_still_contradict_itself(bank):
    bank.accept(read("flat: 2m", "I own a flat. It is worth CHF 2m.", kind="document", ref="note.txt"))
    bank.record(read("flat: 3m", "I own a flat. It is worth CHF 3m.", kind="document", ref="note.txt"))
    [card] = bank.cards()
    assert card.kind == "conflict"


def test_mails_without_an_id_in_one_mailbox_are_different_items(bank):
    bank.accept(read("flat: in Zug", SENTENCE, ref="all.mbox"))
    bank.record(read("flat: in Zug", SENTENCE, ref="all.mbox", on=date(2026, 4, 1)).but(text="flat: let"))
    assert len(bank.cards()) == 1


def test_a_missed_statement_does_not_contradict_its_own_item(bank):
    bank.accept(read("flat: in Zug", SENTENCE))
    reread(read("flat: in Bern", "There is also the studio in Bern."))
    [card] = bank.cards()
    assert card.kind == "new"


def test_an_old_statement_does_not_challenge_a_newer_confirmed_fact(bank):
    bank.accept(make_fact(ASSETS, "flat: sold", on=date(2026, 5, 1)))
    before = revision()
    reread(read("flat: in Zug", SENTENCE))
    assert revision() == before


def test_a_missed_statement_challenges_an_older_fact(bank):
    bank.accept(make_fact(ASSETS, "flat: wanted", on=date(2026, 1, 1)))
    reread(read("flat: in Zug", SENTENCE))
    [card] = bank.cards()
    assert card.kind == "conflict"


def test_an_old_statement_of_a_replaced_value_is_not_asked_again(bank):
    bank.accept(make_fact(ASSETS, "flat: in Zug", on=date(2026, 1, 1)))
    bank.record(make_fact(ASSETS, "flat: sold", on=date(2026, 5, 1)))
    bank.answer("update")
    [sold] = bank.facts(field=ASSETS, status="current")
    parts = [service.Edit.of(sold.but(text="sale: done"))]
    service.correct_fact(bank.advisor, "C-1", sold.id, parts, seen=seal_of_fact(sold), judge=PlainJudge())
    reread(read("flat: in Zug", SENTENCE))
    assert bank.cards() == []


def test_a_reread_logs_neither_an_exclusion_nor_a_repeat_of_what_was_declined(bank):
    bank.record(make_fact(ASSETS, "flat: in Zug"))
    bank.answer("decline")
    before = revision()
    reread(read("flat: in Zug", SENTENCE), read("health: an illness", "I have an illness."))
    assert revision() == before


def test_nothing_more_is_taken_from_an_item_about_another_client(bank):
    bring_to("retracted", bank)
    reread(read("boat: a yacht", "We have bought a yacht."))
    assert bank.cards() == []
