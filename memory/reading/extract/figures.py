"""Which of a statement's amounts and dates is the fact's own, and what a terse answer leaves unsaid about it."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from memory.reading.extract.tense import speaks_of_the_past
from memory.text.amounts import currency_in, find_amounts, find_period, is_count, is_year, upper_end
from memory.text.dates.finding import find_dates
from memory.text.dates.words import WEEKDAY
from memory.text.letters import before, flatten
from memory.text.numbers import find_numerals
from memory.text.values import Amount, Found, T, When

# "From 2m to 2.6m", "statt 8 Mio.": the value that follows is the old one.
SUPERSEDED = (
    r"\b(?:instead of|rather than|not|previously|no longer|up from|down from|statt|anstatt|anstelle|nicht(?: mehr)?"
    r"|bisher|au lieu d[eu]s?|plutot qu[e']|non|pas|invece d\w+|anziche)"
    r"(?: (?:the|der|den|die|des|am|le|les|il|on|by|in))?\W*"
)
FROM = r"\b(?:from|von|vom|de|du|da|dal)(?: the)? "
TO = r"\b(?:to|auf|zum|a|au|al)(?: (?:the|den))? "
DEADLINE = r"\b(?:by|until|till|to|for|from|before|bis|auf|per|ab|fur|d'ici|avant|pour|au|des|entro|dal)\b[\w' ]{0,12}"
SINCE = r"\b(?:since|seit|depuis)\b[\w' ]{0,8}"
# "The 15th, no, let me say the 16th": the value that follows is the one that was meant.
CORRECTED = r"\b(?:no|sorry|make (?:it|that)|nein|nei|non|pardon|anzi|cioe)\b,[\w', ]{0,22}"
CORRECTION_WEIGHT = 0.5
OWN_FROM = 0.5  # how sure the tagger must be that a bare number is the amount
LARGEST_SHORTHAND = 10_000  # "600 now", after a sum of 900,000
Rate = Callable[[int, int], float]


class Words(NamedTuple):
    """One stretch of a statement."""

    text: str
    is_quoted: bool = False
    rate: Rate = lambda start, end: 0.0  # the chance that these letters are the fact's own amount or date


@dataclass(frozen=True)
class Sum:
    amount: Amount
    up_to: Amount | None = None
    period: str = ""


class Candidate(NamedTuple):
    found: Found[Amount]
    words: Words
    chance: float
    is_shorthand: bool


def sum_in(stretches: Sequence[Words], stated_currency: str = "") -> Sum | None:
    """Return the amount that is in force, with the currency and scale that the rest of the statement gives it."""
    candidates = [candidate for words in stretches for candidate in _amounts_in(words)]
    if not candidates:
        return None
    best = max(candidates, key=_standing)
    whole = " ".join(words.text for words in stretches)
    others = [one.found.value for one in candidates if one is not best and not one.is_shorthand]
    factor = _implied_scale(best, others)
    currency = best.found.value.currency or currency_in(whole) or stated_currency
    if best.is_shorthand and not (others or currency):
        return None
    highest = upper_end(best.words.text, best.found)
    return Sum(
        amount=Amount(currency, best.found.value.value * factor),
        up_to=Amount(currency, highest * factor) if highest else None,
        period=find_period(best.words.text) or find_period(whole) or "",
    )


def has_a_figure(words: Words, said_on: date) -> bool:
    """Return whether the words give an amount or a date."""
    return bool(_amounts_in(words) or find_dates(words.text, today=said_on))


def amount_in(text: str) -> Amount | None:
    found = sum_in([Words(text)])
    return found.amount if found else None


def _amounts_in(words: Words) -> list[Candidate]:
    amounts, flat = find_amounts(words.text), flatten(words.text)
    in_force = _in_force(words.text, amounts)
    candidates = []
    for found in amounts:
        chance = words.rate(found.start, found.end) + 0.3 * (found in in_force)
        is_shorthand = not found.value.currency and found.value.value < LARGEST_SHORTHAND
        candidates.append(Candidate(found, words, chance, is_shorthand))
    taken: list[Found[Amount] | Found[When]] = [*amounts, *find_dates(words.text, today=date(2000, 1, 1))]
    for numeral in find_numerals(words.text):
        is_free = not any(one.start <= numeral.start < one.end for one in taken)
        chance = words.rate(numeral.start, numeral.end)
        if is_free and chance >= OWN_FROM and not is_year(numeral) and not is_count(flat, numeral):
            found = Found(Amount("", numeral.value), numeral.start, numeral.end)
            candidates.append(Candidate(found, words, chance + 0.3, numeral.value < LARGEST_SHORTHAND))
    return candidates


def _standing(candidate: Candidate) -> float:
    """An answer's own figure counts for more than that of the question, and a priced one a little more."""
    return candidate.chance - 0.4 * candidate.words.is_quoted + 0.1 * bool(candidate.found.value.currency)


def _implied_scale(chosen: Candidate, others: list[Amount]) -> int:
    """Return the power of a thousand that brings a shorthand figure nearest to another sum of the statement."""
    value = chosen.found.value.value
    if not (chosen.is_shorthand and others and value > 0 and others[0].value > 0):
        return 1
    steps = round(math.log10(others[0].value / value) / 3)
    return int(1000 ** max(steps, 0))


def has_money(text: str) -> bool:
    return any(one.value.currency for one in find_amounts(text))


def dates_in(stretches: Sequence[Words], said_on: date, *, is_a_plan: bool = False) -> tuple[When | None, date | None]:
    """Return the deadline or target date, and the day on which it happened if the statement names one."""
    coming: list[tuple[float, When]] = []
    past = []
    for words in stretches:
        flat = flatten(words.text)
        for found in _dates_by_tense(words.text, said_on, is_a_plan=is_a_plan):
            when = found.value
            if when.last_day >= said_on and not before(SINCE, flat, found.start):
                standing = words.rate(found.start, found.end) - 0.4 * words.is_quoted
                standing += 0.2 * bool(before(DEADLINE, flat, found.start)) + 0.02 * len(str(when))
                standing += CORRECTION_WEIGHT * bool(before(CORRECTED, flat, found.start))
                coming.append((standing, when))
            # A birthday long ago is part of what was said, and not when the fact came about.
            elif when.day and 0 < (said_on - when.last_day).days < 366:
                past.append(when.last_day)
    due = max(coming, key=lambda one: one[0])[1] if coming else None
    return due, max(past, default=None)


def _dates_by_tense(text: str, said_on: date, *, is_a_plan: bool) -> list[Found[When]]:
    """A date without a year is the next such date, unless its clause is in the past tense and it is no deadline."""
    flat = flatten(text)
    behind = {found.start: found for found in find_dates(text, today=said_on, past=True)}
    dates = []
    for found in _in_force(text, find_dates(text, today=said_on)):
        is_deadline = before(DEADLINE, flat, found.start)
        if not (is_a_plan or is_deadline) and re.fullmatch(WEEKDAY, flat[found.start : found.end]):
            continue  # "we were up there on Saturday" and "bridge on Friday" set no date
        is_past = not is_deadline and speaks_of_the_past(text, found.start, is_a_plan=is_a_plan)
        dates.append(behind.get(found.start, found) if is_past else found)
    return dates


def _in_force(text: str, found: list[Found[T]]) -> list[Found[T]]:
    flat = flatten(text)
    moves = any(before(TO, flat, one.start) for one in found[1:])
    old = f"{SUPERSEDED}|{FROM}" if moves else SUPERSEDED
    return [one for one in found if not before(old, flat, one.start)] or found
