"""Countries as ISO 3166 alpha-2 codes, from their names, their towns and their adjectives."""

import re
from functools import cache

from memory.facts import country_words as words
from memory.facts.letters import after, before, flatten
from memory.facts.values import Found

LANGUAGES = ("en", "de", "fr", "it")
NO_COUNTRIES = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}
DOUBTFUL = set(words.DOUBTFUL.split(", "))
WORD = re.compile(r"[^\W\d_]+")
SHORT_NAMES = {"uk": "GB", "britain": "GB", "us": "US", "usa": "US", "uae": "AE", "hong kong": "HK"}
LONGEST_NAME = 6  # words


def find_countries(text: str) -> list[Found[str]]:
    flat = flatten(text)
    tokens = list(WORD.finditer(flat))
    found: list[Found[str]] = []
    claimed = 0
    for index, first in enumerate(tokens):
        if first.start() < claimed or _key(first[0]) not in _first_words():
            continue
        for last in reversed(tokens[index : index + LONGEST_NAME]):
            start, end = first.start(), last.end()
            if code := _lookup(flat[start:end]):
                if _means_the_country(text, flat, start, end):
                    found.append(Found(code, start, end))
                claimed = end
                break
    return found


def country_code(value: str) -> str | None:
    """The country that a whole cell names, by a code, a name or an adjective."""
    from babel.core import get_global

    code = value.strip().upper()
    if code in _territories("en"):
        return code
    successors = get_global("territory_aliases").get(code, []) if len(code) == 3 and code.isalpha() else []
    if len(successors) == 1 and successors[0] in _territories("en"):
        return str(successors[0])
    return _lookup(value)


def country_called(name: str) -> str | None:
    """Return the country that has this name or adjective. A town in it does not count."""
    key = _key(name)
    return _official_names().get(key) or _adjectives().get(key) or SHORT_NAMES.get(key)


def country_name(code: str) -> str:
    """The English name, or the code itself if it is no country's."""
    return {"HK": "Hong Kong", "MO": "Macao"}.get(code.upper()) or _territories("en").get(code.upper(), code)


def _means_the_country(text: str, flat: str, start: int, end: int) -> bool:
    key, written = _key(flat[start:end]), text[start:end]
    if before(rf"{words.NOT_BEFORE}|[@/]|\w\.", flat, start) or after(rf"{words.NOT_AFTER}|@", flat, end):
        return False
    if key in DOUBTFUL:
        return written[0].isupper() and bool(before(words.PLACE_CUE, flat, start))
    if key in ("us", "usa"):
        return written.isupper()
    if key == "zug":
        return written[0].isupper() and not before(words.TRAIN_CUE, flat, start)
    if key in _places() and written[0].isupper():
        return True
    if key in _adjectives():
        return not before(words.LANGUAGE_CUE, flat, start) or (key == "suisse" and bool(before(r"\ben ", flat, start)))
    return bool(before(words.PLACE_CUE, flat, start))  # "moving to portugal", but no "roast turkey"


def _lookup(name: str) -> str | None:
    key = _key(name)
    return _places().get(key) or _adjectives().get(key)


def _key(name: str) -> str:
    return " ".join(WORD.findall(flatten(name).replace("ß", "ss").replace("&", "and")))


@cache
def _territories(language: str) -> dict[str, str]:
    from babel import Locale

    return {
        code: name for code, name in Locale(language).territories.items() if code.isalpha() and code not in NO_COUNTRIES
    }


@cache
def _official_names() -> dict[str, str]:
    return {_key(name): code for language in LANGUAGES for code, name in _territories(language).items()}


@cache
def _places() -> dict[str, str]:
    return _official_names() | {_key(name): code for code, names in words.PLACES.items() for name in names.split(", ")}


@cache
def _adjectives() -> dict[str, str]:
    return {
        _key(stem + ending): code
        for code, row in words.NATIONALITIES.items()
        for stems, endings in zip(row.split(), words.ENDINGS, strict=True)
        for stem in stems.split("/")
        for ending in endings
    }


@cache
def _first_words() -> set[str]:
    return {key.split()[0] for key in _places() | _adjectives()}
