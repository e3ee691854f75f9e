"""Mines a labelled book, accepts every card, and scores the chat's answers to the book's `questions.yaml`.

python -m tests.benchmarks.chat.books tests/books/untidy [--misses]
"""

import os
import sys
import tempfile
from pathlib import Path

import django
import yaml

from tests.books.bank import Bank
from tests.books.score import add_sentences_and_pairs, best_fact_for, play

MOST_STRAYS = 2  # further facts that a right answer may show


def facts_by_label(book, outcome):
    """Returns the id of the fact that was read for each label."""
    fact_ids = {}
    for item in book["items"]:
        facts = outcome.of(item["id"])
        for label in sorted(item.get("facts", []), key=lambda label: bool(label.get("optional"))):
            found = best_fact_for(label, item, facts)
            if found:
                facts.remove(found)
                fact_ids[label["id"]] = found["id"]
    return fact_ids


def load(folder, home):
    """Returns the id of each label's fact. The clients of single sentences and pairs crowd the book's answers too."""
    book = yaml.safe_load((folder / "book.yaml").read_bytes())
    add_sentences_and_pairs(folder, book)
    bank = Bank(home, book["advisor"])
    outcome, _ = play(bank, book, [])
    fact_ids = facts_by_label(book, outcome)
    conflicts = [card["id"] for card in bank.ask("cards") if card["kind"] == "conflict"]
    bank.run("answer", "--user", bank.user, "--with", "update", *conflicts)
    bank.accept_all()
    bank.ask("refresh")  # which stores the facts' vectors
    return fact_ids


def open_home(home):
    os.environ |= {"REMY_HOME": str(home), "DJANGO_SETTINGS_MODULE": "remy.settings"}
    django.setup()


def score(folder, home, fact_ids, show_misses):
    """A question whose facts were never read is not the chat's miss, and does not count."""
    open_home(home)
    from cards.chat.handle_message import say
    from cards.chat.history import exchanges
    from memory.models import Client

    advisor = Client.objects.first().advisor
    marks = {"right": [], "right without a stray fact": []}
    for question in yaml.safe_load((folder / "questions.yaml").read_bytes()):
        if not all(label in fact_ids for label in question["wants"]):
            continue
        pinned = Client.objects.filter(pk=question["client"]).first()
        [exchange] = exchanges(advisor, [say(advisor, question["text"], pinned)])
        shown = {hit.fact.id for hit in exchange.found}
        wanted = {fact_ids[label] for label in question["wants"]}
        is_right = wanted <= shown and len(shown - wanted) <= (MOST_STRAYS if wanted else 0)
        marks["right"].append(is_right)
        marks["right without a stray fact"].append(wanted == shown)
        if show_misses and not is_right:
            print(question["text"], "lacks", len(wanted - shown), "and has", len(shown - wanted), "others")
    return marks


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder, home = Path(sys.argv[1]), Path(scratch)
        for figure, marks in score(folder, home, load(folder, home), "--misses" in sys.argv).items():
            print(f"{figure:28} {sum(marks) / len(marks):.2f} of {len(marks)}")
