"""Finds the people behind an account's name."""

import re

# The "and" between two holders, in English, German, French or Italian.
COUPLE = re.compile(r"\s+(?:&|and|und|et|e)\s+")


def people_in(name: str) -> list[str]:
    """Return each holder's full name: "Anna & Peter Keller" is Anna Keller and Peter Keller."""
    holders = [part.split() for part in COUPLE.split(name.strip())]
    shared_surname = holders[-1][-1:]
    for words in holders[:-1]:
        if len(words) < 2:
            words.extend(shared_surname)
    return [" ".join(words) for words in holders]
