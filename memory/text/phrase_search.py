"""Finds given phrases in a text, whatever their letter case, accents and punctuation, and takes them out."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from memory.text.folding import fold
from memory.text.grammar import Span
from memory.text.markers import REMOVED

# Letters and digits, with any combining accents.
WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f])*")


class Phrases:
    """Some phrases to look for.

    A phrase with a capital may be a name: "Frei" also finds the genitive "Freis", and does not find "frei".
    """

    def __init__(self, phrases: Iterable[str]) -> None:
        self._by_first_word: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        self._in_any_case: set[tuple[str, ...]] = set()  # all but the names of one word
        for phrase in phrases:
            words = tuple(map(fold, WORD.findall(phrase)))
            if not words:
                continue
            is_name = phrase.strip()[0].isupper()
            forms = [words]
            if is_name:
                forms.append((*words[:-1], f"{words[-1]}s"))
            for form in forms:
                self._by_first_word[form[0]].add(form)
                if len(form) > 1 or not is_name:
                    self._in_any_case.add(form)

    def occur_in(self, value: object) -> bool:
        """Return whether any of the phrases is in a text, or in any string of JSON data."""
        return any(any(self._find_spans(text)) for text in strings_in(value))

    def spans_in(self, text: str) -> list[Span]:
        """Return where the phrases start and end in the text."""
        return list(self._find_spans(text))

    def _find_spans(self, text: str) -> Iterator[Span]:
        """Yield the spans from left to right. Of several phrases that start at one word, the longest counts."""
        words = list(WORD.finditer(text))
        folded = tuple(fold(word[0]) for word in words)
        place = 0
        while place < len(words):
            length = 0
            for phrase in self._by_first_word.get(folded[place], ()):
                fits_case = phrase in self._in_any_case or words[place][0][0].isupper()
                if fits_case and folded[place : place + len(phrase)] == phrase:
                    length = max(length, len(phrase))
            if length:
                yield words[place].start(), words[place + length - 1].end()
            place += max(length, 1)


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
    pieces = []
    for piece, is_covered in pieces_of(text, spans):
        if is_covered:
            piece = REMOVED
        pieces.append(piece)
    return "".join(pieces)


def strings_in(value: object) -> Iterator[str]:
    """Yield every string in JSON data, apart from the keys."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        for part in value.values():
            yield from strings_in(part)
    elif isinstance(value, list | tuple):
        for part in value:
            yield from strings_in(part)
