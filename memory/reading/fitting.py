"""Fits the heads from the example sentences, once for each version of them."""

import random
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np
from django.conf import settings
from filelock import FileLock

from memory.facts.text import digest
from memory.reading import gist
from memory.reading.encoder import Encoded, Encoder
from memory.reading.heads import KEPT, Heads
from memory.reading.likeness import UNRELATED, Side, pair_features
from memory.reading.model_files import TUNED, WEIGHTS
from memory.reading.regression import Labelled, fit_apart, fit_together
from policies.examples import NONE, Examples, Pair

SHIPPED = WEIGHTS / "heads.npz"
RECIPE = 1  # raise it when the features or the fitting change
CAUTION = 3  # in log odds, against keeping: most examples are harmless, but a leak is the worse mistake
STRANGERS = 1500  # facts that are paired at random, to show what unrelated ones look like


def key_of(examples: Examples) -> str:
    return digest(RECIPE, TUNED.version, examples.digest)[:16]


def heads_for(examples: Examples, tuned: Encoder, plain: Encoder, report: Callable[[str], None]) -> Heads:
    """Remy ships the heads for its own examples. A bank's are fitted on first use, and cached."""
    key = key_of(examples)
    if SHIPPED.exists() and (shipped := Heads.load(SHIPPED)).key == key:
        return shipped
    path = Path(settings.REMY_CACHE, f"heads-{key}.npz")
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            fit(examples, tuned, plain, report).save(path)
    return Heads.load(path)


def fit(examples: Examples, tuned: Encoder, plain: Encoder, report: Callable[[str], None]) -> Heads:
    facts = [(example.label, example.text) for example in examples.facts if example.label != NONE]
    statements = random.Random(0).sample(facts, min(len(facts), STRANGERS))
    statements += [(pair.field, pair.later) for pair in examples.pairs[::3]]
    compared = {text for _, text in statements} | {
        text for pair in examples.pairs for text in (pair.stored, pair.later)
    }
    texts = compared | {example.text for example in (*examples.facts, *examples.excluded)}
    encoded = tuned.encode(texts, lambda done: report(f"Learning from example {done} of {len(texts)}"))
    others = compared | {example.text for example in examples.facts if example.column}
    plainly = plain.encode(others, lambda done: report(f"Learning from statement {done} of {len(others)}"))

    report("Fitting the classifiers")
    means, plain_means = (np.array([one.mean for one in some.values()]) for some in (encoded, plainly))
    heads = Heads(key_of(examples), means.mean(axis=0), means.std(axis=0), plain_means.mean(axis=0), {})
    heads.by_name.update({name: fit_apart(rows) for name, rows in _passage_rows(examples, encoded, heads).items()})
    heads.by_name.update(
        {name: fit_apart(rows, meaning=1) for name, rows in _column_rows(examples, plainly, heads).items()}
    )
    heads["screen"].bias[heads["screen"].labels.index(KEPT)] -= CAUTION
    heads.by_name["gist"] = fit_together(_gist_rows(examples, encoded, heads))
    sides = {text: Side.of_example(encoded[text], plainly[text], heads) for text in compared}
    rows = _relation_rows(examples.pairs, sides, statements)
    heads.by_name["relation"] = fit_apart(rows["relation"], meaning=0.4, looseness=1)
    heads.by_name["overlap"] = fit_together(rows["overlap"])
    return heads


def _passage_rows(examples: Examples, encoded: dict[str, Encoded], heads: Heads) -> dict[str, Labelled]:
    rows: dict[str, Labelled] = defaultdict(list)
    for example in examples.facts:
        features = heads.of_passage(encoded[example.text])
        rows["field"].append((features, example.label))
        rows["screen"].append((features, KEPT))
    rows["screen"] += [(heads.of_passage(encoded[example.text]), example.label) for example in examples.excluded]
    return rows


def _column_rows(examples: Examples, plainly: dict[str, Encoded], heads: Heads) -> dict[str, Labelled]:
    rows: dict[str, Labelled] = defaultdict(list)
    for example in examples.facts:
        if example.column:
            column, value = example.column
            rows[f"{example.label}.{column}"].append((heads.of_plain(plainly[example.text]), value))
    return {name: some for name, some in rows.items() if len({value for _, value in some}) > 1}


def _gist_rows(examples: Examples, encoded: dict[str, Encoded], heads: Heads) -> Labelled:
    rows = []
    for example in [one for one in examples.facts if one.gist][::2]:  # half teach it as well, in half the memory
        passage = encoded[example.text]
        for features, (start, _) in zip(gist.features(passage, heads), passage.spans, strict=True):
            rows.append((features, gist.IN if any(a <= start < b for a, b in example.gist) else "out"))
    return rows


def _relation_rows(pairs: list[Pair], sides: dict[str, Side], statements: list[tuple[str, str]]) -> dict[str, Labelled]:
    chance, couples = random.Random(0), [(pair.stored, pair.later, str(pair.relation)) for pair in pairs]
    # Most of what a new fact is compared with has nothing to do with it. The nearest of a few shows that best.
    for field, text in statements:
        if others := [other for its_field, other in chance.choices(statements, k=12) if its_field != field]:
            couples.append((max(others, key=lambda other: sides[other].whole @ sides[text].whole), text, UNRELATED))
    rows: dict[str, Labelled] = defaultdict(list)
    for stored, later, label in couples:
        for name, features in pair_features(sides[stored], sides[later]).items():
            rows[name].append((features, label))
    return rows
