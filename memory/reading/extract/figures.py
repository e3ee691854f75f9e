"""Picks which of a statement's amounts and dates is the fact's own, and fills in what a terse answer leaves unsaid."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from memory.reading.extract.currencies import Unit
from memory.reading.extract.tense import speaks_of_the_past
from memory.text.dates.day_and_month_words import WEEKDAY
from memory.text.dates.finding import find_dates
from memory.text.finding_amounts import currency_in, find_amounts, find_period, is_count, is_year, upper_end
from memory.text.finding_numbers import find_numerals
from memory.text.plain_spelling import before, flatten
from memory.text.values import Amount, Found, T, When

# "From 2m to 2.6m", "statt 8 Mio.": the value that follows is the old one.
SUPERSEDED = (
    r"\b(?:instead of|rather than|not|previously|no longer|up from|down from|statt|anstatt|anstelle|nicht(?: mehr)?"
    r"|bisher|au lieu d[eu]s?|plutot qu[e']|non|pas|invece d\w+|anziche)"
    r"(?: (?:the|der|den|die|des|am|le|les|il|on|by|in))?\W*"
)
# Each of these patterns stands just before a value. In "from 2m to 2.6m", the first value is the old one.
FROM = r"\b(?:from|von|vom|de|du|da|dal)(?: the)? "
TO = r"\b(?:to|auf|zum|a|au|al)(?: (?:the|den))? "
PART_OF_IT = r"\b(?:of which|davon|wovon|dont|di cui)\b[\w' ]{0,20}"  # the sum before it is the whole
DEADLINE = (
    r"\b(?:by|until|till|to|for|from|before|later than|bis|spatestens|auf|per|ab|fur|d'ici|avant|pour|au|des|entro|dal)"
    r"\b[\w' ]{0,12}"
)
SINCE = r"\b(?:since|seit|depuis)\b[\w' ]{0,8}"
# "The 15th, no, let me say the 16th": the value that follows is the one that was meant.
CORRECTED = r"\b(?:no|sorry|make (?:it|that)|nein|nei|non|pardon|anzi|cioe)\b,[\w', ]{0,22}"
DAY_OR_YEAR = re.compile(r"[a-z]+ (?:twenty[- ](?:seven|eight|nine)|thirty(?:[- ]one)?)")  # "June twenty-eight"
MAKE_IT = r"\bmake (?:it|that) "  # a bare number after this replaces the sum in question
# What a figure gains or loses, on top of the tagger's chance that it is the fact's own.
CORRECTION_WEIGHT = 0.5
IN_FORCE_WEIGHT = 0.3  # nothing says that it is an old value
QUOTED_WEIGHT = 0.4  # lost by a figure of the question, against that of the answer
CURRENCY_WEIGHT = 0.1
DEADLINE_WEIGHT = 0.2
EXACTNESS_WEIGHT = 0.02  # for each character of a date, so that a day beats a month
OWN_FROM = 0.5  # how sure the tagger must be that a bare number is the amount
LARGEST_SHORTHAND = 10_000  # "600 now", after a sum of 900,000
SMALLEST_BARE_SUM = 1000  # "4,900 a month" is what it says, but "90 a year" is thousands
NO_UNIT = Unit()
Rate = Callable[[int, int], float]


class RatedText(NamedTuple):
    """One stretch of a statement, with the tagger's view of the figures in it."""

    text: str
    is_quoted: bool = False
    rate: Rate = lambda start, end: 0.0  # the chance that these letters are the fact's own amount or date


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
    in_force = _in_force(text, amounts)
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


def has_money(text: str) -> bool:
    """Return whether the text has an amount with a currency."""
    return any(found.value.currency for found in find_amounts(text))


def dates_in(
    stretches: Sequence[RatedText], said_on: date, *, is_a_plan: bool = False
) -> tuple[When | None, date | None]:
    """Return the deadline or target date, and the day on which it happened if the statement names one."""
    due = None
    best_score = -math.inf
    past_days = []
    for stretch in stretches:
        flat = flatten(stretch.text)
        for found in _dates_by_tense(stretch.text, said_on, is_a_plan=is_a_plan):
            when = found.value
            if when.last_day >= said_on and not before(SINCE, flat, found.start):
                score = _score_of_due_date(found, stretch, flat)
                if score > best_score:
                    best_score = score
                    due = when
            # A birthday long ago is part of what was said, and not when the fact came about.
            elif when.day and 0 < (said_on - when.last_day).days < 366:
                past_days.append(when.last_day)
    return due, max(past_days, default=None)


def _score_of_due_date(found: Found[When], stretch: RatedText, flat: str) -> float:
    """Score a date as the fact's deadline. `flat` is the stretch's flattened text."""
    score = stretch.rate(found.start, found.end)
    if stretch.is_quoted:
        score -= QUOTED_WEIGHT
    bonus = EXACTNESS_WEIGHT * len(str(found.value))
    if before(DEADLINE, flat, found.start):
        bonus += DEADLINE_WEIGHT
    score += bonus
    if before(CORRECTED, flat, found.start):
        score += CORRECTION_WEIGHT
    return score


def _dates_by_tense(text: str, said_on: date, *, is_a_plan: bool) -> list[Found[When]]:
    """Return the dates in force, each in the year that the tense of its clause calls for.

    A date without a year is the next such date, unless its clause is in the past tense and it is no deadline.
    """
    flat = flatten(text)
    read_as_past = {found.start: found for found in find_dates(text, today=said_on, past=True)}
    dates = []
    for found in _in_force(text, find_dates(text, today=said_on)):
        is_deadline = before(DEADLINE, flat, found.start)
        if not (is_a_plan or is_deadline) and re.fullmatch(WEEKDAY, flat[found.start : found.end]):
            continue  # "we were up there on Saturday" and "bridge on Friday" set no date
        if DAY_OR_YEAR.fullmatch(flat[found.start : found.end]) or flat.startswith("today's", found.start):
            continue
        if not is_deadline and speaks_of_the_past(text, found.start, is_a_plan=is_a_plan):
            dates.append(read_as_past.get(found.start, found))
        else:
            dates.append(found)
    return dates


def _in_force(text: str, values: list[Found[T]]) -> list[Found[T]]:
    """Return the values that the text does not mark as old ones or parts, or all of them if that would leave none."""
    flat = flatten(text)
    marks_an_old_value = f"{SUPERSEDED}|{PART_OF_IT}"
    if any(before(TO, flat, value.start) for value in values[1:]):
        marks_an_old_value = f"{marks_an_old_value}|{FROM}"
    current = [value for value in values if not before(marks_an_old_value, flat, value.start)]
    return current or values
