"""Gives the parsers a plain spelling of a text, and a look at the words around a position in it.

Throughout the parsers, `text` is the text as it was written and `flat` is `flatten(text)`. A position means the same
in both.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

# Typographic apostrophes, dashes and blanks, each with the plain character that stands for it.
LOOKALIKES = dict.fromkeys("’‘`´ʼ′", "'") | dict.fromkeys("‐‑‒–—−", "-") | {"\t": " ", "\r": " "}
# The wide digits, letters and signs of East Asian keyboards, as a table for `str.translate`.
FULL_WIDTH = {code: unicodedata.normalize("NFKC", chr(code)) for code in (*range(0xFF01, 0xFF5F), 0xFFE1, 0xFFE5)}
# How many characters around a position are looked at. The limit keeps the work linear in the length of the text.
REACH = 60

# Frequent words that give a language away. No word is in two rows.
COMMON_WORDS = {
    "en": "the and of to is are was we i you my our it for with will have has on at by that this be please not next",
    "de": "der die das und ist ich wir sie nicht mit für von den dem ein eine im am zu auf es bin sind habe bis uns",
    "fr": "le les et est je j nous vous pas avec pour du au une dans ai avons sont que mon de à ce soir matin elle",
    "it": "il gli di che è non con per sono ho abbiamo del della una nel al ha entro anni mio mia miei fra tra milioni",
}


def key_by_word(rows: dict[str, str], separator: str = " ") -> dict[str, str]:
    """Turn a table round: `{"EUR": "euro euros"}` becomes `{"euro": "EUR", "euros": "EUR"}`."""
    keys = {}
    for key, words in rows.items():
        for word in words.split(separator):
            keys[word] = key
    return keys


LANGUAGE_BY_WORD = key_by_word(COMMON_WORDS)


@lru_cache(maxsize=512)
def flatten(text: str) -> str:
    """Return the text in lower case without accents or typography, letter for letter, so that positions hold."""
    if text.isascii():
        return text.translate(FLAT_ASCII)
    return "".join(map(_flatten_letter, text))


@lru_cache(maxsize=4096)
def _flatten_letter(letter: str) -> str:
    """Return the one plain character that stands for a character."""
    if unicodedata.category(letter) == "Zs":  # any kind of space
        return " "
    letter = letter.translate(FULL_WIDTH)
    if letter in LOOKALIKES:
        return LOOKALIKES[letter]
    without_accent = unicodedata.normalize("NFD", letter)[0]
    return without_accent.lower()[0]


FLAT_ASCII = "".join(_flatten_letter(chr(code)) for code in range(128))  # a table for `str.translate`


def any_of(phrases: Iterable[str]) -> str:
    """Return a pattern for the longest of the phrases, whose words may be joined by a space or a hyphen."""
    branches = []
    for phrase in sorted(phrases, key=len, reverse=True):
        branches.append(re.escape(phrase).replace(r"\ ", r"[\s-]"))
    return f"(?:{'|'.join(branches)})"


def quick_any_of(phrases: Iterable[str]) -> str:
    """Return a pattern like that of `any_of` for a long list. It tries only the phrases with the right initial."""
    endings_by_initial = defaultdict(list)
    for phrase in phrases:
        endings_by_initial[phrase[0]].append(phrase[1:])
    branches = []
    for initial, endings in endings_by_initial.items():
        branches.append(re.escape(initial) + any_of(endings))
    return f"(?:{'|'.join(branches)})"


def spaced(phrase: str) -> str:
    """Return a phrase that `any_of` matched as it stands in its list, with spaces between the words."""
    return re.sub(r"[\s-]", " ", phrase)


def before(pattern: str, text: str, position: int) -> re.Match[str] | None:
    """Return the match of a pattern that ends at the position, if there is one."""
    return re.compile(rf"(?:{pattern})\Z").search(text, max(0, position - REACH), position)


def after(pattern: str, text: str, position: int) -> re.Match[str] | None:
    """Return the match of a pattern that starts at the position, if there is one."""
    return re.compile(pattern).match(text, position, position + REACH)


def language_at(text: str, position: int) -> str:
    """Return the code of the language around a position, or "" if its common words do not tell."""
    nearby = text[max(0, position - REACH) : position + REACH]
    words = re.findall(r"\w+", nearby.lower())
    votes = Counter(LANGUAGE_BY_WORD[word] for word in words if word in LANGUAGE_BY_WORD)
    if not votes:
        return ""
    language, most_votes = votes.most_common(1)[0]
    is_tie = list(votes.values()).count(most_votes) > 1
    if is_tie:
        return ""
    return language
