"""Spells out what a hurried question or note leaves short or unclear, so that parsers and encoder can read it."""

import re

from memory.text.countries import DOUBTFUL, country_called

SHORT_FORMS = {
    r"\b(do|does|did|has|have|had|is|are|was|were)nt\b": r"\1n't",
    r"\bw/o\b": "without",
    r"\bw/ ?": "with ",
    r"\bhypo\b": "Hypothek",
    r"\bmfh\b": "Mehrfamilienhaus",
    r"\befh\b": "Einfamilienhaus",
    r"\b(a|no|my|our|his|her|their|new|last) will\b": r"\1 testament",  # Alone, "will" is read as the verb.
    r"\bwills\b": "testaments",
}
ANY_SHORT_FORM = re.compile("|".join(SHORT_FORMS), re.IGNORECASE)
# In small letters, "us" is the country only where a pronoun cannot stand.
UNITED_STATES = re.compile(
    r"(?<=\bthe )usa?\b|\busa(?=\W*$)"
    r"|\bus(?=[ -](?:connection|link|tie|nexus|person|indicia|citizen|passport|resident|client|bezug)s?\b)"
)


def spelled_out(text: str) -> str:
    """Return the text with short forms such as "havent" and "w/" in full."""
    if not ANY_SHORT_FORM.search(text):
        return text
    for short, full in SHORT_FORMS.items():
        text = re.sub(short, full, text, flags=re.IGNORECASE)
    return text


def with_countries_in_capitals(question: str) -> str:
    """Return the question with "spain" and "us person" as a careful writer has them."""
    question = UNITED_STATES.sub(lambda match: match[0].upper(), question)
    return re.sub(r"\b[^\W\d_]{4,}\b", _capitalised_if_a_country, question)


def _capitalised_if_a_country(word: re.Match[str]) -> str:
    if word[0].islower() and word[0] not in DOUBTFUL and country_called(word[0]):
        return word[0].capitalize()
    return word[0]
