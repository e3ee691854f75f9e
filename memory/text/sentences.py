"""Cuts prose into sentences, and a sentence into clauses."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from memory.text import grammar
from memory.text.grammar import Span
from memory.text.letters import flatten

LONGEST = 380  # characters; text without full stops is cut so that a quote can hold it

STOP = re.compile(r"(?P<before>[^\s.!?…]{0,30})[.!?…]{1,4}[\"”»')]{0,2}\s+(?=(?P<after>\S{1,30}))")
NEVER_LAST = grammar.words(
    "mr mrs ms dr prof st ca nr no bzw inkl vgl evtl approx sig dott avv ing me mme hr fr sfr env rd b e i z g vs mt "
    "kd kdin cl tel incl excl esp"
)
SELDOM_LAST = grammar.words("mio mrd mln tsd mia etc usw ltd inc co a jan feb mar apr aug sep sept oct okt nov dec dez")
CLAUSE_BREAK = re.compile(
    r"\s*[;:]\s+|\s+[-–—]\s+|—"
    r"|,\s+(?=(?:and|but|so|plus|though|while|und|aber|doch|sowie|ausserdem|zudem|et|mais|e|ed|ma|mentre|però)\s)"
    r"|,?\s+(?=(?:and|but|und|aber|et|mais)\s+"
    r"(?:I|we|he|she|my|our|his|her(?! ge)|ich|wir|er|mein\w*|unser\w*|je|j|nous|mon|ma|notre)\b)"
    r"|,\s+(?=(?:I|we|ich|wir|je|nous)\b|j['’])"
)


@dataclass(frozen=True)
class Sentence:
    text: str
    paragraph: int


def sentences_in(text: str) -> list[Sentence]:
    paragraphs = (" ".join(line.split()) for line in unicodedata.normalize("NFC", text).splitlines())
    return [
        Sentence(piece, number)
        for number, paragraph in enumerate(filter(None, paragraphs))
        for sentence in _split(re.sub(r"^(?:[-*•·#>]+|\d\d?\)) ", "", paragraph))
        for piece in re.findall(rf"\S.{{0,{LONGEST}}}(?=\s|$)|\S{{{LONGEST}}}", sentence)
        if re.search(r"\w", piece)
    ]


def sentence_spans(line: str) -> list[Span]:
    """Return where each sentence of one line stands."""
    spans, start = [], 0
    for sentence in _split(line):
        start = line.index(sentence, start)
        spans.append((start, start + len(sentence)))
        start += len(sentence)
    return spans


def clauses_of(text: str) -> list[Span]:
    """Return where each clause of one line stands."""
    spans = []
    for start, end in sentence_spans(text):
        spans += [(start + a, start + b) for a, b in _between(CLAUSE_BREAK, text[start:end], fewest_words=3)]
    return spans


def _split(paragraph: str) -> Iterator[str]:
    start = 0
    for stop in STOP.finditer(paragraph):
        if _ends_a_sentence(stop):
            yield paragraph[start : stop.end()].strip()
            start = stop.end()
    yield paragraph[start:]


def _ends_a_sentence(stop: re.Match[str]) -> bool:
    before, after = flatten(stop["before"]).lstrip("("), stop["after"]
    if "." not in stop[0]:
        return True
    first = next(iter(grammar.words_in(after)), "")
    opens_one = after[0].isupper() and first in grammar.LITTLE - grammar.NO_NAMES
    if before == "p.a":
        return after[0].isupper() and not after[:3].isupper()  # but not before "CHF"
    is_ordinal = before.isdigit() and len(before) <= 2  # 31. Januar
    if before in NEVER_LAST or before in SELDOM_LAST or is_ordinal or (len(before) == 1 and before.isalpha()):
        return opens_one and (before not in NEVER_LAST or before in ("me", "no"))
    if after[0].islower() and stop.string[:1].isupper():
        return False  # whoever uses capitals starts a sentence with one, so this was an abbreviation
    return not (before[-1:].isdigit() and after[0].isdigit())


def _between(breaks: re.Pattern[str], text: str, fewest_words: int) -> list[Span]:
    """A piece with too few words stays with the next."""
    spans, start = [], 0
    for found in breaks.finditer(text):
        if len(text[start : found.start()].split()) >= fewest_words and len(text[found.end() :].split()) >= 2:
            spans.append((start, found.start()))
            start = found.end()
    return [*spans, (start, len(text))]
