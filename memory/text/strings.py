"""Small helpers for comparing and naming text."""

import hashlib
import re
import secrets
import unicodedata

NOT_STORED, REMOVED = "[not stored]", "[removed]"
ID_LETTERS = "bcdfghjkmnpqrstvwxz23456789"


def fold(text: str) -> str:
    """Lower case without accents, so that Müller, Mueller and Muller are alike."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return plain.replace("ae", "a").replace("oe", "o").replace("ue", "u")


def search_words(text: str) -> list[str]:
    """Folded, and with a number's thousands joined, so that 2'400'000 finds 2,400,000."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=\d)[,'](?=\d{3})", "", fold(text)))


def shorten(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    return text[: limit - 1].rsplit(" ", 1)[0] + "…"


def digest(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="backslashreplace")).hexdigest()


def new_id() -> str:
    """Random, and without vowels so that it never spells a word."""
    number = secrets.randbelow(len(ID_LETTERS) ** 10)
    return "".join(ID_LETTERS[number // len(ID_LETTERS) ** place % len(ID_LETTERS)] for place in range(10))


def screened_name(file_name: str) -> str:
    """Return what stands in place of a file's name that must not be stored."""
    suffix = re.search(r"(?<=.)\.[^.]{1,4}$", file_name)
    return f"{NOT_STORED} {digest(file_name)[:4]}{suffix[0] if suffix else ''}"
