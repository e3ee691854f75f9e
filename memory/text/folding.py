"""Folds text for comparing and searching, so that case and accents make no difference."""

import re
import unicodedata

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
