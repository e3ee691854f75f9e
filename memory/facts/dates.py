"""Dates in prose, each as precise as it was written and no more."""

import re
from collections.abc import Iterator
from datetime import MAXYEAR, MINYEAR, date

from memory.facts import dates_relative, dates_written
from memory.facts.amounts import find_amounts, is_count, is_year
from memory.facts.date_mention import Mention
from memory.facts.date_words import RECURRING_CUE
from memory.facts.dates_spoken import in_figures
from memory.facts.letters import after, before, flatten
from memory.facts.numbers import find_numerals
from memory.facts.values import Found, When

RULES = [*dates_written.rules, *dates_relative.rules]
CLUES = {rule.clue for rule in RULES}
EVERY_PERIOD = r" (?:of )?(?:every|each|jede[ns]|de chaque|di ogni) (?:month|year|monats?|jahr|mois|annee|mese|anno)"


def find_dates(text: str, *, today: date, past: bool = False) -> list[Found[When]]:
    """A date without a year is the next such date from `today`, or the latest one if `past` or its words say so."""
    written = in_figures(text)
    found = []
    for one in _dates(written.text, today, past):
        found.append(Found(one.value, written.origins[one.start], written.origins[one.end]))
    return found


def _dates(text: str, today: date, past: bool) -> list[Found[When]]:
    flat = flatten(text)
    taken = {position for amount in find_amounts(text) for position in range(amount.start, amount.end)}
    found = []
    # The longest reading wins, so "Friday 13 March" is one date, and no part of "31 February 2027" is one.
    readings = [*_by_rules(text, flat, today, past), *_years(text, flat)]
    for reading in sorted(readings, key=lambda reading: reading.start - reading.end):
        if taken.isdisjoint(span := range(reading.start, reading.end)):
            taken.update(span)
            if reading.value:
                found.append(Found(reading.value, reading.start, reading.end))
    return sorted(found, key=lambda one: one.start)


def _by_rules(text: str, flat: str, today: date, past: bool) -> Iterator[Found[When | None]]:
    """Every reading. One without a value marks words that look like a date and must not be read as one."""
    clues = {clue for clue in CLUES if clue.search(flat)}
    for pattern, read, clue in RULES:
        if clue not in clues:
            continue
        for match in pattern.finditer(flat):
            mention = Mention(match, text, today, past)
            try:
                when = read(mention)
            except (ValueError, OverflowError):
                yield Found(None, *match.span())
                continue
            if when and MINYEAR <= when.year <= MAXYEAR:
                yield Found(None if _recurs(mention) else when, *match.span())


def _recurs(mention: Mention) -> bool:
    return not mention["year"] and (mention.follows(RECURRING_CUE) or mention.precedes(EVERY_PERIOD))


def _years(text: str, flat: str) -> Iterator[Found[When | None]]:
    for numeral in find_numerals(text):
        written = flat[numeral.start : numeral.end]
        if is_year(numeral) and re.fullmatch(r"\d{4}", written) and not is_count(flat, numeral):
            postcode = before(r"\d[a-z]?(?:,\s|\s?\n)", flat, numeral.start) and after(" [A-Z]", text, numeral.end)
            per_period = after(r" ?/| (?:a|per|pro|par|al) (?:month|year|monat|jahr|mois|an|mese)\b", flat, numeral.end)
            if not (postcode or per_period):
                yield Found(When(int(written)), numeral.start, numeral.end)
