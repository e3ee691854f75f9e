"""Finds given phrases in a text, whatever their letter case, accents and punctuation, and takes them out."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from memory.facts.text import REMOVED, fold

WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f])*")


class Phrases:
    """A phrase with a capital may be a name: "Frei" also finds the genitive "Freis", and does not find "frei"."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._by_first: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        self._common: set[tuple[str, ...]] = set()
        for phrase in phrases:
            if not (words := tuple(map(fold, WORD.findall(phrase)))):
                continue
            is_name = phrase.strip()[0].isupper()
            for form in [words, (*words[:-1], f"{words[-1]}s")] if is_name else [words]:
                self._by_first[form[0]].add(form)
                if form[1:] or not is_name:
                    self._common.add(form)

    def occur_in(self, value: object) -> bool:
        return any(any(self._spans(text)) for text in strings_in(value))

    def remove(self, text: str) -> str:
        for start, end in reversed(list(self._spans(text))):
            text = text[:start] + REMOVED + text[end:]
        return text

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        found, place = list(WORD.finditer(text)), 0
        folded = tuple(fold(word[0]) for word in found)
        while place < len(found):
            starting = self._by_first.get(folded[place], ())
            fitting = (words for words in starting if folded[place : place + len(words)] == words)
            if length := max((len(w) for w in fitting if w in self._common or found[place][0][0].isupper()), default=0):
                yield found[place].start(), found[place + length - 1].end()
            place += length or 1


def strings_in(value: object) -> Iterator[str]:
    """Of JSON data."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from strings_in(part)
