"""How alike two names are: each word is paired with its counterpart, and every difference costs something."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from remy.screening.words import Kind, Word, difference, word

PATRONYMIC = re.compile(r"(?:[vw]i[Sk]|[vw]na)$")
LONGEST_RUN = 3  # words that may be written as one

INITIAL = 0.03
MIDDLE_WORD = 0.06
OUTER_WORD = 0.12
CONTRADICTION = 0.2
ONE_WORD = 0.22
JOINED = 0.01


@dataclass(frozen=True, slots=True)
class Pair:
    own: Word
    listed: Word
    cost: float


@dataclass(frozen=True, slots=True)
class Comparison:
    pairs: list[Pair]  # in the order of the subject's name
    only_own: list[Word]
    only_listed: list[Word]
    reordered: bool
    cost: float


def compare_names(own: Sequence[Word], listed: Sequence[Word]) -> Comparison | None:
    """None if the names share no word, or just one while others differ."""
    mine, theirs = dict(enumerate(own)), dict(enumerate(listed))
    placed = _pair_words(mine, theirs)
    if mine and theirs:
        placed += _pair_runs(mine, theirs) + _pair_initials(mine, theirs)
    placed.sort(key=lambda place: place[0])
    pairs = [pair for _, _, pair in placed]
    shared = sum(pair.own.kind is pair.listed.kind is Kind.NAME for pair in pairs)
    only_own, only_listed = _telling(mine, shared), _telling(theirs, shared)
    if shared < 2 and any(left.kind is Kind.NAME for left in only_own + only_listed):
        return None
    if not shared and (only_own or only_listed or len(pairs) < 2):
        return None

    cost = sum(pair.cost for pair in pairs) + _omissions(only_own, own) + _omissions(only_listed, listed)
    if only_own and only_listed:
        cost += CONTRADICTION
    if shared < 2 and cost:
        cost += _doubt_of_one_word(pairs, only_own + only_listed)
    order = [position for _, position, pair in placed if pair.own.kind is Kind.NAME]
    # The more words agree, the less a difference among them matters.
    return Comparison(pairs, only_own, only_listed, order != sorted(order), cost * 2 / max(shared, 2))


def runs(words: dict[int, Word]) -> Iterator[tuple[range, Word]]:
    """Neighbouring words, written as one."""
    for start in words:
        for end in range(start + 2, start + LONGEST_RUN + 1):
            if end - 1 not in words:
                break
            yield range(start, end), word("".join(words[place].written for place in range(start, end)))


Placed = list[tuple[int, int, Pair]]


def _pair_words(mine: dict[int, Word], theirs: dict[int, Word]) -> Placed:
    """Like the two functions below, this takes the words that it pairs out of `mine` and `theirs`."""
    options = sorted(
        (cost, i, j)
        for i, own in mine.items()
        for j, listed in theirs.items()
        if (cost := difference(own, listed)) is not None
        and (cost < MIDDLE_WORD or Kind.NAME in (own.kind, listed.kind))
    )
    return [(i, j, Pair(mine.pop(i), theirs.pop(j), cost)) for cost, i, j in options if i in mine and j in theirs]


def _pair_runs(mine: dict[int, Word], theirs: dict[int, Word]) -> Placed:
    options = [(run, joined, range(j, j + 1), listed) for run, joined in runs(mine) for j, listed in theirs.items()]
    options += [(range(i, i + 1), own, run, joined) for run, joined in runs(theirs) for i, own in mine.items()]
    priced = [(cost, option) for option in options if (cost := difference(option[1], option[3])) is not None]
    placed = []
    for cost, (left, own, right, listed) in sorted(priced, key=lambda entry: entry[0]):
        if all(i in mine for i in left) and all(j in theirs for j in right):
            placed.append((left.start, right.start, Pair(own, listed, cost and cost + JOINED)))
            for words, places in ((mine, left), (theirs, right)):
                for place in places:
                    del words[place]
    return placed


def _pair_initials(mine: dict[int, Word], theirs: dict[int, Word]) -> Placed:
    options = [
        (i, j)
        for i, own in mine.items()
        for j, listed in theirs.items()
        if Kind.INITIAL in (own.kind, listed.kind) and own.plain[0] == listed.plain[0]
    ]
    return [(i, j, Pair(mine.pop(i), theirs.pop(j), INITIAL)) for i, j in options if i in mine and j in theirs]


def _telling(words: dict[int, Word], shared: int) -> list[Word]:
    """Beside a single name, a particle may well be a name itself, as Ben and Le are."""
    silent = (Kind.LEGAL_FORM, Kind.PARTICLE) if shared > 1 else (Kind.LEGAL_FORM,)
    return [left for left in words.values() if left.kind not in silent]


def _omissions(missing: list[Word], name: Sequence[Word]) -> float:
    """People drop middle names and patronymics far more often than their first or last name."""
    proper = [part for part in name if part.kind is Kind.NAME]
    costs = [
        OUTER_WORD if left in proper[:1] + proper[-1:] and not PATRONYMIC.search(left.sounds[0]) else MIDDLE_WORD
        for left in missing
    ]
    return sum(cost / rank for rank, cost in enumerate(sorted(costs, reverse=True), 1))


def _doubt_of_one_word(pairs: list[Pair], missing: list[Word]) -> float:
    """A company is often known by one word, and a person is not."""
    unsure = missing + [part for pair in pairs if pair.cost for part in (pair.own, pair.listed)]
    return ONE_WORD if any(part.kind in (Kind.INITIAL, Kind.PARTICLE) for part in unsure) else ONE_WORD / 3
