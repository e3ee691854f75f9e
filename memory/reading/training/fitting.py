"""Fits the heads from the example sentences."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

import numpy as np

from memory.facts.text import digest
from memory.reading import gist, questions, sequels
from memory.reading.encoder import Encoded, Encoder
from memory.reading.heads import KEPT, MARKED, Features, Heads, unit
from memory.reading.lessons import Rarity
from memory.reading.model_files import TUNED
from memory.reading.training.examples import THEN, Example, Examples
from memory.reading.training.regression import Labelled, fit_apart, fit_together

RECIPE = 1  # raise it when the features or the fitting change
CAUTION = 3  # in log odds, against keeping: most examples are harmless, but a leak is the worse mistake


def key_of(examples: Examples) -> str:
    return digest(RECIPE, TUNED.version, examples.digest)[:16]


def fit(examples: Examples, tuned: Encoder, plain: Encoder, report: Callable[[str], None]) -> Heads:
    texts = {example.text for example in (*examples.facts, *examples.excluded)}
    texts |= {text for example in examples.sequels for text in example.text.split(THEN)}
    encoded = tuned.encode(texts, lambda done: report(f"Learning from example {done} of {len(texts)}"))
    others = {example.text for example in examples.facts if example.column} | {one.text for one in examples.questions}
    plainly = plain.encode(others, lambda done: report(f"Learning from statement {done} of {len(others)}"))

    report("Fitting the classifiers")
    means, plain_means = (np.array([one.mean for one in some.values()]) for some in (encoded, plainly))
    heads = Heads(key_of(examples), means.mean(axis=0), means.std(axis=0), plain_means.mean(axis=0), {})
    heads.by_name.update({name: fit_apart(rows) for name, rows in _passage_rows(examples, encoded, heads).items()})
    heads.by_name.update(
        {name: fit_apart(rows, meaning=1) for name, rows in _column_rows(examples, plainly, heads).items()}
    )
    heads["screen"].bias[heads["screen"].labels.index(KEPT)] -= CAUTION
    marked = [one for one in examples.facts if one.gist][::2]  # half teach it as well, in half the memory
    heads.by_name["gist"] = fit_together(_word_rows(marked, encoded, partial(gist.features, heads=heads)))
    heads.by_name["sequel"] = fit_together(_sequel_rows(examples, encoded, heads))
    heads.by_name["question"] = fit_apart(
        [(heads.of_plain(plainly[q.text]), q.label) for q in examples.questions], meaning=1
    )
    heads.by_name["subject"] = fit_together(
        _word_rows(examples.questions, plainly, partial(questions.word_features, heads=heads))
    )
    return heads


def fit_rarity(examples: Examples, tuned: Encoder, plain: Encoder) -> Rarity:
    texts = [example.text for example in examples.facts[::4]]
    scraps = [one.text[slice(*one.gist[0])] if one.gist else one.text for one in examples.facts]
    scraps = sorted({scrap for scrap in scraps if len(scrap.split()) <= 2})
    centres, axes = [], []
    for encoder in (tuned, plain):
        means = np.array([passage.mean for passage in encoder.encode(texts).values()])
        centres.append(means.mean(axis=0))
        variances, directions = np.linalg.eigh(np.cov(unit(means - centres[-1]).T))
        view = directions * (variances + variances.mean() / 10) ** -0.25  # half-way to whitening worked best
        # Being short is no subject, or a category's bare name would be near to every subject line.
        short = np.array([passage.mean for passage in encoder.encode(scraps).values()])
        brevity = unit(unit((short - centres[-1]) @ view).mean(axis=0))
        axes.append(view - np.outer(view @ brevity, brevity))
    return Rarity(np.array(centres), np.array(axes))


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


def _word_rows(
    examples: list[Example], encoded: dict[str, Encoded], features_of: Callable[[Encoded], list[Features]]
) -> Labelled:
    """Teaches which words stand in bold."""
    rows = []
    for example in examples:
        passage = encoded[example.text]
        for features, (start, _) in zip(features_of(passage), passage.spans, strict=True):
            rows.append((features, MARKED if any(a <= start < b for a, b in example.gist) else "plain"))
    return rows


def _sequel_rows(examples: Examples, encoded: dict[str, Encoded], heads: Heads) -> Labelled:
    couples = ((example.label, *example.text.split(THEN)) for example in examples.sequels)
    return [(sequels.features(encoded[earlier], encoded[later], heads), label) for label, earlier, later in couples]
