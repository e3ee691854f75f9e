import json
from contextlib import suppress

import pytest
from hypothesis import strategies as st

from memory.store.fact_as_markdown import PageError, read_facts, write_fact
from memory.store.journal import BrokenJournal, replay
from memory.text.values import Amount, When
from tests.support import make_fact
from tests.system.properties.damage import alarm, damaged

ESCAPES = [r"\u{110000}", r"\u{d800}", "&lt;", "**", "sources", "cells", "source", "amount", "due", "NaN", "sNaN"]
ODD_VALUES = [None, True, -1, 10**30, 1e308, "", "x", "NaN", "CHF x", "2026-13", "\ud800", [], [[]], {}, {"x": "y"}]
ITEM = """- **Hut** · CHF 5
  - id: x · field: f · topic: t
  - date: 2026-01-01 · learned: 2026-01-01 · basis: observed · origin: source-file
  - source: web · date: 2026-01-01 · ref: r
"""


@pytest.fixture
def written(bank):
    bank.sync(tax_residence="Switzerland")
    details = {"amount": Amount.parse("CHF 1,200.50"), "due": When(2030, 5), "cells": {"type": "property"}}
    bank.record(make_fact("stated-goals", "Buy: a *hut*", quote="A hut · soon", **details))
    bank.answer("add")
    return bank


def journal_of(bank):
    return bank.path("index").with_name(".journal.jsonl").read_text(encoding="utf-8")


def places_in(value):
    """Yield each container in a JSON value, with each of its keys."""
    if isinstance(value, dict):
        keys = list(value)
    elif isinstance(value, list):
        keys = range(len(value))
    else:
        return
    for key in keys:
        yield value, key
        yield from places_in(value[key])


def test_a_damaged_page_gives_facts_that_can_be_written_or_an_error(written, fuzz):
    def read(page):
        with suppress(PageError):
            for fact in read_facts(page, page="relationship"):
                write_fact(fact)

    goal = "\n".join(write_fact(*written.facts(field="stated-goals")))
    fuzz(read, damaged(goal, ESCAPES) | damaged(written.page("relationship"), ESCAPES), 150)


def test_a_damaged_journal_is_broken_or_tells_part_of_the_same_story(written, fuzz):
    journal = journal_of(written)
    hashes = [step.hash for step in replay(journal.splitlines()).steps]

    @st.composite
    def with_another_value(draw):
        records = list(map(json.loads, journal.splitlines()))
        random = draw(st.randoms(use_true_random=True))
        container, key = random.choice(list(places_in(random.choice(records[1:]))))
        container[key] = random.choice(ODD_VALUES)
        return "\n".join(map(json.dumps, records))

    def read(text):
        with suppress(BrokenJournal):
            steps = replay(text.split("\n")).steps
            assert [step.hash for step in steps] == hashes[: len(steps)]

    fuzz(read, damaged(journal.strip()) | with_another_value(), 100)


@pytest.mark.parametrize("figure", ["x", "NaN", "1e999999999"])
def test_an_amount_that_is_no_figure_breaks_the_page_and_the_journal(written, figure):
    with pytest.raises(PageError):
        read_facts(ITEM.replace("CHF 5", f"CHF {figure}"), page="tax")
    with pytest.raises(BrokenJournal, match="cannot be read"):
        replay(journal_of(written).replace("1,200.50", figure).splitlines())


@pytest.mark.parametrize("piece", ["- ", "- a\n", "\n  ", " · ", "\\", "\\u{", "a: ", "**", "9", "9,"])
def test_a_long_repetitive_page_is_read_in_time(piece):
    for old in ("Hut", "5", "ref: r"):
        with alarm(), suppress(PageError):
            read_facts(ITEM.replace(old, old + piece * (200_000 // len(piece))), page="tax")


def test_a_page_of_very_many_facts_is_read_in_time():
    with alarm():
        assert len(read_facts((ITEM + "\n" * 3000) * 3000, page="tax")) == 3000


@pytest.mark.parametrize("piece", ["[", '{"header":', "9", '"\\'])
def test_a_long_repetitive_journal_is_refused_in_time(piece):
    with alarm(), pytest.raises(BrokenJournal):
        replay(['{"header":{"format":' + piece * 200_000])
