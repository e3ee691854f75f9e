"""Finds the names in a model's line that its source does not have."""

import re
from collections.abc import Iterator
from functools import cache

from memory.reading.ordinary_words import ordinary_words
from memory.text import grammar
from memory.text.countries import country_called, find_countries
from memory.text.currency_words import CURRENCIES
from memory.text.folding import fold
from memory.text.languages import language_called
from memory.text.plain_spelling import flatten

WORD = re.compile(r"[^\W\d_]+")
# The text before a sentence's first word. The stop after a two-letter word, such as "Mr.", does not count.
OPENS_A_SENTENCE = re.compile(r"(?:^\W*|(?<!\b\w\w)[.!?;:] )\Z")
# The languages whose months and weekdays are known.
CALENDARS = ("en", "de", "fr", "it", "es")
# Words with a capital that name nobody, and that a translation brings in.
COMMON = grammar.words(
    "mr mrs ms dr ceo cfo coo cto etf etfs esg ipo agm kyc iban vat pe fx hr it mba phd christmas easter new year eve "
    "client advisor pillar lombard dein deine deinen deinem deiner euer eure euren eurem eurer ton ta te tes "
    "ti tuo tua tuoi"
)
ENDINGS = ("", "s", "es", "er", "n", "ern")  # "Zürcher" is beyond this, but not "Berner" or "Leas"
# English endings, each with what takes its place in the plain word.
INFLECTIONS = (("s", ""), ("es", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("ies", "y"), ("ly", ""))
SHORTEST_PART = 4  # letters, of each half of a compound such as "Engadinhaus"


def foreign_names(line: str, source: str) -> list[str]:
    """Return the names in the line that neither stand in the source nor translate a country, language or day in it."""
    written = set(WORD.findall(fold(source)))
    countries = {found.value for found in find_countries(source)}
    countries.update(filter(None, map(country_called, written)))
    meanings = {meaning_of(word) for word in WORD.findall(source)}
    foreign = []
    for name in _names_in(_without_countries(line, countries)):
        meaning = meaning_of(name)
        is_translated = country_called(name) in countries or (meaning and meaning in meanings)
        if not is_translated and not _stands_in(fold(name), written):
            foreign.append(name)
    return foreign


def _names_in(line: str) -> Iterator[str]:
    """Yield each word whose capital is not explained by its place. German gives one to every noun."""
    german_names = None
    if grammar.language_of(line) == "de":
        text = re.sub(r"^(?:Dein|Eur|Euer)", "Ihr", line)  # or "Deine Urkunde" would pass for a name of two words
        german_names = WORD.findall(" ".join(grammar.names_from_the_start(text, is_german=True)))
    for found in WORD.finditer(line):
        word = found[0]
        if word.islower() or len(word) == 1 or not any(map(str.isupper, word)):
            continue
        if flatten(word) in COMMON or flatten(word) in grammar.LITTLE or word in CURRENCIES.values():
            continue
        if OPENS_A_SENTENCE.search(line, 0, found.start()) and _is_ordinary(word):
            continue
        if german_names is None or word in german_names:
            yield word


def _is_ordinary(word: str) -> bool:
    """Return whether the word is a listed one, or a regular form of one. A short stem could be part of a name."""
    small = word.lower()
    forms = {small, re.sub(r"^(?:un|dis|re)(?=\w{4})", "", small)}
    for ending, mending in INFLECTIONS:
        stem = small.removesuffix(ending)
        if stem != small and len(stem) >= SHORTEST_PART:
            forms.add(stem + mending)
    return small == "may" or not ordinary_words().isdisjoint(forms)


def _without_countries(line: str, countries: set[str]) -> str:
    """Blank the names of those countries, which can have several words."""
    for found in reversed(find_countries(line)):
        if country_called(line[found.start : found.end]) in countries:
            line = f"{line[: found.start]}country{line[found.end :]}"
    return line


def _stands_in(name: str, written: set[str]) -> bool:
    """Return whether the name is one of the written words, but for an ending or as the start of a compound."""
    for word in written:
        if word.startswith(name):
            rest = word.removeprefix(name)
            if rest in ENDINGS or min(len(name), len(rest)) >= SHORTEST_PART:
                return True
    return name.removesuffix("s") in written


def meaning_of(word: str) -> str:
    """Return what a month, a weekday or a language is called in English."""
    flat = flatten(word)
    calendar = _calendar_words()
    for stem in (flat, flat.removesuffix("s"), re.sub(r"(?:vor|nach)?mittags?$|(?:abend|morgen)s?$", "", flat)):
        if stem in calendar:
            return calendar[stem]
    return language_called(flat) if len(flat) > 3 else ""


@cache
def _calendar_words() -> dict[str, str]:
    """Return the English name for each month and weekday, in full or in short, in each of the languages."""
    from babel import Locale

    english = Locale("en")
    words = {}
    for width in ("abbreviated", "wide"):
        for locale in map(Locale, reversed(CALENDARS)):
            for names, meanings in ((locale.days, english.days), (locale.months, english.months)):
                for number, name in names["format"][width].items():
                    words[flatten(name).rstrip(".")] = meanings["format"]["wide"][number]
    return {word: meaning for word, meaning in words.items() if len(word) > 2}
