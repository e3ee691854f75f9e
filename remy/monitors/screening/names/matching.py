"""Matches clients with listings by the likeness of their names, weighed by birth date and nationality.

`candidates` narrows the lists down, `name_likeness` scores each remaining name, and `birth_and_nationality` adds
the identifiers.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from math import log10
from typing import NamedTuple

from remy.monitors.screening.names.birth_and_nationality import (
    SAME,
    MatchEvidence,
    compare_births,
    compare_nationalities,
    plainly_differs,
)
from remy.monitors.screening.names.candidates import CandidateFinder
from remy.monitors.screening.names.name_likeness import Comparison, compare_names, describe_names
from remy.monitors.screening.names.spelling_and_sound import Word, WordRole, split_name
from remy.sources.watchlists.listing import Listing

WEAK_ALIAS_COST = 0.15  # The list itself marks the name as unreliable.
COMMON = 0.5  # the commonness from which a finding mentions it
MOST_COMMON = 2  # the commonness at which differences cost three times as much, and no more
SAME_INITIAL = 1 / 15  # about how often two given names begin alike


@dataclass(frozen=True)
class Subject:
    """Holds a person or a firm that is screened."""

    name: str
    born: date | None = None
    nationalities: frozenset[str] = frozenset()
    is_joint: bool = False  # The identifiers may be the other holder's, so they never count against a match.
    former_births: tuple[date, ...] = ()  # once on file. They still count, so that no edit of a date hides a match.


@dataclass(frozen=True)
class Weights:
    """Holds the bank's settings: the score from which a match is flagged, and what each identifier adds or takes."""

    flag_from: float
    same_birth: float
    other_birth: float
    same_nationality: float
    other_nationality: float


@dataclass(frozen=True)
class ListingHit:
    """Holds a listing that may be the subject, with the reasons for and against."""

    listing: Listing
    name: str  # the listing's name that is most like the subject's
    score: float  # An equal name alone scores 1, and agreeing identifiers add to that.
    same_birth: bool  # to the day
    agrees: tuple[str, ...]
    differs: tuple[str, ...]
    is_namesake: bool = False  # The birth dates plainly differ.


class ListedName(NamedTuple):
    """Holds one of the names of a listing."""

    listing_number: int
    text: str
    words: tuple[Word, ...]
    is_weak: bool


class NameMatch(NamedTuple):
    """Holds a listed name that resembles the subject's."""

    name: ListedName
    comparison: Comparison
    commonness: float

    @property
    def likeness(self) -> float:
        """Return how alike the names are, from 0 to 1.

        Differences count for more among common names. An equal name is equal however common it is.
        """
        likeness = 1 - self.comparison.cost * (1 + self.commonness)
        if self.name.is_weak:
            likeness -= WEAK_ALIAS_COST
        return max(likeness, 0)


class Index:
    """Holds listings ready for many subjects to be screened against them."""

    def __init__(self, listings: Sequence[Listing]) -> None:
        self._listings = listings
        self._names: list[ListedName] = []
        self._listings_per_sound: Counter[str] = Counter()
        for number, listing in enumerate(listings):
            names = _names_of(listing, number)
            self._names += names
            self._listings_per_sound.update(_sounds_in(names))
        self._candidates = CandidateFinder(name.words for name in self._names)

    def find_hits(self, subjects: Sequence[Subject], weights: Weights) -> list[list[ListingHit]]:
        """Return, for each subject, the listings that reach the threshold, best first."""
        names = [split_name(subject.name) for subject in subjects]
        hits = []
        for subject, name, candidates in zip(subjects, names, self._candidates.find(names), strict=True):
            hits.append(self._hits_among(candidates, subject, name, weights))
        return hits

    def _hits_among(
        self, candidates: Iterable[int], subject: Subject, subject_name: Sequence[Word], weights: Weights
    ) -> list[ListingHit]:
        """Return one subject's hits among the listed names with these numbers, best first."""
        least_likeness = _least_useful_likeness(subject, weights)
        matches_by_listing = defaultdict(list)
        for number in sorted(candidates):
            listed_name = self._names[number]
            comparison = compare_names(subject_name, listed_name.words)
            if comparison is None:
                continue
            match = NameMatch(listed_name, comparison, self._commonness(comparison))
            if round(match.likeness - least_likeness, 3) >= 0:  # rounded as the score is
                matches_by_listing[listed_name.listing_number].append(match)

        hits = []
        for listing_number, matches in matches_by_listing.items():
            hit = _score_listing(subject, self._listings[listing_number], matches, weights)
            if hit.score >= weights.flag_from:
                hits.append(hit)
        return sorted(hits, key=lambda hit: hit.score, reverse=True)

    def _commonness(self, comparison: Comparison) -> float:
        """Return a figure from 0 to 2 for how many other listings would have all the shared words by chance."""
        total = len(self._listings)
        shared_sounds = set()
        chance = 1.0
        for pair in comparison.pairs:
            if pair.subject.kind is WordRole.INITIAL:
                chance *= SAME_INITIAL
            elif pair.listed.kind is WordRole.NAME:
                shared_sounds.add(pair.listed.sounds[0])
        for sound in shared_sounds:
            other_listings = max(self._listings_per_sound[sound] - 1, 0)
            chance *= other_listings / total
        expected_listings = total * chance
        # One such listing gives about 1, and ten give 2.
        return min(log10(1 + 10 * expected_listings), MOST_COMMON)


def compare(subject: Subject, listing: Listing, weights: Weights) -> ListingHit | None:
    """Return the hit for one listing, whatever its score, or None if none of its names resembles the subject's."""
    subject_name = split_name(subject.name)
    matches = []
    for listed_name in _names_of(listing, number=0):
        comparison = compare_names(subject_name, listed_name.words)
        if comparison:
            matches.append(NameMatch(listed_name, comparison, commonness=0))
    if not matches:
        return None
    return _score_listing(subject, listing, matches, weights)


def _names_of(listing: Listing, number: int) -> list[ListedName]:
    """Return all the names of a listing, the weak ones last."""
    names = []
    for text in listing.names:
        names.append(ListedName(number, text, split_name(text), is_weak=False))
    for text in listing.weak_names:
        names.append(ListedName(number, text, split_name(text), is_weak=True))
    return names


def _sounds_in(names: list[ListedName]) -> set[str]:
    """Return the main sound of each word in the names."""
    sounds = set()
    for name in names:
        for word in name.words:
            sounds.add(word.sounds[0])
    return sounds


def _least_useful_likeness(subject: Subject, weights: Weights) -> float:
    """Return the likeness below which a name cannot reach the threshold, even if every identifier agrees."""
    likeness = weights.flag_from
    if subject.born or subject.former_births:
        likeness -= weights.same_birth
    return likeness - weights.same_nationality


def _score_listing(subject: Subject, listing: Listing, matches: list[NameMatch], weights: Weights) -> ListingHit:
    """Score a listing by its best name, its birth dates and its nationalities."""
    best = max(matches, key=lambda match: match.likeness)
    name = describe_names(best.comparison, is_weak=best.name.is_weak, is_common=best.commonness >= COMMON)
    birth = _best_birth_evidence(subject, listing)
    nationality = compare_nationalities(subject.nationalities, listing)

    score = best.likeness
    score += _weigh_support(birth.support, subject, if_same=weights.same_birth, if_other=weights.other_birth)
    score += _weigh_support(
        nationality.support, subject, if_same=weights.same_nationality, if_other=weights.other_nationality
    )

    differs = name.differs + birth.differs + nationality.differs
    if subject.is_joint and (subject.born or subject.nationalities):
        differs += ("the birth date and nationality on file may be the other holder's",)
    return ListingHit(
        listing=listing,
        name=best.name.text,
        score=round(score, 3),
        same_birth=birth.support == SAME,
        agrees=name.agrees + birth.agrees + nationality.agrees,
        differs=differs,
        is_namesake=_is_namesake(subject, listing),
    )


def _best_birth_evidence(subject: Subject, listing: Listing) -> MatchEvidence:
    """Compare the birth date on file with the listing's, unless a former one supports the match better."""
    best = compare_births(subject.born, listing)
    for former in subject.former_births:
        evidence = compare_births(former, listing)
        if evidence.support > max(best.support, 0):
            best = replace(evidence, differs=(*evidence.differs, f"{former} is no longer the birth date on file"))
    return best


def _is_namesake(subject: Subject, listing: Listing) -> bool:
    """Return whether every birth date that has been on file for the subject plainly differs from the listing's."""
    if subject.born is None or subject.is_joint:
        return False
    return all(plainly_differs(born, listing) for born in (subject.born, *subject.former_births))


def _weigh_support(support: float, subject: Subject, *, if_same: float, if_other: float) -> float:
    """Return what an identifier adds to the score. It is negative if the identifier speaks against the match."""
    if support > 0:
        return support * if_same
    if subject.is_joint:
        return 0
    return support * if_other
