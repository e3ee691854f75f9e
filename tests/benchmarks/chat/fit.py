"""Prints the weights of `ranking.py` and `reranking.py` in `memory/reading/questions/`.

Both are logistic regressions with a row for each question and fact. The questions are `fitting-questions.yaml` of an
untidy book, and `questions.yaml` beside this file.

python -m tests.benchmarks.chat.fit
"""

import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import numpy as np
import yaml

from tests.benchmarks.chat import score
from tests.benchmarks.chat.books import load, open_home
from tests.scratch import scratch_bank

BOOK = Path(__file__).parents[2] / "books" / "untidy-second"
PENALTY = 0.1  # on the squared weights


class Example(NamedTuple):
    """One fact as the answer to one question."""

    signs: tuple
    closer_signs: tuple  # empty for a question on the whole book, which gets no closer look
    is_wanted: bool


def examples_for(advisor, text, client_id, wanted_ids, unjudged_ids=()):
    """Returns an example for each statement that the question is compared with. No label is on an export's value."""
    from memory.facts.earlier_values import latest_value_of
    from memory.models import Client
    from memory.queries.typed.running import ask
    from memory.reading.questions import ranking, reranking

    with mock.patch.object(ranking, "signs_for", wraps=ranking.signs_for) as signs_for:
        ask(advisor, text, Client.objects.filter(pk=client_id).first())
    examples = []
    for call in signs_for.call_args_list:
        subject, facts, model = call.args
        by_id = {fact.id: fact for fact in facts}
        # Of a fact's values, only the one that the label names is judged.
        latest = {fact.id: (latest_value_of(fact, by_id) or fact).id for fact in facts}
        wanted_lines = {latest.get(fact_id) for fact_id in wanted_ids}
        for entry in ranking.first_scores(subject, facts, model):
            is_wanted = entry.fact.id in wanted_ids
            is_unjudged = entry.fact.id in unjudged_ids or (latest[entry.fact.id] in wanted_lines and not is_wanted)
            if entry.signs.is_from_core or is_unjudged:
                continue
            closer_signs = ()
            if client_id:
                [closer_signs] = reranking.closer_signs(subject.text, ranking.statements_of([entry]), model)
            examples.append(Example(tuple(entry.signs), tuple(closer_signs), is_wanted))
    return examples


def untidy_examples(fact_ids):
    """Returns the examples of each question on one client. The other clients' facts have no labels."""
    from memory.models import Client

    advisor = Client.objects.first().advisor
    questions = []
    for question in yaml.safe_load((BOOK / "fitting-questions.yaml").read_bytes()):
        if question["client"] and all(label in fact_ids for label in question["wants"]):
            wanted_ids = {fact_ids[label] for label in question["wants"]}
            questions.append(examples_for(advisor, question["text"], question["client"], wanted_ids))
    return questions


def tidy_examples():
    book = score.read_book()
    questions = []
    with scratch_bank() as bank:
        fact_ids = {label: fact_id for fact_id, label in score.put_on_file(bank, book).items()}
        for question in book["questions"]:
            wanted_ids = {fact_ids[label] for label in question["wanted"]}
            allowed_ids = {fact_ids[label] for label in question.get("allowed", ())}
            with mock.patch("django.utils.timezone.localdate", return_value=score.TODAY):
                questions.append(
                    examples_for(bank.advisor, question["ask"], question.get("client"), wanted_ids, allowed_ids)
                )
    return questions


def fit_first_stage(questions):
    """Returns the weights of the signs, and the bias."""
    examples = [example for examples in questions for example in examples]
    weights = regress([[*example.signs, 1] for example in examples], [example.is_wanted for example in examples])
    return weights.round(1).tolist()


def fit_closer_look(questions, first_weights, shortlist):
    """Returns the weights of the closer signs and the bias, in units of the first score."""
    rows, labels = [], []
    for examples in questions:
        scored = [(np.dot([*example.signs, 1], first_weights), example) for example in examples if example.closer_signs]
        for first_score, example in sorted(scored, reverse=True)[:shortlist]:
            rows.append([first_score, *example.closer_signs, 1])
            labels.append(example.is_wanted)
    weights = regress(rows, labels)
    return (weights[1:] / weights[0]).round(1).tolist()


def regress(rows, labels):
    """Returns the weights of a logistic regression, by Newton's method."""
    rows = np.array(rows, dtype=float)
    weights = np.zeros(rows.shape[1])
    for _ in range(20):
        chances = 1 / (1 + np.exp(-rows @ weights))
        slope = rows.T @ (chances - labels) + PENALTY * weights
        curvature = (rows.T * chances * (1 - chances)) @ rows + PENALTY * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, slope)
    return weights


def print_weights(questions):
    from memory.reading.questions import ranking, reranking

    first = fit_first_stage(questions)
    signs = ranking.Signs(*first[:-1])._replace(is_from_core=ranking.WEIGHTS.is_from_core)
    print(f"ranking.py\nWEIGHTS = {signs}\nBIAS = {first[-1]}")
    closer = fit_closer_look(questions, first, ranking.SHORTLIST)
    print(f"reranking.py\nWEIGHTS = {reranking.CloserSigns(*closer[:-1])}\nBIAS = {closer[-1]}")


if __name__ == "__main__":
    with ProcessPoolExecutor(1) as pool:  # A process can open only one data folder.
        tidy = pool.submit(tidy_examples).result()
    with tempfile.TemporaryDirectory() as scratch:
        fact_ids = load(BOOK, Path(scratch))
        open_home(scratch)
        print_weights(tidy + untidy_examples(fact_ids))
