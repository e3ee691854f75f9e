"""This module checks the case reference that an archiving, a legal hold, a purge or an erasure must give."""

from collections.abc import Iterable

from memory.access import Refused
from memory.text.folding import search_words

LONGEST_REFERENCE = 100  # characters of a case reference


def clean_reference(reference: str) -> str:
    """Return a case reference on one line. Refuse one that is empty or too long."""
    cleaned = " ".join(reference.split())
    if not cleaned or len(cleaned) > LONGEST_REFERENCE:
        raise Refused(f"Give a case reference, in at most {LONGEST_REFERENCE} characters.")
    return cleaned


def check_removal_reference(reference: str, removed_texts: Iterable[str], *, min_letters: int) -> str:
    """Return the cleaned case reference. It is kept for good, so it is refused if it repeats a removed word."""
    reference_words = set(search_words(reference))
    for text in removed_texts:
        for word in search_words(text):
            if len(word) >= min_letters and word.isalpha() and word in reference_words:
                raise Refused("The reference is kept, so it must not repeat what is being removed.")
    return clean_reference(reference)
