"""Which of a passage's amounts and dates is the fact's own."""

import re
from datetime import date

from memory.facts.amounts import find_amounts
from memory.facts.dates import find_dates
from memory.facts.letters import before, flatten, spaced
from memory.facts.money_words import CURRENCIES, CURRENCY
from memory.facts.values import Amount, Found, T, When

# "From 2m to 2.6m", "statt 8 Mio.": the value that follows is the old one.
SUPERSEDED = (
    r"\b(?:instead of|rather than|not|previously|no longer|up from|down from|statt|anstatt|anstelle|nicht(?: mehr)?"
    r"|bisher|au lieu d[eu]s?|plutot qu[e']|non|pas|invece d\w+|anziche)"
    r"(?: (?:the|der|den|die|des|am|le|les|il|on|by|in))?\W*"
)
NAMED_APART = rf"\b(?:in|en) ({CURRENCY})(?:$|[.,;)]| (?!\d))"
FROM = r"\b(?:from|von|vom|de|du|da|dal)(?: the)? "
TO = r"\b(?:to|auf|zum|a|au|al)(?: (?:the|den))? "
DEADLINE = r"\b(?:by|until|till|to|for|from|before|bis|auf|per|ab|fur|d'ici|avant|pour|au|des|entro|dal)\b[\w' ]{0,12}"
SINCE = r"\b(?:since|seit|depuis)\b[\w' ]{0,8}"
PAST = re.compile(
    r"\b(?:was|were|had|sold|bought|left|met|took|got|went|gave|[a-z]{3,}ed|war|waren|wurde|hatte|\w*ge\w{3,}(?:t|en)"
    r"|\w+iert|verkauft|unterschrieben"
    r"|(?:ai|avons|suis|sommes|a) \w+(?:e|u|is)|(?:ho|abbiamo|ha|sono) \w+[aiu]t[oaie])\b"
)
FUTURE = re.compile(
    r"\b(?:will|'ll|shall|going to|due|payable|planned|expected|scheduled|fixed|booked|is|are|wird|werde|werden"
    r"|soll|geplant|fallig|\w+(?:erai|erons|era|eront)|prevue?|fixee?|previst[oa]|\w+(?:ero|eremo|eranno))\b"
)


def amount_in(text: str) -> Amount | None:
    found = _in_force(text, find_amounts(text))
    if priced := next((one.value for one in found if one.value.currency), None):
        return priced
    named = re.search(NAMED_APART, flatten(text))  # "95 grand a year, in francs"
    return Amount(CURRENCIES[spaced(named[1])] if named else "", found[0].value.value) if found else None


def has_money(text: str) -> bool:
    return any(one.value.currency for one in find_amounts(text))


def has_date(text: str) -> bool:
    return bool(find_dates(text, today=date(2000, 1, 1)))


def dates_in(text: str, said_on: date) -> tuple[When | None, date | None]:
    """The deadline or target date; and the day on which it happened, if the passage names one."""
    flat, ahead = flatten(text), _in_force(text, find_dates(text, today=said_on))
    if ahead and PAST.search(flat) and not FUTURE.search(flat):
        deadlines = [one for one in ahead if before(DEADLINE, flat, one.start)]
        ahead = deadlines or find_dates(text, today=said_on, past=True)
    coming = [one for one in ahead if one.value.last_day >= said_on and not before(SINCE, flat, one.start)]
    due = max(coming, key=lambda one: (bool(before(DEADLINE, flat, one.start)), len(str(one.value))), default=None)
    past = [one.value.last_day for one in ahead if one.value.day and one.value.last_day < said_on]
    # A birthday long ago is part of what was said, and not when the fact came about.
    recent = [day for day in past if (said_on - day).days < 366]
    return due.value if due else None, max(recent, default=None)


def _in_force(text: str, found: list[Found[T]]) -> list[Found[T]]:
    flat = flatten(text)
    moves = any(before(TO, flat, one.start) for one in found[1:])
    old = f"{SUPERSEDED}|{FROM}" if moves else SUPERSEDED
    return [one for one in found if not before(old, flat, one.start)] or found
