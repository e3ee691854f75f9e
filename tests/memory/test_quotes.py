"""Tests how quotes are compared."""

import pytest

from memory.facts.quotes import says_no_more, share_words

SAME_WORDS = [
    ("I own a flat in Zug.", "I own a flat in Zug. It is worth CHF 2m."),
    ("I own a flat in Zug, and I love sailing.", "I love sailing"),
    ("We sold the boat. It fetched CHF 80,000.", "It fetched CHF 80,000. The money comes in May."),
    ("Since we moved, the flat in Zug is let", "the flat in Zug is let, for CHF 3,000 a month"),
    ("Do you still own the boat? — No, we sold it.", "No, we sold it."),
    ("Do you own a boat? — Yes.", "And do you own a boat? — Yes."),
    ("We own a chalet. It is worth CHF 2m.", "We own a chalet. The roof is new. It is worth CHF 2m."),
    ("Flat in Zug | 2,000,000", "Flat in Zug: Value CHF 2,000,000"),
    ("My friend [removed] sells his boat to me.", "My friend Otto Graf sells his boat to me."),
    ("We want to buy a house by the…", "We want to buy a house by the lake."),
    ("Golf", "Hobbies: Golf"),
]
OTHER_WORDS = [
    ("I own a flat in Zug.", "I own a boat."),
    ("In the meantime, I bought a boat.", "In the meantime, Lena started at EPFL."),
    ("Do you own a boat? — Yes.", "Do you play golf? — Yes."),
    ("What do you own? — A flat in Zug.", "What do you own? — Two old cars."),
    ("Golf", "I sold my shares in the golf club."),
]


@pytest.mark.parametrize(("quote", "other_quote"), SAME_WORDS)
def test_quotes_of_the_same_words_are_recognised_in_either_order(quote, other_quote):
    assert share_words(quote, other_quote)
    assert share_words(other_quote, quote)


@pytest.mark.parametrize(("quote", "other_quote"), OTHER_WORDS)
def test_quotes_of_other_words_are_told_apart(quote, other_quote):
    assert not share_words(quote, other_quote)
    assert not share_words(other_quote, quote)


@pytest.mark.parametrize(
    ("new", "is_repeat"),
    [
        ("We will sell the chalet", True),
        ("We will sell the chalet. It is too large.", True),
        ("We will not sell the chalet.", False),
        ("We will sell the chalet to my brother.", False),
        ("We will sell the chalet. It should fetch CHF 2m.", False),
    ],
)
def test_an_edited_file_says_more_with_a_changed_sentence_or_a_new_figure(new, is_repeat):
    assert says_no_more(new, "We will sell the chalet.") == is_repeat
