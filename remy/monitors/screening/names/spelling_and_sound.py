"""Splits a name into words, works out how each sounds, and says what it costs to take one word for another."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import product, starmap

from anyascii import anyascii
from rapidfuzz.distance import OSA, LCSseq

from remy.monitors.screening.names import titles_and_common_words

# Languages spell the same sound differently, so each word is read in two ways. These tables give the sound of each
# spelling. Capitals stand for sounds that have no letter of their own.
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

SERVANT_OF = re.compile(r"^abd[aeiou]*l*(?:[rsnz]$)?")  # Abdul, Abdel, Abdur
JOINED_ARTICLE = re.compile(r"^[ae]l(?=.{5})")  # the "al" of Alzubari
UNHEARD = re.compile(
    r"(.)(?=\1)"  # the first of two equal sounds
    r"|(?<![^aeiu])i(?=e)"  # the y of Yevgeny and Aliyev
    r"|(?<=[aeiu])h$"  # the h of Abdullah
    r"|(?<=in)e$"  # the e of the French Lenine
)
FINAL_V = re.compile(r"(?<=[eu])f$")  # Dronoff is Dronov.
UMLAUT_E = re.compile(r"(?<=[aou])e")  # the e of Mueller
DOUBLED = re.compile(r"(.)(?=\1)")
DROP_VOWELS = str.maketrans("", "", "aeiuv")  # v too, since w and u often stand for each other
# An outline has k for g and s for z, and none of the letters that a script without vowels may leave out.
TO_OUTLINE = str.maketrans("gz", "ks", "aeiouvwyh")
UNVOWELLED_SCRIPT = re.compile("[\u0590-\u06ff]")  # Hebrew and Arabic
SPELT_OUT_FORMS = re.compile(rf"\b(?:{titles_and_common_words.SPELT_OUT_FORMS})\b")
TWO_DOTTED_LETTERS = re.compile(r"(?<![\w.])([^\W\d])\.([^\W\d])\b(?!\.[^\W\d]\b)")
CONTRACTED = re.compile("[^aeiouy]{3}")  # three consonants in a row, as in "Grp"
SHORTEST_ABBREVIATION = 3  # letters


def _part_initials(letters: re.Match[str]) -> str:
    """Return two dotted letters as two words, unless they are a legal form."""
    if (letters[1] + letters[2]).lower() in titles_and_common_words.LEGAL_FORMS:
        return letters[0]
    return f"{letters[1]} {letters[2]}"


# What is replaced in a name, in this order, before it is split at its spaces.
TIDYING: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    # The initials in "V.P. Dronov" stay two words.
    (TWO_DOTTED_LETTERS, _part_initials),
    # The stop inside "S.A." goes.
    (re.compile(r"(?<=\b[^\W\d])\.(?=[^\W\d]\b)"), ""),
    # So do apostrophes, loose accents, Arabic vowel signs and invisible characters.
    (re.compile("['’‘`ʼ\u00ad\u0300-\u036f\u0640\u064b-\u065f\u200b\u200d]"), ""),
    # Any other sign parts two words.
    (re.compile(r"[\W_]+"), " "),
    # "Abd al" and "Abd Allah" become one word, in Latin and in Arabic script.
    (re.compile(r"\b(abd) (?=(?:[aeu][lrsnz]|[au]llah)\b)", re.IGNORECASE), r"\1"),
    (re.compile("عبد ال"), "عبدال"),
    # The Arabic for -ullah and -uddin joins the word before it.
    (re.compile(r"(?<=\w) (?=(?:الله|الد[يی]ن)\b)"), ""),
    # The Arabic article becomes a word of its own.
    (re.compile(r"\bال(?=\w{3})"), "al "),
]

SHORT = 4  # sounds; up to here, one more or less is usually another name

# What the likeness of two names loses for a pair of words that are not spelt the same.
SOUNDS_ALIKE_COST = 0.03
SOUNDS_ALIKE_IN_TINY_WORD_COST = 0.06
ONE_OTHER_VOWEL_COST = 0.07
TWO_OTHER_VOWELS_COST = 0.13
TYPO_COST = 0.11
TYPO_IN_SHORT_WORD_COST = 0.14
TYPO_IN_TINY_WORD_COST = 0.18
OTHER_SPELLING_AND_TYPO_COST = 0.21
# Across scripts, by the length of the outline that the words share. Three letters or more count as three.
OUTLINE_COSTS = {1: 0.12, 2: 0.08, 3: 0.04}


class WordRole(Enum):
    """Says what role a word has in a name."""

    NAME = auto()  # a proper name, which is any word that is none of the others
    INITIAL = auto()
    PARTICLE = auto()  # or a title
    LEGAL_FORM = auto()
    BUSINESS = auto()


KIND_BY_WORD = (
    dict.fromkeys(titles_and_common_words.PARTICLES | titles_and_common_words.TITLES, WordRole.PARTICLE)
    | dict.fromkeys(titles_and_common_words.LEGAL_FORMS, WordRole.LEGAL_FORM)
    | dict.fromkeys(titles_and_common_words.BUSINESS_WORDS, WordRole.BUSINESS)
)


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """Holds one word of a name in all the forms in which it is compared. It hashes by identity, which is fast."""

    written: str
    plain: str  # in lower-case ASCII letters and digits
    sounds: tuple[str, ...]  # one for each way to read it, the English or French one first
    consonants: frozenset[str]  # the sounds without their vowels
    outlines: frozenset[str]  # what a Latin and an Arabic spelling have in common
    kind: WordRole
    lacks_vowels: bool  # whether its script leaves the vowels out
    stands_for: frozenset[str]  # the words of firms' names that it is, or may be short for


class Pronunciation:
    """Holds how one group of languages turns letters into sounds."""

    def __init__(self, sound_by_spelling: dict[str, str]) -> None:
        self.sound_by_spelling = sound_by_spelling
        longest_first = sorted(sound_by_spelling, key=len, reverse=True)
        self.any_spelling = re.compile("|".join(longest_first))


FIRST_READING = Pronunciation(ENGLISH_OR_FRENCH)
SECOND_READING = Pronunciation(GERMAN_OR_PERSIAN)


def split_name(name: str) -> tuple[Word, ...]:
    """Return the words of a name in spoken order, so "LAST, First" is turned round."""
    last, _, first = unicodedata.normalize("NFKC", name).partition(",")
    text = f"{first} {last}"
    for pattern, replacement in TIDYING:
        text = pattern.sub(replacement, text)
    words = []
    for written in text.split():
        word = analyse_word(written)
        if word.plain:
            words.append(word)
    return tuple(_without_spelt_out_form(words))


def _without_spelt_out_form(words: list[Word]) -> list[Word]:
    """Return the words without a legal form such as "joint stock company", unless it is the only word."""
    if len(words) < 2:
        return words
    plain_name = " ".join(word.plain for word in words)
    form = SPELT_OUT_FORMS.search(plain_name)
    if not form:
        return words
    start = plain_name.count(" ", 0, form.start())
    end = start + len(form[0].split())
    return words[:start] + words[end:]


@lru_cache(maxsize=200_000)
def analyse_word(written: str) -> Word:
    """Work out the plain spelling, the sounds and the kind of a word."""
    plain = _to_plain(written.replace("عبدال", "abdal"))
    stem = SERVANT_OF.sub("abdu", plain)
    sounds = _sounds_of(plain, stem)

    lacks_vowels = bool(UNVOWELLED_SCRIPT.search(written))
    outline_spelling = stem
    if lacks_vowels:
        # Vowels between the letters keep an s and an h from being read as sh.
        letters = written.replace("عبدال", "عبد")
        outline_spelling = "a".join(map(_to_plain, letters))
    outlines = (_outline(outline_spelling, FIRST_READING), _outline(outline_spelling, SECOND_READING))

    return Word(
        written=written,
        plain=plain,
        sounds=sounds,
        consonants=frozenset(sound.translate(DROP_VOWELS) for sound in sounds),
        outlines=frozenset(outlines),
        kind=_kind_of(written, plain),
        lacks_vowels=lacks_vowels,
        stands_for=_words_shortened_to(plain),
    )


@lru_cache(maxsize=8)  # A word's kind asks for the same.
def _words_shortened_to(plain: str) -> frozenset[str]:
    """Return the words of firms' names that begin so, as with "Comm" and "Natl", or contract to it, as with "Grp"."""
    if len(plain) < SHORTEST_ABBREVIATION:
        return frozenset()
    full_words = []
    for full in titles_and_common_words.SHORTENED_WORDS:
        if full[0] != plain[0] or LCSseq.similarity(plain, full) < len(plain):
            continue
        keeps_last_letter = len(plain) > SHORTEST_ABBREVIATION and full.startswith(plain[:-1]) and full[-1] == plain[-1]
        if full.startswith(plain) or keeps_last_letter or CONTRACTED.search(plain):
            full_words.append(full)
    return frozenset(full_words)


def _to_plain(written: str) -> str:
    return re.sub("[^a-z0-9]", "", anyascii(written).lower())


def _kind_of(written: str, plain: str) -> WordRole:
    """Return the role of a word. A Chinese character is no initial, because it takes several letters to spell."""
    if plain in KIND_BY_WORD:
        return KIND_BY_WORD[plain]
    if len(written) == 1 and len(plain) == 1 and plain.isalpha():
        return WordRole.INITIAL
    if CONTRACTED.search(plain) and _words_shortened_to(plain) & titles_and_common_words.BUSINESS_WORDS:
        return WordRole.BUSINESS
    return WordRole.NAME


def _sounds_of(plain: str, stem: str) -> tuple[str, ...]:
    """Return the different ways in which a word may sound. The second reading also drops a joined article."""
    sounds = [_sound(stem, FIRST_READING), _sound(JOINED_ARTICLE.sub("", stem), SECOND_READING)]
    if plain in KOREAN:
        sounds.append(KOREAN[plain])
    return tuple(dict.fromkeys(sounds))


def _sound(plain: str, reading: Pronunciation) -> str:
    heard = UNHEARD.sub("", _respell(plain, reading))
    return FINAL_V.sub("v", heard)


def _outline(plain: str, reading: Pronunciation) -> str:
    consonants = _respell(plain, reading).translate(TO_OUTLINE)
    return DOUBLED.sub("", consonants)


@lru_cache(maxsize=8)  # A word's sounds and outlines ask for the same.
def _respell(plain: str, reading: Pronunciation) -> str:
    """Return a plain word with each spelling replaced by its sound."""
    return reading.any_spelling.sub(lambda match: reading.sound_by_spelling[match[0]], plain)


@lru_cache(maxsize=200_000)
def difference_cost(word: Word, other: Word) -> float | None:
    """Return what the likeness of two names loses if these are the same word, or None if they cannot be."""
    if word.plain == other.plain or word.plain in other.stands_for or other.plain in word.stands_for:
        return 0
    if WordRole.INITIAL in (word.kind, other.kind) or word.plain.isdigit() or other.plain.isdigit():
        return None
    if word.lacks_vowels != other.lacks_vowels:
        return _cost_across_scripts(word, other)

    length = max(len(word.sounds[0]), len(other.sounds[0]))
    sound_edits = min(starmap(OSA.distance, product(word.sounds, other.sounds)))
    if sound_edits == 0:
        return _cost_of_same_sound(word, other, length)
    if length > SHORT and sound_edits <= 2 and _share_consonants(word, other):
        return ONE_OTHER_VOWEL_COST if sound_edits == 1 else TWO_OTHER_VOWELS_COST
    if OSA.distance(word.plain, other.plain) == 1:
        return _cost_of_typo(length)
    if length > SHORT and sound_edits == 1:
        return OTHER_SPELLING_AND_TYPO_COST
    return None


def _cost_across_scripts(word: Word, other: Word) -> float | None:
    """Return the cost of two words of which only one is written with vowels, or None if they share no outline."""
    longest_shared = max(map(len, word.outlines & other.outlines), default=0)
    return OUTLINE_COSTS.get(min(longest_shared, 3))


def _cost_of_same_sound(word: Word, other: Word, length: int) -> float:
    """Return the cost of two spellings of one sound. Müller and Mueller are the same spelling."""
    if UMLAUT_E.sub("", word.plain) == UMLAUT_E.sub("", other.plain):
        return 0
    if length >= SHORT:
        return SOUNDS_ALIKE_COST
    return SOUNDS_ALIKE_IN_TINY_WORD_COST


def _share_consonants(word: Word, other: Word) -> bool:
    """Return whether two words have the same consonants, and at least three of them."""
    return any(len(consonants) > 2 for consonants in word.consonants & other.consonants)


def _cost_of_typo(length: int) -> float:
    """Return the cost of one wrong letter in a word of so many sounds."""
    if length > SHORT:
        return TYPO_COST
    if length == SHORT:
        return TYPO_IN_SHORT_WORD_COST
    return TYPO_IN_TINY_WORD_COST
