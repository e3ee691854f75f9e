"""The figures in the manual are the floor."""

import re
from pathlib import Path

import pytest

from memory.reading.training.examples import examples
from policies.document import parse
from tests.books.score import AT_LEAST, read_rows, score, share_of
from tests.questions import score as questions
from tests.support import ROOT

SLACK = 0.02


@pytest.mark.slow
@pytest.mark.score
@pytest.mark.parametrize("book", ["sixth", "first"])
def test_no_figure_has_dropped(book, monkeypatch):
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE")
    manual = parse((ROOT / "docs" / "reading.md").read_text(encoding="utf-8"))
    stated = {row.values["figure"]: float(row.values[book]) for row in manual["Figures"].rows()}
    marks = score(Path(__file__).parent / book, show_misses=False)
    shares = {figure: round(share_of(marks[figure]), 2) for figure in AT_LEAST}
    assert {figure: share for figure, share in shares.items() if share < round(stated[figure] - SLACK, 2)} == {}
    assert marks["swallowed"].count(False) <= stated["swallowed"] + 1
    assert marks["wrong client"].count(False) <= stated["wrong client"]


@pytest.mark.slow
@pytest.mark.score
def test_questions_are_answered_no_worse(bank):
    manual = parse((ROOT / "docs" / "reading.md").read_text(encoding="utf-8"))
    stated = {row.values["figure"]: float(row.values["share"]) for row in manual["Questions"].rows()}
    measured = questions.score(bank)
    assert {figure: share for figure, share in measured.items() if share < stated[figure] - 2.5 * SLACK} == {}


def test_no_sentence_of_a_book_is_among_the_examples():
    def plain(text):
        return " ".join(re.findall(r"\w+", text.casefold()))

    known = examples()
    taught = {plain(one.text) for one in (*known.facts, *known.excluded)}
    taught |= {plain(text) for pair in known.pairs for text in (pair.stored, pair.later)}
    rows = (row for path in Path(__file__).parent.glob("*/*.tsv") for row in read_rows(path))
    assert taught & {plain(row[key]) for row in rows for key in ("sentence", "stored", "later") if key in row} == set()
