"""Fits the heads from the example sentences, once for each version of them."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from django.conf import settings
from filelock import FileLock

from memory.facts.text import digest
from memory.reading import gist
from memory.reading.encoder import Encoded, Encoder
from memory.reading.heads import KEPT, Features, Head, Heads
from memory.reading.likeness import UNRELATED, Side, pair_features
from memory.reading.model_files import WEIGHTS, encoder_version
from policies.examples import Examples

SHIPPED = WEIGHTS / "heads.npz"
RECIPE = 1  # raise it when the features or the fitting change
Labelled = Sequence[tuple[Features, str]]


def key_of(examples: Examples) -> str:
    return digest(RECIPE, encoder_version(), examples.digest)[:16]


def heads_for(examples: Examples, encoder: Encoder, report: Callable[[str], None]) -> Heads:
    """Remy ships the heads for its own examples. A bank's are fitted on first use, and cached."""
    key = key_of(examples)
    if SHIPPED.exists() and (shipped := Heads.load(SHIPPED)).key == key:
        return shipped
    path = Path(settings.REMY_CACHE, f"heads-{key}.npz")
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            fit(examples, encoder, report).save(path)
    return Heads.load(path)


def fit(examples: Examples, encoder: Encoder, report: Callable[[str], None]) -> Heads:
    texts = {example.text for example in (*examples.facts, *examples.excluded)}
    texts |= {text for pair in examples.pairs for text in (pair.stored, pair.later)}
    encoded = encoder.encode(texts, lambda done: report(f"Learning from example {done} of {len(texts)}"))
    report("Fitting the classifiers")
    means = np.array([one.mean for one in encoded.values()])
    heads = Heads(key_of(examples), means.mean(axis=0), means.std(axis=0), {})

    facts = [(heads.of_passage(encoded[example.text]), example) for example in examples.facts]
    excluded = [(heads.of_passage(encoded[example.text]), example.label) for example in examples.excluded]
    heads.by_name["field"] = _fit([(features, example.label) for features, example in facts], strength=FIELD_C)
    heads.by_name["screen"] = _fit([(features, KEPT) for features, _ in facts] + excluded, strength=SCREEN_C)
    columns = defaultdict(list)
    for features, example in facts:
        if example.column:
            columns[f"{example.label}.{example.column[0]}"].append((features, example.column[1]))
    for name, rows in columns.items():
        if len({value for _, value in rows}) > 1:
            heads.by_name[name] = _fit(rows, strength=10)
    heads.by_name["gist"] = _fit(_gist_rows(examples, encoded, heads), strength=1)
    heads.by_name["relation"] = _fit(_relation_rows(examples, encoded, heads), strength=RELATION_C)
    return heads


FIELD_C, SCREEN_C, RELATION_C = 8, 8, 1


def _gist_rows(examples: Examples, encoded: dict[str, Encoded], heads: Heads) -> Labelled:
    rows = []
    for example in examples.facts[::2]:  # half of them teach it as well, in half the memory
        passage = encoded[example.text]
        for features, (start, _) in (
            zip(gist.features(passage, heads), passage.spans, strict=True) if example.gist else ()
        ):
            rows.append((features, gist.IN if any(a <= start < b for a, b in example.gist) else "out"))
    return rows


def _relation_rows(examples: Examples, encoded: dict[str, Encoded], heads: Heads) -> Labelled:
    sides = {
        text: Side.of_example(encoded[text], heads) for pair in examples.pairs for text in (pair.stored, pair.later)
    }
    rows = [(pair_features(sides[pair.stored], sides[pair.later]), str(pair.relation)) for pair in examples.pairs]
    # Most of what a new fact is compared with has nothing to do with it.
    chance, by_field = random.Random(0), defaultdict(list)
    for pair in examples.pairs:
        by_field[pair.field].append(pair)
    for pair in examples.pairs:
        other = chance.choice(chance.choice([examples.pairs, by_field[pair.field]]))
        if other.stored != pair.stored:
            rows.append((pair_features(sides[other.stored], sides[pair.later]), UNRELATED))
    return rows


def _fit(rows: Labelled, strength: float) -> Head:
    from scipy import sparse
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    counts = Counter(name for features, _ in rows for name in features.named)
    table = DictVectorizer(dtype=np.float32)
    named = table.fit_transform(
        {k: v for k, v in features.named.items() if counts[k] > 2} | {"": 0} for features, _ in rows
    )
    dense = np.array([features.dense for features, _ in rows])
    inputs = sparse.hstack([sparse.csr_matrix(dense), named], format="csr")
    model = LogisticRegression(C=strength, max_iter=300, tol=2e-4).fit(inputs, [label for _, label in rows])
    weights, bias = model.coef_.T.astype(np.float32), model.intercept_.astype(np.float32)
    if len(model.classes_) == 2:  # scikit-learn then scores only the second label
        weights, bias = np.hstack([-weights, weights]) / 2, np.hstack([-bias, bias]) / 2
    width = dense.shape[1]
    return Head(model.classes_.tolist(), table.feature_names_, weights[:width], weights[width:], bias)
