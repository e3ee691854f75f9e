"""Pairs each word of one name with its counterpart in another, wherever it stands."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import OSA

from remy.screening.words import Kind, Word, difference, word

LONGEST_RUN = 3  # words that may be written as one
INITIAL = 0.03
SOUNDS_ALIKE = 0.03  # the most by which two particles may differ: "de" is no slip for "da"

Unpaired = dict[int, Word]  # by place in the name


class Pair(NamedTuple):
    cost: float
    own_places: tuple[int, ...]
    listed_places: tuple[int, ...]
    own: Word
    listed: Word


def pair_up(own: Sequence[Word], listed: Sequence[Word]) -> tuple[list[Pair], list[Word], list[Word]]:
    """The pairs in the order of `own`, and the words left over on either side. Surer pairs are made first."""
    mine, theirs = dict(enumerate(own)), dict(enumerate(listed))
    pairs = []
    for options in (_equal_runs, _words, _similar_runs, _initials):
        if not (mine and theirs):
            break
        for pair in sorted(options(mine, theirs), key=lambda pair: pair.cost):
            if all(i in mine for i in pair.own_places) and all(j in theirs for j in pair.listed_places):
                pairs.append(pair)
                for i in pair.own_places:
                    del mine[i]
                for j in pair.listed_places:
                    del theirs[j]
    return sorted(pairs, key=lambda pair: pair.own_places), list(mine.values()), list(theirs.values())


def runs(words: Unpaired) -> Iterator[tuple[tuple[int, ...], str]]:
    """The places of neighbouring words, and their letters as one word."""
    for start, first in words.items():
        letters = first.plain
        for end in range(start + 1, start + LONGEST_RUN):
            if end not in words:
                break
            letters += words[end].plain
            yield tuple(range(start, end + 1)), letters


def joined(words: Unpaired, places: Iterable[int]) -> Word:
    return word("".join(words[place].written for place in places))


def _words(mine: Unpaired, theirs: Unpaired) -> Iterator[Pair]:
    for i, own in mine.items():
        for j, listed in theirs.items():
            cost = difference(own, listed)
            if cost is not None and (cost <= SOUNDS_ALIKE or Kind.NAME in (own.kind, listed.kind)):
                yield Pair(cost, (i,), (j,), own, listed)


def _equal_runs(mine: Unpaired, theirs: Unpaired) -> Iterator[Pair]:
    return _runs(mine, theirs, edits=0)


def _similar_runs(mine: Unpaired, theirs: Unpaired) -> Iterator[Pair]:
    return _runs(mine, theirs, edits=4)


def _runs(mine: Unpaired, theirs: Unpaired, edits: int) -> Iterator[Pair]:
    for places, run, j, cost in _runs_like_a_word(mine, theirs, edits):
        yield Pair(cost, places, (j,), run, theirs[j])
    for places, run, i, cost in _runs_like_a_word(theirs, mine, edits):
        yield Pair(cost, (i,), places, mine[i], run)


def _runs_like_a_word(
    parts: Unpaired, wholes: Unpaired, edits: int
) -> Iterator[tuple[tuple[int, ...], Word, int, float]]:
    for places, letters in runs(parts):
        for place, whole in wholes.items():
            # Counting edits first spares working out the sound of most runs.
            if letters == whole.plain or (edits and OSA.distance(letters, whole.plain) <= edits):
                run = joined(parts, places)
                if (cost := difference(run, whole)) is not None:
                    yield places, run, place, cost


def _initials(mine: Unpaired, theirs: Unpaired) -> Iterator[Pair]:
    for i, own in mine.items():
        for j, listed in theirs.items():
            if Kind.INITIAL in (own.kind, listed.kind) and own.plain[0] == listed.plain[0]:
                yield Pair(INITIAL, (i,), (j,), own, listed)
