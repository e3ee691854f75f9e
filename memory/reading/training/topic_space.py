"""Makes the space in which a bank's lessons are compared with its mail."""

from collections.abc import Callable

import numpy as np

from memory.reading.networks.download import TOPICS
from memory.reading.networks.encoder import Encoder, Vector
from memory.reading.networks.heads import normalise
from memory.reading.subject_terms import subjects
from memory.reading.training.examples import CORPUS, Examples
from memory.reading.training.items import LabelledItem, unmarked_sentences

DIMENSIONS = 384  # half of the model's do as well as all
# How many ordinary sentences there are of each kind. Most lessons border on private life, so that gets more.
FACTS = 2400
PRIVATE_FACTS = 1600
CHATTER = 1500
SUBJECT_LINES = 500
PRIVATE_FIELDS = ("interests", "personal-details", "family", "one-off-mentions")


def fit_topic_space(
    examples: Examples, items: list[LabelledItem], encoder: Encoder, report: Callable[[str], None]
) -> None:
    """Find and save the view, the ordinary sentences and listed subjects in it, and the manner of examples."""

    def vectors_of(texts: list[str]) -> Vector:
        encoded = encoder.encode(texts, lambda done: report(f"Placing sentence {done} of {len(texts)}"))
        return np.array([sentence.mean for sentence in encoded.values()])

    ordinary = vectors_of(_ordinary_sentences(examples, items))
    centre = ordinary.mean(axis=0)
    variances, directions = np.linalg.eigh(np.cov(normalise(ordinary - centre).T))
    axes = (directions * (variances + variances.mean() / 10) ** -0.25)[:, -DIMENSIONS:]  # half-way to whitening
    placed = (ordinary - centre) @ axes
    without_a_subject = vectors_of((CORPUS / "manner.txt").read_text(encoding="utf-8").splitlines())
    summaries = [subject.summary for subject in subjects().values()]
    by_summary = encoder.encode(summaries)
    listed = np.array([by_summary[summary].mean for summary in summaries])
    np.savez_compressed(
        TOPICS,
        centre=centre.astype(np.float16),
        axes=axes.astype(np.float16),
        ordinary=np.rint(placed * 127 / abs(placed).max(axis=1, keepdims=True)).astype(np.int8),
        manner=normalise((without_a_subject - centre) @ axes).mean(axis=0).astype(np.float16),
        subjects=normalise((listed - centre) @ axes).astype(np.float16),
    )


def _ordinary_sentences(examples: Examples, items: list[LabelledItem]) -> list[str]:
    """Return an even sample of what a bank's mail says: facts, chatter and subject lines."""
    facts = []
    private_facts = []
    for example in examples.facts:
        if example.label in PRIVATE_FIELDS:
            private_facts.append(example.text)
        else:
            facts.append(example.text)
    chatter: list[str] = []
    titles = []
    for item in items:
        chatter += unmarked_sentences(item)
        titles += [line.text for line in item.lines if line.role == "subject"]
    sample = []
    for texts, count in ((facts, FACTS), (private_facts, PRIVATE_FACTS), (chatter, CHATTER), (titles, SUBJECT_LINES)):
        distinct = list(dict.fromkeys(texts))
        sample += distinct[:: max(1, len(distinct) // count)]
    return sample
