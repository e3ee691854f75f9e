"""From labelled features to a linear head. Only this module needs scikit-learn, and it imports it late."""

from collections import Counter
from typing import Any

import numpy as np

from memory.reading.models.encoder import Vector
from memory.reading.models.heads import Features, Head

Labelled = list[tuple[Features, str]]
WORDING, LOOSENESS = 3, 8


def fit_apart(rows: Labelled) -> Head:
    """Adds up two opinions: one from the encoder's vector, one from the words.

    Fitted as one, the words would get no weight, since the encoder alone explains the examples.
    """
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import LinearSVC

    dense, named, names, labels = _tabulate(rows)
    rarity = np.log(len(rows) / np.maximum(named.getnnz(axis=0), 1)).astype(np.float32) / 6
    by_meaning, bias = _weights(model := LogisticRegression(C=LOOSENESS, max_iter=500).fit(dense, labels))
    by_wording, offset = _weights(
        LinearSVC(C=0.25 * LOOSENESS**0.5, random_state=0).fit(named.multiply(rarity).tocsr(), labels)
    )
    by_wording *= rarity[:, None]
    by_wording[abs(by_wording) < 0.01] = 0  # they change nothing, and zeros compress
    return Head(model.classes_.tolist(), names, by_meaning, WORDING * by_wording, bias + WORDING * offset)


def fit_together(rows: Labelled) -> Head:
    from scipy import sparse
    from sklearn.linear_model import LogisticRegression

    dense, named, names, labels = _tabulate(rows)
    inputs = sparse.hstack([sparse.csr_matrix(dense), named], format="csr")
    weights, bias = _weights(model := LogisticRegression(max_iter=1000, tol=2e-4).fit(inputs, labels))
    return Head(model.classes_.tolist(), names, weights[: dense.shape[1]], weights[dense.shape[1] :], bias)


def _tabulate(rows: Labelled) -> tuple[Vector, Any, list[str], list[str]]:
    from sklearn.feature_extraction import DictVectorizer

    counts = Counter(name for features, _ in rows for name in features.named)
    table = DictVectorizer(dtype=np.float32)
    named = table.fit_transform(
        {name: value for name, value in features.named.items() if counts[name] > 1} | {"": 0} for features, _ in rows
    )
    named.indices, named.indptr = named.indices.astype(np.int32), named.indptr.astype(np.int32)
    return np.array([features.dense for features, _ in rows]), named, table.feature_names_, [label for _, label in rows]


def _weights(model: Any) -> tuple[Vector, Vector]:
    weights, bias = model.coef_.T.astype(np.float32), model.intercept_.astype(np.float32)
    if len(model.classes_) == 2:  # scikit-learn then scores only the second label
        return np.hstack([-weights / 2, weights / 2]), np.hstack([-bias / 2, bias / 2])
    return weights, bias
