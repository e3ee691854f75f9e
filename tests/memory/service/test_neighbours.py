"""An answer, or its undo, leaves alone what is merely near it."""

import pytest

from memory import service
from memory.access import Refused
from memory.check.six_questions import Match
from tests.support import PlainJudge, make_fact

INTERESTS = "interests"


class VagueJudge(PlainJudge):
    """This judge also finds two facts similar if their subjects end in the same word."""

    def compare(self, new, known):
        alike = [Match("similar", fact) for fact in known if last_word_of_subject(fact) == last_word_of_subject(new)]
        return super().compare(new, known) or alike[::-1]


def last_word_of_subject(fact):
    return fact.text.split(":")[0].split()[-1]


def record_interest(text):
    service.record_facts("C-1", [make_fact(INTERESTS, text)], judge=VagueJudge())


def card_on(bank, text):
    return next(card for card in bank.cards() if card.new.text == text)


def undo(bank, result):
    service.undo_revision(bank.advisor, "C-1", result.revision, judge=VagueJudge())


@pytest.mark.parametrize("option", ["keep", "decline", "update"])
def test_a_similar_card_stays_similar_when_its_neighbours_conflict_is_answered(bank, option):
    bank.accept(make_fact(INTERESTS, "road cycling: weekly"))
    if option == "update":
        record_interest("track cycling: winter")
    record_interest("road cycling: daily")
    if option != "update":
        record_interest("track cycling: winter")
    bank.answer(option, card_on(bank, "road cycling: daily"))
    [card] = bank.cards()
    assert card.question.form == "similar"
    assert not any(fact.disputed for fact in bank.facts())


@pytest.mark.parametrize("later", ["chess: online", "track cycling: winter"], ids=["unrelated", "similar"])
@pytest.mark.parametrize("option", ["decline", "update", "keep"])
def test_undo_works_after_another_fact_has_come_into_the_field(bank, option, later):
    bank.accept(make_fact(INTERESTS, "road cycling: weekly"))
    record_interest("road cycling: daily")
    result = bank.answer(option)
    record_interest(later)
    bank.answer("add")
    undo(bank, result)
    assert bank.standing(INTERESTS) == {
        "road cycling: weekly": "current disputed",
        "road cycling: daily": "held disputed",
        later: "current",
    }


def test_undo_works_after_a_similar_neighbour_was_answered(bank):
    record_interest("road cycling: weekly")
    record_interest("track cycling: winter")
    result = bank.answer("decline", card_on(bank, "road cycling: weekly"))
    bank.answer("add")
    undo(bank, result)
    assert bank.standing(INTERESTS) == {"road cycling: weekly": "held", "track cycling: winter": "current"}


def test_undo_names_the_later_fact_that_contradicts_what_would_come_back(bank):
    record_interest("road cycling: weekly")
    result = bank.answer("decline")
    record_interest("road cycling: never")
    with pytest.raises(Refused, match="road cycling: never"):
        undo(bank, result)


def test_wrong_client_makes_no_unconfirmed_rival_current(bank):
    record_interest("road cycling: weekly")
    record_interest("road cycling: daily")
    [card] = bank.cards()
    bank.answer("update")
    service.retract(bank.advisor, "C-1", card.new.source)
    assert bank.facts(field=INTERESTS, status="current") == []
