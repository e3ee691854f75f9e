"""Tells which promise a done claim keeps. A wrong "looks done" is worse than a missed one, so it needs evidence.

Promises, claims and the titles of attachments are each taken apart into an act, the things named, and figures.
The act must be the promised one, no figure may differ, and the claim must name the promised thing and not another.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Self

from memory.facts.fact import Fact
from memory.reading.compare.features import is_same_word, word_senses
from memory.reading.looks_done.claims import DONE, HEREWITH, SENDING, either
from memory.reading.looks_done.glossary import ACTS, QUARTERS, STEPS, THINGS, act_of, terms_of
from memory.reading.networks.encoder import Encoded, Vector
from memory.reading.networks.heads import normalise
from memory.reading.networks.loading import Model
from memory.text import grammar
from memory.text.dates.calendar_words import FULL_MONTHS
from memory.text.finding_amounts import find_amounts
from memory.text.grammar import Span
from memory.text.numbers import find_numbers
from memory.text.plain_spelling import flatten
from memory.text.sentences import sentence_spans

# The cosine from which two words mean the same: each alone, and each in its sentence.
SAME_WORD_FROM = 0.65
SAME_SENSE_FROM = 0.5
ENOUGH = 0.5  # of the promise's terms, if the claim names nothing in place of the others
MOST_CLAIMS = 40  # in one mail
MOST_TITLES = 40
LONGEST_WORD = 40  # letters
# The values of each kind: amount, currency, year, quarter and month.
Figures = dict[str, set[int | str | Decimal]]

# "Q3", "T3" or "third quarter". The number of the group that matches is that of the quarter.
QUARTER = re.compile(
    "|".join(
        rf"(\b[qt]{n}\b|(?:\b{n}\.?|{either(words)})[ -](?:quart|trimes)\w+)" for n, words in enumerate(QUARTERS, 1)
    )
)
# "By the end of March 2027", which says when a thing is due and not which thing it is.
DEADLINE = re.compile(
    either("by before until bis d'ici avant entro") + r"(?: (?:the|end|of|ende|fin|\d\S*))*(?: \w+)?(?: 20\d\d)?"
)
# An "and" that starts a further thing or act, unlike the one in "terms and conditions".
AND = re.compile(r" (?:and|und|sowie|et|e) (?=(?:the|your|d(?:er|ie|as|en)|l[ae]|les|il|\w+ed|sold|bought|sent) )")
# What stands before the verb of a promise: "I'll", "could you", "to do:", "Anna will".
PROMISER = re.compile(
    r"\b(?:(?:i|we)(?:'ll| will| shall| am going to| promised? to)|(?:could|can|would) you(?: please)?|to do:"
    r"|ich(?: werde)?|wir(?: werden)?|je(?: vais)?|nous(?: allons)?) |^\w+ (?:to|will) "
)
# German gives every noun a capital, so there a name is known by the word before it.
GERMAN_NAME = re.compile(r"\b(?:Herrn?|Frau|an|für|mit|bei) ([A-ZÀ-Þ]\w+)")
FILE_NAME = re.compile(r"\.[a-zA-Z]{3,4}$")


@dataclass(frozen=True)
class ParsedAction:
    """A promise, a done claim or a title, taken apart."""

    act: str  # one of ACTS, or else the verb itself
    terms: frozenset[str]  # THINGS, and other words
    figures: Figures
    names: frozenset[str] = frozenset()  # to the encoder, one surname is much like another
    senses: dict[str, Vector] = field(default_factory=dict, compare=False)  # of each term, in its sentence

    @classmethod
    def of(cls, passage: Encoded, centre: Vector, verb: str = "", *, leaving_out: Iterable[Span] = ()) -> Self:
        """Take the words apart. Neither the verb nor any figure counts as a term."""
        text = passage.text
        flat = _blanked(flatten(text), leaving_out)
        figures: Figures = {"amount": set(), "currency": set(), "year": set(), "quarter": set(), "month": set()}
        for amount in find_amounts(text):
            figures["amount"].add(amount.value.value)
            if amount.value.currency:
                figures["currency"].add(amount.value.currency)
            flat = _blanked(flat, [(amount.start, amount.end)])
        figures["year"] = _years(flat)

        not_terms = []
        for number in find_numbers(text):
            if text[number.start].isalpha():
                not_terms.append((number.start, number.end))
        for quarter in QUARTER.finditer(flat):
            figures["quarter"].add(quarter.lastindex or 0)
            not_terms.append(quarter.span())
        rest = _blanked(flat, not_terms)

        vector_by_word = {}
        for (start, end), vector in zip(passage.spans, word_senses(passage, centre), strict=True):
            vector_by_word[rest[start:end]] = normalise(vector)
        senses = {}
        for word, vector in vector_by_word.items():
            if word in FULL_MONTHS:
                figures["month"].add(FULL_MONTHS[word])
            if word != verb:
                for term in terms_of(word[:LONGEST_WORD]):
                    senses[term] = vector
        return cls(act_of(verb) or verb, frozenset(senses), figures, senses=senses)

    def completed_by(self, title: "ParsedAction") -> "ParsedAction":
        """Return the claim with the title's terms, and with its figures of each kind that the claim lacks."""
        figures = {kind: values or title.figures[kind] for kind, values in self.figures.items()}
        return replace(self, terms=self.terms | title.terms, figures=figures, senses=title.senses | self.senses)


def parse_promise(item: Fact, model: Model) -> ParsedAction:
    """Take an open item apart. Of a whole sentence only the task counts, without who will do it and by when."""
    task = _task_in(item.text)
    flat = flatten(task)
    verb, is_verb_last = _verb_of_promise(DEADLINE.sub("", flat))
    deadlines = [deadline.span() for deadline in DEADLINE.finditer(flat)]
    [passage] = model.encode([task])
    action = ParsedAction.of(passage, model.comparer.centre, verb, leaving_out=deadlines)

    figures = dict(action.figures)
    if item.amount:
        figures["amount"] = {item.amount.value}
    if not figures["year"]:
        figures["year"] = _years(DEADLINE.sub("", flatten(item.wording)))
        if item.due:
            figures["year"].discard(item.due.year)

    if is_verb_last or grammar.language_of(item.text) == "de":
        names = GERMAN_NAME.findall(task)
    else:
        names = [name[0] for name in grammar.names_in(task)]
    name_terms: set[str] = set()
    for name in names:
        name_terms.update(terms_of(flatten(name)))
    return replace(action, figures=figures, names=frozenset(name_terms))


def _verb_of_promise(flat: str) -> tuple[str, bool]:
    """Return the verb of a task, and whether it stands last as a German infinitive does."""
    words = [word for word in grammar.words_in(flat) if word not in grammar.LITTLE] or [""]
    is_verb_last = words[-1].endswith(("en", "rn")) and not act_of(words[0])
    verb = words[-1] if is_verb_last else words[0]
    if not act_of(verb) and not THINGS.keys().isdisjoint(terms_of(verb)):
        verb = "send"  # a bare "Tax statement 2025"
    return verb, is_verb_last


def _task_in(text: str) -> str:
    """Return the sentence from its verb on: of "I'll send you the rates", "send you the rates"."""
    for start, end in sentence_spans(text):
        flat = flatten(text[start:end])
        promiser = PROMISER.search(flat)
        if promiser and not act_of(flat.partition(" ")[0]):
            return text[start + promiser.end() : end].rstrip(".?!") or text
    return text


def parse_claim(claim: str, model: Model) -> Iterator[ParsedAction]:
    """Yield the claim as a whole, or each of the things that it lists. A part without a verb has the one before."""
    [passage] = model.encode([claim])
    flat = flatten(claim)
    parts = []
    start = 0
    for conjunction in AND.finditer(flat):
        parts.append((start, conjunction.start()))
        start = conjunction.end()
    parts.append((start, len(flat)))

    verb = _verb_of_claim(flat)
    for start, end in parts:
        part = flat[start:end]
        first_word = part.partition(" ")[0]
        if act_of(first_word):
            verb = first_word
        verb = _verb_of_claim(part) or verb
        yield ParsedAction.of(passage.part(start, end), model.comparer.centre, verb)


def _verb_of_claim(flat: str) -> str:
    """Return the verb of the cue that something is done, or nothing. An enclosure counts as "send"."""
    cue = DONE.search(flat)
    if not cue:
        return ""
    if re.search(f"{HEREWITH}|{SENDING}", cue[0]):
        return "send"
    return grammar.words_in(cue[0])[-1]


def parse_titles(about: str, model: Model) -> list[ParsedAction]:
    """Take apart the names of a mail's attachments, or else its subject, which may be that of an old thread."""
    lines = about.splitlines()[:MOST_TITLES]
    file_names = []
    for line in lines:
        if FILE_NAME.search(line):
            stem = FILE_NAME.sub("", line)
            file_names.append(re.sub(r"[_-]|(?<=[a-z])(?=[A-Z\d])", " ", stem))  # "TaxStatement2025" is three words
    return [ParsedAction.of(title, model.comparer.centre) for title in model.encode(file_names or lines)]


def _years(flat: str) -> set[int | str | Decimal]:
    return {int(year) for year in re.findall(r"\b20\d\d\b", flat)}


def _blanked(text: str, spans: Iterable[Span]) -> str:
    """Return the text with spaces in place of the spans, so that all positions stay as they are."""
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


@dataclass(frozen=True)
class Fit:
    """How well a claim fits a promise."""

    met: frozenset[str]  # the claim's terms, and kinds of figure, that answer to the promise's
    share: float  # of the promise's terms and figures

    def is_at_least(self, other: "Fit") -> bool:
        return self.met >= other.met and self.share >= other.share


def match_claims(claims: Sequence[str], about: str, items: Sequence[Fact], model: Model) -> dict[str, str]:
    """Return, by the id of each open item that looks done, the first claim that shows it."""
    promises = {item.id: parse_promise(item, model) for item in items}
    titles = parse_titles(about, model)
    claim_by_item: dict[str, str] = {}
    for claim in claims[:MOST_CLAIMS]:
        for done in parse_claim(claim, model):
            for item_id in _promises_kept(done, promises, titles, model):
                claim_by_item.setdefault(item_id, claim)
    return claim_by_item


def _promises_kept(
    done: ParsedAction, promises: dict[str, ParsedAction], titles: list[ParsedAction], model: Model
) -> list[str]:
    """Return the ids of the promises that the action fits best. Words that suit two equally well keep neither."""
    fits = {}
    for item_id, promise in promises.items():
        fit = _fit(promise, done, titles, model)
        if fit:
            fits[item_id] = fit
    kept = []
    for item_id, fit in fits.items():
        rivals = [rival for rival in fits if promises[rival] != promises[item_id]]
        if not any(fits[rival].is_at_least(fit) for rival in rivals):
            kept.append(item_id)
    return kept


def _fit(promise: ParsedAction, done: ParsedAction, titles: list[ParsedAction], model: Model) -> Fit | None:
    """Return how well what was done fits the promise, or None if it does not."""
    is_confirmed = done.act == "send" and "confirmation" in done.terms and promise.act in ("pay", "book", "do")
    if not (is_confirmed or _is_the_promised_act(promise, done, model)):
        return None

    # A title completes a claim that names nothing else, and no other.
    _, met = _paired_terms(promise, done, model)
    if met != done.terms or not titles:
        return _fit_of_terms(promise, done, model)

    completed = [done.completed_by(title) for title in titles]
    fits = []
    for action in completed:
        fit = _fit_of_terms(promise, action, model)
        if fit:
            fits.append(fit)
    if fits:
        return max(fits, key=lambda fit: fit.share)

    # No title fits. The claim alone still counts, if it names all of the promise and no title has another figure.
    if any(_figures_differ(promise, action) for action in completed):
        return None
    fit = _fit_of_terms(promise, done, model)
    if fit and fit.share >= 1:
        return fit
    return None


def _is_the_promised_act(promise: ParsedAction, done: ParsedAction, model: Model) -> bool:
    """Return whether the claim's verb can keep the promise's."""
    if done.act == "do":  # "it is done" says little, so it must name nothing but what was promised
        if promise.act in ("send", "call"):
            return False
        _, met = _paired_terms(promise, done, model)
        return done.terms - {"transfer", "order"} <= met
    if done.act == "send":
        return promise.act in ("send", "prepare")
    if promise.act == "do":
        return done.act in ("pay", "book")
    if promise.act == done.act:
        return True
    if promise.act in ACTS and done.act in ACTS:
        return False
    return _mean_the_same(promise.act, done.act, model)


def _fit_of_terms(promise: ParsedAction, done: ParsedAction, model: Model) -> Fit | None:
    """Return how much of the promised thing the claim names, or None if that is too little or it names another."""
    is_only_a_step = (done.terms & STEPS) - promise.terms
    if is_only_a_step or _figures_differ(promise, done):
        return None
    named, met = _paired_terms(promise, done, model)
    names_another = named != promise.terms and done.terms - met - {"transfer", "confirmation"}
    if names_another:
        return None
    promised_figures = {kind for kind, values in promise.figures.items() if values} - {"currency"}
    shown_figures = {kind for kind in promised_figures if done.figures[kind]}
    share = (len(named) + len(shown_figures)) / max(len(promise.terms) + len(promised_figures), 1)
    if share >= ENOUGH and (named or "amount" in shown_figures):
        return Fit(met | shown_figures, share)
    return None


def _figures_differ(promise: ParsedAction, done: ParsedAction) -> bool:
    """Return whether the claim gives figures of some kind, and lacks one of that kind that was promised."""
    for kind, promised in promise.figures.items():
        claimed = done.figures[kind]
        if claimed and not promised <= claimed:
            return True
    return False


def _paired_terms(promise: ParsedAction, done: ParsedAction, model: Model) -> tuple[frozenset[str], frozenset[str]]:
    """Return the terms that have a counterpart on the other side: the promise's, and the claim's."""

    def are_counterparts(promised: str, claimed: str) -> bool:
        # A name must be the very one, and the glossary keeps apart what it lists apart.
        if promised in promise.names or (promised in THINGS and claimed in THINGS):
            return promised == claimed
        cosine = float(promise.senses[promised] @ done.senses[claimed])
        return cosine >= SAME_SENSE_FROM or _mean_the_same(promised, claimed, model)

    model.encode(promise.terms | done.terms)  # at once, which is faster
    of_promise = set()
    of_claim = set()
    for promised in promise.terms:
        for claimed in done.terms:
            if are_counterparts(promised, claimed):
                of_promise.add(promised)
                of_claim.add(claimed)
    return frozenset(of_promise), frozenset(of_claim)


def _mean_the_same(first: str, second: str, model: Model) -> bool:
    """Return whether two words are spelled alike, or are near each other when each is encoded alone."""
    first_encoded, second_encoded = model.encode([first, second])
    centre = model.comparer.centre
    cosine = float(normalise(first_encoded.mean - centre) @ normalise(second_encoded.mean - centre))
    return is_same_word(first, second) or cosine >= SAME_WORD_FROM
