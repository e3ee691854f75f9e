"""Finds the few listed names that are worth comparing with a name, so that a large list is screened in seconds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from remy.monitors.screening.names.name_likeness import join_words, runs_of
from remy.monitors.screening.names.spelling_and_sound import Word, WordRole, analyse_word, difference_cost

MOST_DISTANCES = 20_000_000  # how many edit distances are held in memory at a time
SHORTEST_PIECE = 2  # letters, when a word is cut in two


class CandidateFinder:
    """Indexes the words of the listed names. A listed name is known by its number, which is its place among them."""

    def __init__(self, listed_names: Iterable[Sequence[Word]]) -> None:
        self._names_by_word: dict[Word, list[int]] = defaultdict(list)
        for number, name in enumerate(listed_names):
            for word in _proper_names(name):
                self._names_by_word[word].append(number)

        self._words_by_spelling: dict[str, list[Word]] = defaultdict(list)
        self._words_by_consonants: dict[str, list[Word]] = defaultdict(list)
        self._words_by_outline: dict[tuple[str, bool], list[Word]] = defaultdict(list)
        for word in self._names_by_word:
            for spelling in _spellings(word):
                self._words_by_spelling[spelling].append(word)
            for consonants in word.consonants:
                self._words_by_consonants[consonants].append(word)
            for outline in word.outlines:
                self._words_by_outline[outline, word.lacks_vowels].append(word)

        self._spellings_by_length = _group_by_length(self._words_by_spelling)

    def find(self, names: Sequence[Sequence[Word]]) -> Iterator[set[int]]:
        """Yield, for each name, the numbers of the listed names that share two of its words, or its only one."""
        near_spellings = self._find_near_spellings(names)

        @cache  # Many clients have a word in common.
        def look_up(word: Word) -> tuple[set[int], set[int]]:
            """Return the listed names that have the word as one word, and those that have it as two."""
            spellings = []
            for spelling in _spellings(word):
                spellings += near_spellings[spelling]
            return self._names_with_similar_word(word, spellings), self._names_with_word_in_two(word)

        for name in names:
            key_words = _key_words(name)
            share_a_word: set[int] = set()
            share_two_words = self._names_with_joined_words(name)
            for word in key_words:
                have_it_whole, have_it_in_two = look_up(word)
                share_two_words |= share_a_word & have_it_whole
                share_two_words |= have_it_in_two
                share_a_word |= have_it_whole
                share_a_word |= have_it_in_two
            if len(key_words) > 1:
                yield share_two_words
            else:
                yield share_a_word | share_two_words

    def _names_with_similar_word(self, word: Word, spellings: Iterable[str]) -> set[int]:
        """Return the listed names with a word that may be this one, found by the spellings, consonants or outline."""
        listed_words: set[Word] = set()
        for spelling in spellings:
            listed_words.update(self._words_by_spelling.get(spelling, ()))
        for consonants in word.consonants:
            listed_words.update(self._words_by_consonants.get(consonants, ()))
        for outline in word.outlines:
            # Outlines are compared only between a script that writes vowels and one that does not.
            listed_words.update(self._words_by_outline.get((outline, not word.lacks_vowels), ()))

        numbers: set[int] = set()
        for listed_word in listed_words:
            if difference_cost(word, listed_word) is not None:
                numbers.update(self._names_by_word[listed_word])
        return numbers

    def _names_with_joined_words(self, name: Sequence[Word]) -> set[int]:
        """Return the listed names that have neighbouring words of this name as one: "Songnam" for "Song Nam"."""
        words = dict(enumerate(name))
        numbers: set[int] = set()
        for places, _ in runs_of(words):
            run = join_words(words, places)
            numbers |= self._names_with_similar_word(run, run.sounds)
        return numbers

    def _names_with_word_in_two(self, word: Word) -> set[int]:
        """Return the listed names that have this word as two: "Song Nam" for "Songnam"."""
        numbers: set[int] = set()
        for cut in range(SHORTEST_PIECE, len(word.plain) - SHORTEST_PIECE + 1):
            head = analyse_word(word.plain[:cut])
            tail = analyse_word(word.plain[cut:])
            # A piece such as "al" is not indexed, so the other piece alone decides.
            if head.kind is not WordRole.NAME:
                numbers |= self._names_with_sound(tail)
                continue
            names = self._names_with_sound(head)
            if names and tail.kind is WordRole.NAME:
                names &= self._names_with_sound(tail)
            numbers |= names
        return numbers

    def _names_with_sound(self, word: Word) -> set[int]:
        """Return the listed names with a word that sounds exactly like this one."""
        numbers: set[int] = set()
        for sound in word.sounds:
            for listed_word in self._words_by_spelling.get(sound, ()):
                numbers.update(self._names_by_word[listed_word])
        return numbers

    def _find_near_spellings(self, names: Sequence[Sequence[Word]]) -> dict[str, list[str]]:
        """Return, for each spelling of a word in the names, the listed spellings that are at most one edit away."""
        spellings: set[str] = set()
        for name in names:
            for word in _key_words(name):
                spellings |= _spellings(word)

        near_spellings: dict[str, list[str]] = defaultdict(list)
        for length, wanted in _group_by_length(spellings).items():
            listed = []
            for near_length in (length - 1, length, length + 1):
                listed += self._spellings_by_length[near_length]
            for spelling, listed_spelling in _pairs_within_one_edit(wanted, listed):
                near_spellings[spelling].append(listed_spelling)
        return near_spellings


def _pairs_within_one_edit(wanted: list[str], listed: list[str]) -> Iterator[tuple[str, str]]:
    """Yield each wanted spelling with each listed one that is at most one edit away. All are compared in bulk."""
    if not listed:
        return
    batch_size = max(MOST_DISTANCES // len(listed), 1)
    for start in range(0, len(wanted), batch_size):
        batch = wanted[start : start + batch_size]
        edits = cdist(batch, listed, scorer=OSA.distance, score_cutoff=1, dtype=np.uint8)
        rows, columns = np.nonzero(edits <= 1)
        for row, column in zip(rows, columns, strict=True):
            yield batch[row], listed[column]


def _group_by_length(spellings: Iterable[str]) -> dict[int, list[str]]:
    groups = defaultdict(list)
    for spelling in spellings:
        groups[len(spelling)].append(spelling)
    return groups


def _spellings(word: Word) -> set[str]:
    """Return the word's plain spelling and its sounds, which are looked up alike."""
    return {word.plain, *word.sounds}


def _key_words(name: Sequence[Word]) -> Sequence[Word]:
    """Return the words by which a name is looked up. One that either side may have shortened is no help."""
    proper_names = _proper_names(name)
    return [word for word in proper_names if not word.stands_for] or proper_names


def _proper_names(name: Sequence[Word]) -> Sequence[Word]:
    """Return the proper names among the words, or all the words if there are none."""
    proper_names = [word for word in name if word.kind is WordRole.NAME]
    return proper_names or name
