"""The words of a name, how they sound, and what it costs to take one for another."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from anyascii import anyascii
from rapidfuzz.distance import OSA

from remy.screening import vocabulary

# Languages spell the same sound differently. Capitals stand for sounds that have no letter of their own.
ENGLISH_OR_FRENCH = {
    **dict.fromkeys(("schtsch", "chtch", "shch", "tsch", "tch", "sch", "sh", "ch", "cz", "sz"), "S"),
    **dict.fromkeys(("dsch", "dzh", "dj", "zh", "j"), "J"),
    **{"kh": "h", "gh": "g", "ph": "f", "th": "t", "dh": "d", "ck": "k", "q": "k", "c": "k", "x": "ks", "w": "v"},
    **{"tz": "ts", "z": "s", "y": "i", "ee": "i", "ou": "u", "o": "u", "ae": "a", "oe": "u", "ue": "u"},
    **{"gui": "gi", "gue": "ge", "ce": "se", "ci": "si"},
}
GERMAN_OR_PERSIAN = ENGLISH_OR_FRENCH | {
    **{"j": "i", "ch": "h", "z": "ts", "c": "ts", "zh": "S"},
    **{"th": "s", "dh": "s", "q": "g", "e": "i"},
}
KOREAN = {"lee": "ri", "rhee": "ri", "yi": "ri", "park": "pak", "bak": "pak", "choi": "Su"}  # South and North
READINGS = [
    (re.compile("|".join(sorted(table, key=len, reverse=True))), table)
    for table in (ENGLISH_OR_FRENCH, GERMAN_OR_PERSIAN)
]
SERVANT_OF = re.compile(r"^abd[aeiou]*l*(?:[rsnz]$)?")  # Abdul, Abdel, Abdur
JOINED_ARTICLE = re.compile(r"^[ae]l(?=.{5})")
UNHEARD = re.compile(r"(.)(?=\1)|(?<![^aeiu])i(?=e)|(?<=[aeiu])h$|(?<=in)e$")
FINAL_V = re.compile(r"(?<=[eu])f$")
UMLAUT = re.compile(r"(?<=[aou])e")
NO_VOWELS = str.maketrans("", "", "aeiuv")  # v too, since w and u often stand for each other
OUTLINE = str.maketrans("gz", "ks", "aeiouvwyh")
DOUBLED = re.compile(r"(.)(?=\1)")
UNVOWELLED_SCRIPT = re.compile("[\u0590-\u06ff]")
SPELT_OUT_FORMS = re.compile(rf"\b(?:{vocabulary.SPELT_OUT_FORMS})\b")
SHORT = 4  # sounds; up to here, one more or less is usually another name


class Kind(Enum):
    NAME = auto()
    INITIAL = auto()
    PARTICLE = auto()  # or a title
    LEGAL_FORM = auto()
    BUSINESS = auto()


KINDS = (
    dict.fromkeys(vocabulary.PARTICLES | vocabulary.TITLES, Kind.PARTICLE)
    | dict.fromkeys(vocabulary.LEGAL_FORMS, Kind.LEGAL_FORM)
    | dict.fromkeys(vocabulary.BUSINESS_WORDS, Kind.BUSINESS)
)


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    written: str
    plain: str
    sounds: tuple[str, ...]
    consonants: frozenset[str]
    outlines: frozenset[str]  # what a Latin and an Arabic spelling have in common
    kind: Kind
    lacks_vowels: bool


def words_of(name: str) -> tuple[Word, ...]:
    """In spoken order, so "LAST, First" is turned round."""
    last, _, first = unicodedata.normalize("NFKC", name).partition(",")
    text = f"{first} {last}"
    for pattern, replacement in TIDYING:
        text = pattern.sub(replacement, text)
    words = [found for written in text.split() if (found := word(written)).plain]
    if len(words) > 1 and (form := SPELT_OUT_FORMS.search(plain := " ".join(found.plain for found in words))):
        start = plain.count(" ", 0, form.start())
        del words[start : start + form[0].count(" ") + 1]
    return tuple(words)


TIDYING = [
    (re.compile(r"(?<=\b[^\W\d])\.(?=[^\W\d]\b)"), ""),  # S.A.
    (re.compile("['’‘`ʼ\u00ad\u0300-\u036f\u0640\u064b-\u065f\u200b\u200d]"), ""),
    (re.compile(r"[\W_]+"), " "),
    (re.compile(r"\b(abd) (?=(?:[aeu][lrsnz]|[au]llah)\b)", re.IGNORECASE), r"\1"),
    (re.compile("عبد ال"), "عبدال"),
    (re.compile(r"(?<=\w) (?=(?:الله|الد[يی]ن)\b)"), ""),  # -ullah, -uddin
    (re.compile(r"\bال(?=\w{3})"), "al "),
]


@lru_cache(maxsize=200_000)
def word(written: str) -> Word:
    plain = _plain(written.replace("عبدال", "abdal"))
    stem = SERVANT_OF.sub("abdu", plain)
    first, second = _sound(stem, 0), _sound(JOINED_ARTICLE.sub("", stem), 1)
    sounds = tuple(dict.fromkeys((first, second, KOREAN.get(plain, first))))
    kind = KINDS.get(plain, Kind.INITIAL if len(written) == len(plain) == 1 and plain.isalpha() else Kind.NAME)
    consonants = frozenset(sound.translate(NO_VOWELS) for sound in sounds)
    lacks_vowels = bool(UNVOWELLED_SCRIPT.search(written))
    # Vowels between the letters keep an s and an h from being read as sh.
    spelt = "a".join(map(_plain, written.replace("عبدال", "عبد"))) if lacks_vowels else stem
    outlines = frozenset(DOUBLED.sub("", _respelt(spelt, reading).translate(OUTLINE)) for reading in (0, 1))
    return Word(written, plain, sounds, consonants, outlines, kind, lacks_vowels)


def _plain(written: str) -> str:
    return re.sub("[^a-z0-9]", "", anyascii(written).lower())


@lru_cache(maxsize=8)  # a word's sounds and outlines ask for the same
def _respelt(plain: str, reading: int) -> str:
    pattern, table = READINGS[reading]
    return pattern.sub(lambda match: table[match[0]], plain)


def _sound(plain: str, reading: int) -> str:
    return FINAL_V.sub("v", UNHEARD.sub("", _respelt(plain, reading)))


@lru_cache(maxsize=200_000)
def difference(one: Word, other: Word) -> float | None:
    """What the name's likeness loses if these are the same word. None if they cannot be."""
    if one.plain == other.plain:
        return 0
    if Kind.INITIAL in (one.kind, other.kind) or one.plain.isdigit() or other.plain.isdigit():
        return None
    if one.lacks_vowels != other.lacks_vowels:
        shared = max(map(len, one.outlines & other.outlines), default=0)
        return 0.04 if shared > 2 else 0.08 if shared == 2 else 0.12 if shared else None
    length = max(len(one.sounds[0]), len(other.sounds[0]))
    edits = min(OSA.distance(mine, theirs) for mine in one.sounds for theirs in other.sounds)
    if edits == 0:
        return 0 if _is_umlaut(one, other) else 0.03 if length >= SHORT else 0.06
    if length > SHORT and edits <= 2 and any(len(same) > 2 for same in one.consonants & other.consonants):
        return 0.07 if edits == 1 else 0.13
    if OSA.distance(one.plain, other.plain) == 1:
        return 0.11 if length > SHORT else 0.14 if length == SHORT else 0.18
    return 0.21 if edits == 1 and length > SHORT else None  # spelt another way, and mistyped too


def _is_umlaut(one: Word, other: Word) -> bool:
    return UMLAUT.sub("", one.plain) == UMLAUT.sub("", other.plain)
