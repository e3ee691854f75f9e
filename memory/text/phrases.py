"""Finds given phrases in a text, whatever their letter case, accents and punctuation, and takes them out."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from memory.text.strings import REMOVED, fold

WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f])*")
Span = tuple[int, int]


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

    def spans_in(self, text: str) -> list[Span]:
        """Return where the phrases start and end in the text."""
        return list(self._spans(text))

    def _spans(self, text: str) -> Iterator[Span]:
        found, place = list(WORD.finditer(text)), 0
        folded = tuple(fold(word[0]) for word in found)
        while place < len(found):
            starting = self._by_first.get(folded[place], ())
            fitting = (words for words in starting if folded[place : place + len(words)] == words)
            if length := max((len(w) for w in fitting if w in self._common or found[place][0][0].isupper()), default=0):
                yield found[place].start(), found[place + length - 1].end()
            place += length or 1


def pieces_of(text: str, spans: Iterable[Span]) -> list[tuple[str, bool]]:
    """Split a text into pieces, and say of each whether the spans cover it. Spans that overlap make one piece."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start < joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    pieces = []
    place = 0
    for start, end in joined:
        pieces.append((text[place:start], False))
        pieces.append((text[start:end], True))
        place = end
    pieces.append((text[place:], False))
    return pieces


def without(text: str, spans: Iterable[Span]) -> str:
    """Return the text with a mark in place of each span."""
    return "".join(REMOVED if is_covered else piece for piece, is_covered in pieces_of(text, spans))


def strings_in(value: object) -> Iterator[str]:
    """Of JSON data."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from strings_in(part)
