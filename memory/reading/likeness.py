"""What two statements have in common, as features: embeddings, and what embeddings miss."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Self

import numpy as np
from numpy.typing import NDArray

from memory.facts.amounts import find_amounts, find_period
from memory.facts.dates import find_dates
from memory.facts.numbers import find_numbers
from memory.facts.text import fold
from memory.facts.values import Amount, When
from memory.reading import gist, grammar
from memory.reading.encoder import Encoded, Vector
from memory.reading.figures import amount_in, dates_in
from memory.reading.heads import Features, Heads, stem, unit
from policies.examples import NONE

UNRELATED = "unrelated"
PER_YEAR = {"month": 12, "quarter": 4, "year": 1}
EXAMPLES_SAID_ON = date(2026, 1, 1)
SHARED_SENSE = 0.6  # how much of its sentence's vector is taken out of a word's, to leave what is the word's own


@dataclass(frozen=True)
class Side:
    """One statement, taken apart once for all its comparisons."""

    whole: Vector
    fields: Vector
    words: list[str]  # those that carry meaning, with a vector, a weight and a flag each
    vectors: Vector
    weights: Vector
    is_name: list[bool]
    proper_names: set[str]
    stems: set[str]
    negated: bool
    amount: Amount | None
    per_year: int | None
    due: When | None
    numbers: set[Decimal]

    @classmethod
    def of(
        cls, tuned: Encoded, plain: Encoded, heads: Heads, amount: Amount | None, due: When | None, said_on: date
    ) -> Self:
        """The tuned encoder knows which words matter and what the field is. The plain one knows what they mean."""
        text = plain.text
        typed = [(one.start, one.end) for one in find_amounts(text)]
        typed += [(one.start, one.end) for one in find_dates(text, today=said_on) if one.value == due] if due else []
        chosen = [
            n
            for n, (word, (start, _)) in enumerate(zip(plain.words, plain.spans, strict=True))
            if word[0].isalpha() and word not in grammar.LITTLE and not any(a <= start < b for a, b in typed)
        ]
        whole = plain.mean - heads.plain_centre
        vectors = plain.word_vectors()[chosen] - heads.plain_centre - SHARED_SENSE * whole if chosen else whole[None]
        weights = np.array(gist.weights_of(tuned, heads), dtype=np.float32)[chosen] + 0.1 if chosen else np.ones(1)
        names, period = {name.start() for name in grammar.names_in(text)}, find_period(text)
        rating = heads["field"].rate(heads.of_passage(tuned))
        return cls(
            whole=unit(whole),
            fields=unit(np.sqrt([chance for label, chance in rating.items() if label != NONE])),
            words=[fold(plain.words[n]) for n in chosen] or [""],
            vectors=unit(vectors),
            weights=(weights / weights.sum()).astype(np.float32),
            is_name=[plain.spans[n][0] in names for n in chosen] or [False],
            proper_names={fold(word) for name in grammar.proper_names_in(text) for word in name.split()},
            stems={stem(word) for word in plain.words},
            negated=any(map(grammar.is_negation, plain.words)),
            amount=amount,
            per_year=PER_YEAR[period] if period else None,
            due=due,
            numbers={one.value for one in find_numbers(text) if not any(a <= one.start < b for a, b in typed)},
        )

    @classmethod
    def of_example(cls, tuned: Encoded, plain: Encoded, heads: Heads) -> Self:
        due, _ = dates_in(plain.text, EXAMPLES_SAID_ON)
        return cls.of(tuned, plain, heads, amount_in(plain.text), due, EXAMPLES_SAID_ON)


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


def pair_features(stored: Side, new: Side) -> dict[str, Features]:
    """For two heads: `relation` sees what each says, and `overlap` only how much they have in common."""
    likeness, spelled_alike = _word_by_word(stored, new)
    measures, telling, strangers = [likeness.max()], {"whole": float(stored.whole @ new.whole)}, []
    for name, side, axis in (("stored", stored, 1), ("new", new, 0)):
        best, spelled = likeness.max(axis=axis), spelled_alike.max(axis=axis)
        measures += [best.mean(), best.min(), side.weights @ best]
        telling[f"{name} spelled"] = float(side.weights @ spelled)
        telling[f"{name} gap"] = _gap(side, np.maximum(best, spelled))
        strangers.append(bool((np.array(side.is_name) & ~spelled & (best < 0.5)).any()))
    shared_name = (spelled_alike & (np.array(stored.is_name)[:, None] | np.array(new.is_name))).any()
    signs = typed_values(stored, new) | {"negated": f"{stored.negated} {new.negated}", "own names": str(strangers)}
    flags = [f"{name}={value}" for name, value in signs.items()]
    named = {f"{flag}{more}": 0.7 for flag in flags for more in ("", f", shared name={shared_name}")}
    # Another amount means a conflict where the words agree, and a further fact where they do not.
    named |= {f"{flag} & {name}": 2 * value for flag in flags for name, value in telling.items()}

    u, v, measured = stored.whole, new.whole, 3 * np.array([*measures, *telling.values()], dtype=np.float32)
    words = {f"+{word}": 0.45 for word in new.stems - stored.stems}
    words |= {f"-{word}": 0.2 for word in stored.stems - new.stems}
    return {
        "relation": Features(np.concatenate([8 * u * v, abs(u - v), 1.5 * (v - u), measured]), words),
        "overlap": Features(np.append(measured, 3 * stored.fields @ new.fields), named),
    }


def narrower_gap(stored: Side, new: Side) -> float:
    """Near 0 if all that matters in one of the two is also in the other, and near 1 if each has a point of its own."""
    likeness = np.maximum(*_word_by_word(stored, new))
    return min(_gap(stored, likeness.max(axis=1)), _gap(new, likeness.max(axis=0)))


def share_a_name(stored: Side, new: Side) -> bool:
    return any(
        _alike(name, word) for a, b in ((stored, new), (new, stored)) for name in a.proper_names for word in b.words
    )


def name_others(stored: Side, new: Side) -> bool:
    """Whether each names someone or somewhere that the other does not."""
    return all(
        any(not any(_alike(name, word) for word in other.words) for name in side.proper_names)
        for side, other in ((stored, new), (new, stored))
    )


def _word_by_word(stored: Side, new: Side) -> tuple[Vector, NDArray[np.bool_]]:
    return stored.vectors @ new.vectors.T, np.array([[_alike(a, b) for b in new.words] for a in stored.words])


def _gap(side: Side, covered: Vector) -> float:
    return float((side.weights / side.weights.max() * (1 - covered)).max())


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
