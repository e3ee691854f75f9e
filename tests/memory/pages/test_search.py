"""The search finds an advisor's own clients and facts, however an umlaut is spelled."""

import pytest

from memory.access import clients_of
from memory.queries.search import search
from memory.text.digests_and_ids import digest
from memory.text.values import Amount
from tests.support import make_fact


def found(user, text):
    results = search(clients_of(user), text)
    return [client.id for client in results.clients] + [hit.fact.text for hit in results.hits]


@pytest.mark.parametrize("spelled", ["Müller", "Mueller", "Muller"])
@pytest.mark.parametrize("typed", ["müller", "Mueller", "MULLER", "mue"])
def test_an_umlaut_is_found_however_it_is_spelled(bank, spelled, typed):
    bank.export_clients(name=f"Markus {spelled}")
    bank.refresh()
    bank.record(make_fact("connections", f"Knows Eva {spelled}"))
    assert found(bank.advisor, typed) == ["C-1", f"Knows Eva {spelled}"]


@pytest.mark.parametrize(
    ("typed", "is_hit"),
    [("frei boot", True), ("segel", True), ("2'400'000", True), ("senn boot", False), ("%", False), ("_", False)],
)
def test_every_word_must_be_in_the_fact_or_its_clients_name(bank, typed, is_hit):
    bank.record(make_fact("held-away-assets", "Segelboot", amount=Amount.parse("CHF 2,400,000")))
    expected = ["Segelboot"] if is_hit else []
    assert found(bank.advisor, typed) == expected


def test_a_colleague_finds_nothing(bank, otto):
    bank.record(make_fact("interests", "Golf"))
    assert found(otto, "golf") == []
    assert found(otto, "frei") == []


def test_a_fact_with_more_words_than_an_index_can_hold_is_found(bank):
    fact = make_fact("interests", "Golf", quote="Golf")
    quotes = [" ".join(digest(row, word)[:12] for word in range(20)) for row in range(30)]
    further = [fact.source.but(ref=quote[:12], quote=quote) for quote in quotes]
    bank.record(fact.but(sources=(fact.source, *further)))
    assert found(bank.advisor, quotes[-1].split()[-1]) == ["Golf"]
