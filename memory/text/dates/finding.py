"""Finds dates in prose, each as precise as it was written and no more.

`spoken` first puts number words into figures. `absolute`, `relative` and `holidays` each offer readings, and where two
readings overlap, the longer one wins.
"""

import re
from collections.abc import Iterator
from datetime import MAXYEAR, MINYEAR, date

from memory.text.dates import absolute, holidays, relative
from memory.text.dates.calendar_words import UNIT
from memory.text.dates.mention import DateMention
from memory.text.dates.spoken import put_in_figures
from memory.text.finding_amounts import find_amounts, is_count, is_year
from memory.text.numbers import find_numerals
from memory.text.plain_spelling import after, before, flatten
from memory.text.values import Found, When

# Of two readings that are equally long, that of the earlier rule wins.
RULES = [*absolute.rules, *relative.rules, *holidays.rules]
CLUES = {rule.clue for rule in RULES}
# What follows a day that recurs: "the 25th of each month".
EVERY_PERIOD = r" (?:of )?(?:every|each|jede[ns]|de chaque|di ogni) (?:month|year|monats?|jahr|mois|annee|mese|anno)"
# What stands before a postcode: the "4, " of "Rue du Lac 4, 2000 Neuchâtel".
HOUSE_NUMBER = r"\d[a-z]?(?:,\s|\s?\n)"
# What follows a sum that only looks like a year: "2000 a month", "2000/Mt.".
PER_PERIOD = r" ?/| (?:a|per|pro|par|al) (?:month|year|monat|jahr|mois|an|mese)\b"

# This cue makes a date a habit or a greeting: "every other Friday", "schönen Sonntag".
RECURRING_CUE = (
    r"\b(?:every|each|jede[mnrs]?|jeweils|immer|chaque|tous les|ogni|tutti i|cada|todos los|amigs)"
    rf"(?: (?:other|second|first|zweiten|ersten|{UNIT}))?(?: (?:in|on|im|am|en|le|a|il|at))?(?: the)? "
    r"|\b(?:good|black|schonen?|scheene|bon|buona?|feliz) "
)


def find_dates(text: str, *, today: date, past: bool = False) -> list[Found[When]]:
    """Return each date in the text, in the order of the text.

    A date without a year is the next such date from `today`, or the latest one if `past` or its words say so.
    """
    in_figures = put_in_figures(text)
    dates = []
    for found in _find_dates_in_figures(in_figures.text, today, past):
        start = in_figures.origins[found.start]
        end = in_figures.origins[found.end]
        dates.append(Found(found.value, start, end))
    return dates


def _find_dates_in_figures(text: str, today: date, past: bool) -> list[Found[When]]:
    """Return the dates of a text whose days and years are in figures. No date overlaps another, or an amount."""
    flat = flatten(text)
    taken: set[int] = set()
    for amount in find_amounts(text):
        taken.update(range(amount.start, amount.end))

    readings = [*_apply_rules(text, flat, today, past), *_find_bare_years(text, flat)]
    # The longest reading wins, so "Friday 13 March" is one date, and no part of "31 February 2027" is one.
    readings.sort(key=lambda reading: reading.end - reading.start, reverse=True)
    dates = []
    for reading in readings:
        positions = range(reading.start, reading.end)
        if not taken.isdisjoint(positions):
            continue
        taken.update(positions)
        if reading.value:
            dates.append(Found(reading.value, reading.start, reading.end))
    return sorted(dates, key=lambda found: found.start)


def _apply_rules(text: str, flat: str, today: date, past: bool) -> Iterator[Found[When | None]]:
    """Yield every reading. One without a value marks words that look like a date and must not be read as one."""
    clues_in_text = {clue for clue in CLUES if clue.search(flat)}
    for rule in RULES:
        if rule.clue not in clues_in_text:
            continue
        for match in rule.pattern.finditer(flat):
            mention = DateMention(match, text, today, past)
            try:
                when = rule.read(mention)
            except (ValueError, OverflowError):
                yield Found(None, match.start(), match.end())
                continue
            if when is None or not MINYEAR <= when.year <= MAXYEAR:
                continue
            if _recurs(mention):
                when = None
            yield Found(when, match.start(), match.end())


def _recurs(mention: DateMention) -> bool:
    """Return whether the words tell of a habit, as "every Friday" does."""
    if mention["year"]:
        return False
    return mention.follows(RECURRING_CUE) or mention.precedes(EVERY_PERIOD)


def _find_bare_years(text: str, flat: str) -> Iterator[Found[When | None]]:
    """Yield each figure of four digits that is a year, and no count, postcode or recurring sum."""
    for numeral in find_numerals(text):
        written = flat[numeral.start : numeral.end]
        if not is_year(numeral) or not re.fullmatch(r"\d{4}", written):
            continue
        if is_count(flat, numeral) or after(PER_PERIOD, flat, numeral.end):
            continue
        is_postcode = before(HOUSE_NUMBER, flat, numeral.start) and after(" [A-Z]", text, numeral.end)
        if not is_postcode:
            yield Found(When(int(written)), numeral.start, numeral.end)
