"""Shows what the parsers find as plain text, so that a test case fits on one line."""

from collections.abc import Sequence
from datetime import date

import pytest

from memory.text.dates.finding import find_dates
from memory.text.finding_amounts import find_amounts
from memory.text.values import Found

TODAY = date(2026, 3, 11)  # a Wednesday


def amounts(text: str) -> str:
    """Return the amounts in the text, parted by semicolons."""
    return "; ".join(str(found.value) for found in find_amounts(text))


def dates(text: str, *, past: bool = False) -> str:
    """Return the dates in a text that was written on `TODAY`, parted by spaces."""
    return " ".join(str(found.value) for found in find_dates(text, today=TODAY, past=past))


def cases(table: str) -> pytest.MarkDecorator:
    """Run a test for each line `text | expected` of the table."""
    rows = []
    for line in table.strip().splitlines():
        text, expected = line.split("|")
        rows.append((text.strip(), expected.strip()))
    return pytest.mark.parametrize(("text", "expected"), rows)


def assert_spans_do_not_overlap(values: Sequence[Found], text: str) -> None:
    """Assert that the values lie within the text, one after the other."""
    edges = [0]
    for found in values:
        edges += [found.start, found.end]
    edges.append(len(text))
    assert edges == sorted(edges)
