"""Compares stored quotes with each other, and finds them again in the text that they were taken from."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from memory.facts.fact import Fact
from memory.text.phrase_search import WORD
from memory.text.strings import NOT_STORED, REMOVED, fold

QUOTE_LIMIT = 400  # the most characters that a source keeps as its quote


ANSWERED_BY = " — "  # stands between the words of two speakers, such as a question and its answer
SENTENCE_END = re.compile(rf"(?<=[.!?…])\s+|{ANSWERED_BY}")
PAUSE = re.compile(r"[.!?…,;:|()—–]")  # ends a phrase
GAP = re.compile(f"{re.escape(REMOVED)}|{re.escape(NOT_STORED)}")  # where words were taken out of a quote
# The punctuation after a word that is marked together with it.
CLOSING = re.compile(r"[.!?…%\"”»')]*(?:[,;:](?= |$))?")
DISTINCTIVE_LENGTH = 3  # words: fewer can stand in two places by chance

Words = tuple[str, ...]

Quote = tuple[str, str]  # an item, and the words that are quoted from it


def words_of(text: str) -> Words:
    """Return the words without their case, accents and punctuation, and without the marks that a removal leaves."""
    return tuple(map(fold, WORD.findall(GAP.sub(" ", text))))


def share_words(quote: str, other: str) -> bool:
    """Return whether two quotes from one unchanged text rest on the same words of it, wholly or in part."""
    if ANSWERED_BY in quote and ANSWERED_BY in other:
        # Two answers to one question are two statements, and so is one "Yes" to each of two questions.
        question, _, answer = quote.rpartition(ANSWERED_BY)
        other_question, _, other_answer = other.rpartition(ANSWERED_BY)
        if words_of(quote) != words_of(other):
            return share_words(question, other_question) and share_words(answer, other_answer)
    return _reaches_into(quote, other) or _reaches_into(other, quote)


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
    """Return whether the other quote holds this one or a sentence of it, or begins as this one ends.

    A very short quote counts only if it is a whole phrase of the other.
    """
    quote_words = words_of(quote)
    other_words = words_of(other)
    if len(quote_words) < DISTINCTIVE_LENGTH:
        phrases = [words_of(phrase) for phrase in PAUSE.split(other)]
        return bool(quote_words) and quote_words in (other_words, *phrases)
    if _is_scattered_in(other_words, quote_words):
        return True
    for sentence in SENTENCE_END.split(quote):
        words = words_of(sentence)
        if len(words) >= DISTINCTIVE_LENGTH and _has_run(other_words, words):
            return True
    return any(quote_words[-length:] == other_words[:length] for length in range(DISTINCTIVE_LENGTH, len(quote_words)))


def _has_run(words: Words, run: Words) -> bool:
    """Return whether the run stands among the words, unbroken."""
    return bool(run) and f" {' '.join(run)} " in f" {' '.join(words)} "


def _is_scattered_in(words: Words, wanted: Words) -> bool:
    """Return whether all the wanted words come in their order, with or without others between them."""
    remaining = iter(words)
    return all(word in remaining for word in wanted)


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
            if len(line) <= 2 * len(words) and _is_scattered_in(line, words):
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


def without_quotes(fact: Fact, quotes: Collection[tuple[str, str]]) -> Fact:
    """Return the fact without these quotes, each of which is given with its item."""
    if not quotes:
        return fact
    sources = []
    for source in fact.sources:
        if (source.item, source.quote) in quotes:
            source = source.but(quote="")
        sources.append(source)
    return fact.but(sources=tuple(sources))
