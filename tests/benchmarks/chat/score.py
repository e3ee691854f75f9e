"""Scores the chat's answers on model-written, model-labelled questions.

python -m tests.benchmarks.chat.score [--misses]
"""

import sys
from datetime import date
from pathlib import Path
from unittest import mock

import yaml

from tests.scratch import scratch_bank

TODAY = date(2026, 12, 1)


def read_book():
    return yaml.safe_load(Path(__file__).with_name("questions.yaml").read_bytes())


def put_on_file(bank, book):
    """Returns the label of each fact, by its id."""
    from memory import service
    from memory.text.values import Amount, When
    from tests.support import PlainJudge, make_fact

    names = {}
    bank.export("clients", [{"client_id": c["id"], "name": c["name"], "advisor": "anna"} for c in book["clients"]])
    bank.refresh()
    for client in book["clients"]:
        owners = {"advisor": bank.advisor.get_full_name(), "client": client["name"]}
        for entry in client["facts"]:
            typed = {
                key: kind.parse(str(entry[key])) for key, kind in (("amount", Amount), ("due", When)) if key in entry
            }
            cells = {"owner": owners[entry["owner"]]} if "owner" in entry else {}
            fact = make_fact(entry["field"], entry["text"], quote=entry["quote"], cells=cells, **typed)
            service.record_facts(client["id"], [fact], judge=PlainJudge())
            names[fact.id] = entry["id"]
    return names


def score(bank, show_misses=False):
    """An answer is right if it has every wanted fact and no stray one."""
    book = read_book()
    names = put_on_file(bank, book)
    marks = {"answers right": [], "wanted facts shown": [], "no data when there is none": []}
    for question in book["questions"]:
        with mock.patch("django.utils.timezone.localdate", return_value=TODAY):
            found = [
                hit.fact for hit in bank.say(question["ask"], question.get("client")).found if hit.fact.id in names
            ]
        shown, wanted = {names[fact.id] for fact in found}, set(question["wanted"])
        is_right = wanted <= shown <= wanted.union(question.get("allowed", ()))
        marks["answers right"].append(is_right)
        marks["wanted facts shown"] += [key in shown for key in wanted]
        marks["no data when there is none"] += [] if wanted else [is_right]
        if show_misses and not is_right:
            print(question["ask"], "lacks", sorted(wanted - shown), "and shows", [str(fact) for fact in found])
    return {figure: sum(some) / len(some) for figure, some in marks.items()}


if __name__ == "__main__":
    with scratch_bank() as bank:
        for figure, share in score(bank, "--misses" in sys.argv).items():
            print(f"{figure:28} {share:.2f}")
