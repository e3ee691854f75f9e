"""Matches clients with listings: the likeness of the names, weighed by birth date and nationality."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from math import log10, prod
from typing import NamedTuple

from remy.screening import evidence
from remy.screening.candidates import Candidates
from remy.screening.likeness import Comparison, compare_names
from remy.screening.words import Kind, Word, words_of
from remy.sources.lists.listing import Listing

WEAK_ALIAS = 0.15
COMMON = 0.5  # the commonness from which a finding mentions it


@dataclass(frozen=True)
class Subject:
    name: str
    born: date | None = None
    nationalities: frozenset[str] = frozenset()
    is_joint: bool = False  # the identifiers may be the other holder's, so they never count against a match


@dataclass(frozen=True)
class Weights:
    flag_from: float
    same_birth: float
    other_birth: float
    same_nationality: float
    other_nationality: float


DEFAULTS = Weights(flag_from=0.8, same_birth=0.2, other_birth=0.15, same_nationality=0.02, other_nationality=0.04)


@dataclass(frozen=True)
class Hit:
    listing: Listing
    name: str
    score: float  # an equal name alone scores 1, and agreeing identifiers add to that
    same_birth: bool  # to the day
    agrees: tuple[str, ...]
    differs: tuple[str, ...]


class ListedName(NamedTuple):
    listing: int
    text: str
    words: tuple[Word, ...]
    is_weak: bool


class Match(NamedTuple):
    name: ListedName
    comparison: Comparison
    commonness: float

    @property
    def likeness(self) -> float:
        """Differences count for more among common names. An equal name is equal however common it is."""
        return max(1 - self.comparison.cost * (1 + self.commonness) - WEAK_ALIAS * self.name.is_weak, 0)


class Index:
    def __init__(self, listings: Sequence[Listing]) -> None:
        self._listings = listings
        self._names = [name for number, listing in enumerate(listings) for name in _names(listing, number)]
        self._candidates = Candidates(name.words for name in self._names)
        bearers = {(part.sounds[0], name.listing) for name in self._names for part in name.words}
        self._bearers = Counter(sound for sound, _ in bearers)

    def find_hits(self, subjects: Sequence[Subject], weights: Weights) -> list[list[Hit]]:
        """For each subject, the listings that reach the threshold, best first."""
        names = [words_of(subject.name) for subject in subjects]
        return [
            self._hits(subject, name, numbers, weights)
            for subject, name, numbers in zip(subjects, names, self._candidates.for_names(names), strict=True)
        ]

    def _hits(self, subject: Subject, words: Sequence[Word], numbers: Iterable[int], weights: Weights) -> list[Hit]:
        hopeless = weights.flag_from - weights.same_birth * bool(subject.born) - weights.same_nationality
        matches = defaultdict(list)
        for name in (self._names[number] for number in sorted(numbers)):
            if comparison := compare_names(words, name.words):
                match = Match(name, comparison, self._commonness(comparison))
                if round(match.likeness - hopeless, 3) >= 0:
                    matches[name.listing].append(match)
        hits = [_hit(subject, self._listings[number], found, weights) for number, found in matches.items()]
        return sorted((hit for hit in hits if hit.score >= weights.flag_from), key=lambda hit: -hit.score)

    def _commonness(self, comparison: Comparison) -> float:
        """From 0 to 2, by how many other listings would have all the shared words by chance."""
        total = len(self._listings)
        shared = {pair.listed.sounds[0] for pair in comparison.pairs if pair.listed.kind is Kind.NAME}
        by_chance = total * prod(max(self._bearers[sound] - 1, 0) / total for sound in shared)
        return min(log10(1 + 10 * by_chance), 2)


def compare(subject: Subject, listing: Listing, weights: Weights) -> Hit | None:
    """By the listing's best name, whatever the score. None if no name resembles the subject's."""
    words = words_of(subject.name)
    matches = [Match(name, found, 0) for name in _names(listing, 0) if (found := compare_names(words, name.words))]
    return _hit(subject, listing, matches, weights) if matches else None


def _names(listing: Listing, number: int) -> list[ListedName]:
    texts = [(text, False) for text in listing.names] + [(text, True) for text in listing.weak_names]
    return [ListedName(number, text, words_of(text), is_weak) for text, is_weak in texts]


def _hit(subject: Subject, listing: Listing, matches: list[Match], weights: Weights) -> Hit:
    best = max(matches, key=lambda match: match.likeness)
    name = evidence.of_name(best.comparison, is_weak=best.name.is_weak, is_common=best.commonness >= COMMON)
    birth = evidence.of_birth(subject.born, listing)
    nationality = evidence.of_nationality(subject.nationalities, listing)
    score = best.likeness
    for support, same, other in (
        (birth.support, weights.same_birth, weights.other_birth),
        (nationality.support, weights.same_nationality, weights.other_nationality),
    ):
        score += support * (same if support > 0 else 0 if subject.is_joint else other)
    differs = name.differs + birth.differs + nationality.differs
    if subject.is_joint and (subject.born or subject.nationalities):
        differs += ("the birth date and nationality on file may be the other holder's",)
    agrees = name.agrees + birth.agrees + nationality.agrees
    return Hit(listing, best.name.text, round(score, 3), birth.support == 1, agrees, differs)
