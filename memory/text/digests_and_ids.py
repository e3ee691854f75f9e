"""Makes digests and random ids, and recognises the ids that Microsoft gives."""

import hashlib
import re
import secrets

ID_LETTERS = "bcdfghjkmnpqrstvwxz23456789"
ID_LENGTH = 10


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


def is_guid(text: str) -> bool:
    """Return whether the text is an id such as Microsoft gives to users and groups."""
    return bool(re.fullmatch(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", text, re.IGNORECASE))
