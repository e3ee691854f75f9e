"""A small file system that really fills up, and folders that really cannot be written."""

import os
import pwd
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.system.faults.browser import Browser
from tests.system.faults.memories import complaint_of, of_clients, verified
from tests.system.faults.nursery import run, run_here

pytestmark = pytest.mark.slow
BLOCK = 4096
FULL = ("No space left on device", "disk is full")


class Disk:
    def __init__(self, folder):
        self.folder, self.ballast = folder, folder / "ballast"

    def fill(self, leaving=0):
        with suppress(OSError):  # a server may take some of the room first
            self.ballast.write_bytes(bytes(shutil.disk_usage(self.folder).free - leaving * BLOCK))

    def clear(self):
        self.ballast.unlink()


@pytest.fixture
def mount():
    mounted = []

    def mount(folder):
        folder.mkdir(parents=True)
        if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", folder]).returncode:
            pytest.skip("This user may not mount a tmpfs.")
        mounted.append(folder)
        return Disk(folder)

    yield mount
    for folder in mounted:
        subprocess.run(["umount", "--lazy", folder], check=True)


def run_on_a_full_disk(write, home, disk, blocks):
    write.set_up(home)
    disk.fill(leaving=blocks)
    outcome = run(home, *write.args)
    drafts = list(home.rglob("*.new"))
    disk.clear()
    left = verified(home)
    if left != write.after:
        assert run_here(home, *write.args).status == 0
    return outcome, drafts, left, verified(home)


@pytest.mark.parametrize(("part", "stride"), [("kb", 1), (".", 7)], ids=["the pages' disk", "the database's too"])
@pytest.mark.parametrize("name", ["answer", "mail"])
def test_wherever_the_disk_fills_up_the_cause_is_named_and_nothing_is_half_written(
    warm, writes, mount, tmp_path, name, part, stride
):
    write, home = writes[name], tmp_path / "home"
    disk = mount(home / part)
    for blocks in count(0, stride):
        outcome, drafts, left, finished = warm(run_on_a_full_disk, write, home, disk, blocks)
        assert not drafts
        assert of_clients(left) in (of_clients(write.before), of_clients(write.after))
        assert finished == write.after
        if outcome.status:
            assert any(words in complaint_of(outcome) for words in FULL), outcome
        elif outcome.err:  # the answer is committed, and only its pages wait
            assert "No space left on device" in outcome.err and left == write.after
        else:
            break
    assert blocks, "The disk was never too full."


def test_a_server_on_a_full_disk_says_so_and_goes_on_once_there_is_room(warm, writes, mount, remy):
    write, disk = writes["answer"], mount(remy.home)
    write.set_up(remy.home)
    browser = Browser(warm, remy)
    with closing(sqlite3.connect(remy.home / "remy.sqlite3")) as reader:
        reader.executescript("BEGIN; SELECT * FROM memory_client")  # or SQLite would make room by dropping its log
        disk.fill()
        status, page = browser.accept(write.args[-1])
    assert (status, "disk is full" in page) == (503, True)
    disk.clear()
    assert browser.accept(write.args[-1])[0] == 200
    assert warm(verified, remy.home) == write.after


@contextmanager
def unprivileged():
    if os.geteuid() == 0:  # who may write anywhere
        os.setuid(pwd.getpwnam("nobody").pw_uid)
    yield


def run_without_the_right_to_write(write, home, part):
    run_here(write.set_up(home), *write.args)  # so that nobody has to read Python's own files
    write.set_up(home)
    for path in (home, *home.rglob("*")):
        is_closed = path.is_relative_to(home / part)
        path.chmod((0o555 if is_closed else 0o777) & (0o777 if path.is_dir() else 0o666))
    outcome = run(home, *write.args, fault=unprivileged)
    for path in (home, *home.rglob("*")):
        path.chmod(0o700)
    assert run_here(home, *write.args).status == 0
    return outcome, verified(home)


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ("kb/home/anna/clients/C-1", "Permission denied"),
        ("kb", "Permission denied"),
        ("locks", "Permission denied"),
        ("remy.sqlite3", "readonly database"),
        (".", "Permission denied"),
    ],
)
def test_what_cannot_be_written_is_named_and_the_next_run_makes_up_for_it(warm, writes, part, cause):
    with TemporaryDirectory() as home:  # pytest's own folders are closed to other users
        outcome, finished = warm(run_without_the_right_to_write, writes["mail"], Path(home), part)
    assert cause in complaint_of(outcome)
    assert finished == writes["mail"].after
