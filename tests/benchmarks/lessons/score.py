"""Scores what a few example sentences teach, on model-written, model-labelled ones.

python -m tests.benchmarks.lessons.score
"""

from collections import defaultdict
from datetime import date
from pathlib import Path

import yaml

from tests.books.score import read_rows
from tests.scratch import scratch_bank

FIELD = "#### {id}\n\n{description}\n\n- Label: {label}\n- Ownership: Mined\n\n##### Examples\n\n{listed}\n\n"


def read(reader, sentence):
    reading = reader.read_text(sentence, "client", date(2026, 12, 1))
    return reading.statements, reading.excluded


def score():
    """Each lesson is taught by itself, in a draft of its policy."""
    from memory.reading.reader import Reader
    from policies.files import shipped
    from policies.loading import rulebook_with_draft
    from tests.support import ROOT

    def taught(name, lesson, *additions):
        text, listed = shipped(name), "\n".join(f"- {example}" for example in lesson["examples"])
        for before, addition in additions:
            text = text.replace(before, addition.format(**lesson, listed=listed) + before)
        reader = Reader(rulebook_with_draft(name, text))
        kinds = lesson["mail"], lesson["near"], ordinary
        return ([read(reader, one) for one in kind] for kind in kinds)

    book, marks = yaml.safe_load(Path(__file__).with_name("lessons.yaml").read_bytes()), defaultdict(list)
    ordinary = [row["later"] for row in read_rows(ROOT / "tests" / "books" / "first" / "pairs.tsv")]
    for lesson in book["fields"]:
        mail, near, others = taught("memory-schema", lesson, ("#### family\n", FIELD))
        marks["a new field's facts found"] += [lesson["id"] in {one.field for one in said} for said, _ in mail]
        marks["its near misses left out"] += [lesson["id"] not in {one.field for one in said} for said, _ in near]
        marks["other facts left out"] += [lesson["id"] not in {one.field for one in said} for said, _ in others]
    for lesson in book["excluded"]:
        row, examples = ("| ethnicity |", "| {id} | {description} | |\n"), ("## Carve-outs", "### {id}\n\n{listed}\n\n")
        mail, near, others = taught("exclusion-policy", lesson, row, examples)
        marks["a new category's sentences dropped"] += [bool(dropped) for _, dropped in mail]
        marks["its near misses kept"] += [not dropped for _, dropped in near]
        marks["other facts kept"] += [not dropped for _, dropped in others]
    return marks


if __name__ == "__main__":
    with scratch_bank():
        for figure, some in score().items():
            print(f"{figure:36} {sum(some) / len(some):.2f}  {sum(some)} of {len(some)}")
