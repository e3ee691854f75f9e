import shutil

import pytest

from memory import service
from memory.models.contents import Entry, FactRow
from tests.support import make_fact


def append(path):
    path.write_bytes(path.read_bytes() + b"by hand\n")


def reword(path):
    path.write_bytes(path.read_bytes().replace(b"Switzerland", b"Switzerlund"))


@pytest.mark.parametrize("name", ["tax.md", "changes.md", ".journal.jsonl"])
@pytest.mark.parametrize("tamper", [append, reword, lambda path: path.unlink()])
def test_a_file_changed_by_hand_is_found_and_repaired(bank, name, tamper):
    before = bank.files()
    tamper(bank.path("tax").with_name(name))
    [problem] = service.verify()
    assert problem.client == "C-1"
    assert problem.description.split()[0] == name
    assert problem.is_repaired is False
    assert [problem.is_repaired for problem in service.verify(repair=True)] == [True]
    assert bank.files() == before
    assert len(service.files_set_aside()) == (tamper in (append, reword))


def test_a_stray_file_is_set_aside(bank):
    bank.path("notes").write_text("mine")
    assert [problem for _, problem, _ in service.verify(repair=True)] == ["notes.md is not a file of Remy's"]
    assert service.files_set_aside()[0].read_text() == "mine"


def test_a_lost_folder_is_written_again(bank):
    before = bank.files()
    shutil.rmtree(bank.path("tax").parent)
    assert all(problem.is_repaired for problem in service.verify(repair=True))
    assert bank.files() == before


@pytest.mark.parametrize("page", ["tax", "changes"])
def test_a_write_sets_a_hand_edit_aside_rather_than_lose_it(bank, page):
    append(bank.path(page))
    bank.record(make_fact("tax-advisor", "Ruth Imhof"))
    assert service.files_set_aside()[0].read_text().endswith("by hand\n")


def test_a_doctored_journal_breaks_the_chain_even_if_file_and_database_agree(bank):
    entry = Entry.objects.get()
    path = bank.path("tax").with_name(".journal.jsonl")
    reword(path)
    Entry.objects.update(journal=path.read_text())
    assert ("C-1", "the journal's chain breaks at revision 1", False) in list(service.verify(repair=True))
    entry.save()
    path.write_text(entry.journal)


def test_a_fact_changed_in_the_database_is_found(bank):
    row = FactRow.objects.get(field="tax-residence")
    FactRow.objects.filter(pk=row.pk).update(data=row.data | {"text": "Monaco"})
    assert "the facts in the database differ from the journal" in [problem for _, problem, _ in service.verify()]
    row.save()
