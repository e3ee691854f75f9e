"""Tests how a quote is found again in its source."""

import pytest

from remy.originals.finding_quotes import QuoteFinder

LINES = ["Yes.", "Do you own a boat?", "Yes. We also have a chalet. It rains. It is worth CHF 2m."]


@pytest.mark.parametrize(
    ("quote", "stretches"),
    [
        ("we also have a chalet", [(2, "We also have a chalet.")]),
        ("Do you own a boat? — Yes.", [(1, "Do you own a boat?"), (2, "Yes.")]),
        ("We also have a chalet. It is worth CHF 2m.", [(2, "We also have a chalet."), (2, "It is worth CHF 2m.")]),
        ("We also [removed] a chalet.", [(2, "We also"), (2, "a chalet.")]),
        ("It is worth CHF 3m.", []),
        ("We own a chalet.", []),
    ],
)
def test_a_quote_is_found_in_its_stretches(quote, stretches):
    found = QuoteFinder(LINES).find(quote)
    assert [(line, LINES[line][start:end]) for line, start, end in found] == stretches


def test_new_words_win_over_their_echo_in_quoted_text():
    finder = QuoteFinder(["I love sailing.", "I love sailing."], echoes=frozenset([0]))
    assert finder.find("I love sailing.") == [(1, 0, 15)]
