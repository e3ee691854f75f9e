"""Fits a linear head to labelled features. Only this module needs scikit-learn and SciPy, and it imports them late."""

from collections import Counter
from typing import Any

import numpy as np

from memory.reading.networks.encoder import Vector
from memory.reading.networks.heads import Features, Head

Labelled = list[tuple[Features, str]]
WORDING = 3  # how much the opinion from the words counts, against that from the vector
LOOSENESS = 8  # the inverse of the regularisation


def fit_apart(rows: Labelled) -> Head:
    """Fit one opinion to the encoder's vector and one to the words, and add them up.

    Fitted as one, the words would get no weight, since the encoder alone explains the examples.
    """
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import LinearSVC

    dense, named, names, labels = _tabulate(rows)
    rarity = np.log(len(rows) / np.maximum(named.getnnz(axis=0), 1)).astype(np.float32) / 6
    of_meaning = LogisticRegression(C=LOOSENESS, max_iter=500).fit(dense, labels)
    by_meaning, bias = _weights(of_meaning)
    of_wording = LinearSVC(C=0.25 * LOOSENESS**0.5, random_state=0).fit(named.multiply(rarity).tocsr(), labels)
    by_wording, offset = _weights(of_wording)
    by_wording *= rarity[:, None]
    by_wording[abs(by_wording) < 0.01] = 0  # they change nothing, and zeros compress
    return Head(of_meaning.classes_.tolist(), names, by_meaning, WORDING * by_wording, bias + WORDING * offset)


def fit_together(rows: Labelled) -> Head:
    """Fit one regression to the vector and the named features side by side."""
    from scipy import sparse
    from sklearn.linear_model import LogisticRegression

    dense, named, names, labels = _tabulate(rows)
    inputs = sparse.hstack([sparse.csr_matrix(dense), named], format="csr")
    model = LogisticRegression(max_iter=1000, tol=2e-4).fit(inputs, labels)
    weights, bias = _weights(model)
    return Head(model.classes_.tolist(), names, weights[: dense.shape[1]], weights[dense.shape[1] :], bias)


def _tabulate(rows: Labelled) -> tuple[Vector, Any, list[str], list[str]]:
    """Return the vectors, a sparse matrix of the named features that recur, its names, and the labels."""
    from sklearn.feature_extraction import DictVectorizer

    counts: Counter[str] = Counter()
    vectors = []
    labels = []
    for features, label in rows:
        counts.update(features.named.keys())
        vectors.append(features.dense)
        labels.append(label)

    def repeated(features: Features) -> dict[str, float]:
        kept = {name: value for name, value in features.named.items() if counts[name] > 1}
        return kept | {"": 0}  # so that the matrix always has a column

    table = DictVectorizer(dtype=np.float32)
    named = table.fit_transform(repeated(features) for features, _ in rows)
    # LinearSVC takes only 32-bit indices.
    named.indices = named.indices.astype(np.int32)
    named.indptr = named.indptr.astype(np.int32)
    return np.array(vectors), named, table.feature_names_, labels


def _weights(model: Any) -> tuple[Vector, Vector]:
    """Return a fitted model's weights and bias, with a column for each label."""
    weights = model.coef_.T.astype(np.float32)
    bias = model.intercept_.astype(np.float32)
    if len(model.classes_) == 2:  # scikit-learn then scores only the second label
        return np.hstack([-weights / 2, weights / 2]), np.hstack([-bias / 2, bias / 2])
    return weights, bias
