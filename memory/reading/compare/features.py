"""A statement taken apart for comparing: its words' vectors, and what vectors miss."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple, Self

import numpy as np

from memory.reading.models.encoder import Encoded, Vector
from memory.reading.models.heads import unit
from memory.reading.models.labels import FIELDS, NONE, TRAITS
from memory.reading.models.tagger import Tagged, chances
from memory.reading.ordinary import folded_ordinary_words
from memory.text import grammar
from memory.text.amounts import find_amounts, find_period
from memory.text.dates.finding import find_dates
from memory.text.numbers import find_numbers
from memory.text.strings import fold
from memory.text.values import Amount, When

Verdict = Literal["equal", "unequal", "added", "dropped", "absent"]
SHORTEST_NAME = 3  # letters: a currency code is no longer
PER_YEAR = {"month": 12, "quarter": 4, "year": 1}
SHARED_SENSE = 0.6  # how much of its sentence's vector is taken out of a word's, to leave what is the word's own


@dataclass(frozen=True, eq=False)
class Side:
    whole: Vector
    words: list[str]
    vectors: Vector  # these three have a row per word
    marks: Vector  # capitalised, a proper name, a negation, a little word
    figures: Vector  # part of an amount, of the date, of another number
    proper_names: set[str]
    amount: Amount | None
    per_year: int | None
    due: When | None
    numbers: set[Decimal]
    mentioned: set[Decimal | When]  # every amount and day in its words, the superseded ones too

    @classmethod
    def of(cls, passage: Encoded, centre: Vector, amount: Amount | None, due: When | None, said_on: date) -> Self:
        text, whole = passage.text, passage.mean - centre
        found_amounts = find_amounts(text)
        found_dates = find_dates(text, today=said_on)
        mentioned: set[Decimal | When] = {found.value.value for found in found_amounts}
        mentioned.update(found.value for found in found_dates if found.value.day)
        amounts = [range(one.start, one.end) for one in found_amounts]
        dates = [range(one.start, one.end) for one in found_dates if one.value == due]
        numbers = [one for one in find_numbers(text) if not any(one.start in span for span in amounts + dates)]
        typed = amounts, dates, [range(one.start, one.end) for one in numbers]
        capitals = {name.start() for name in grammar.names_in(text)}
        names = {fold(word) for name in grammar.proper_names_in(text) for word in name.split()}
        words = [(word, start) for word, (start, _) in zip(passage.words, passage.spans, strict=True)] or [("", 0)]
        marks = [(at in capitals, fold(w) in names, grammar.is_negation(w), w in grammar.LITTLE) for w, at in words]
        period = find_period(text)
        return cls(
            whole=unit(whole),
            words=[fold(word) for word, _ in words],
            vectors=unit(passage.word_vectors() - centre - SHARED_SENSE * whole if passage.words else whole[None]),
            marks=np.array(marks, dtype=np.float32),
            figures=np.array([[any(at in s for s in spans) for spans in typed] for _, at in words], dtype=np.float32),
            proper_names=names,
            amount=amount,
            per_year=PER_YEAR[period] if period else None,
            due=due,
            numbers={one.value for one in numbers},
            mentioned=mentioned,
        )


@dataclass(frozen=True, eq=False)
class Drift:
    """What the tagger makes of a new statement alone: its field, and whether its words speak of a change."""

    fields: Vector
    change: Vector

    @classmethod
    def of(cls, tagged: Tagged) -> Self:
        if not tagged.phrases:
            return cls(np.zeros(len(FIELDS), dtype=np.float32), np.zeros(len(TRAITS["change"]), dtype=np.float32))
        stating = tagged.fields.sum(axis=0)
        stating[FIELDS.index(NONE)] = 0
        change = np.average(tagged.traits["change"], axis=0, weights=1.01 - tagged.fields[:, FIELDS.index(NONE)])
        return cls(stating / stating.sum(), chances(change))

    @property
    def speaks_of_a_change(self) -> float:
        """The chance that its words say that something has changed or ended."""
        return float(sum(self.change[TRAITS["change"].index(kind)] for kind in ("changed", "ends")))

    def chance_of(self, field: str) -> float:
        """A field that the tagger does not know, such as a bank's own, gets an even chance."""
        return float(self.fields[FIELDS.index(field)]) if field in FIELDS else 0.5

    def hints_for(self, stored_field: str) -> Vector:
        """Return what the comparer is told beside the words of the two statements."""
        return np.array([self.chance_of(stored_field) ** 0.5, *self.change], dtype=np.float32)


class Couple(NamedTuple):
    stored: Side
    new: Side
    hints: Vector


def typed_values(stored: Side, new: Side) -> tuple[Verdict, Verdict, Verdict]:
    """What the new statement does to the amount, to the date and to any other numbers."""

    def verdict(old: object, later: object, equal: bool) -> Verdict:
        if old and later:
            return "equal" if equal else "unequal"
        return "added" if later else "dropped" if old else "absent"

    return (
        "added" if _adds_a_currency(stored, new) else verdict(stored.amount, new.amount, _equal_amounts(stored, new)),
        verdict(stored.due, new.due, bool(stored.due and new.due and stored.due.overlaps(new.due))),
        verdict(stored.numbers, new.numbers, new.numbers <= stored.numbers),
    )


def spelled_alike(stored: Side, new: Side) -> Vector:
    return np.array([[alike(a, b) for b in new.words] for a in stored.words], dtype=np.float32)


def nearness(stored: Side, new: Side) -> float:
    """A quick guess at which facts are worth comparing."""
    shares_a_name = not (stored.proper_names.isdisjoint(new.words) and new.proper_names.isdisjoint(stored.words))
    return float(stored.whole @ new.whole) + 0.3 * shares_a_name + 0.2 * _equal_amounts(stored, new)


def share_a_rare_word(stored: Side, new: Side) -> bool:
    """Return whether both have a word such as a name, even where speech recognition has left it in small letters."""
    shared = set(stored.words).intersection(new.words) - folded_ordinary_words() - grammar.LITTLE - grammar.NO_NAMES
    return any(word.isalpha() and len(word) > SHORTEST_NAME for word in shared)


def supersedes_a_value(stored: Side, new: Side) -> bool:
    """Return whether the new statement mentions the stored amount or day, and no longer has it as its own."""
    if stored.amount and stored.amount.value in new.mentioned:
        if new.amount is None or new.amount.value != stored.amount.value:
            return True
    return stored.due in new.mentioned and new.due != stored.due


def share_a_telling_word(stored: Side, new: Side) -> bool:
    """Return whether both have a word that is no little one, apart from its ending."""
    for word in set(stored.words) - grammar.LITTLE:
        if any(alike(word, other) for other in new.words):
            return True
    return False


def name_others(stored: Side, new: Side) -> bool:
    """Whether each names someone or somewhere that the other does not."""
    return all(
        any(not any(alike(name, word) for word in other.words) for name in side.proper_names)
        for side, other in ((stored, new), (new, stored))
    )


def _adds_a_currency(stored: Side, new: Side) -> bool:
    """A currency is never assumed, so the same figure with one is neither a repeat nor a contradiction."""
    if not (stored.amount and new.amount):
        return False
    return stored.amount.value == new.amount.value and not stored.amount.currency and bool(new.amount.currency)


def _equal_amounts(stored: Side, new: Side) -> bool:
    """Return whether the later amount repeats the stored one, even if it leaves the currency unsaid."""
    if not (stored.amount and new.amount) or new.amount.currency not in ("", stored.amount.currency):
        return False
    if stored.per_year and new.per_year:
        return stored.amount.value * stored.per_year == new.amount.value * new.per_year
    return stored.amount.value == new.amount.value


def alike(a: str, b: str) -> bool:
    """The same word, but for an ending or as part of a compound."""
    short, long = (a, b) if len(a) < len(b) else (b, a)
    return (
        a == b
        or (len(short) > 3 and long.startswith(short[: max(4, len(short) - 2)]))
        or (len(short) > 4 and short in long)
    )
