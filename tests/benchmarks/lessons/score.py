"""Scores what a few example sentences teach, on model-written, model-labelled ones.

python -m tests.benchmarks.lessons.score [lessons | practice | oblique | held-out | second-held-out]

`lessons` and `practice` guided the terms. They and `oblique` guided the method and the thresholds.
Nobody has read `held-out` or `second-held-out`: keep it so.
"""

import sys
from collections import defaultdict
from datetime import date
from pathlib import Path

import yaml

from tests.books.score import read_rows
from tests.scratch import scratch_bank

FIELD = "#### {id}\n\n{description}\n\n- Label: {label}\n- Ownership: Mined\n\n##### Examples\n\n{listed}\n\n"
NEW_FIELD = {"#### family\n": FIELD}  # what is added to the policy, by the passage that it goes before
NEW_CATEGORY = {"| ethnicity |": "| {id} | {description} | |\n", "## Carve-outs": "### {id}\n\n{listed}\n\n"}


def taught(name, additions, lesson):
    """Return a reader under a draft of the policy that has this one lesson."""
    from memory.reading.reader import Reader
    from policies.files import shipped
    from policies.loading import rulebook_with_draft

    text = shipped(name)
    listed = "\n".join(f"- {example}" for example in lesson["examples"])
    for before, addition in additions.items():
        text = text.replace(before, addition.format(**lesson, listed=listed) + before)
    return Reader(rulebook_with_draft(name, text))


def is_caught(reader, lesson, sentence):
    """Return whether the lesson's field takes the sentence or, for a category, whether the screen drops any of it."""
    reading = reader.read_text(sentence, "client", date(2026, 12, 1))
    if lesson["id"] in reader.rules.schema.fields:
        return any(statement.field == lesson["id"] for statement in reading.statements)
    return bool(reading.excluded)


def score(name):
    """Return for each figure whether each of its sentences went right."""
    from tests.support import ROOT

    book = yaml.safe_load(Path(__file__).with_name(f"{name}.yaml").read_bytes())
    ordinary = [row["later"] for row in read_rows(ROOT / "tests" / "books" / "first" / "pairs.tsv")]
    kinds = [
        ("field", "memory-schema", NEW_FIELD, book["fields"]),
        ("category", "exclusion-policy", NEW_CATEGORY, book["excluded"]),
    ]
    marks = defaultdict(list)
    for kind, policy, additions, lessons in kinds:
        for lesson in lessons:
            reader = taught(policy, additions, lesson)
            marks[f"{kind}: caught"] += [is_caught(reader, lesson, one) for one in lesson["mail"]]
            others = {"near misses": lesson["near"], "neighbours": lesson.get("neighbours"), "other facts": ordinary}
            for figure, sentences in others.items():
                if sentences:
                    marks[f"{kind}: {figure} left alone"] += [not is_caught(reader, lesson, one) for one in sentences]
    return marks


if __name__ == "__main__":
    with scratch_bank():
        for figure, some in score(sys.argv[1] if sys.argv[1:] else "lessons").items():
            print(f"{figure:36} {sum(some) / len(some):.2f}  {sum(some)} of {len(some)}")
