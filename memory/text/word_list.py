"""Finds words and phrases from a policy, in any letter case and with or without accents."""

import re
from collections.abc import Iterable
from functools import lru_cache

from memory.text.plain_spelling import flatten


class WordList:
    """A policy's words and phrases, in which `*` stands for any letters."""

    def __init__(self, entries: Iterable[str]) -> None:
        self._whole_words: set[str] = set()
        self._patterns: list[tuple[str, str]] = []  # each after its longest literal piece, which is quick to look for
        prefixes = []
        suffixes = []
        for written in entries:
            entry = " ".join(_normalise(written).split())
            if re.fullmatch(r"\w+", entry):
                self._whole_words.add(entry)
            elif re.fullmatch(r"\w+\*", entry):
                prefixes.append(entry[:-1])
            elif re.fullmatch(r"\*\w+", entry):
                suffixes.append(entry[1:])
            elif entry.strip("*"):
                longest_piece = max(entry.split("*"), key=len)
                self._patterns.append((longest_piece, _pattern_for(entry)))
        self._prefixes = tuple(prefixes)
        self._suffixes = tuple(suffixes)

    def occur_in(self, text: str) -> bool:
        """Return whether the text has any of the entries."""
        flat = _normalise(text)
        for word in re.findall(r"\w+", flat):
            if word in self._whole_words or word.startswith(self._prefixes) or word.endswith(self._suffixes):
                return True
        for piece, pattern in self._patterns:
            if piece in flat and re.search(pattern, flat):
                return True
        return False


def _normalise(text: str) -> str:
    return flatten(text).replace("ß", "ss").replace("-", " ")


def _pattern_for(entry: str) -> str:
    """Return the regular expression for an entry. It starts where a word does, and ends so if the entry does."""
    pattern = r"\b" + r"\w*".join(map(re.escape, entry.split("*")))
    if entry[-1].isalnum():
        pattern += r"(?!\w)"
    return pattern


@lru_cache(maxsize=256)
def cached_word_list(words: tuple[str, ...]) -> WordList:
    """Return the list of these words. Each chat message needs the long list of excluded ones."""
    return WordList(words)


def names_any(text: str, words: tuple[str, ...]) -> bool:
    """Return whether the text has any of these words or phrases from a policy."""
    return cached_word_list(words).occur_in(text)
