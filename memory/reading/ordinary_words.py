"""Loads the words that the corpus writes in small letters. Any other word may be a name."""

from functools import cache
from pathlib import Path

from memory.text.strings import fold

WORD_LIST = Path(__file__).with_name("ordinary-words.txt")


@cache
def ordinary_words() -> frozenset[str]:
    return frozenset(WORD_LIST.read_text(encoding="utf-8").split())


@cache
def folded_ordinary_words() -> frozenset[str]:
    return frozenset(fold(" ".join(ordinary_words())).split())
