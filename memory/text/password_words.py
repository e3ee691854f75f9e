"""Tells whether a sentence speaks of something that a code or a password opens."""

import re

from memory.text.plain_spelling import flatten

# In English, German, French and Italian. "Code" alone is left out: most are sort codes and post codes.
LOCK = re.compile(
    r"\b(?:log(?:ging)?[ -]?[io]n|sign[ -]in|pass(?:word|wort|code|phrase)|pin\b|e-?banking|(?:the|my|our) safe\b"
    r"|combination|key ?(?:box|pad|safe)|alarm|wallet|(?:twelve|12|24) words|einlogg|kennwort|tresor\b|zugangscode"
    r"|code (?:\w+ ){1,2}(?:karte|chart|card|carte)|mot de passe|coffre|digicode|connecter|cassaforte|per entrare)"
)


def names_a_lock(sentence: str) -> bool:
    return bool(LOCK.search(flatten(sentence)))
