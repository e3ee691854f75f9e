"""What two statements have in common, as features: embeddings, and what embeddings miss."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import combinations
from typing import Self

import numpy as np

from memory.facts.amounts import find_amounts, find_period
from memory.facts.dates import find_dates
from memory.facts.numbers import find_numbers
from memory.facts.text import fold
from memory.facts.values import Amount, When
from memory.reading import gist, grammar
from memory.reading.encoder import Encoded, Vector
from memory.reading.figures import amount_in, dates_in
from memory.reading.heads import Features, Heads, stem
from policies.examples import NONE

UNRELATED = "unrelated"
PER_YEAR = {"month": 12, "quarter": 4, "year": 1}
EXAMPLES_SAID_ON = date(2026, 1, 1)


@dataclass(frozen=True)
class Side:
    """One statement, taken apart once for all its comparisons."""

    whole: Vector
    subject: Vector
    fields: Vector
    words: list[str]  # those that carry meaning, with a vector, a weight and a flag each
    vectors: Vector
    weights: Vector
    is_name: list[bool]
    stems: set[str]
    negated: bool
    amount: Amount | None
    per_year: int | None
    due: When | None
    numbers: set[Decimal]

    @classmethod
    def of(cls, passage: Encoded, heads: Heads, amount: Amount | None, due: When | None, said_on: date) -> Self:
        text, features = passage.text, heads.of_passage(passage)
        typed = [(one.start, one.end) for one in find_amounts(text)]
        typed += [(one.start, one.end) for one in find_dates(text, today=said_on) if one.value == due]
        free = [not any(a <= start < b for a, b in typed) for start, _ in passage.spans]
        chosen = [
            n
            for n, word in enumerate(passage.words)
            if free[n] and word not in grammar.LITTLE and word.isalpha() | ("-" in word)
        ]
        vectors = heads.normal(passage.word_vectors()[chosen]) if chosen else features.dense[None]
        weights = np.array(gist.weights_of(passage, heads), dtype=np.float32)[chosen] + 0.05 if chosen else np.ones(1)
        subject, names = weights @ vectors, {name.start() for name in grammar.names_in(text)}
        fields = np.sqrt([chance for label, chance in heads["field"].rate(features).items() if label != NONE])
        period = find_period(text)
        return cls(
            whole=features.dense,
            subject=subject / np.linalg.norm(subject),
            fields=fields / np.linalg.norm(fields),
            words=[fold(passage.words[n]) for n in chosen] or [""],
            vectors=vectors,
            weights=(weights / weights.sum()).astype(np.float32),
            is_name=[passage.spans[n][0] in names for n in chosen] or [False],
            stems={stem(word) for word in passage.words},
            negated=any(map(grammar.is_negation, passage.words)),
            amount=amount,
            per_year=PER_YEAR[period] if period else None,
            due=due,
            numbers={one.value for one in find_numbers(text) if not any(a <= one.start < b for a, b in typed)},
        )

    @classmethod
    def of_example(cls, passage: Encoded, heads: Heads) -> Self:
        due, _ = dates_in(passage.text, EXAMPLES_SAID_ON)
        return cls.of(passage, heads, amount_in(passage.text), due, EXAMPLES_SAID_ON)


def typed_values(stored: Side, new: Side) -> dict[str, str]:
    """For each kind of value: `equal`, `unequal`, `added` or `dropped` by the new statement, or `absent`."""

    def verdict(old: object, later: object, equal: bool) -> str:
        return (
            ("equal" if equal else "unequal") if old and later else "added" if later else "dropped" if old else "absent"
        )

    return {
        "amount": verdict(stored.amount, new.amount, _equal_amounts(stored, new)),
        "date": verdict(stored.due, new.due, bool(stored.due and new.due and stored.due.overlaps(new.due))),
        "numbers": verdict(stored.numbers, new.numbers, new.numbers <= stored.numbers),
    }


def pair_features(stored: Side, new: Side) -> Features:
    spelled_alike = np.array([[_alike(a, b) for b in new.words] for a in stored.words])
    likeness = np.maximum(stored.vectors @ new.vectors.T, spelled_alike)
    measures = {
        "whole": stored.whole @ new.whole,
        "subject": stored.subject @ new.subject,
        "fields": stored.fields @ new.fields,
    }
    shared_name = (spelled_alike & (np.array(stored.is_name)[:, None] | np.array(new.is_name))).any()
    signs = typed_values(stored, new) | {"negated": f"{stored.negated} {new.negated}", "shared name": str(shared_name)}
    strangers = []
    for label, side, axis in (("stored", stored, 1), ("new", new, 0)):
        best, spelled = likeness.max(axis=axis), spelled_alike.max(axis=axis)
        measures[f"{label} covered"], measures[f"{label} spelled"] = side.weights @ best, side.weights @ spelled
        measures[f"{label} gap"] = (side.weights / side.weights.max() * (1 - best)).max()
        strangers.append(bool((np.array(side.is_name) & (best < 0.6)).any()))
    signs["own names"] = str(strangers)

    flags = [f"{name}={value}" for name, value in signs.items()]
    named = {name: 3 * float(value) for name, value in measures.items()}
    named |= dict.fromkeys(flags, 0.7) | dict.fromkeys(map(" & ".join, combinations(flags, 2)), 0.3)
    named |= {f"{flag} & {name}": float(measures[name]) for flag in flags for name in ("subject", "new covered")}
    named |= {f"+{word}": 0.45 for word in new.stems - stored.stems} | {
        f"-{word}": 0.2 for word in stored.stems - new.stems
    }
    dense = np.concatenate(
        [8 * stored.whole * new.whole, abs(stored.whole - new.whole), 1.5 * (new.whole - stored.whole)]
    )
    return Features(dense, named)


def _equal_amounts(stored: Side, new: Side) -> bool:
    """A currency that one side leaves unsaid is not assumed, so it does not show that the two are equal."""
    if not (stored.amount and new.amount) or stored.amount.currency != new.amount.currency:
        return False
    if stored.per_year and new.per_year:
        return stored.amount.value * stored.per_year == new.amount.value * new.per_year
    return stored.amount == new.amount


def _alike(a: str, b: str) -> bool:
    """The same word, but for an ending or as part of a compound."""
    short, long = sorted((a, b), key=len)
    return (
        a == b
        or (len(short) > 3 and long.startswith(short[: max(4, len(short) - 2)]))
        or (len(short) > 4 and short in long)
    )
