"""Picks which of a statement's dates is its deadline or the day when it happened. The tense decides a missing year."""

import math
import re
from collections.abc import Sequence
from datetime import date

from memory.reading.extract.values.superseded import QUOTED_WEIGHT, RatedText, values_in_force
from memory.reading.phrases import phrases_of
from memory.text.dates.calendar_words import WEEKDAY
from memory.text.dates.finding import find_dates
from memory.text.plain_spelling import before, flatten
from memory.text.values import Found, When

DEADLINE = (
    r"\b(?:by|until|till|to|for|from|before|later than|bis|spatestens|auf|per|ab|fur|d'ici|avant|pour|au|des|entro|dal)"
    r"\b[\w' ]{0,12}"
)
SINCE = r"\b(?:since|seit|depuis)\b[\w' ]{0,8}"
# "The 15th, no, let me say the 16th": the value that follows is the one that was meant.
CORRECTED = r"\b(?:no|sorry|make (?:it|that)|nein|nei|non|pardon|anzi|cioe)\b,[\w', ]{0,22}"
DAY_OR_YEAR = re.compile(r"[a-z]+ (?:twenty[- ](?:seven|eight|nine)|thirty(?:[- ]one)?)")  # "June twenty-eight"
# What a figure gains or loses, on top of the tagger's chance that it is the fact's own.
CORRECTION_WEIGHT = 0.5
DEADLINE_WEIGHT = 0.2
EXACTNESS_WEIGHT = 0.02  # for each character of a date, so that a day beats a month

# Verbs in a past tense, in English, German, French and Italian.
PAST = re.compile(
    r"\b(?:was|were|had|sold|bought|left|met|took|got|went|gave|lost|born|came|began|became|[a-z]{3,}ed"
    r"|war|waren|wurde|wurden|hatte|starb|kam|ging|\w*ge\w{3,}(?:t|en)|\w+iert|verkauft|verstorben"
    r"|unterschrieben|(?:habe|haben|hat)\b.{0,60}\b(?:bekommen|erhalten|verloren|begonnen|bezahlt|verlassen)"
    r"|(?:ai|avons|suis|sommes|a|est|sont|ont) \w+(?:ee?s?|u|is)|(?:ho|abbiamo|ha|sono|e) (?:\w+[aiu]t|mort)[oaie])\b"
)
# Verbs and participles that point ahead. They count first, since "is planned" also looks like a past tense.
FUTURE = re.compile(
    r"\b(?:will|'ll|shall|going to|due|payable|planned|expected|scheduled|fixed|booked|is|are|needs?|wants?|moved to"
    r"|wird|werde|werden|soll|muss|braucht|brauche|will|mochte|geplant|fallig|verschoben"
    r"|\w+(?:erai|erons|era|eront)|prevue?|fixee?|reportee?|previst[oa]"
    r"|da \w+[aei]re|a (?:pay|vers|regl)er|to be \w+|\w+(?:ero|eremo|eranno))\b"
)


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
    for found in values_in_force(text, find_dates(text, today=said_on)):
        is_deadline = before(DEADLINE, flat, found.start)
        if not (is_a_plan or is_deadline) and re.fullmatch(WEEKDAY, flat[found.start : found.end]):
            continue  # "we were up there on Saturday" and "bridge on Friday" set no date
        if DAY_OR_YEAR.fullmatch(flat[found.start : found.end]) or flat.startswith("today's", found.start):
            continue
        if not is_deadline and _speaks_of_the_past(text, found.start, is_a_plan=is_a_plan):
            dates.append(read_as_past.get(found.start, found))
        else:
            dates.append(found)
    return dates


def _speaks_of_the_past(text: str, position: int, *, is_a_plan: bool) -> bool:
    """Return whether the phrase at the position is in the past tense, or else the whole text.

    A plan is often told with how it came about, so there the rest of the text says nothing about its date.
    """
    flat = flatten(text)
    texts = [flat[start:end] for start, end in phrases_of(text) if start <= position < end]
    if not is_a_plan:
        texts.append(flat)
    for words in texts:
        if FUTURE.search(words):
            return False
        if PAST.search(words):
            return True
    return False
