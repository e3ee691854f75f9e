"""Folds and shortens text, and makes digests and ids."""

import hashlib
import re
import secrets
import unicodedata

NOT_STORED = "[not stored]"  # in place of what the screen has excluded
REMOVED = "[removed]"  # in place of what was taken out after it had been stored
INTERNAL = "Internal: not for the client"  # by these words mining knows Remy's own text, if it comes back
ID_LETTERS = "bcdfghjkmnpqrstvwxz23456789"
ID_LENGTH = 10
THOUSANDS_SEPARATOR = re.compile(r"(?<=\d)[,'](?=\d{3})")


def fold(text: str) -> str:
    """Return the text in lower case and without accents, so that Müller, Mueller and Muller are alike."""
    plain = text.casefold().replace("’", "'")
    if not plain.isascii():
        plain = "".join(letter for letter in unicodedata.normalize("NFKD", plain) if not unicodedata.combining(letter))
    return plain.replace("ae", "a").replace("oe", "o").replace("ue", "u")


def search_words(text: str) -> list[str]:
    """Return the folded words of a text. A number's thousands are joined, so that 2'400'000 finds 2,400,000."""
    return re.findall(r"[^\W_]+", THOUSANDS_SEPARATOR.sub("", fold(text)))


def shorten(text: str, limit: int) -> str:
    """Return the text cut to the limit, at a space and with an ellipsis."""
    if len(text) <= limit:
        return text
    return text[: limit - 1].rsplit(" ", 1)[0] + "…"


def digest(*parts: object) -> str:
    """Return the SHA-256 of the parts as text, in hexadecimal."""
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="backslashreplace")).hexdigest()


def new_id() -> str:
    """Return a random id. It has no vowels, so that it never spells a word."""
    number = secrets.randbelow(len(ID_LETTERS) ** ID_LENGTH)
    letters = []
    for _ in range(ID_LENGTH):
        number, digit = divmod(number, len(ID_LETTERS))
        letters.append(ID_LETTERS[digit])
    return "".join(letters)


def screened_name(file_name: str) -> str:
    """Return what stands in place of a file's name that must not be stored."""
    suffix = re.search(r"(?<=.)\.[^.]{1,4}$", file_name)
    name = f"{NOT_STORED} {digest(file_name)[:4]}"
    if suffix:
        return name + suffix[0]
    return name


def is_guid(text: str) -> bool:
    """Return whether the text is an id such as Microsoft gives to users and groups."""
    return bool(re.fullmatch(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", text, re.IGNORECASE))
