"""Prints the weights for `memory/reading/questions/closer_look.py`, fitted to a book's `fitting-questions.yaml`.

python -m tests.benchmarks.chat.fit
"""

import tempfile
from pathlib import Path
from unittest import mock

import numpy as np
import yaml

from tests.benchmarks.chat.books import load, open_home

BOOK = Path(__file__).parents[2] / "books" / "untidy-second"
PENALTY = 0.1  # on the squared weights


def examples(fact_ids):
    """Returns the first score and the closer signs of each shortlisted fact, and whether it is wanted."""
    from memory.models import Client
    from memory.queries.typed.asking import ask
    from memory.reading.questions import closer_look, ranking

    rows, labels = [], []
    for question in yaml.safe_load((BOOK / "fitting-questions.yaml").read_bytes()):
        if not question["client"] or not all(label in fact_ids for label in question["wants"]):
            continue
        client = Client.objects.get(pk=question["client"])
        wanted = {fact_ids[label] for label in question["wants"]}
        with mock.patch.object(ranking, "_after_a_closer_look", wraps=ranking._after_a_closer_look) as look:
            ask(client.advisor, question["text"], client)
        for call in look.call_args_list:
            subject, shortlist, model = call.args
            shortlist = [entry for entry in shortlist if not entry.signs.is_from_core]
            signs = closer_look.closer_signs(subject.text, ranking.statements_of(shortlist), model)
            rows += [[entry.score, *own, 1] for entry, own in zip(shortlist, signs, strict=True)]
            labels += [entry.fact.id in wanted for entry in shortlist]
    return np.array(rows), np.array(labels)


def fit(rows, labels):
    """Returns the weights of a logistic regression, by Newton's method, in units of the first score."""
    weights = np.zeros(rows.shape[1])
    for _ in range(20):
        chances = 1 / (1 + np.exp(-rows @ weights))
        slope = rows.T @ (chances - labels) + PENALTY * weights
        curvature = (rows.T * chances * (1 - chances)) @ rows + PENALTY * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, slope)
    return (weights[1:] / weights[0]).round(1).tolist()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        fact_ids = load(BOOK, Path(scratch))
        open_home(scratch)
        *weights, bias = fit(*examples(fact_ids))
    print(f"WEIGHTS = {weights}\nBIAS = {bias}")
