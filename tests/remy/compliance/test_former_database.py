"""The SQLite file from before a move to another database does not outlive a removal."""

import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from memory import service
from memory.models import Removal
from tests.remy.compliance.test_exact_removal import saved

pytestmark = pytest.mark.usefixtures("uncompacted")


def leave_behind(home):
    """Write a former database that has finished the removals made so far."""
    path = home / "remy.sqlite3"
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(f"CREATE TABLE {Removal._meta.db_table} (id, swept)")
        rows = Removal.objects.values_list("pk", "swept")
        database.executemany(f"INSERT INTO {Removal._meta.db_table} VALUES (?, ?)", rows)
    return path


def test_a_purge_deletes_it_with_its_log(bank, home, colin):
    leave_behind(home)
    (home / "remy.sqlite3-wal").write_text("Breeds alpacas")
    colin.purge(saved(bank, "Breeds alpacas"))
    assert list(home.glob("remy.sqlite3*")) == []


def test_an_erasure_deletes_it_even_if_it_is_damaged(home, colin, carla):
    (home / "remy.sqlite3").write_text("Markus Frei")
    colin.ask_for_erasure()
    carla.approve_erasure()
    assert not (home / "remy.sqlite3").exists()


def test_it_stays_until_it_has_missed_a_removal(bank, home, colin):
    colin.purge(saved(bank, "Breeds alpacas"))
    path = leave_behind(home)
    service.publish_pending()
    assert path.exists()


def test_one_that_missed_a_finished_removal_goes_with_the_next_command(bank, home, colin):
    aside = leave_behind(home).rename(home / "aside")
    colin.purge(saved(bank, "Breeds alpacas"))
    path = aside.rename(home / "remy.sqlite3")
    service.publish_pending()
    assert not path.exists()


def test_the_database_in_use_stays(bank, home, colin):
    if connection.vendor != "sqlite":
        pytest.skip("needs SQLite")
    path = home / "remy.sqlite3"
    path.symlink_to(connection.settings_dict["NAME"])
    colin.purge(saved(bank, "Breeds alpacas"))
    assert path.exists()
