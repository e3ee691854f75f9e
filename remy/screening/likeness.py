"""How alike two names are: each word is paired with its counterpart, and every difference costs something."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from remy.screening.pairing import Pair, pair_up
from remy.screening.words import Kind, Word

PATRONYMIC = re.compile(r"(?:[vw]i[Sk]|[vw]na)$")

MIDDLE_WORD = 0.06
OUTER_WORD = 0.14
CONTRADICTION = 0.2
ONE_WORD = 0.22


@dataclass(frozen=True, slots=True)
class Comparison:
    pairs: list[Pair]  # in the order of the subject's name
    only_own: list[Word]
    only_listed: list[Word]
    reordered: bool
    cost: float


def compare_names(own: Sequence[Word], listed: Sequence[Word]) -> Comparison | None:
    """None if the names share no word, or just one while others differ."""
    pairs, mine, theirs = pair_up(own, listed)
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
    order = [pair.listed_places for pair in pairs if pair.own.kind is Kind.NAME]
    # The more words agree, the less a difference among them matters.
    return Comparison(pairs, only_own, only_listed, order != sorted(order), cost * 2 / max(shared, 2))


def _telling(words: list[Word], shared: int) -> list[Word]:
    """Beside a single name, a particle may well be a name itself, as Ben and Le are."""
    silent = (Kind.LEGAL_FORM, Kind.PARTICLE) if shared > 1 else (Kind.LEGAL_FORM,)
    return [left for left in words if left.kind not in silent]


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
