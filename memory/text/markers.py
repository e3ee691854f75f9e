"""Holds the fixed words that stand for what is not stored, or that mark a text as Remy's own."""

import re

from memory.text.digests_and_ids import digest

NOT_STORED = "[not stored]"  # in place of what the screen has excluded
REMOVED = "[removed]"  # in place of what was taken out after it had been stored
INTERNAL = "Internal: not for the client"  # by these words mining knows Remy's own text, if it comes back


def screened_name(file_name: str) -> str:
    """Return what stands in place of a file's name that must not be stored."""
    suffix = re.search(r"(?<=.)\.[^.]{1,4}$", file_name)
    name = f"{NOT_STORED} {digest(file_name)[:4]}"
    if suffix:
        return name + suffix[0]
    return name
