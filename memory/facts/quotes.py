"""Compares stored quotes with each other, and finds them again in the text that they were taken from."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from memory.text.phrases import WORD
from memory.text.strings import NOT_STORED, REMOVED, fold

TURNS = " — "  # joins a question and its answer
SENTENCE_END = re.compile(rf"(?<=[.!?…])\s+|{TURNS}")
PAUSE = re.compile(r"[.!?…,;:|()—–]")
GAP = re.compile(f"{re.escape(REMOVED)}|{re.escape(NOT_STORED)}")
CLOSING = re.compile(r"[.!?…%\"”»')]*(?:[,;:](?= |$))?")
TELLING = 3  # words: fewer can stand in two places by chance

Words = tuple[str, ...]


def words_of(text: str) -> Words:
    """Return the words without their case, accents and punctuation, and without the marks that a removal leaves."""
    return tuple(map(fold, WORD.findall(GAP.sub(" ", text))))


def share_words(one: str, other: str) -> bool:
    """Return whether two quotes from one unchanged text rest on the same words of it, wholly or in part."""
    if TURNS in one and TURNS in other:
        # Two answers to one question are two statements, and so is one "Yes" to each of two questions.
        question, _, answer = one.rpartition(TURNS)
        other_question, _, other_answer = other.rpartition(TURNS)
        if words_of(one) != words_of(other):
            return share_words(question, other_question) and share_words(answer, other_answer)
    return _reaches_into(one, other) or _reaches_into(other, one)


def says_no_more(new: str, old: str) -> bool:
    """Return whether a quote from a file that was edited only repeats an old one, in fewer or in more words."""
    new_words = words_of(new)
    old_words = words_of(old)
    if _has_run(old_words, new_words):
        return True
    # With its full stop, so that a sentence which now goes on is a new one.
    if old not in new:
        return False
    added = set(new_words) - set(old_words)
    return not re.search(r"\d", " ".join(added))


def _reaches_into(quote: str, other: str) -> bool:
    ours = words_of(quote)
    theirs = words_of(other)
    if len(ours) < TELLING:
        phrases = [words_of(phrase) for phrase in PAUSE.split(other)]
        return bool(ours) and ours in (theirs, *phrases)
    if _is_scattered_in(theirs, ours):
        return True
    for sentence in SENTENCE_END.split(quote):
        words = words_of(sentence)
        if len(words) >= TELLING and _has_run(theirs, words):
            return True
    return any(ours[-length:] == theirs[:length] for length in range(TELLING, len(ours)))


def _has_run(words: Words, run: Words) -> bool:
    return bool(run) and f" {' '.join(run)} " in f" {' '.join(words)} "


def _is_scattered_in(words: Words, wanted: Words) -> bool:
    """Return whether all the wanted words come in their order, with or without others between them."""
    remaining = iter(words)
    return all(word in remaining for word in wanted)


class Stretch(NamedTuple):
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
            for turn in part.split(TURNS):
                found = self._places_of(words_of(turn), after=max(places, default=-1))
                if found is None:
                    return self._find_in_one_line(words_of(quote))
                places += found
        return self._joined(places)

    def _places_of(self, words: Words, *, after: int) -> list[int] | None:
        """Cover the words with as few runs as possible, since a quote can leave out what stood between them."""
        places: list[int] = []
        while rest := words[len(places) :]:
            run = self._longest_run(rest, after=max(places, default=after))
            if 0 < len(run) < len(rest):
                run = self._without_overshoot(run)
            is_whole = len(run) == len(words)
            if not run or not (is_whole or len(run) >= TELLING or self._opens_a_phrase(run[0])):
                return None
            places += run
        return places

    def _longest_run(self, words: Words, *, after: int) -> range:
        runs = []
        for start in self._places.get(words[0], ()):
            length = 0
            for word, standing in zip(words, self._words[start : start + len(words)], strict=False):
                if word != standing:
                    break
                length += 1
            runs.append(range(start, start + length))

        def standing_of(run: range) -> tuple[int, bool, bool, int]:
            is_echo = self._stretches[run.start].line in self._echoes
            return len(run), run.start > after, not is_echo, -run.start

        return max(runs, key=standing_of, default=range(0))

    def _without_overshoot(self, run: range) -> range:
        """End a run where a phrase ends, since what the quote leaves out can begin like its next stretch."""
        for stop in range(run.stop, run.start, -1):
            if stop == len(self._words) or self._opens_a_phrase(stop):
                return range(run.start, stop)
        return run

    def _opens_a_phrase(self, place: int) -> bool:
        line, start, _ = self._stretches[place]
        if place == 0 or self._stretches[place - 1].line != line:
            return True
        return bool(PAUSE.search(self._lines[line], self._stretches[place - 1].end, start))

    def _find_in_one_line(self, words: Words) -> list[Stretch]:
        """Find the row of a table, which readers spell with and without the labels of its columns."""
        if len(words) < TELLING:
            return []
        for number in sorted({self._stretches[place].line for place in self._places.get(words[0], ())}):
            line = words_of(self._lines[number])
            if len(line) <= 2 * len(words) and _is_scattered_in(line, words):
                return [Stretch(number, 0, len(self._lines[number]))]
        return []

    def _joined(self, places: list[int]) -> list[Stretch]:
        stretches: list[Stretch] = []
        chosen = set(places)
        for place in sorted(chosen):
            line, start, end = self._stretches[place]
            if closing := CLOSING.match(self._lines[line], end):
                end = closing.end()
            if place - 1 in chosen and stretches[-1].line == line:
                start = stretches.pop().start
            stretches.append(Stretch(line, start, end))
        return stretches
