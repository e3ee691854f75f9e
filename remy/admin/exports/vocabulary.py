"""Tells what a heading or a file's name means, by the words in `vocabulary.toml`.

"Kundennummer", "N° client" and "CUST_ID" all mean {client, number}.
"""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from memory.text.folding import fold
from remy.sources.core.column_headings import split_off_currency
from remy.sources.core.text_cells import LONGEST_KEY, key_of

Meanings = frozenset[str]

FILLER = "filler"
WORD = re.compile(r"[^\W\d_]+")
CAMEL_HUMP = re.compile(r"(?<=[a-zäöüéè])(?=[A-ZÄÖÜ][a-zäöü]|ID$)")  # as in "OwnerId"
SHORTEST_PART = 2  # letters of a word that is run together with another


@cache
def _vocabulary() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def _meaning_by_word() -> dict[str, str]:
    meaning_by_word = {}
    for meaning, spellings in _vocabulary()["words"].items():
        for spelling in spellings.split():
            meaning_by_word[fold(key_of(spelling))] = meaning
    return meaning_by_word


def words_in(text: str) -> list[str]:
    """Return the words of a heading as they are written, without digits and punctuation."""
    return WORD.findall(CAMEL_HUMP.sub(" ", text[:LONGEST_KEY]))


@lru_cache(maxsize=1000)
def meanings_of(text: str) -> Meanings:
    """Return what the words of a heading mean, without its currency. One unknown word leaves it without a meaning."""
    key, currency = split_off_currency(text)
    readings = [words_in(text), ["".join(words_in(text))]]  # "E-Mail" and "Plus-values" are one word each.
    if currency:
        readings += [words_in(text)[:-1], [key]]
    for words in readings:
        meanings = [_split_compound(fold(word)) for word in words]
        if meanings and all(meanings):
            return frozenset().union(*meanings) - {FILLER}
    return frozenset()


def is_known_word(word: str) -> bool:
    return bool(_split_compound(fold(word)))


@lru_cache(maxsize=1000)
def _split_compound(word: str, *, is_whole: bool = True) -> tuple[str, ...]:
    """Return the meanings of a word or of its parts, the longest first, or nothing if a part is unknown."""
    meaning_by_word = _meaning_by_word()
    if word in meaning_by_word and (is_whole or len(word) >= SHORTEST_PART):
        return (meaning_by_word[word],)
    for length in range(len(word) - SHORTEST_PART, SHORTEST_PART - 1, -1):
        meaning = meaning_by_word.get(word[:length])
        if not meaning or (is_whole and meaning == FILLER and length == SHORTEST_PART):  # "Dino" is no "di no"
            continue
        rest = _split_compound(word[length:], is_whole=False)
        if rest:
            return (meaning, *rest)
    return ()


def _as_meanings(phrases: list[str]) -> list[Meanings]:
    return [frozenset(phrase.split()) for phrase in phrases]


def headings_for(column: str) -> list[Meanings]:
    """Return what a heading of this column may mean, the likeliest first. A bank's own column has only its name."""
    return _as_meanings(_vocabulary()["columns"].get(column, []))


def parts_of(column: str) -> list[list[Meanings]]:
    """Return the headings of each part in which a bank may keep this column, such as a first name and a surname."""
    return [_as_meanings(part) for part in _vocabulary()["parts"].get(column, [])]


def suits_export(file_stem: str, export: str) -> bool:
    """Return whether a file's name says that it holds this export."""
    return meanings_of(file_stem) - {"export"} in _as_meanings(_vocabulary()["files"].get(export, []))
