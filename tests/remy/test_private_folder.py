"""Only the account that runs Remy can read its data folder."""

import os
from pathlib import Path

import pytest

from remy.ops.data_folder import keep_private
from remy.ops.doctor import examine


@pytest.fixture
def open_home(home):
    """A data folder that somebody made for everyone to read, with its knowledge base on another volume."""
    before = os.umask(0o022)
    home.mkdir()
    (home.parent / "volume").mkdir()
    (home / "kb").symlink_to(home.parent / "volume")
    yield home
    os.umask(before)


def rights_of_others(path):
    return path.stat().st_mode & 0o077


def test_a_folder_that_existed_is_closed_with_whatever_is_written_later(open_home):
    keep_private()
    (open_home / "later").touch()
    for path in (open_home, open_home.parent / "volume", open_home / "later"):
        assert rights_of_others(path) == 0


def test_the_doctor_names_a_folder_that_cannot_be_closed(open_home, monkeypatch):
    def refuse(*args):
        raise PermissionError

    monkeypatch.setattr(Path, "chmod", refuse)
    keep_private()
    storage = next(examine())
    assert not storage.ok
    assert f"Other accounts have access to {open_home}" in storage.detail


def test_a_folder_that_all_programs_share_stays_open_and_the_data_in_it_does_not(open_home):
    open_home.chmod(0o1777)
    keep_private()
    assert rights_of_others(open_home) == 0o077
    assert rights_of_others(open_home / "kb") == 0


@pytest.mark.slow
def test_a_command_closes_the_folder_though_the_key_comes_from_outside(remy):
    remy.home.mkdir(exist_ok=True)
    remy.home.chmod(0o755)
    remy.env["REMY_SECRET_KEY"] = "a key from the bank's vault"
    remy("prepare")
    assert rights_of_others(remy.home) == 0
    assert [path.name for path in remy.home.iterdir() if rights_of_others(path)] == []
