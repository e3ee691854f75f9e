"""The people behind an account's name."""

import re

COUPLE = re.compile(r"\s+(?:&|and|und|et|e)\s+")


def people_in(name: str) -> list[str]:
    """ "Anna & Peter Keller" is Anna Keller and Peter Keller."""
    *others, last = (part.split() for part in COUPLE.split(name.strip()))
    return [*(" ".join(words if words[1:] else words + last[-1:]) for words in others), " ".join(last)]
