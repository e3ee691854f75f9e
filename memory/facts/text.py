"""Small helpers for comparing and naming text."""

import hashlib
import secrets
import unicodedata

NOT_STORED = "[not stored]"


def fold(text: str) -> str:
    """Lower case without accents, so that Müller, Mueller and Muller are alike."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return plain.replace("ae", "a").replace("oe", "o").replace("ue", "u")


def shorten(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    return text[: limit - 1].rsplit(" ", 1)[0] + "…"


def digest(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="backslashreplace")).hexdigest()


def new_id() -> str:
    """Random, and without vowels so that it never spells a word."""
    return "".join(secrets.choice("bcdfghjkmnpqrstvwxz23456789") for _ in range(10))
