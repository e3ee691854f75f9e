"""Scores "looks done" on model-written, model-labelled mails. Misses are shown for the dev set only.

python -m tests.benchmarks.completion.score [--misses] [dev] [held-out]
"""

import sys
from collections import Counter
from pathlib import Path

import yaml

from tests.scratch import scratch_bank

SETS = "dev", "held-out"


def looks_done(reader, mail, items, about=""):
    """Return those of the items that look done after the mail."""
    from memory.text.finding_amounts import find_amounts
    from tests.support import make_fact

    facts = {}
    for item in items:
        text, _, quote = item.partition(" ~ ")
        amounts = find_amounts(item)
        amount = amounts[0].value if amounts else None
        facts[item] = make_fact("next-steps", text, quote=quote, amount=amount)
    fulfilled = reader.items_that_look_done(reader.done_claims_in(mail), about, list(facts.values()))
    return {item for item, fact in facts.items() if fact.id in fulfilled}


def score(reader, name, show_misses=False):
    """Return the counts, the precision and the recall on one set of labelled mails."""
    count = Counter()
    for case in yaml.safe_load(Path(__file__).with_name(f"{name}.yaml").read_bytes()):
        done = case.get("done", [])
        others = case.get("open", [])
        found = looks_done(reader, case["mail"], sorted(done + others), case.get("about", ""))
        count.update(mails=1, traps=not done, done=len(done), found=len(found), right=len(found.intersection(done)))
        if show_misses and name == "dev" and found != set(done):
            print(case["mail"], reader.done_claims_in(case["mail"]), "fulfils", done, "not", sorted(found))
    return {**count, "precision": count["right"] / max(count["found"], 1), "recall": count["right"] / count["done"]}


if __name__ == "__main__":
    with scratch_bank():
        from memory.reading.reader import Reader
        from policies.loading import rulebook

        for name in [name for name in SETS if name in sys.argv] or SETS:
            figures = score(Reader(rulebook()), name, "--misses" in sys.argv)
            print(f"{name:9}", ", ".join(f"{figure} {round(value, 2)}" for figure, value in figures.items()))
