"""What the value parsers share: a plain spelling of the text, and a look at the words around a value."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

LOOKALIKES = dict.fromkeys("’‘`´ʼ′", "'") | dict.fromkeys("‐‑‒–—−", "-") | {"\t": " ", "\r": " "}
REACH = 60  # Looking no further keeps the work linear in the length of the text.

COMMON_WORDS = {
    "en": "the and of to is are was we i you my our it for with will have has on at by that this be please not next",
    "de": "der die das und ist ich wir sie nicht mit für von den dem ein eine im am zu auf es bin sind habe bis uns",
    "fr": "le les et est je j nous vous pas avec pour du au une dans ai avons sont que mon de à ce soir matin elle",
    "it": "il gli di che è non con per sono ho abbiamo del della una nel al ha entro anni mio mia fra tra milioni",
}
LANGUAGE_OF = {word: language for language, words in COMMON_WORDS.items() for word in words.split()}


@lru_cache(maxsize=4096)
def _plain(letter: str) -> str:
    if unicodedata.category(letter) == "Zs":
        return " "
    return LOOKALIKES.get(letter) or unicodedata.normalize("NFD", letter)[0].lower()[0]


@lru_cache(maxsize=512)
def flatten(text: str) -> str:
    """Lower case without accents or typography, letter for letter, so that positions hold in the original."""
    return "".join(map(_plain, text))


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for the longest of the phrases, whose words may be joined by a space or a hyphen."""
    escaped = (re.escape(phrase).replace(r"\ ", r"[\s-]") for phrase in sorted(phrases, key=len, reverse=True))
    return f"(?:{'|'.join(escaped)})"


def spaced(phrase: str) -> str:
    """The key of a phrase that `any_of` matched."""
    return re.sub(r"[\s-]", " ", phrase)


def before(pattern: str, text: str, position: int) -> re.Match[str] | None:
    """The match of a pattern that ends at the position."""
    return re.compile(rf"(?:{pattern})\Z").search(text, max(0, position - REACH), position)


def after(pattern: str, text: str, position: int) -> re.Match[str] | None:
    """The match of a pattern that starts at the position."""
    return re.compile(pattern).match(text, position, position + REACH)


def language_at(text: str, position: int) -> str:
    """The language around a position, by its commonest words; empty if they do not tell."""
    words = re.findall(r"\w+", text[max(0, position - REACH) : position + REACH].lower())
    votes = Counter(LANGUAGE_OF[word] for word in words if word in LANGUAGE_OF)
    (language, first), (_, second) = [*votes.most_common(2), ("", 0), ("", 0)][:2]
    return language if first > second else ""
