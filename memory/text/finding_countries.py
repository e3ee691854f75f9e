"""Finds countries by their names, their towns and their adjectives, and gives them as ISO 3166 alpha-2 codes."""

import re
from functools import cache
from itertools import product

from memory.text import country_names_and_spellings
from memory.text.plain_spelling import after, before, flatten
from memory.text.values import Found

LANGUAGES = ("en", "de", "fr", "it")  # those in which official names are known
NO_COUNTRIES = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}  # codes that Babel has for unions and placeholders
DOUBTFUL = set(country_names_and_spellings.DOUBTFUL.split(", "))
WORD = re.compile(r"[^\W\d_]+")  # a run of letters
SHORT_NAMES = {"uk": "GB", "britain": "GB", "us": "US", "usa": "US", "uae": "AE", "hong kong": "HK"}
SHOWN_AS = {"HK": "Hong Kong", "MO": "Macao"}  # Babel adds "SAR China" to these.
LONGEST_NAME = 6  # words


def find_countries(text: str) -> list[Found[str]]:
    """Return the code of each country that the text names, with its position."""
    flat = flatten(text)
    words = list(WORD.finditer(flat))
    countries = []
    read_up_to = 0
    for index, word in enumerate(words):
        if word.start() < read_up_to or _key(word[0]) not in _first_words():
            continue
        country = _longest_name(flat, words[index : index + LONGEST_NAME])
        if country is None:
            continue
        read_up_to = country.end
        if _means_the_country(text, flat, country.start, country.end):
            countries.append(country)
    return countries


def countries_named_in(text: str) -> set[str]:
    """Return the code of each country that the text calls by its name or adjective, and not by a town in it."""
    named = [country_called(text[found.start : found.end]) for found in find_countries(text)]
    return {code for code in named if code}


def country_code(value: str) -> str | None:
    """Return the country that a whole cell names, by a code, a name or an adjective."""
    code = value.strip().upper()
    if code in _territories("en"):
        return code
    return _code_of_three_letters(code) or _look_up(value)


def country_called(name: str) -> str | None:
    """Return the country that has this name or adjective. A town in it does not count."""
    key = _key(name)
    return _official_names().get(key) or _adjectives().get(key) or SHORT_NAMES.get(key)


def country_name(code: str) -> str:
    """Return the English name of a country, or the code itself if it is no country's."""
    return SHOWN_AS.get(code.upper()) or _territories("en").get(code.upper(), code)


def _longest_name(flat: str, words: list[re.Match[str]]) -> Found[str] | None:
    """Return the country with the longest name that the words begin with: "New Jersey", and not "Jersey"."""
    start = words[0].start()
    for last_word in reversed(words):
        code = _look_up(flat[start : last_word.end()])
        if code:
            return Found(code, start, last_word.end())
    return None


def _means_the_country(text: str, flat: str, start: int, end: int) -> bool:
    """Return whether a country's name stands for the country here, and not for a person, a language or a firm."""
    # The signs rule out mail and web addresses.
    if before(rf"{country_names_and_spellings.NOT_BEFORE}|[@/]|\w\.", flat, start):
        return False
    if after(rf"{country_names_and_spellings.NOT_AFTER}|@", flat, end):
        return False

    key = _key(flat[start:end])
    has_capital = text[start].isupper()
    if key in DOUBTFUL:
        return has_capital and bool(before(country_names_and_spellings.PLACE_CUE, flat, start))
    if key in ("us", "usa"):
        return text[start:end].isupper()
    if key == "zug":
        return has_capital and not before(country_names_and_spellings.TRAIN_CUE, flat, start)
    if key in _places() and has_capital:
        return True
    if key == "suisse" and before(r"\ben ", flat, start):
        return True  # There is no Swiss language.
    if key in _adjectives():
        return not before(country_names_and_spellings.LANGUAGE_CUE, flat, start)
    return bool(
        before(country_names_and_spellings.PLACE_CUE, flat, start)
    )  # "moving to portugal", but no "roast turkey"


def _code_of_three_letters(code: str) -> str | None:
    """Return the two-letter code for one such as `CHE`. A state that has since split into several has none."""
    from babel.core import get_global

    if len(code) != 3 or not code.isalpha():
        return None
    successors = get_global("territory_aliases").get(code, [])
    if len(successors) == 1 and successors[0] in _territories("en"):
        return str(successors[0])
    return None


def _look_up(name: str) -> str | None:
    """Return the country of a place or an adjective."""
    key = _key(name)
    return _places().get(key) or _adjectives().get(key)


def _key(name: str) -> str:
    """Return a name as the tables below spell it: plain words with one space between them."""
    plain = flatten(name).replace("ß", "ss").replace("&", "and")
    return " ".join(WORD.findall(plain))


@cache
def _territories(language: str) -> dict[str, str]:
    """Return each country's name in a language, by its code."""
    from babel import Locale

    names = {}
    for code, name in Locale(language).territories.items():
        if code.isalpha() and code not in NO_COUNTRIES:  # Continents have numbers.
            names[code] = name
    return names


@cache
def _official_names() -> dict[str, str]:
    """Return the code for each official name of a country."""
    codes = {}
    for language in LANGUAGES:
        for code, name in _territories(language).items():
            codes[_key(name)] = code
    return codes


@cache
def _places() -> dict[str, str]:
    """Return the code for each name of a country, a region or a town."""
    codes = dict(_official_names())
    for code, names in country_names_and_spellings.PLACES.items():
        for name in names.split(", "):
            codes[_key(name)] = code
    return codes


@cache
def _adjectives() -> dict[str, str]:
    """Return the code for each form of a country's adjective."""
    codes = {}
    for code, row in country_names_and_spellings.NATIONALITIES.items():
        for stems, endings in zip(row.split(), country_names_and_spellings.ENDINGS, strict=True):
            for stem, ending in product(stems.split("/"), endings):
                codes[_key(stem + ending)] = code
    return codes


@cache
def _first_words() -> set[str]:
    """Return the words with which a place or an adjective can begin."""
    return {key.split()[0] for key in _places() | _adjectives()}
