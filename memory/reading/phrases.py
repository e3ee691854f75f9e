"""Cuts a line into phrases, the smallest stretches that the reader judges.

Phrases are cut generously, also in speech without punctuation. The reader joins them again to whole clauses.
"""

import re

from memory.text.dates.calendar_words import MONTH
from memory.text.grammar import Span
from memory.text.plain_spelling import flatten

FEWEST_WORDS = 2
MOST_WORDS = 40
CLOSING_SIGNS = "\"”»')"
# The space after a stop or comma and any closing quotes, or a dash, slash or arrow between words.
PUNCTUATION = r"(?<=[.!?…;:,])[\"”»')]{0,2}\s+|\s+(?:[-–—/+|]|-?->|=>|→)\s+|\s*—\s*"
CONJUNCTIONS = (
    "and|but|so|because|after|before|since|once|due to|following|given|while|although|though|plus|anyway|oh"
    "|und|aber|weil|wil|wegen|wäge|nach|seit|sit|sowie|ausserdem|übrigens|dann|dänn|denn|also"
    "|et|mais|car|parce|après|à cause|depuis|donc|puis|sinon"
    "|e|ed|ma|perché|dopo|a causa|poi|però|quindi|mentre|y|pero|porque"
)
SUBJECTS = r"[Ii]|[Ww]e|he|she|my|je|nous|ich|wir|mir|vendo|vender\w+|voglio|devo|ho|abbiamo"
OPENS_A_CLAUSE = rf"(?:{CONJUNCTIONS})\s|(?:{SUBJECTS})\b|j['’]|\w+\s+(?:ich|wir)\b"
BREAK = re.compile(rf"(?P<punctuation>{PUNCTUATION})|\s+(?={OPENS_A_CLAUSE})")
# A word whose full stop ends no sentence: one digit, one letter, a title or a common abbreviation.
ABBREVIATED = re.compile(r"(?:\d|[^\W\d]|Mrs?|Ms|Dr|Fr|St|ca|approx|env|avv|sig|Sig|Kd|inkl|evtl)\.")
DATE_WITH_A_STOP = re.compile(rf"\d\d?\. {MONTH}\b|(?=\w{{3,4}}\.){MONTH}\. \d")  # "31. Januar", "Sept. 27"
WORD = re.compile(r"\S+")


def phrases_of(line: str) -> list[Span]:
    """Return the spans of the line's phrases. Together they hold all its words."""
    spans: list[Span] = []
    start = 0
    for found in BREAK.finditer(line):
        if not _may_end_a_phrase(line, start, found):
            continue
        end = found.start()
        if found[0][0] in CLOSING_SIGNS:  # these still belong to the phrase
            end += len(found[0].rstrip())
        spans += _no_longer_than_allowed(line, start, end)
        start = found.end()
    return spans + _no_longer_than_allowed(line, start, len(line))


def _may_end_a_phrase(line: str, start: int, found: re.Match[str]) -> bool:
    """Return whether the phrase that began at `start` ends at this break.

    A single word stays with what follows, unless it is a sentence of its own.
    """
    words = line[start : found.start()].split()
    if not words or found.end() == len(line):
        return False
    if not found["punctuation"]:
        return len(words) > FEWEST_WORDS and " " in line[found.end() : found.end() + 80]
    last = words[-1]
    # Whoever uses capitals starts a sentence with one.
    runs_on = line[found.end()].islower() and line[0].isupper()
    is_in_a_date = DATE_WITH_A_STOP.match(flatten(f"{last} {line[found.end() : found.end() + 12]}"))
    if last.endswith(".") and (runs_on or is_in_a_date or ABBREVIATED.fullmatch(last)):
        return False
    is_no_abbreviation = len(last) > 4 or (len(last) == 4 and last.isupper())
    return len(words) >= FEWEST_WORDS or last.endswith(("?", "!")) or (last.endswith(".") and is_no_abbreviation)


def _no_longer_than_allowed(line: str, start: int, end: int) -> list[Span]:
    """Return the stretch as one phrase, or as several if it has too many words."""
    words = [word.span() for word in WORD.finditer(line, start, end)]
    spans = []
    for first in range(0, len(words), MOST_WORDS):
        chunk = words[first : first + MOST_WORDS]
        spans.append((chunk[0][0], chunk[-1][1]))
    return spans
