"""Loads the words that the corpus writes in small letters, and its German nouns. Any other word may be a name."""

from functools import cache
from pathlib import Path

from memory.text.folding import fold
from memory.text.plain_spelling import flatten

WORD_LIST = Path(__file__).with_name("ordinary-words.txt")
NOUN_LIST = Path(__file__).with_name("german-nouns.txt")


@cache
def ordinary_words() -> frozenset[str]:
    return frozenset(WORD_LIST.read_text(encoding="utf-8").split())


@cache
def folded_ordinary_words() -> frozenset[str]:
    return frozenset(map(fold, ordinary_words()))


@cache
def german_nouns() -> frozenset[str]:
    """Return the nouns as `flatten` spells them."""
    return frozenset(flatten(NOUN_LIST.read_text(encoding="utf-8")).split())
