"""What is out of scope cannot be read in a page's file, and comes back with the setting."""

from datetime import date, timedelta

import pytest

from tests.support import make_fact

pytestmark = pytest.mark.slow

SCHEMA = "memory-schema"
FIELD = "- Label: Interests\n", "- Label: Interests\n- In scope: no\n"
PAGE = "- Title: Tax\n", "- Title: Tax\n- In scope: no\n"


def pages(bank):
    files = bank.path("index").parent.rglob("*.md")
    return "".join(path.read_text() for path in files if path.name != "changes.md")


@pytest.mark.parametrize("is_archived", [False, True])
def test_publishing_takes_a_fields_facts_out_of_the_files_and_brings_them_back(bank, colin, is_archived):
    bank.accept(make_fact("interests", "beekeeping"))
    bank.record(make_fact("interests", "fencing"))
    if is_archived:
        colin.post("clients/C-1/archive/", reference="A-1")
    before = bank.page("relationship").partition("\n# ")[2]
    colin.publish(SCHEMA, *FIELD)
    assert "beekeeping" not in pages(bank)
    assert "fencing" not in pages(bank)
    assert bank.problems() == []
    colin.publish(SCHEMA, *reversed(FIELD))
    assert bank.page("relationship").partition("\n# ")[2] == before


def test_a_whole_page_is_emptied_too(bank, colin):
    assert "Switzerland" in pages(bank)
    colin.publish(SCHEMA, *PAGE)
    assert "Switzerland" not in pages(bank)


def test_the_next_run_empties_the_earlier_rows_of_an_archived_client(bank, colin, monkeypatch):
    monkeypatch.setattr("memory.store.page_bodies.ROWS_ON_PAGE", 1)
    days = [date(2026, 3, 2) + timedelta(n) for n in range(3)]
    bank.record(*(make_fact("interaction-log", "Regatta", key=f"k{day.day}", on=day) for day in days))
    assert list(bank.path("index").parent.glob("earlier/*.md"))
    colin.post("clients/C-1/archive/", reference="A-1")
    bank.override("memory-schema.md", "- Label: Interaction log\n", "- Label: Interaction log\n- In scope: no\n")
    bank.refresh()
    assert "Regatta" not in pages(bank)
