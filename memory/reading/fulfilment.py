"""Which promise does a deed keep? A wrong "looks done" is worse than a missed one, so it has to be shown.

The act must be the promised one, no figure may differ, and the deed must name the promised thing and not another.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from memory.facts.amounts import find_amounts
from memory.facts.date_words import FULL_MONTHS
from memory.facts.fact import Fact
from memory.facts.letters import flatten
from memory.facts.numbers import find_numbers
from memory.reading import grammar
from memory.reading.deed_words import ACTS, QUARTERS, STEPS, THINGS, act_of, terms_of
from memory.reading.deeds import DONE, HEREWITH, SENDING, either
from memory.reading.heads import unit
from memory.reading.likeness import alike
from memory.reading.model import Model

SAME_WORD_FROM = 0.6
ENOUGH = 0.5  # of the promise's terms, if the deed names nothing in place of the others
MOST_DEEDS, LONGEST_WORD = 40, 40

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
GERMAN_NAME = re.compile(r"\b(?:Herrn?|Frau|an|für|mit|bei) ([A-ZÀ-Þ]\w+)")
FILE_NAME = re.compile(r"\.[a-zA-Z]{3,4}$")


@dataclass(frozen=True)
class Errand:
    """A promise or a deed, taken apart."""

    act: str  # one of ACTS, or else the verb itself
    terms: frozenset[str]  # THINGS, and other words
    figures: Figures
    names: frozenset[str] = frozenset()  # to the encoder, one surname is much like another

    @classmethod
    def of(cls, text: str, verb: str = "") -> Self:
        flat, amounts = flatten(text), find_amounts(text)
        spelled_out = [(one.start, one.end) for one in find_numbers(text) if text[one.start].isalpha()]
        for start, end in [(one.start, one.end) for one in amounts] + spelled_out:
            flat = flat[:start] + " " * (end - start) + flat[end:]
        words = grammar.words_in(QUARTER.sub(" ", flat))
        figures: Figures = {
            "amount": {one.value.value for one in amounts},
            "currency": {one.value.currency for one in amounts if one.value.currency},
            "year": {int(year) for year in re.findall(r"\b20\d\d\b", flat)},
            "quarter": {quarter.lastindex or 0 for quarter in QUARTER.finditer(flat)},
            "month": {FULL_MONTHS[word] for word in words if word in FULL_MONTHS},
        }
        terms = frozenset(term for word in words if word != verb for term in terms_of(word[:LONGEST_WORD]))
        return cls(act_of(verb) or verb, terms, figures)

    def told_by(self, title: "Errand") -> "Errand":
        figures = {kind: values or title.figures[kind] for kind, values in self.figures.items()}
        return Errand(self.act, self.terms | title.terms, figures)


def fulfils(deeds: Sequence[str], about: str, items: Sequence[Fact], model: Model) -> dict[str, str]:
    promises, titles, found = {item.id: _promised(item) for item in items}, _titles(about), dict[str, str]()
    for deed in deeds[:MOST_DEEDS]:
        for done in _done(deed):
            fits = {key: _fit(promise, done, titles, model) for key, promise in promises.items()}
            for key, fit in fits.items():
                rivals = (other for rival, other in fits.items() if promises[rival] != promises[key])
                if fit and not any(other.outdoes(fit) for other in rivals if other):
                    found.setdefault(key, deed)
    return found


@dataclass(frozen=True)
class Fit:
    met: frozenset[str]  # the deed's terms that answer to the promise's
    share: float

    def outdoes(self, other: "Fit") -> bool:
        """Words that suit two promises equally well show neither to be kept."""
        return self.met >= other.met and self.share >= other.share


def _fit(promise: Errand, done: Errand, titles: list[Errand], model: Model) -> Fit | None:
    is_confirmed = done.act == "send" and "confirmation" in done.terms and promise.act in ("pay", "book", "do")
    if not (is_confirmed or _is_the_act(promise, done, model)):
        return None
    # A title completes a deed that names nothing else, and no other.
    is_vague = _paired(promise, done, model)[1] == done.terms
    readings = [done.told_by(title) for title in titles] if is_vague else []
    fits = (fit for reading in readings or [done] if (fit := _names_it(promise, reading, model)))
    best = max(fits, key=lambda fit: fit.share, default=None)
    if best or any(_figures_differ(promise, reading) for reading in readings):
        return best
    return fit if (fit := _names_it(promise, done, model)) and fit.share >= 1 else None


def _is_the_act(promise: Errand, done: Errand, model: Model) -> bool:
    wanted, act = promise.act, done.act
    if act == "do":
        return wanted not in ("send", "call") and done.terms - {"transfer", "order"} <= _paired(promise, done, model)[1]
    if act == "send":
        return wanted in ("send", "prepare")
    if wanted == "do":
        return act in ("pay", "book")
    return wanted == act or (not {wanted, act} <= ACTS.keys() and _mean_the_same(wanted, act, model))


def _names_it(promise: Errand, done: Errand, model: Model) -> Fit | None:
    if _figures_differ(promise, done) or (done.terms & STEPS) - promise.terms:
        return None
    named, met = _paired(promise, done, model)
    stated = {kind for kind, values in promise.figures.items() if values} - {"currency"}
    shown = {kind for kind in stated if done.figures[kind]}
    share = (len(named) + len(shown)) / max(len(promise.terms) + len(stated), 1)
    names_another = named != promise.terms and bool(done.terms - met - {"transfer", "confirmation"})
    is_shown = share >= ENOUGH and (named or "amount" in shown)
    return Fit(met | shown, share) if is_shown and not names_another else None


def _figures_differ(promise: Errand, done: Errand) -> bool:
    return any(
        values and done.figures[kind] and not values <= done.figures[kind] for kind, values in promise.figures.items()
    )


def _paired(promise: Errand, done: Errand, model: Model) -> tuple[frozenset[str], frozenset[str]]:
    """The terms on each side that have a counterpart. The glossary keeps apart what it lists apart."""

    def answers(a: str, b: str) -> bool:
        if a in promise.names or {a, b} <= THINGS.keys():
            return a == b
        return _mean_the_same(a, b, model)

    model.encode_plainly(promise.terms | done.terms)
    pairs = [(a, b) for a in promise.terms for b in done.terms if answers(a, b)]
    return frozenset(a for a, _ in pairs), frozenset(b for _, b in pairs)


def _mean_the_same(a: str, b: str, model: Model) -> bool:
    one, other = (unit(word.mean - model.comparer.centre) for word in model.encode_plainly([a, b]))
    return alike(a, b) or float(one @ other) >= SAME_WORD_FROM


def _promised(item: Fact) -> Errand:
    text = DEADLINE.sub("", flatten(item.text))
    words = [word for word in grammar.words_in(text) if word not in grammar.LITTLE] or [""]
    is_german = words[-1].endswith(("en", "rn")) and not act_of(words[0])
    verb = words[-1] if is_german else next(filter(act_of, words[:3]), words[0])
    if not act_of(verb) and not THINGS.keys().isdisjoint(terms_of(verb)):
        verb = "send"  # a bare "Tax statement 2025"
    errand, quoted = Errand.of(text, verb), Errand.of(DEADLINE.sub("", flatten(item.wording)))
    figures = errand.figures | {"amount": {item.amount.value}} if item.amount else errand.figures
    if not item.due or quoted.figures["year"] != {item.due.year}:
        figures = figures | {"year": figures["year"] or quoted.figures["year"]}
    names = GERMAN_NAME.findall(item.text) if is_german else [name[0] for name in grammar.names_in(item.text)]
    return Errand(
        errand.act, errand.terms, figures, frozenset(term for name in names for term in terms_of(flatten(name)))
    )


def _done(deed: str) -> Iterator[Errand]:
    """The deed as a whole, or each of the things that it lists."""
    flat = flatten(deed)
    verb = _verb_in(flat)
    for part in AND.split(flat):
        first = part.partition(" ")[0]
        verb = _verb_in(part) or (first if act_of(first) else verb)
        yield Errand.of(part, verb)


def _verb_in(flat: str) -> str:
    if not (cue := DONE.search(flat)):
        return ""
    return "send" if re.fullmatch(f"{HEREWITH}|{SENDING}", cue[0]) else grammar.words_in(cue[0])[-1]


def _titles(about: str) -> list[Errand]:
    """What is attached says more than the subject, which may be that of an old thread."""
    lines = about.splitlines()[:MOST_DEEDS]
    names = [
        re.sub(r"[_-]|(?<=[a-z])(?=[A-Z\d])", " ", FILE_NAME.sub("", line)) for line in lines if FILE_NAME.search(line)
    ]
    return [Errand.of(title) for title in names or lines]
