"""Reads who may be told what, and who holds a power of attorney. A right is filled in only if nothing limits it."""

import re

from memory.text import grammar
from memory.text.plain_spelling import flatten
from policies.rules.schema import Column, Field

DENIED = r"\b(?:no|not|never|nothing|\w+n't|kein\w*|nichts?|nie|aucun\w*|rien|pas|jamais|non|nessun\w*|niente|nulla)\b"
LIMITED = r"\b(?:but|except|only|else|aber|ausser|nur|sonst|mais|sauf|seulement|pero|tranne|solo)\b"
ENDED = r"revo[kqc]|withdr[ae]wn?|cancel|expired|lapsed|widerruf|entzogen|erloschen|geloscht|retire|annul"
PLANNED = (
    r"\b(?:wants?|would like|wish\w*|plan\w*|intend\w*|will|should|going to|draft|pending|waiting|held up|mochte\w*"
    r"|soll\w*|veu[xt]|voudr\w+|souhait\w+|aimer\w+|vorre\w+|vuole|intende)\b"
)
HELD = r"\b(?:has|have|holds?|signed|registered|given|granted|hat|haben|erteilt|liegt|a|ont|signee|donne|ha|dato)\b"
# For each column, the words that fill it. The first match counts, so what limits a right stands first.
RIGHTS = {
    "may_be_told": [
        ("some things", LIMITED),
        ("some things", rf"{DENIED}.*\b(?:everything|alles|tout|tutto)\b"),
        ("nothing", DENIED),
        ("everything", r"\b(?:everything|anything|all of it|alles|tout|tutto)\b"),
    ],
    "power": [("", LIMITED), ("none", ENDED), ("requested", PLANNED), ("none", DENIED), ("in force", HELD)],
}
# German writes these with a capital, so they look like the start of a name.
RELATIVE = re.compile(
    r"(?:(?:Schwieger|Stief|Ehe|Enkel)?(?:tochter|sohne?s?|frau|mann(?:es)?|bruders?|schwester) )+", re.I
)


def holds_rights(field: Field) -> bool:
    """Return whether the field has a column that says what a person may know or do."""
    return any(column.name in RIGHTS for column in field.columns)


def right_in(text: str, column: Column) -> str:
    """Return what the text puts in a column of `RIGHTS`, or nothing."""
    flat = flatten(text)
    for value, cue in RIGHTS[column.name]:
        if re.search(cue, flat):
            return value if value in column.choices else ""
    return ""


def person_with_a_right(text: str) -> str:
    """Return the one person whom the text names. Of several, it is not sure whose right it is."""
    names = grammar.proper_names_in(text)
    if len(names) != 1:
        return ""
    return RELATIVE.sub("", names[0]).removesuffix("'s")
