"""A search by meaning among more facts than can be encoded while the advisor waits."""

from datetime import date
from itertools import product
from unittest.mock import patch

import pytest

from memory import service
from memory.access import book_of
from memory.models.contents import DigestRow, FactRow
from memory.queries.typed.running import ask
from memory.reading.questions import fact_digests
from memory.reading.reader import Reader
from policies.loading import rulebook
from remy.accounts.users import add_user
from tests.support import PlainJudge, make_fact

pytestmark = pytest.mark.slow

HOBBIES = ["golf", "chess", "opera", "cooking", "gardening", "bridge", "cycling", "pottery", "jazz", "yoga", "poetry"]
TOWNS = ["Basel", "Bern", "Chur", "Zug", "Sion", "Aarau", "Olten", "Thun", "Biel", "Baden"]
HUNTING = "Im Herbst geht er jedes Jahr auf die Jagd"


@pytest.fixture(autouse=True)
def _clients(bank):
    bank.refresh()


def save(bank, client_id, texts, on=date(2026, 3, 2)):
    facts = [make_fact("interests", text, on=on) for text in texts]
    service.record_facts(client_id, facts, judge=PlainJudge())
    service.answer(
        bank.advisor, client_id, [service.Reply(card.id, "add", card.seal) for card in bank.cards()], judge=PlainJudge()
    )


def vector_of(text):
    return FactRow.objects.get(until=None, data__text=text).vector


def has_digest(fact):
    return DigestRow.objects.filter(key=fact_digests.key_of(fact_digests.wording_of(fact))).exists()


def test_an_old_fact_in_another_language_is_found_and_few_others_are_encoded(bank):
    save(bank, "C-2", [HUNTING], on=date(2025, 1, 1))
    hobbies = [f"{who} {hobby} in {town}" for who, hobby, town in product(["He enjoys", "She teaches"], HOBBIES, TOWNS)]
    save(bank, "C-1", hobbies)
    assert "too many facts" in ask(bank.advisor, "Who hunts?").notes[0]

    bank.refresh()
    with patch.object(fact_digests, "_digests", {}) as encoded:
        result = ask(bank.advisor, "Who hunts?")
    assert [row.text for row in result.rows] == [HUNTING]
    assert result.notes == []
    assert len(encoded) <= 32

    golfers = ask(bank.advisor, "Who plays golf?")
    assert len(golfers.fact_ids) == 20


def test_a_fresh_process_encodes_no_fact_that_a_refresh_has_prepared_and_answers_alike(bank):
    save(bank, "C-1", [HUNTING, *(f"He enjoys {hobby} in {town}" for hobby, town in product(HOBBIES, TOWNS[:4]))])
    questions = ["Who hunts?", "Who plays golf?", "Who keeps bees?"]
    with patch.object(fact_digests, "_digests", {}):
        unprepared = [set(ask(bank.advisor, question).fact_ids) for question in questions]
    assert [len(found) for found in unprepared] == [1, 4, 0]

    bank.refresh()
    with (
        patch.object(fact_digests, "_digests", {}),
        patch.object(fact_digests, "make_digests", wraps=fact_digests.make_digests) as make,
    ):
        prepared = [set(ask(bank.advisor, question).fact_ids) for question in questions]
    assert prepared == unprepared
    encoded = " ".join(wording for call in make.call_args_list for wording in call.args[0])
    assert "enjoys" not in encoded
    assert HUNTING not in encoded


def test_a_vector_goes_with_its_words_and_a_refresh_makes_it_again(bank):
    colin = add_user("colin", name="Colin Kern", email="colin@bank.example", role="compliance")
    save(bank, "C-1", [HUNTING, *(f"{hobby} in {town}" for hobby, town in product(HOBBIES, TOWNS[:4]))])
    bank.refresh()
    [fact] = bank.facts(data__text=HUNTING)
    vector = vector_of(HUNTING)
    assert vector is not None
    assert has_digest(fact)

    service.purge(colin, "C-1", [fact.id], reference="Case 1")
    assert not FactRow.objects.filter(fact_id=fact.id).exclude(vector=None).exists()

    bank.refresh()
    assert not has_digest(fact)
    [other] = bank.facts(data__text="golf in Bern")
    assert vector_of(other.text) is not None
    assert has_digest(other)


def test_a_fact_that_is_purged_while_it_is_encoded_gets_no_vector(bank):
    colin = add_user("colin", name="Colin Kern", email="colin@bank.example", role="compliance")
    save(bank, "C-1", [HUNTING, *(f"{hobby} in {town}" for hobby, town in product(HOBBIES, TOWNS[:4]))])
    [fact] = bank.facts(data__text=HUNTING)

    def encode(facts):
        service.purge(colin, "C-1", [fact.id], reference="Case 1")
        return Reader(rulebook()).vectors_of(facts)

    service.store_vectors(book_of(bank.advisor), rulebook().schema, encode)
    assert vector_of("golf in Bern") is not None
    assert not FactRow.objects.filter(fact_id=fact.id).exclude(vector=None).exists()
    assert not has_digest(fact)
