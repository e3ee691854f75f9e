"""Finds a stored quote again in the text that it was taken from."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from memory.facts.quotes import ANSWERED_BY, DISTINCTIVE_LENGTH, GAP, PAUSE, Words, is_scattered_in, words_of
from memory.text.folding import fold
from memory.text.phrase_search import WORD

# The punctuation after a word that is marked together with it.
CLOSING = re.compile(r"[.!?…%\"”»')]*(?:[,;:](?= |$))?")


class Stretch(NamedTuple):
    """A part of one line of the text."""

    line: int
    start: int
    end: int


class QuoteFinder:
    """Finds quotes in the lines of one text. Where the words stand twice, a line that is not an echo wins."""

    def __init__(self, lines: Sequence[str], echoes: frozenset[int] = frozenset()) -> None:
        self._lines = lines
        self._echoes = echoes
        self._words: list[str] = []
        self._stretches: list[Stretch] = []
        self._places: dict[str, list[int]] = defaultdict(list)
        for number, line in enumerate(lines):
            for found in WORD.finditer(line):
                word = fold(found[0])
                self._places[word].append(len(self._words))
                self._words.append(word)
                self._stretches.append(Stretch(number, found.start(), found.end()))

    def find(self, quote: str) -> list[Stretch]:
        """Return the stretches that make up the quote, or nothing if some of its words are not in the text."""
        places: list[int] = []
        for part in GAP.split(quote):
            for turn in part.split(ANSWERED_BY):
                found = self._places_of(words_of(turn), after=max(places, default=-1))
                if found is None:
                    return self._find_in_one_line(words_of(quote))
                places += found
        return self._joined(places)

    def _places_of(self, words: Words, *, after: int) -> list[int] | None:
        """Cover the words with as few runs as possible, since a quote can leave out what stood between them."""
        places: list[int] = []
        while len(places) < len(words):
            rest = words[len(places) :]
            run = self._longest_run(rest, after=max(places, default=after))
            if 0 < len(run) < len(rest):
                run = self._without_overshoot(run)
            is_whole = len(run) == len(words)
            if not run or not (is_whole or len(run) >= DISTINCTIVE_LENGTH or self._opens_a_phrase(run[0])):
                return None
            places += run
        return places

    def _longest_run(self, words: Words, *, after: int) -> range:
        """Return the places of the longest run that begins as the words do. Among equals, one past `after` wins."""
        runs = []
        for start in self._places.get(words[0], ()):
            length = 0
            for word, in_text in zip(words, self._words[start : start + len(words)], strict=False):
                if word != in_text:
                    break
                length += 1
            runs.append(range(start, start + length))

        def preference(run: range) -> tuple[int, bool, bool, int]:
            is_echo = self._stretches[run.start].line in self._echoes
            return len(run), run.start > after, not is_echo, -run.start

        return max(runs, key=preference, default=range(0))

    def _without_overshoot(self, run: range) -> range:
        """End a run where a phrase ends, since what the quote leaves out can begin like its next stretch."""
        for stop in range(run.stop, run.start, -1):
            if stop == len(self._words) or self._opens_a_phrase(stop):
                return range(run.start, stop)
        return run

    def _opens_a_phrase(self, place: int) -> bool:
        """Return whether the word at this place begins a line or follows punctuation."""
        line, start, _ = self._stretches[place]
        if place == 0 or self._stretches[place - 1].line != line:
            return True
        return bool(PAUSE.search(self._lines[line], self._stretches[place - 1].end, start))

    def _find_in_one_line(self, words: Words) -> list[Stretch]:
        """Find the row of a table, which readers spell with and without the labels of its columns."""
        if len(words) < DISTINCTIVE_LENGTH:
            return []
        for number in sorted({self._stretches[place].line for place in self._places.get(words[0], ())}):
            line = words_of(self._lines[number])
            if len(line) <= 2 * len(words) and is_scattered_in(line, words):
                return [Stretch(number, 0, len(self._lines[number]))]
        return []

    def _joined(self, places: list[int]) -> list[Stretch]:
        """Return the words at these places as stretches, with neighbours in one line joined."""
        stretches: list[Stretch] = []
        chosen = set(places)
        for place in sorted(chosen):
            line, start, end = self._stretches[place]
            closing = CLOSING.match(self._lines[line], end)
            if closing:
                end = closing.end()
            if place - 1 in chosen and stretches[-1].line == line:
                start = stretches.pop().start
            stretches.append(Stretch(line, start, end))
        return stretches
