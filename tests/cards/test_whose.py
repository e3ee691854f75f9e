"""The answer to "Whose is this?" can be undone, and can name a client whom the card does not list."""

from datetime import timedelta

import pytest
from django.utils import timezone

from cards.save_answer import undo_answer
from memory.access import Refused
from memory.mining.manual_filing import empty_answered
from memory.models import Unfiled
from tests.support import make_fact

HTMX = {"HTTP_HX_REQUEST": "true"}


def ask(bank, *facts, choices=("C-1", "C-2")):
    Unfiled.of(bank.advisor, choices, list(facts), "mark").save()
    return next(card for card in bank.cards() if card.kind == "attribution")


def orchids(**more):
    return make_fact("interests", "Grows orchids", quote="He grows orchids.", **more)


@pytest.mark.parametrize("kind", ["email", "chat"])
@pytest.mark.parametrize("first", ["C-1", "C-2", "decline"])
def test_undo_opens_the_card_again_and_leaves_nothing_filed(bank, first, kind):
    card = ask(bank, orchids(kind=kind))
    bank.answer(first, card)
    undo_answer(bank.advisor, card.id)
    assert [open_card.id for open_card in bank.cards()] == [card.id]
    assert "orchids" not in bank.page("relationship") + bank.page("relationship", "C-2")

    bank.answer("C-2")
    bank.answer("add")
    assert [fact.status for fact in bank.facts("C-2", field="interests")] == ["current"]
    assert bank.problems() == []


def test_undo_leaves_what_else_the_same_mail_has_brought(bank):
    fact = orchids()
    bank.accept(make_fact("interests", "Sails").but(sources=(fact.source.but(quote="Markus Frei sails."),)))
    card = ask(bank, fact)
    bank.answer("C-1", card)
    undo_answer(bank.advisor, card.id)
    assert bank.standing("interests") == {"Sails": "current"}


def test_a_client_who_is_not_listed_can_be_chosen(bank, client):
    card = ask(bank, orchids(), choices=["C-1"])
    assert '<option value="C-2">' in client.get("/today/").text
    done = client.post(f"/cards/{card.id}/answer/", {"option": "C-2"}, **HTMX).text
    assert "Filed under Julia Senn." in done
    assert f"/cards/{card.id}/reopen/" in done


def test_none_of_these_is_listed_under_answered_until_its_facts_are_dropped(bank, client):
    card = ask(bank, orchids())
    bank.answer("decline")
    empty_answered(timezone.now() + timedelta(days=13))
    assert "Grows orchids" in client.get("/answered/").text
    empty_answered(timezone.now() + timedelta(days=15))
    assert "Grows orchids" not in client.get("/answered/").text
    with pytest.raises(Refused, match="the answer stands"):
        undo_answer(bank.advisor, card.id)


def test_a_forgotten_fact_does_not_come_back_with_its_card(bank, client):
    fact = orchids()
    bank.answer("C-1", ask(bank, fact))
    bank.forget(fact)
    assert "orchids" not in client.get("/answered/").text


def test_a_colleague_cannot_undo_it(bank, otto):
    card = ask(bank, orchids())
    bank.answer("decline")
    with pytest.raises(Refused, match="no such card"):
        undo_answer(otto, card.id)
