"""Puts the number words of a spoken date into figures, so that one set of rules reads speech and writing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from memory.facts.date_words import AFTER_DAY, DOUBTFUL_MONTHS, END, ENGLISH_MONTHS, MONTH, SEASON, STEP, WEEKDAY
from memory.facts.letters import after, before, flatten, spaced
from memory.facts.number_words import NOTHING_COUNTED, NUMBERS, quick_any_of, spellings_of
from memory.facts.numbers import find_numerals
from memory.facts.values import Found

ENGLISH_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
IRREGULAR_GERMAN_STEMS = {"erst": 1, "erscht": 1, "dritt": 3, "siebt": 7, "sibt": 7, "acht": 8}


def _english_days() -> dict[str, str]:
    days = {"thirtieth": "30th", "thirty first": "31th"}
    for number, word in enumerate(ENGLISH_ORDINALS.split(), 1):
        days[word] = f"{number}th"  # The rules take any of the four endings after any figure.
        if number < 10:
            days[f"twenty {word}"] = f"{20 + number}th"
    return days


def _german_days() -> dict[str, str]:
    stems = dict(IRREGULAR_GERMAN_STEMS)
    for word, number in (NUMBERS["de"] | NUMBERS["gsw"]).items():
        if number in (1, 3, 8) or number > 31:
            continue
        for ending in ["t"] if number < 20 else ["st", "scht"]:
            stems[word + ending] = number
    days = {}
    for stem, number in stems.items():
        for spelling in spellings_of(stem):
            for ending in ("e", "en", "er"):
                days[spelling + ending] = f"{number}."
    return days


def _romance_days() -> dict[str, str]:
    days = {"primero": "1"}
    for word, number in (NUMBERS["fr"] | NUMBERS["it"] | NUMBERS["es"]).items():
        if 1 < number <= 31:
            days[word] = str(number)
    return days


DAYS = _english_days() | _german_days() | _romance_days()
DAY_WORD = re.compile(rf"\b{quick_any_of(DAYS)}\b")
ARTICLE = rf"\b(?:(?:le|du|au|il|dal|al|del|el|dia|{WEEKDAY}) |(?:l|dall|all)')"
DEADLINE = r"\b(?:(?:by|until|till|before) the|bis (?:zum|am)|(?:pour|avant|d'ici) le|entro il|el dia) "
APPOINTMENT = rf"\b(?:on the|(?:{WEEKDAY}),? (?:the|den|de)|am|ab dem) "


@dataclass(frozen=True, slots=True)
class InFigures:
    """A text with its spoken dates in figures. `origins` has the original position of each letter, and of the end."""

    text: str
    origins: list[int]


def in_figures(text: str) -> InFigures:
    """Turn "the ninth of March twenty twenty-eight" into "the 9th of March 2028"."""
    flat = flatten(text)
    pieces = []
    origins: list[int] = []
    position = 0
    for found in sorted([*_days(text, flat), *_years(text, flat)], key=lambda one: (one.start, -one.end)):
        if found.start < position:
            continue
        pieces += [text[position : found.start], found.value]
        origins += range(position, found.start)
        origins += [found.start] * len(found.value)
        position = found.end
    pieces.append(text[position:])
    origins += range(position, len(text) + 1)
    return InFigures("".join(pieces), origins)


def _days(text: str, flat: str) -> Iterator[Found[str]]:
    for match in DAY_WORD.finditer(flat):
        figure = DAYS[spaced(match[0])]
        if _is_day(match, figure, text):
            yield Found(figure, *match.span())


def _is_day(match: re.Match[str], figure: str, text: str) -> bool:
    if figure.isdecimal():
        return _is_counted_day(match)
    return _is_ordinal_day(match, figure, text)


def _is_counted_day(match: re.Match[str]) -> bool:
    """Return whether a plain number is a day, as in "le quatorze juillet" and "pour le trente"."""
    flat = match.string
    if month := after(rf" (?:de |di )?(?P<name>{MONTH})\b", flat, match.end()):
        # Neither "due January" nor "sei mai stato" begins with a number.
        could_be_words = month["name"] in ENGLISH_MONTHS | DOUBTFUL_MONTHS
        return not could_be_words or bool(before(ARTICLE, flat, match.start()))
    if match[0] == "neuf":
        return False  # "Le neuf" is also what is newly built.
    return bool(after(AFTER_DAY, flat, match.end()) and before(DEADLINE, flat, match.start()))


def _is_ordinal_day(match: re.Match[str], figure: str, text: str) -> bool:
    """Return whether an ordinal is a day, unlike those of "the first may be better" and "on the second floor"."""
    flat = match.string
    start, end = match.span()
    if after(rf" of (?:{MONTH}|(?:the )?{STEP} month)\b", flat, end):
        return True
    if after(rf" {MONTH}\b", flat, end):
        return not after(r" (?:may|march|set|mag|ago)\b", text, end)
    if before(rf"\b{MONTH} (?:the )?", flat, start):
        is_verb = before(r"\b(?:i|we|you|he|she|it|they) (?:may|march) (?:the )?", flat, start)
        complete = after(rf"{NOTHING_COUNTED}| (?:\d{{4}}|twenty|two thousand|next year)\b", flat, end)
        return bool(complete) and not is_verb
    if not after(AFTER_DAY, flat, end):
        return False
    if before(DEADLINE, flat, start):
        return True
    lists_things = figure in ("1th", "2th", "3th", "1.", "2.", "3.")
    return not lists_things and bool(before(APPOINTMENT, flat, start))


def _years(text: str, flat: str) -> Iterator[Found[str]]:
    """Yield the whole years, and the two digits of "juin vingt-neuf", "Ende neunundzwanzig" and "July eleven"."""
    for numeral in find_numerals(text):
        if numeral.spoken_year:
            yield Found(str(numeral.value), numeral.start, numeral.end)
        elif flat[numeral.start].isalpha() and 10 <= numeral.value < 100:
            named = before(rf"\b(?:{MONTH}|{SEASON}|{END}) ", flat, numeral.start)
            if named and after(NOTHING_COUNTED, flat, numeral.end):
                yield Found(str(numeral.value), numeral.start, numeral.end)
