"""Picks which of a statement's amounts is the fact's own, and fills in what a terse answer leaves unsaid."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from memory.reading.extract.values.superseded import QUOTED_WEIGHT, RatedText, values_in_force
from memory.reading.extract.values.unstated_currency import Unit
from memory.text.dates.finding import find_dates
from memory.text.finding_amounts import currency_in, find_amounts, is_count, is_year, upper_end
from memory.text.numbers import find_numerals
from memory.text.plain_spelling import before, flatten
from memory.text.recurring_sums import find_period
from memory.text.values import Amount, Found, When

MAKE_IT = r"\bmake (?:it|that) "  # a bare number after this replaces the sum in question
IN_FORCE_WEIGHT = 0.3  # nothing says that it is an old value
CURRENCY_WEIGHT = 0.1
OWN_FROM = 0.5  # how sure the tagger must be that a bare number is the amount
LARGEST_SHORTHAND = 10_000  # "600 now", after a sum of 900,000
SMALLEST_BARE_SUM = 1000  # "4,900 a month" is what it says, but "90 a year" is thousands
NO_UNIT = Unit()


@dataclass(frozen=True)
class Sum:
    """An amount, with the upper end of its range and the period in which it recurs, if it has them."""

    amount: Amount
    up_to: Amount | None = None
    period: str = ""
    unscaled: str = ""  # the figure as it is written, where only the head of its list gives it a scale


class PossibleAmount(NamedTuple):
    """A figure that may be the fact's amount."""

    found: Found[Amount]
    stretch: RatedText
    chance: float
    is_shorthand: bool  # it is small and has no currency, so it may stand for thousands or millions


def sum_in(stretches: Sequence[RatedText], stated: Unit = NO_UNIT) -> Sum | None:
    """Return the amount that is in force, with the currency and scale that the rest of the statement gives it."""
    candidates = []
    for stretch in stretches:
        candidates += _candidates_in(stretch)
    if not candidates:
        return None
    best = max(candidates, key=_score_of_amount)
    full_amounts = []
    for candidate in candidates:
        if candidate is not best and not candidate.is_shorthand:
            full_amounts.append(candidate.found.value)

    whole_text = " ".join(stretch.text for stretch in stretches)
    currency = best.found.value.currency or currency_in(whole_text) or stated.currency
    own_period = find_period(best.stretch.text)
    is_plainly_a_sum = own_period and best.found.value.value >= SMALLEST_BARE_SUM
    if best.is_shorthand and not (full_amounts or currency or is_plainly_a_sum):
        return None
    factor = _implied_scale(best, full_amounts)
    unscaled = ""
    if factor == 1 and _is_bare(best) and stated.scale > 1:
        factor = stated.scale
        unscaled = best.stretch.text[best.found.start : best.found.end]
    is_implausibly_small = best.found.value.value * factor < SMALLEST_BARE_SUM and _is_bare(best)
    if is_implausibly_small and not currency_in(whole_text) and not find_period(whole_text):
        return None  # "House: 880" under "all in EUR" has a scale that nothing states
    highest = upper_end(best.stretch.text, best.found)
    up_to = Amount(currency, highest * factor) if highest else None
    return Sum(
        amount=Amount(currency, best.found.value.value * factor),
        up_to=up_to,
        period=own_period or find_period(whole_text) or "",
        unscaled=unscaled,
    )


def _is_bare(candidate: PossibleAmount) -> bool:
    """Return whether the figure is written with neither a currency nor a scale of its own."""
    written = candidate.stretch.text[candidate.found.start : candidate.found.end]
    return not candidate.found.value.currency and all(numeral.scale == 1 for numeral in find_numerals(written))


def has_a_figure(stretch: RatedText, said_on: date) -> bool:
    """Return whether the words give an amount or a date."""
    return bool(_candidates_in(stretch) or find_dates(stretch.text, today=said_on))


def _candidates_in(stretch: RatedText) -> list[PossibleAmount]:
    """Return the amounts in the words, and any bare number that the tagger takes for the fact's amount."""
    text = stretch.text
    amounts = find_amounts(text)
    in_force = values_in_force(text, amounts)
    candidates = []
    for found in amounts:
        chance = stretch.rate(found.start, found.end)
        if found in in_force:
            chance += IN_FORCE_WEIGHT
        is_shorthand = not found.value.currency and found.value.value < LARGEST_SHORTHAND
        candidates.append(PossibleAmount(found, stretch, chance, is_shorthand))

    flat = flatten(text)
    any_day = date(2000, 1, 1)  # only where the dates stand matters here
    taken: list[Found[Amount] | Found[When]] = [*amounts, *find_dates(text, today=any_day)]
    for numeral in find_numerals(text):
        if any(value.start <= numeral.start < value.end for value in taken):
            continue
        chance = stretch.rate(numeral.start, numeral.end)
        if before(MAKE_IT, flat, numeral.start):
            chance = 1.0
        if chance >= OWN_FROM and not is_year(numeral) and not is_count(flat, numeral):
            found = Found(Amount("", numeral.value), numeral.start, numeral.end)
            is_shorthand = numeral.value < LARGEST_SHORTHAND
            candidates.append(PossibleAmount(found, stretch, chance + IN_FORCE_WEIGHT, is_shorthand))
    return candidates


def _score_of_amount(candidate: PossibleAmount) -> float:
    """Score a figure as the fact's amount. An answer's beats the question's, and a currency helps a little."""
    score = candidate.chance
    if candidate.stretch.is_quoted:
        score -= QUOTED_WEIGHT
    if candidate.found.value.currency:
        score += CURRENCY_WEIGHT
    return score


def _implied_scale(chosen: PossibleAmount, others: list[Amount]) -> int:
    """Return the power of a thousand that brings a shorthand figure nearest to another sum of the statement."""
    value = chosen.found.value.value
    if not (chosen.is_shorthand and others and value > 0 and others[0].value > 0):
        return 1
    steps = round(math.log10(others[0].value / value) / 3)
    return int(1000 ** max(steps, 0))
