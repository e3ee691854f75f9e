"""Tells by its verbs whether a clause speaks of the past, which decides the year of a date that has none."""

import re

from memory.reading.phrases import phrases_of
from memory.text.plain_spelling import flatten

# Verbs in a past tense, in English, German, French and Italian.
PAST = re.compile(
    r"\b(?:was|were|had|sold|bought|left|met|took|got|went|gave|lost|born|came|began|became|[a-z]{3,}ed"
    r"|war|waren|wurde|wurden|hatte|starb|kam|ging|\w*ge\w{3,}(?:t|en)|\w+iert|verkauft|verstorben"
    r"|unterschrieben|(?:habe|haben|hat)\b.{0,60}\b(?:bekommen|erhalten|verloren|begonnen|bezahlt|verlassen)"
    r"|(?:ai|avons|suis|sommes|a|est|sont|ont) \w+(?:ee?s?|u|is)|(?:ho|abbiamo|ha|sono|e) (?:\w+[aiu]t|mort)[oaie])\b"
)
# Verbs and participles that point ahead. They count first, since "is planned" also looks like a past tense.
FUTURE = re.compile(
    r"\b(?:will|'ll|shall|going to|due|payable|planned|expected|scheduled|fixed|booked|is|are|needs?|wants?|moved to"
    r"|wird|werde|werden|soll|muss|braucht|brauche|will|mochte|geplant|fallig|verschoben"
    r"|\w+(?:erai|erons|era|eront)|prevue?|fixee?|reportee?|previst[oa]"
    r"|da \w+[aei]re|a (?:pay|vers|regl)er|to be \w+|\w+(?:ero|eremo|eranno))\b"
)


def speaks_of_the_past(text: str, position: int, *, is_a_plan: bool) -> bool:
    """Return whether the phrase at the position is in the past tense, or else the whole text.

    A plan is often told with how it came about, so there the rest of the text says nothing about its date.
    """
    flat = flatten(text)
    texts = [flat[start:end] for start, end in phrases_of(text) if start <= position < end]
    if not is_a_plan:
        texts.append(flat)
    for words in texts:
        if FUTURE.search(words):
            return False
        if PAST.search(words):
            return True
    return False
