"""Cuts prose into sentences, and a sentence into clauses."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from memory.text import grammar
from memory.text.grammar import Span
from memory.text.plain_spelling import flatten

LONGEST = 380  # characters; text without full stops is cut so that a quote can hold it
PIECE = re.compile(rf"\S.{{0,{LONGEST}}}(?=\s|$)|\S{{{LONGEST}}}")  # as much as fits, up to a space if there is one
LIST_MARKER = re.compile(r"^(?:[-*•·#>]+|\d\d?\)) ")
FEWEST_WORDS_BEFORE_BREAK = 3  # a shorter clause stays with the next
FEWEST_WORDS_AFTER_BREAK = 2

# Punctuation that may end a sentence, with the words before and after it.
STOP = re.compile(r"(?P<before>[^\s.!?…]{0,30})[.!?…]{1,4}[\"”»')]{0,2}\s+(?=(?P<after>\S{1,30}))")
# Abbreviations whose full stop ends no sentence, and those whose full stop seldom does.
NEVER_LAST = grammar.words(
    "mr mrs ms dr prof st ca nr no bzw inkl vgl evtl approx sig dott avv ing me mme hr fr sfr env rd b e i z g vs mt "
    "kd kdin cl tel incl excl esp"
)
SELDOM_LAST = grammar.words("mio mrd mln tsd mia etc usw ltd inc co a jan feb mar apr aug sep sept oct okt nov dec dez")
# In turn: a colon, semicolon or dash; a comma before a conjunction; "and" or "but" before a new subject; ", I".
CLAUSE_BREAK = re.compile(
    r"\s*[;:]\s+|\s+[-–—]\s+|—"
    r"|,\s+(?=(?:and|but|so|plus|though|while|und|aber|doch|sowie|ausserdem|zudem|et|mais|e|ed|ma|mentre|però)\s)"
    r"|,?\s+(?=(?:and|but|und|aber|et|mais)\s+"
    r"(?:I|we|he|she|my|our|his|her(?! ge)|ich|wir|er|mein\w*|unser\w*|je|j|nous|mon|ma|notre)\b)"
    r"|,\s+(?=(?:I|we|ich|wir|je|nous)\b|j['’])"
)


@dataclass(frozen=True)
class Sentence:
    """A sentence, with the number of its paragraph."""

    text: str
    paragraph: int


def sentence_texts(text: str) -> list[str]:
    """Return the sentences of one line, as they are written."""
    return [text[start:end] for start, end in sentence_spans(text)]


def sentences_in(text: str) -> list[Sentence]:
    """Return the sentences of a text in which each line is a paragraph, without list markers or extra spaces."""
    lines = unicodedata.normalize("NFC", text).splitlines()
    paragraphs = [" ".join(line.split()) for line in lines if line.strip()]
    sentences = []
    for number, paragraph in enumerate(paragraphs):
        for sentence in _split_at_stops(LIST_MARKER.sub("", paragraph)):
            for piece in PIECE.findall(sentence):
                if re.search(r"\w", piece):
                    sentences.append(Sentence(piece, number))
    return sentences


def sentence_spans(line: str) -> list[Span]:
    """Return where each sentence of one line stands."""
    spans = []
    start = 0
    for sentence in _split_at_stops(line):
        start = line.index(sentence, start)
        spans.append((start, start + len(sentence)))
        start += len(sentence)
    return spans


def clauses_of(text: str) -> list[Span]:
    """Return where each clause of one line stands."""
    spans = []
    for offset, sentence_end in sentence_spans(text):
        for start, end in _clause_spans(text[offset:sentence_end]):
            spans.append((offset + start, offset + end))
    return spans


def _split_at_stops(paragraph: str) -> Iterator[str]:
    """Yield the sentences of one paragraph."""
    start = 0
    for stop in STOP.finditer(paragraph):
        if _ends_a_sentence(stop):
            yield paragraph[start : stop.end()].strip()
            start = stop.end()
    yield paragraph[start:]


def _ends_a_sentence(stop: re.Match[str]) -> bool:
    """Return whether a match of STOP ends a sentence, as against an abbreviation, an ordinal or a number."""
    if "." not in stop[0]:
        return True
    before = flatten(stop["before"]).lstrip("(")
    after = stop["after"]
    if stop.string.endswith("p.a", 0, stop.end("before")):
        return after[0].isupper() and not after[:3].isupper()  # but not before "CHF"
    if before in NEVER_LAST and before not in ("me", "no"):  # those two are also English words
        return False
    is_ordinal = before.isdigit() and len(before) <= 2  # 31. Januar
    is_initial = len(before) == 1 and before.isalpha()
    if before in NEVER_LAST or before in SELDOM_LAST or is_ordinal or is_initial:
        return _surely_opens_a_sentence(after)
    if after[0].islower() and stop.string[:1].isupper():
        return False  # whoever uses capitals starts a sentence with one, so this was an abbreviation
    return not (before[-1:].isdigit() and after[0].isdigit())


def _surely_opens_a_sentence(written: str) -> bool:
    """Return whether this is a little word with a capital, which it has only at the start of a sentence."""
    words = grammar.words_in(written)
    if not words or not written[0].isupper():
        return False
    return words[0] in grammar.LITTLE and words[0] not in grammar.CAPITALISED_NON_NAMES


def _clause_spans(sentence: str) -> list[Span]:
    """Return where each clause of one sentence stands."""
    spans = []
    start = 0
    for clause_break in CLAUSE_BREAK.finditer(sentence):
        words_before = len(sentence[start : clause_break.start()].split())
        words_after = len(sentence[clause_break.end() :].split())
        if words_before >= FEWEST_WORDS_BEFORE_BREAK and words_after >= FEWEST_WORDS_AFTER_BREAK:
            spans.append((start, clause_break.start()))
            start = clause_break.end()
    spans.append((start, len(sentence)))
    return spans
