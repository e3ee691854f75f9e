from datetime import date

import pytest

from memory.store.front_matter import FrontMatter, read_front_matter

PAGE = """---
client: "012345"
page: tax
format: 1
version: 3
last_sync:
  clients: 2026-03-01
  no: 2026-03-02
  clients/tax-residence: 2026-03-03
---

# Tax
"""


def front_matter_of(tmp_path, text):
    page = tmp_path / "tax.md"
    page.write_bytes(text.encode())
    return read_front_matter(page)


@pytest.mark.parametrize("start", ["", "\N{BYTE ORDER MARK}"])
def test_the_version_and_the_dates_of_the_last_sync_are_read(tmp_path, start):
    front_matter = front_matter_of(tmp_path, start + PAGE)
    assert front_matter.version == 3
    assert front_matter.last_sync == {
        "clients": date(2026, 3, 1),
        "no": date(2026, 3, 2),
        "clients/tax-residence": date(2026, 3, 3),
    }


@pytest.mark.parametrize(
    ("old", "new"),
    [("page: tax", "page: [tax"), ("2026-03-01", "soon"), ("\n---\n", "\n"), ("page: tax", "page: " + "[" * 600)],
    ids=["no YAML", "no date", "not closed", "nested deeply"],
)
def test_damaged_front_matter_reads_as_empty(tmp_path, old, new):
    assert front_matter_of(tmp_path, PAGE.replace(old, new)) == FrontMatter()


def test_a_missing_page_reads_as_empty(tmp_path):
    assert read_front_matter(tmp_path / "tax.md") == FrontMatter()
