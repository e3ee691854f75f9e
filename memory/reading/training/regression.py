"""Fits a linear head to labelled features. Only this module needs scikit-learn and SciPy, and it imports them late."""

from collections import Counter
from typing import Any

import numpy as np

from memory.reading.networks.encoder import Vector
from memory.reading.networks.heads import Features, Head

Labelled = list[tuple[Features, str]]
WORDING = 3  # how much the score from the words counts, against that from the vector
LOOSENESS = 8  # the inverse of the regularisation
LOOSENESS_FOR_WORDS = 0.25 * LOOSENESS**0.5  # Words are many and sparse, so they are held more tightly.
USUAL_RARITY = 6  # that of a word in one row of 400; dividing by it brings such a word's feature to about 1
SMALLEST_WEIGHT = 0.01  # A smaller one changes nothing, and zeros compress.


def fit_apart(rows: Labelled) -> Head:
    """Fit one classifier to the encoder's vector and one to the words, and add up their scores.

    Fitted as one, the words would get no weight, since the encoder alone explains the examples.
    """
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import LinearSVC

    vectors, word_features, names, labels = _tabulate(rows)
    on_vectors = LogisticRegression(C=LOOSENESS, max_iter=500).fit(vectors, labels)
    vector_weights, vector_bias = _weights(on_vectors)

    rows_with_word = np.maximum(word_features.getnnz(axis=0), 1)
    rarity = np.log(len(rows) / rows_with_word).astype(np.float32) / USUAL_RARITY
    on_words = LinearSVC(C=LOOSENESS_FOR_WORDS, random_state=0).fit(word_features.multiply(rarity).tocsr(), labels)
    word_weights, word_bias = _weights(on_words)
    word_weights *= rarity[:, None]
    word_weights[abs(word_weights) < SMALLEST_WEIGHT] = 0

    bias = vector_bias + WORDING * word_bias
    return Head(on_vectors.classes_.tolist(), names, vector_weights, WORDING * word_weights, bias)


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
