"""Finds the few listed names that are worth comparing with a name."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from remy.screening.pairing import joined, runs
from remy.screening.words import Kind, Word, difference, word

CELLS = 20_000_000  # distances held in memory at a time


class Candidates:
    def __init__(self, names: Iterable[Sequence[Word]]) -> None:
        self.names_with: dict[Word, list[int]] = defaultdict(list)
        for number, name in enumerate(names):
            for part in _proper(name):
                self.names_with[part].append(number)
        self.by_spelling: dict[str, list[Word]] = defaultdict(list)
        self.by_consonants: dict[str, list[Word]] = defaultdict(list)
        self.by_outline: dict[tuple[str, bool], list[Word]] = defaultdict(list)
        for part in self.names_with:
            for outline in part.outlines:
                self.by_outline[outline, part.lacks_vowels].append(part)
            for spelling in {part.plain, *part.sounds}:
                self.by_spelling[spelling].append(part)
            for consonants in part.consonants:
                self.by_consonants[consonants].append(part)
        self.by_length: dict[int, list[str]] = defaultdict(list)
        for spelling in self.by_spelling:
            self.by_length[len(spelling)].append(spelling)

    def for_names(self, names: Sequence[Sequence[Word]]) -> Iterator[set[int]]:
        """For each name, the numbers of the listed names that share two of its words, or its only one."""
        propers = [_proper(name) for name in names]
        near = self._one_edit_away({key for name in propers for part in name for key in (part.plain, *part.sounds)})

        @cache
        def sharing(part: Word) -> tuple[set[int], set[int]]:
            spellings = [spelling for own in (part.plain, *part.sounds) for spelling in near[own]]
            return self._alike(part, spellings), self._split(part)

        for name, proper in zip(names, propers, strict=True):
            once: set[int] = set()
            twice: set[int] = set()
            for whole, split in map(sharing, proper):
                twice |= (once & whole) | split
                once |= whole | split
            places = dict(enumerate(name))
            for run in (joined(places, run) for run, _ in runs(places)):
                twice |= self._alike(run, run.sounds)
            yield twice if len(proper) > 1 else once | twice

    def _alike(self, part: Word, spellings: Iterable[str]) -> set[int]:
        others = {other for spelling in spellings for other in self.by_spelling.get(spelling, ())}
        others.update(other for consonants in part.consonants for other in self.by_consonants.get(consonants, ()))
        for outline in part.outlines:
            others.update(self.by_outline.get((outline, not part.lacks_vowels), ()))
        return {number for other in others if difference(part, other) is not None for number in self.names_with[other]}

    def _split(self, part: Word) -> set[int]:
        """The names that have this word as two."""
        found: set[int] = set()
        for cut in range(2, len(part.plain) - 1):
            head, tail = word(part.plain[:cut]), word(part.plain[cut:])
            if head.kind is not Kind.NAME:
                found |= self._sounding(tail)
            elif heads := self._sounding(head):
                found |= heads & self._sounding(tail) if tail.kind is Kind.NAME else heads
        return found

    def _sounding(self, part: Word) -> set[int]:
        others = {other for sound in part.sounds for other in self.by_spelling.get(sound, ())}
        return {number for other in others for number in self.names_with[other]}

    def _one_edit_away(self, spellings: Collection[str]) -> dict[str, list[str]]:
        near: dict[str, list[str]] = defaultdict(list)
        for length in set(map(len, spellings)):
            asked = [spelling for spelling in spellings if len(spelling) == length]
            known = self.by_length[length - 1] + self.by_length[length] + self.by_length[length + 1]
            step = max(CELLS // max(len(known), 1), 1)
            for start in range(0, len(asked), step):
                edits = cdist(asked[start : start + step], known, scorer=OSA.distance, score_cutoff=1, dtype=np.uint8)
                for row, column in zip(*np.nonzero(edits <= 1), strict=True):
                    near[asked[start + row]].append(known[column])
        return near


def _proper(name: Sequence[Word]) -> Sequence[Word]:
    return [part for part in name if part.kind is Kind.NAME] or name
