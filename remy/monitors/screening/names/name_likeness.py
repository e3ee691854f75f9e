"""Works out how alike two names are: the subject's, who is being screened, and a listed one.

Each word is paired with its counterpart, wherever that stands. Every difference then has a cost, which is taken off a
likeness of 1.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import OSA

from remy.monitors.screening.names.birth_and_nationality import MatchEvidence
from remy.monitors.screening.names.spelling_and_sound import (
    SOUNDS_ALIKE_COST,
    Word,
    WordRole,
    analyse_word,
    difference_cost,
)

LONGEST_RUN = 3  # how many words may be written as one, as "Abd al Rahman" is
MOST_EDITS_IN_A_RUN = 4  # beyond this, a run of words is not worth comparing with a single word
PATRONYMIC = re.compile(r"(?:[vw]i[Sk]|[vw]na)$")  # the sound of -vich, -vic and -vna

INITIAL_COST = 0.03  # One name has only the initial of a word.
MISSING_MIDDLE_WORD_COST = 0.06
MISSING_OUTER_WORD_COST = 0.14  # One name lacks the first or last name of the other.
CONTRADICTION_COST = 0.2  # Each name has a word that the other lacks.
ONE_WORD_COST = 0.22  # The names differ, and share no more than one proper name.

Unpaired = dict[int, Word]  # the words that have no counterpart yet, by their place in the name
Places = tuple[int, ...]


class Pair(NamedTuple):
    """Holds a word of the subject's name and its counterpart. Either may be a run of words, joined into one."""

    cost: float
    subject_places: Places
    listed_places: Places
    subject: Word
    listed: Word


class RunMatch(NamedTuple):
    """Holds a run of words in one name that the other name has as a single word."""

    cost: float
    run_places: Places
    run: Word
    single_place: int


@dataclass(frozen=True, slots=True)
class Comparison:
    """Holds what two names share, where they differ, and what that costs."""

    pairs: list[Pair]  # in the order of the subject's name
    only_subject: list[Word]
    only_listed: list[Word]
    reordered: bool
    cost: float


def compare_names(subject: Sequence[Word], listed: Sequence[Word]) -> Comparison | None:
    """Compare two names. Return None if they share no word, or just one while others differ."""
    pairs, subject_unpaired, listed_unpaired = _pair_up(subject, listed)
    shared_names = 0
    for pair in pairs:
        if pair.subject.kind is WordRole.NAME and pair.listed.kind is WordRole.NAME:
            shared_names += 1
    only_subject = _significant_words(subject_unpaired, shared_names)
    only_listed = _significant_words(listed_unpaired, shared_names)
    missing = only_subject + only_listed
    # "V. Dronov" says all that it can if both of its words agree. The listed name may well have more.
    has_an_initial = any(pair.subject.kind is WordRole.INITIAL and pair.listed.kind is WordRole.NAME for pair in pairs)
    is_initials_and_name = has_an_initial and shared_names == 1 and not only_subject
    rests_on_one_word = shared_names < 2 and not is_initials_and_name
    if rests_on_one_word and any(word.kind is WordRole.NAME for word in missing):
        return None
    if shared_names == 0 and (missing or len(pairs) < 2):
        return None

    cost = sum(pair.cost for pair in pairs)
    cost += _cost_of_missing(only_subject, subject)
    cost += _cost_of_missing(only_listed, listed)
    if only_subject and only_listed:
        cost += CONTRADICTION_COST
    if rests_on_one_word and cost:
        cost += _cost_of_one_word(pairs, missing)
    # The more words agree, the less a difference among them matters.
    cost = cost * 2 / max(shared_names, 2)

    listed_order = [pair.listed_places for pair in pairs if pair.subject.kind is WordRole.NAME]
    reordered = listed_order != sorted(listed_order)
    return Comparison(pairs, only_subject, only_listed, reordered, cost)


def _significant_words(unpaired: Unpaired, shared_names: int) -> list[Word]:
    """Return the unpaired words whose absence from the other name counts."""
    ignored = [WordRole.LEGAL_FORM]
    # Beside a single name, a particle may well be a name itself, as Ben and Le are.
    if shared_names > 1:
        ignored.append(WordRole.PARTICLE)
    return [word for word in unpaired.values() if word.kind not in ignored]


def _cost_of_missing(missing: list[Word], name: Sequence[Word]) -> float:
    """Return what it costs that the other name lacks these words of a name.

    People drop middle names and patronymics far more often than their first or last name.
    """
    if not missing:
        return 0
    proper_names = [word for word in name if word.kind is WordRole.NAME]
    first_and_last = proper_names[:1] + proper_names[-1:]
    costs = []
    for word in missing:
        if word in first_and_last and not PATRONYMIC.search(word.sounds[0]):
            costs.append(MISSING_OUTER_WORD_COST)
        else:
            costs.append(MISSING_MIDDLE_WORD_COST)
    # The dearest word counts in full, the next by half, the next by a third.
    costs.sort(reverse=True)
    return sum(cost / rank for rank, cost in enumerate(costs, 1))


def _cost_of_one_word(pairs: list[Pair], missing: list[Word]) -> float:
    """Return the extra cost of a match that rests on one name. A company is often known by one, and a person is not."""
    differing = list(missing)
    for pair in pairs:
        if pair.cost:
            differing += [pair.subject, pair.listed]
    looks_like_a_person = any(word.kind in (WordRole.INITIAL, WordRole.PARTICLE) for word in differing)
    if looks_like_a_person:
        return ONE_WORD_COST
    return ONE_WORD_COST / 3


def _pair_up(subject_name: Sequence[Word], listed_name: Sequence[Word]) -> tuple[list[Pair], Unpaired, Unpaired]:
    """Return the pairs in the order of the subject's name, and the words left over on either side."""
    subject = dict(enumerate(subject_name))
    listed = dict(enumerate(listed_name))
    pairs = []
    # Surer kinds of pair are made first, and the cheapest of each kind.
    for offer_pairs in (_equal_runs, _similar_words, _similar_runs, _initials):
        if not subject or not listed:
            break
        for pair in sorted(offer_pairs(subject, listed), key=lambda pair: pair.cost):
            if not _are_unpaired(pair.subject_places, subject) or not _are_unpaired(pair.listed_places, listed):
                continue
            pairs.append(pair)
            for place in pair.subject_places:
                del subject[place]
            for place in pair.listed_places:
                del listed[place]
    pairs.sort(key=lambda pair: pair.subject_places)
    return pairs, subject, listed


def _are_unpaired(places: Places, unpaired: Unpaired) -> bool:
    return all(place in unpaired for place in places)


def _similar_words(subject: Unpaired, listed: Unpaired) -> Iterator[Pair]:
    """Yield each pair of single words that may be the same word."""
    for subject_place, subject_word in subject.items():
        for listed_place, listed_word in listed.items():
            cost = difference_cost(subject_word, listed_word)
            if cost is None:
                continue
            # Only a proper name may be mistyped: "de" is no slip for "da".
            if cost <= SOUNDS_ALIKE_COST or WordRole.NAME in (subject_word.kind, listed_word.kind):
                yield Pair(cost, (subject_place,), (listed_place,), subject_word, listed_word)


def _initials(subject: Unpaired, listed: Unpaired) -> Iterator[Pair]:
    """Yield each pair of an initial and a word that begins with it."""
    for subject_place, subject_word in subject.items():
        for listed_place, listed_word in listed.items():
            has_initial = WordRole.INITIAL in (subject_word.kind, listed_word.kind)
            if has_initial and subject_word.plain[0] == listed_word.plain[0]:
                yield Pair(INITIAL_COST, (subject_place,), (listed_place,), subject_word, listed_word)


def _equal_runs(subject: Unpaired, listed: Unpaired) -> Iterator[Pair]:
    return _run_pairs(subject, listed, most_edits=0)


def _similar_runs(subject: Unpaired, listed: Unpaired) -> Iterator[Pair]:
    return _run_pairs(subject, listed, most_edits=MOST_EDITS_IN_A_RUN)


def _run_pairs(subject: Unpaired, listed: Unpaired, most_edits: int) -> Iterator[Pair]:
    """Yield each pair of a run of words in either name and a single word in the other: "Song Nam" and "Songnam"."""
    for match in _match_runs(subject, listed, most_edits):
        yield Pair(match.cost, match.run_places, (match.single_place,), match.run, listed[match.single_place])
    for match in _match_runs(listed, subject, most_edits):
        yield Pair(match.cost, (match.single_place,), match.run_places, subject[match.single_place], match.run)


def _match_runs(name: Unpaired, other_name: Unpaired, most_edits: int) -> Iterator[RunMatch]:
    """Yield each run of words in a name that may be a single word of the other name."""
    for run_places, letters in runs_of(name):
        for single_place, single in other_name.items():
            # Counting edits first spares working out the sound of most runs.
            if letters == single.plain or (most_edits and OSA.distance(letters, single.plain) <= most_edits):
                run = join_words(name, run_places)
                cost = difference_cost(run, single)
                if cost is not None:
                    yield RunMatch(cost, run_places, run, single_place)


def runs_of(words: Unpaired) -> Iterator[tuple[Places, str]]:
    """Yield the places of each two or three neighbouring words, and their letters as one word."""
    for start, first in words.items():
        letters = first.plain
        for end in range(start + 1, start + LONGEST_RUN):
            if end not in words:
                break
            letters += words[end].plain
            yield tuple(range(start, end + 1)), letters


def join_words(words: Unpaired, places: Iterable[int]) -> Word:
    """Return the words at the places as one word."""
    return analyse_word("".join(words[place].written for place in places))


def describe_names(comparison: Comparison, *, is_weak: bool, is_common: bool) -> MatchEvidence:
    """Return in words, for a compliance officer, how two names agree and differ."""
    differs = [_describe_unequal_pair(pair) for pair in comparison.pairs if pair.cost]
    if comparison.only_listed:
        differs.append(f"the listed name also has {_quote(comparison.only_listed)}")
    if comparison.only_subject:
        differs.append(f"the listed name lacks {_quote(comparison.only_subject)}")
    if is_weak:
        differs.append("only a weak alias matches")
    if is_common:
        differs.append("these names are common on the lists")
    return MatchEvidence(agrees=(_describe_agreement(comparison),), differs=tuple(differs))


def _describe_agreement(comparison: Comparison) -> str:
    """Return the phrase for what two names have in common."""
    if comparison.only_subject or comparison.only_listed:
        shared_words = [pair.subject for pair in comparison.pairs]
        return f"both names have {_quote(shared_words)}"
    phrase = "the same name"
    if any(pair.cost for pair in comparison.pairs):
        phrase = "a similar name"
    if comparison.reordered:
        phrase += " in another order"
    return phrase


def _describe_unequal_pair(pair: Pair) -> str:
    """Return the phrase for a word that the list spells differently."""
    phrase = f"“{pair.subject.written}” is listed as “{pair.listed.written}”"
    if WordRole.INITIAL in (pair.subject.kind, pair.listed.kind):
        phrase += ", so only the initial agrees"
    return phrase


def _quote(words: Iterable[Word]) -> str:
    text = " ".join(word.written for word in words)
    return f"“{text}”"
