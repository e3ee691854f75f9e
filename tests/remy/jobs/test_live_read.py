"""A live read spares itself the files from which a client is synced, and misses nothing by that."""

import os
from unittest.mock import patch

import pytest

from memory.models import Client
from memory.reading.reader import Reader
from policies.loading import rulebook
from remy.jobs.core_sync import files_and_connections
from remy.jobs.core_sync.sync import read_live
from remy.ops.exports_ahead import ExportWatcher
from remy.sources.core import csv_and_xlsx

pytestmark = pytest.mark.slow

HEADER = "client_id,name,advisor,date_of_birth,managed_assets\n"
JULIA = "C-2,Julia Senn,anna,1970-03-04,CHF 910000\n"
MARKUS = "C-1,Markus Frei,anna,1960-05-06,CHF 7350000\n"


@pytest.fixture
def files_read():
    with patch.object(files_and_connections, "read_export", wraps=files_and_connections.read_export) as read_export:
        yield read_export


def deliver(bank, *rows):
    return bank.put("core/clients.csv", HEADER + "".join(rows))


def live(client="C-1"):
    return read_live(Client.objects.get(pk=client), ["clients", "documents"], Reader(rulebook()))


def value(bank, field):
    [fact] = bank.facts(field=field, status="current")
    return str(fact)


def test_the_files_of_the_last_refresh_are_not_read_again(bank, files_read):
    deliver(bank, JULIA, MARKUS)
    bank.refresh()
    files_read.reset_mock()
    assert live().succeeded
    assert not files_read.called


def test_the_same_rows_in_a_new_file_are_read_once(bank, files_read):
    deliver(bank, JULIA, MARKUS)
    bank.refresh()
    deliver(bank, MARKUS, JULIA)
    files_read.reset_mock()
    live()
    live()
    assert files_read.call_count == 1


def test_a_change_is_seen_though_the_file_keeps_its_size_and_date(bank):
    path = deliver(bank, JULIA, MARKUS)
    before = path.stat()
    bank.refresh()
    deliver(bank, JULIA, MARKUS.replace("735", "740"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert live().succeeded
    assert value(bank, "managed-assets") == "CHF 7,400,000"


@pytest.mark.parametrize("assets", ["a lot", "CHF 7350000000"])
def test_a_value_that_was_refused_or_held_back_is_a_problem_of_that_client_alone(bank, files_read, assets):
    deliver(bank, JULIA, MARKUS)
    bank.refresh()
    deliver(bank, JULIA, MARKUS.replace("CHF 7350000", assets))
    bank.refresh()
    files_read.reset_mock()
    assert live("C-2").succeeded
    assert not files_read.called
    assert not live().succeeded


def test_a_lost_column_stays_a_problem(bank):
    deliver(bank, JULIA, MARKUS)
    bank.refresh()
    bank.put("core/clients.csv", HEADER.replace("managed_assets", "other") + JULIA + MARKUS)
    bank.refresh()
    assert not live().succeeded


def test_an_export_that_has_come_since_is_read(bank):
    deliver(bank, JULIA, MARKUS)
    bank.refresh()
    bank.put("core/documents.csv", "client_id,document,expiry_date\nC-1,Passport,2040-01-31\n")
    live()
    assert value(bank, "document-register") == "Passport · 2040-01-31"


def test_a_changed_policy_has_the_file_read_again(bank):
    deliver(bank, JULIA.replace("1970-03-04", "25/04/1970"), MARKUS.replace("1960-05-06", "06/05/1960"))
    bank.refresh()
    bank.override("core-exports.md", "Date order: not set", "Date order: month-first")
    live()
    assert value(bank, "date-of-birth") == "1960-06-05"


@pytest.mark.parametrize(
    ("hers", "his", "field", "meant"),
    [
        ("25/04/1970,CHF 1", "06/05/1960,CHF 1", "date-of-birth", "1960-05-06"),
        ("04/25/1970,CHF 1", "06/05/1960,CHF 1", "date-of-birth", "1960-06-05"),
        ("04.03.1970,CHF 1", "06.05.65,CHF 1", "date-of-birth", "1965-05-06"),
        ("1970-03-04,CHF 1", "1960-05-06,CHF 800.000", "managed-assets", "CHF 800,000"),
        ("1970-03-04,CHF 4200000.000", "1960-05-06,CHF 800.000", "managed-assets", "CHF 800"),
    ],
)
def test_other_clients_rows_settle_how_a_cell_is_meant(bank, hers, his, field, meant):
    bank.put("core/clients.csv", HEADER + "C-2,Julia Senn,anna,,\nC-1,Markus Frei,anna,,\n")
    bank.refresh()
    deliver(bank, f"C-2,Julia Senn,anna,{hers}\n", f"C-1,Markus Frei,anna,{his}\n")
    live()
    assert value(bank, field) == meant


def test_a_file_that_was_parsed_ahead_is_synced_without_parsing_it_again(bank):
    deliver(bank, JULIA, MARKUS)
    bank.refresh()
    deliver(bank, JULIA, MARKUS.replace("7350000", "7360000"))
    ExportWatcher().look()
    with patch.object(csv_and_xlsx, "_parse_text", side_effect=AssertionError):
        live()
    assert value(bank, "managed-assets") == "CHF 7,360,000"


def test_a_file_that_changes_after_it_was_parsed_ahead_is_read_as_it_now_stands(bank):
    deliver(bank, JULIA, MARKUS)
    bank.refresh()
    ExportWatcher().look()
    deliver(bank, JULIA, MARKUS.replace("7350000", "7370000"))
    live()
    assert value(bank, "managed-assets") == "CHF 7,370,000"
