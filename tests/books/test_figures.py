"""The figures in the manual are the floor."""

from pathlib import Path

import pytest

from policies.document import parse
from tests.books.score import AT_LEAST, score, share_of
from tests.support import ROOT

SLACK = 0.02


@pytest.mark.slow
@pytest.mark.parametrize("book", ["fifth", "first"])
def test_no_figure_has_dropped(book, monkeypatch):
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE")
    manual = parse((ROOT / "docs" / "reading.md").read_text(encoding="utf-8"))
    stated = {row.values["figure"]: float(row.values[book]) for row in manual["Figures"].rows()}
    marks = score(Path(__file__).parent / book, show_misses=False)
    shares = {figure: round(share_of(marks[figure]), 2) for figure in AT_LEAST}
    assert {figure: share for figure, share in shares.items() if share < round(stated[figure] - SLACK, 2)} == {}
    assert marks["swallowed"].count(False) <= stated["swallowed"] + 1
    assert marks["wrong client"].count(False) <= stated["wrong client"]
