"""Puts the number words of a spoken date into figures, so that one set of rules reads speech and writing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from memory.text.dates.calendar_words import (
    AFTER_DAY,
    DOUBTFUL_MONTHS,
    END,
    ENGLISH_MONTHS,
    MONTH,
    SEASON,
    STEP,
    WEEKDAY,
)
from memory.text.number_and_scale_words import NOTHING_COUNTED, NUMBERS, spellings_of
from memory.text.numbers import Numeral, find_numerals
from memory.text.plain_spelling import after, before, flatten, quick_any_of, spaced
from memory.text.values import Found

ENGLISH_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
# Ordinals that are not their number with "t" or "st" added, in German and Swiss German.
IRREGULAR_GERMAN_STEMS = {"erst": 1, "erscht": 1, "dritt": 3, "siebt": 7, "sibt": 7, "acht": 8}


def _english_days() -> dict[str, str]:
    """Return the figure for each English ordinal up to 31: "ninth" is "9th"."""
    days = {"thirtieth": "30th", "thirty first": "31th"}
    for number, word in enumerate(ENGLISH_ORDINALS.split(), 1):
        days[word] = f"{number}th"  # The rules take any of the four endings after any figure.
        if number < 10:
            days[f"twenty {word}"] = f"{20 + number}th"
    return days


def _german_days() -> dict[str, str]:
    """Return the figure for each German and Swiss German ordinal up to 31: "neunten" is "9."."""
    stems = dict(IRREGULAR_GERMAN_STEMS)
    for word, number in (NUMBERS["de"] | NUMBERS["gsw"]).items():
        if number in (1, 3, 8) or number > 31:
            continue
        if number < 20:
            stems[word + "t"] = number
        else:
            stems[word + "st"] = number
            stems[word + "scht"] = number
    days = {}
    for stem, number in stems.items():
        for spelling in spellings_of(stem):
            for ending in ("e", "en", "er"):
                days[spelling + ending] = f"{number}."
    return days


def _romance_days() -> dict[str, str]:
    """Return the figure for each French, Italian and Spanish day. After the first, these are plain numbers."""
    days = {"primero": "1"}
    for word, number in (NUMBERS["fr"] | NUMBERS["it"] | NUMBERS["es"]).items():
        if 1 < number <= 31:
            days[word] = str(number)
    return days


FIGURE_BY_DAY_WORD = _english_days() | _german_days() | _romance_days()
DAY_WORD = re.compile(rf"\b{quick_any_of(FIGURE_BY_DAY_WORD)}\b")
# What stands before a day in French, Italian or Spanish: its article or its weekday.
ARTICLE = rf"\b(?:(?:le|du|au|il|dal|al|del|el|dia|{WEEKDAY}) |(?:l|dall|all)')"
# After these words, a number is a day even without a month: "by the fourteenth".
DEADLINE = r"\b(?:(?:by|until|till|before) the|bis (?:zum|am)|(?:pour|avant|d'ici) le|entro il|el dia) "
# After these it is too, unless it is one of the ordinals with which people list things: "on the first or second try".
APPOINTMENT = rf"\b(?:on the|(?:{WEEKDAY}),? (?:the|den|de)|am|ab dem) "
LISTING_ORDINALS = ("1th", "2th", "3th", "1.", "2.", "3.")


@dataclass(frozen=True, slots=True)
class TextInFigures:
    """Holds a text with its spoken dates in figures, and the way back to the positions of the original."""

    text: str
    origins: list[int]  # the original position of each character, and of the end


def put_in_figures(text: str) -> TextInFigures:
    """Turn "the ninth of March twenty twenty-eight" into "the 9th of March 2028"."""
    flat = flatten(text)
    figures = [*_find_spoken_days(text, flat), *_find_spoken_years(text, flat)]
    # Of two that start together, the longer comes first and wins.
    figures.sort(key=lambda figure: (figure.start, -figure.end))
    pieces = []
    origins: list[int] = []
    position = 0
    for figure in figures:
        if figure.start < position:
            continue
        pieces.append(text[position : figure.start])
        origins.extend(range(position, figure.start))
        pieces.append(figure.value)
        origins.extend([figure.start] * len(figure.value))
        position = figure.end
    pieces.append(text[position:])
    origins.extend(range(position, len(text) + 1))
    return TextInFigures("".join(pieces), origins)


def _find_spoken_days(text: str, flat: str) -> Iterator[Found[str]]:
    """Yield the figure for each word that is a day of the month here."""
    for match in DAY_WORD.finditer(flat):
        figure = FIGURE_BY_DAY_WORD[spaced(match[0])]
        if _is_day(match, figure, text):
            yield Found(figure, match.start(), match.end())


def _is_day(match: re.Match[str], figure: str, text: str) -> bool:
    """Return whether a word that can be a day of the month is one here."""
    if figure.isdecimal():
        return _is_cardinal_day(match)
    return _is_ordinal_day(match, figure, text)


def _is_cardinal_day(match: re.Match[str]) -> bool:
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
        # In lower case, these are verbs and other words.
        return not after(r" (?:may|march|set|mag|ago)\b", text, end)
    if before(rf"\b{MONTH} (?:the )?", flat, start):
        is_verb = before(r"\b(?:i|we|you|he|she|it|they) (?:may|march) (?:the )?", flat, start)
        is_complete = after(rf"{NOTHING_COUNTED}| (?:\d{{4}}|twenty|two thousand|next year)\b", flat, end)
        return bool(is_complete) and not is_verb
    if not after(AFTER_DAY, flat, end):
        return False
    if before(DEADLINE, flat, start):
        return True
    return figure not in LISTING_ORDINALS and bool(before(APPOINTMENT, flat, start))


def _find_spoken_years(text: str, flat: str) -> Iterator[Found[str]]:
    """Yield the whole years, and the two digits of "juin vingt-neuf", "Ende neunundzwanzig" and "July eleven"."""
    for numeral in find_numerals(text):
        if numeral.spoken_year or _is_two_digits_of_a_date(flat, numeral):
            yield Found(str(numeral.value), numeral.start, numeral.end)


def _is_two_digits_of_a_date(flat: str, numeral: Numeral) -> bool:
    """Return whether words for a number of two digits follow a month, a season or "end", and count nothing."""
    is_in_words = flat[numeral.start].isalpha()
    if not is_in_words or not 10 <= numeral.value < 100:
        return False
    if not before(rf"\b(?:{MONTH}|{SEASON}|{END}) ", flat, numeral.start):
        return False
    return bool(after(NOTHING_COUNTED, flat, numeral.end))
