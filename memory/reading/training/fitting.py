"""Fits the linear heads from the example sentences, and the views that a bank's lessons use."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np

from memory.reading.fields_with_telling_words import RARITY, View, vector_of
from memory.reading.networks.encoder import Encoded, Encoder, Vector
from memory.reading.networks.heads import MARKED, SHIPPED, Heads, normalise
from memory.reading.networks.labels import KEPT, NONE, TRAITS
from memory.reading.networks.tagger import Tagger
from memory.reading.networks.tokens import lines_of
from memory.reading.questions.subject import word_features
from memory.reading.training.examples import Example, Examples
from memory.reading.training.items import LabelledItem, quote_in, unmarked_sentences
from memory.reading.training.regression import Labelled, fit_apart, fit_together
from memory.text.digests_and_ids import digest

RECIPE = 3  # raise it when the features or the fitting change
SHORTEST = 30  # characters: the head for fields is never asked about a bare greeting
SAMPLED_EVERY = 8  # sentences, for the views


def key_of(examples: Examples, items: list[LabelledItem]) -> str:
    """Return a digest of all that the heads are fitted from, by which a test tells that they are out of date."""
    return digest(RECIPE, examples.digest, items)[:16]


def fit_heads(examples: Examples, items: list[LabelledItem], encoder: Encoder, report: Callable[[str], None]) -> Heads:
    """Fit the second opinions on the screen and the field, a head for each further enum, and two for queries."""
    by_category = _texts_by_category(examples, items)
    queries = [(query.text, query.label) for query in examples.queries]
    texts = {text for text, _ in by_category + queries}
    encoded = encoder.encode(texts, lambda done: report(f"Learning from example {done} of {len(texts)}"))
    report("Fitting the classifiers")

    # The comparer's weights and the thresholds of questions are set for the shipped centre, so it stays.
    heads = Heads(key_of(examples, items), Heads.load(SHIPPED).centre, {})

    def with_features(labelled: list[tuple[str, str]]) -> Labelled:
        return [(heads.features_of(encoded[text]), label) for text, label in labelled]

    heads.by_name["screen"] = fit_apart(with_features(by_category))
    heads.by_name["field"] = fit_apart(with_features(_texts_by_field(examples, items)))
    for name, rows in _column_rows(examples, encoded, heads).items():
        heads.by_name[name] = fit_apart(rows)
    fit_question_heads(examples.queries, encoded, heads)
    return heads


def fit_question_heads(questions: list[Example], encoded: dict[str, Encoded], heads: Heads) -> None:
    """Fit the head that tells which fields a question asks about, and the one for its particular words."""
    rows = [(heads.features_of(encoded[question.text]), question.label) for question in questions]
    heads.by_name["question"] = fit_apart(rows)
    heads.by_name["subject"] = fit_together(_word_rows(questions, encoded, heads))


def _texts_by_category(examples: Examples, items: list[LabelledItem]) -> list[tuple[str, str]]:
    """Return excluded words with their category, and all others as kept."""
    labelled = [(example.text, KEPT) for example in examples.facts]
    labelled += [(example.text, example.label) for example in examples.excluded]
    for item in items:
        for fact in item.facts:
            labelled.append((quote_in(fact, item), KEPT))
        for sentence in unmarked_sentences(item):
            labelled.append((sentence, KEPT))
        for category, stretch in item.excluded:
            start, end = stretch.span
            labelled.append((item.lines[stretch.line].text[start:end], category))
    return labelled


def _texts_by_field(examples: Examples, items: list[LabelledItem]) -> list[tuple[str, str]]:
    """Return each statement with its field, and the sentences that state nothing."""
    labelled = [(example.text, example.label) for example in examples.facts]
    for item in items:
        for fact in item.facts:
            labelled.append((quote_in(fact, item), fact.field))
        for sentence in unmarked_sentences(item):
            if len(sentence) >= SHORTEST:
                labelled.append((sentence, NONE))
    return labelled


def fit_views(examples: Examples, tagger: Tagger, encoder: Encoder) -> None:
    """Find and save, for each model, the view in which sentences on one subject lie near each other."""
    sentences = [example.text for example in examples.facts[::SAMPLED_EVERY]]
    scraps = _scraps(examples.facts)

    def taggers_vectors(texts: list[str]) -> Vector:
        items = tagger.encode(map(lines_of, texts)).values()
        return np.array([vector_of(tagged, range(len(tagged.phrases))) for tagged in items])

    def encoders_vectors(texts: list[str]) -> Vector:
        return np.array([encoded.mean for encoded in encoder.encode(texts).values()])

    arrays: dict[str, Any] = {}
    for name, vectors_of in (("tagger", taggers_vectors), ("encoder", encoders_vectors)):
        view = _view(vectors_of(sentences), vectors_of(scraps))
        arrays[f"{name}.centre"] = view.centre.astype(np.float16)
        arrays[f"{name}.axes"] = view.axes.astype(np.float16)
    np.savez_compressed(RARITY, **arrays)


def _scraps(examples: list[Example]) -> list[str]:
    """Return the examples, or their first words in bold, that have no more than two words."""
    scraps = set()
    for example in examples:
        text = example.text
        if example.gist:
            start, end = example.gist[0]
            text = text[start:end]
        if len(text.split()) <= 2:
            scraps.add(text)
    return sorted(scraps)


def _view(sentences: Vector, scraps: Vector) -> View:
    """Return the view that plays down the directions in which all sentences vary, and drops that of being short."""
    centre = sentences.mean(axis=0)
    variances, directions = np.linalg.eigh(np.cov(normalise(sentences - centre).T))
    axes = directions * (variances + variances.mean() / 10) ** -0.25  # half-way to whitening worked best
    # Being short is no subject, or a category's bare name would be near to every subject line.
    brevity = normalise(normalise((scraps - centre) @ axes).mean(axis=0))
    return View(centre, axes - np.outer(axes @ brevity, brevity))


def _column_rows(examples: Examples, encoded: dict[str, Encoded], heads: Heads) -> dict[str, Labelled]:
    """Return the examples for each enum column that the tagger does not fill, by "field.column"."""
    rows: dict[str, Labelled] = defaultdict(list)
    for example in examples.facts:
        if example.column and example.column[0] not in TRAITS:
            column, value = example.column
            rows[f"{example.label}.{column}"].append((heads.features_of(encoded[example.text]), value))
    return rows


def _word_rows(examples: list[Example], encoded: dict[str, Encoded], heads: Heads) -> Labelled:
    """Return each word of the queries, labelled by whether it stands in bold."""
    rows = []
    for example in examples:
        query = encoded[example.text]
        for features, (start, _) in zip(word_features(query, heads), query.spans, strict=True):
            is_bold = any(first <= start < last for first, last in example.gist)
            label = MARKED if is_bold else "plain"
            rows.append((features, label))
    return rows
