"""Takes a promise, a deed or a title apart: the act, the things that it names, and its figures."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Self

from memory.facts.fact import Fact
from memory.reading.compare.features import SHARED_SENSE
from memory.reading.looks_done.claims import DONE, HEREWITH, SENDING, either
from memory.reading.looks_done.glossary import QUARTERS, THINGS, act_of, terms_of
from memory.reading.models.encoder import Encoded, Vector
from memory.reading.models.heads import unit
from memory.reading.models.model import Model
from memory.text import grammar
from memory.text.amounts import find_amounts
from memory.text.dates.words import FULL_MONTHS
from memory.text.grammar import Span
from memory.text.letters import flatten
from memory.text.numbers import find_numbers
from memory.text.sentences import sentence_spans

MOST_TITLES, LONGEST_WORD = 40, 40
Figures = dict[str, set[int | str | Decimal]]

QUARTER = re.compile(
    "|".join(
        rf"(\b[qt]{n}\b|(?:\b{n}\.?|{either(words)})[ -](?:quart|trimes)\w+)" for n, words in enumerate(QUARTERS, 1)
    )
)
DEADLINE = re.compile(
    either("by before until bis d'ici avant entro") + r"(?: (?:the|end|of|ende|fin|\d\S*))*(?: \w+)?(?: 20\d\d)?"
)
AND = re.compile(r" (?:and|und|sowie|et|e) (?=(?:the|your|d(?:er|ie|as|en)|l[ae]|les|il|\w+ed|sold|bought|sent) )")
PROMISER = re.compile(
    r"\b(?:(?:i|we)(?:'ll| will| shall| am going to| promised? to)|(?:could|can|would) you(?: please)?|to do:"
    r"|ich(?: werde)?|wir(?: werden)?|je(?: vais)?|nous(?: allons)?) |^\w+ (?:to|will) "
)
GERMAN_NAME = re.compile(r"\b(?:Herrn?|Frau|an|für|mit|bei) ([A-ZÀ-Þ]\w+)")
FILE_NAME = re.compile(r"\.[a-zA-Z]{3,4}$")


@dataclass(frozen=True)
class Errand:
    """A promise or a deed, taken apart."""

    act: str  # one of ACTS, or else the verb itself
    terms: frozenset[str]  # THINGS, and other words
    figures: Figures
    names: frozenset[str] = frozenset()  # to the encoder, one surname is much like another
    senses: dict[str, Vector] = field(default_factory=dict, compare=False)  # of each term, in its sentence

    @classmethod
    def of(cls, passage: Encoded, centre: Vector, verb: str = "", *, leaving_out: Iterable[Span] = ()) -> Self:
        text, flat, amounts = passage.text, flatten(passage.text), find_amounts(passage.text)
        spelled_out = [(one.start, one.end) for one in find_numbers(text) if text[one.start].isalpha()]
        flat = _blanked(flat, [*leaving_out, *((one.start, one.end) for one in amounts)])
        rest = _blanked(flat, [*spelled_out, *(quarter.span() for quarter in QUARTER.finditer(flat))])
        own = passage.word_vectors() - centre - SHARED_SENSE * (passage.mean - centre)
        words = {rest[start:end]: unit(vector) for (start, end), vector in zip(passage.spans, own, strict=True)}
        figures: Figures = {
            "amount": {one.value.value for one in amounts},
            "currency": {one.value.currency for one in amounts if one.value.currency},
            "year": _years(flat),
            "quarter": {quarter.lastindex or 0 for quarter in QUARTER.finditer(flat)},
            "month": {FULL_MONTHS[word] for word in words if word in FULL_MONTHS},
        }
        senses = {term: words[word] for word in words if word != verb for term in terms_of(word[:LONGEST_WORD])}
        return cls(act_of(verb) or verb, frozenset(senses), figures, senses=senses)

    def told_by(self, title: "Errand") -> "Errand":
        figures = {kind: values or title.figures[kind] for kind, values in self.figures.items()}
        return replace(self, terms=self.terms | title.terms, figures=figures, senses=title.senses | self.senses)


def promised_in(item: Fact, model: Model) -> Errand:
    """Take an open item apart. Of a whole sentence, only the errand counts, without who says that they will do it."""
    errand_text = _errand_in(item.text)
    text = DEADLINE.sub("", flatten(errand_text))
    words = [word for word in grammar.words_in(text) if word not in grammar.LITTLE] or [""]
    is_german = words[-1].endswith(("en", "rn")) and not act_of(words[0])
    verb = words[-1] if is_german else words[0]
    if not act_of(verb) and not THINGS.keys().isdisjoint(terms_of(verb)):
        verb = "send"  # a bare "Tax statement 2025"
    [passage], deadlines = model.encode([errand_text]), DEADLINE.finditer(flatten(errand_text))
    errand = Errand.of(passage, model.comparer.centre, verb, leaving_out=[one.span() for one in deadlines])
    figures = errand.figures | {"amount": {item.amount.value}} if item.amount else errand.figures
    years = _years(DEADLINE.sub("", flatten(item.wording))) - {item.due.year if item.due else 0}
    figures = figures | {"year": figures["year"] or years}
    has_capital_nouns = is_german or grammar.language_of(item.text) == "de"
    names = GERMAN_NAME.findall(errand_text) if has_capital_nouns else [one[0] for one in grammar.names_in(errand_text)]
    return replace(errand, figures=figures, names=frozenset(term for name in names for term in terms_of(flatten(name))))


def _errand_in(text: str) -> str:
    """Return the sentence from its verb on: of "I'll send you the rates", "send you the rates"."""
    for start, end in sentence_spans(text):
        flat = flatten(text[start:end])
        promiser = PROMISER.search(flat)
        if promiser and not act_of(flat.partition(" ")[0]):
            return text[start + promiser.end() : end].rstrip(".?!") or text
    return text


def done_in(deed: str, model: Model) -> Iterator[Errand]:
    """The deed as a whole, or each of the things that it lists."""
    [passage], flat = model.encode([deed]), flatten(deed)
    verb, cuts = _verb_in(flat), [0, *(at for link in AND.finditer(flat) for at in link.span()), len(flat)]
    for start, end in zip(cuts[::2], cuts[1::2], strict=True):
        part = flat[start:end]
        first = part.partition(" ")[0]
        verb = _verb_in(part) or (first if act_of(first) else verb)
        yield Errand.of(passage.part(start, end), model.comparer.centre, verb)


def _verb_in(flat: str) -> str:
    if not (cue := DONE.search(flat)):
        return ""
    return "send" if re.search(f"{HEREWITH}|{SENDING}", cue[0]) else grammar.words_in(cue[0])[-1]


def titles_in(about: str, model: Model) -> list[Errand]:
    """What is attached says more than the subject, which may be that of an old thread."""
    lines = about.splitlines()[:MOST_TITLES]
    names = [
        re.sub(r"[_-]|(?<=[a-z])(?=[A-Z\d])", " ", FILE_NAME.sub("", line)) for line in lines if FILE_NAME.search(line)
    ]
    return [Errand.of(title, model.comparer.centre) for title in model.encode(names or lines)]


def _years(flat: str) -> set[int | str | Decimal]:
    return {int(year) for year in re.findall(r"\b20\d\d\b", flat)}


def _blanked(text: str, spans: Iterable[Span]) -> str:
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text
