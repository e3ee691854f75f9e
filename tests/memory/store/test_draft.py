"""What a write finds of the facts that it has put itself."""

from memory.models import Client
from memory.store.draft import Draft
from policies.loading import rulebook
from tests.support import make_fact


def said_in(ref, words):
    fact = make_fact("interests", words)
    return fact.but(sources=(fact.source.but(ref=ref, quote=words),))


def test_beside_a_passage_a_write_finds_its_own_words_and_other_items_but_not_the_rest_of_its_item(bank):
    draft = Draft(Client(id="C-9"), "anna", rulebook())
    same_words = draft.put(said_in("<a>", "Golf"))
    draft.put(said_in("<a>", "Opera"))
    other_item = draft.put(said_in("<b>", "Sailing"))
    assert draft.find_beside(same_words.source, status=["held"]) == [same_words, other_item]


def test_a_fact_is_found_only_under_the_status_that_it_has_now(bank):
    draft = Draft(Client(id="C-9"), "anna", rulebook())
    held = draft.put(said_in("<a>", "Golf"))
    assert draft.find(status=["current"]) == []
    current = draft.put(held.but(status="current"))
    assert draft.find(status=["current"]) == [current]
    assert draft.find(status=["held"]) == []
