"""What people do to the folders, as `remy verify` meets it. tests/memory/test_verify.py has each file alone."""

import shutil

import pytest

from tests.support import Inbox
from tests.system.faults.memories import verified
from tests.system.faults.nursery import run

pytestmark = pytest.mark.slow


def edit(path):
    path.write_text(path.read_text().replace("Switzerland", "Monaco"))


def cut_last_line(path):
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:-1]))


def cut_in_half(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def drop_a_line(path):
    lines = path.read_text().splitlines(keepends=True)
    del lines[len(lines) // 2]
    path.write_text("".join(lines))


def add(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("My own notes")


def delete(path):
    path.unlink()


def make_a_folder(path):
    path.unlink()
    add(path / "notes.md")


def copy_a_client(path):
    shutil.copytree(path.with_name("C-1"), path)


DEEDS = [
    *((deed, "C-1/tax.md") for deed in (edit, delete, make_a_folder)),
    *((add, name) for name in ("C-1/notes.md", "C-1/mine/notes.md")),
    *(
        (deed, f"C-1/{name}")
        for name in ("changes.md", ".journal.jsonl")
        for deed in (edit, cut_last_line, cut_in_half, drop_a_line, make_a_folder)
    ),
]


def pages_of(home):
    return {path: content for path, content in Inbox(home).files().items() if "clients" in path.parts}


@pytest.mark.parametrize(("deed", "name"), DEEDS)
def test_it_is_found_set_aside_and_repaired(warm, writes, tmp_path, deed, name):
    home = writes["answer"].set_up(tmp_path)
    before = pages_of(home)
    deed(home / "kb/home/anna/clients" / name)
    tampered = pages_of(home)

    found = warm(run, home, "verify", "--json")
    assert found.status == 1
    assert any(name.rpartition("/")[2] in one["problem"] for one in found.json["problems"])
    assert pages_of(home) == tampered

    repaired = warm(run, home, "verify", "--repair", "--json")
    assert (repaired.status, pages_of(home)) == (0, before), repaired
    kept = {path.read_bytes() for path in (home / "set-aside").rglob("*") if path.is_file()}
    assert kept == {content for path, content in tampered.items() if before.get(path) != content}

    shutil.rmtree(home / "set-aside", ignore_errors=True)
    assert warm(verified, home) == writes["answer"].before


def test_a_folder_that_is_no_clients_is_reported_and_left_since_it_may_be_all_there_is(warm, writes, tmp_path):
    home = writes["answer"].set_up(tmp_path)
    copy_a_client(home / "kb/home/anna/clients/C-9")
    tampered = pages_of(home)
    outcome = warm(run, home, "verify", "--repair", "--json")
    assert (outcome.status, [one["where"] for one in outcome.json["problems"]]) == (1, ["C-9"])
    assert pages_of(home) == tampered
