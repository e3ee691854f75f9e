"""Fits the linear heads from the example sentences, and the views that a bank's lessons use."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np

from memory.reading import query
from memory.reading.lessons import RARITY, View, vector_of
from memory.reading.models.encoder import Encoded, Encoder, Vector
from memory.reading.models.heads import MARKED, Heads, unit
from memory.reading.models.labels import KEPT, NONE, TRAITS
from memory.reading.models.model import lines_of
from memory.reading.models.tagger import Tagger
from memory.reading.training.examples import Example, Examples
from memory.reading.training.items import LabelledItem, quote_in, unmarked_sentences
from memory.reading.training.regression import Labelled, fit_apart, fit_together
from memory.text.strings import digest

RECIPE = 3  # raise it when the features or the fitting change
SHORTEST = 30  # characters: the head for fields is never asked about a bare greeting
SAMPLED_EVERY = 8  # sentences, for the views


def key_of(examples: Examples, items: list[LabelledItem]) -> str:
    return digest(RECIPE, examples.digest, items)[:16]


def fit_heads(examples: Examples, items: list[LabelledItem], encoder: Encoder, report: Callable[[str], None]) -> Heads:
    """Fit the second opinions on the screen and the field, a head for each further enum, and two for questions."""
    screened = _screened(examples, items)
    texts = {text for text, _ in screened} | {one.text for one in examples.queries}
    encoded = encoder.encode(texts, lambda done: report(f"Learning from example {done} of {len(texts)}"))
    report("Fitting the classifiers")
    # The thresholds of questions are set for the centre of these.
    central = [one.text for one in examples.facts if one.column] + [one.text for one in examples.queries]
    heads = Heads(key_of(examples, items), np.mean([encoded[text].mean for text in set(central)], axis=0), {})
    heads.by_name["screen"] = fit_apart([(heads.features_of(encoded[text]), label) for text, label in screened])
    filed = _filed(examples, items)
    heads.by_name["field"] = fit_apart([(heads.features_of(encoded[text]), label) for text, label in filed])
    for name, rows in _column_rows(examples, encoded, heads).items():
        heads.by_name[name] = fit_apart(rows)
    asked = [(heads.features_of(encoded[question.text]), question.label) for question in examples.queries]
    heads.by_name["question"] = fit_apart(asked)
    heads.by_name["subject"] = fit_together(_word_rows(examples.queries, encoded, heads))
    return heads


def _screened(examples: Examples, items: list[LabelledItem]) -> list[tuple[str, str]]:
    """Return excluded words with their category, and all others as kept."""
    labelled = [(example.text, KEPT) for example in examples.facts]
    labelled += [(example.text, example.label) for example in examples.excluded]
    for item in items:
        labelled += [(quote_in(fact, item), KEPT) for fact in item.facts]
        labelled += [(sentence, KEPT) for sentence in unmarked_sentences(item)]
        labelled += [(item.lines[one.line].text[slice(*one.span)], category) for category, one in item.excluded]
    return labelled


def _filed(examples: Examples, items: list[LabelledItem]) -> list[tuple[str, str]]:
    """Return each statement with its field, and the sentences that state nothing."""
    labelled = [(example.text, example.label) for example in examples.facts]
    for item in items:
        labelled += [(quote_in(fact, item), fact.field) for fact in item.facts]
        labelled += [(sentence, NONE) for sentence in unmarked_sentences(item) if len(sentence) >= SHORTEST]
    return labelled


def fit_views(examples: Examples, tagger: Tagger, encoder: Encoder) -> None:
    """Find and save, for each model, the view in which sentences on one subject lie near each other."""
    texts = [example.text for example in examples.facts[::SAMPLED_EVERY]]
    marked = {one.text[slice(*one.gist[0])] if one.gist else one.text for one in examples.facts}
    scraps = sorted(scrap for scrap in marked if len(scrap.split()) <= 2)

    def tagged(some: list[str]) -> Vector:
        items = tagger.encode(map(lines_of, some)).values()
        return np.array([vector_of(one, range(len(one.phrases))) for one in items])

    def encoded(some: list[str]) -> Vector:
        return np.array([one.mean for one in encoder.encode(some).values()])

    arrays: dict[str, Any] = {}
    for name, vectors_of in (("tagger", tagged), ("encoder", encoded)):
        view = _view(vectors_of(texts), vectors_of(scraps))
        arrays |= {f"{name}.centre": view.centre.astype(np.float16), f"{name}.axes": view.axes.astype(np.float16)}
    np.savez_compressed(RARITY, **arrays)


def _view(sentences: Vector, scraps: Vector) -> View:
    centre = sentences.mean(axis=0)
    variances, directions = np.linalg.eigh(np.cov(unit(sentences - centre).T))
    axes = directions * (variances + variances.mean() / 10) ** -0.25  # half-way to whitening worked best
    # Being short is no subject, or a category's bare name would be near to every subject line.
    brevity = unit(unit((scraps - centre) @ axes).mean(axis=0))
    return View(centre, axes - np.outer(axes @ brevity, brevity))


def _column_rows(examples: Examples, encoded: dict[str, Encoded], heads: Heads) -> dict[str, Labelled]:
    rows: dict[str, Labelled] = defaultdict(list)
    for example in examples.facts:
        if example.column and example.column[0] not in TRAITS:
            column, value = example.column
            rows[f"{example.label}.{column}"].append((heads.features_of(encoded[example.text]), value))
    return rows


def _word_rows(examples: list[Example], encoded: dict[str, Encoded], heads: Heads) -> Labelled:
    """Return each word of the questions, labelled by whether it stands in bold."""
    rows = []
    for example in examples:
        question = encoded[example.text]
        for features, (start, _) in zip(query.word_features(question, heads), question.spans, strict=True):
            rows.append((features, MARKED if any(a <= start < b for a, b in example.gist) else "plain"))
    return rows
