import os
from datetime import timedelta

import openpyxl
import pytest
from django.utils import timezone

from memory import service
from memory.models import Client
from policies.loading import rulebook
from remy.accounts.users import add_user
from remy.demo.files import write_exports
from tests.support import CLIENTS, Bank, make_fact, source


def values(bank, client="C-1"):
    return {fact.field: str(fact) for fact in bank.facts(client, status="current")}


def test_every_mirror_field_is_synced(home):
    bank = Bank(home, add_user("nora", name="Nora Steiner", email="nora@bank.example", role="advisor"))
    write_exports(timezone.localdate())
    assert bank.refresh().state == "complete"
    filled = {fact.field for client in Client.objects.all() for fact in bank.facts(client.id)}
    assert filled == {field.id for field in rulebook().schema.fields.values() if field.ownership == "mirror"}
    assert values(bank, "10482")["managed-assets"] == "CHF 8,420,000"
    assert "**Equities** · target: 45% · band min: 35% · band max: 55%" in bank.page("risk", "10482", "nora")


def test_a_second_refresh_changes_nothing_and_the_inbox_is_only_read(bank):
    export = bank.export_clients(managed_assets="CHF 1’200’000")
    content = export.read_bytes()
    bank.refresh()
    before = bank.files()
    assert bank.refresh().tally == {}
    assert bank.files() == before
    assert export.read_bytes() == content


def test_an_empty_cell_blanks_the_value_with_history(bank):
    bank.refresh()
    bank.export_clients(tax_residence="")
    bank.refresh()
    assert bank.standing("tax-residence") == {"Switzerland": "history"}


def test_a_row_that_leaves_a_good_export_goes_to_history(bank):
    lena, tim = ({"client_id": "C-1", "name": name} for name in ("Lena Frei", "Tim Frei"))
    for rows in ([lena, tim], [tim]):
        bank.export("household", rows)
        bank.refresh()
    assert bank.standing("household") == {"Lena Frei": "history", "Tim Frei": "current"}


def older(path):
    path.write_text(path.read_text().replace("Switzerland", "Monaco"))
    moment = (timezone.now() - timedelta(days=3)).timestamp()
    os.utime(path, (moment, moment))


OUTAGES = {
    "is missing": lambda path: path.unlink(),
    "is empty": lambda path: path.write_text(""),
    "0 rows": lambda path: path.write_text(path.read_text().splitlines()[0] + "\n"),
    "fewer cells": lambda path: path.write_bytes(path.read_bytes()[:-30]),
    "ends in mid-line": lambda path: path.write_bytes(path.read_bytes().partition(b"erland")[0]),
    "no header row": lambda path: path.write_text("<html>502 Bad Gateway</html>"),
    "is older": older,
}


@pytest.mark.parametrize("cause", OUTAGES)
def test_an_outage_is_reported_with_the_last_sync_and_blanks_nothing(bank, cause):
    export = bank.export_clients()
    bank.refresh()
    before = bank.files()
    OUTAGES[cause](export)
    run = bank.refresh()
    assert run.state == "partial"
    assert source(run, "core")["status"] == "unavailable"
    assert cause in source(run, "core")["detail"]
    assert f"sync of {timezone.localdate()}" in source(run, "core")["detail"]
    assert bank.files() == before


def test_an_older_export_can_be_vouched_for(bank):
    bank.refresh()
    older(bank.export_clients())
    assert bank.refresh(accept_exports=True).state == "complete"
    assert values(bank)["tax-residence"] == "Monaco"


def test_a_client_who_drops_out_of_the_export_is_named_and_not_offboarded(bank):
    bank.refresh()
    bank.export("clients", CLIENTS[1:])
    assert "no longer lists C-1" in source(bank.refresh(), "core")["detail"]
    assert values(bank)["tax-residence"] == "Switzerland"
    assert Client.objects.get(pk="C-1").archived is False


def test_a_source_that_was_never_supplied_is_no_outage(home, anna):
    run = Bank(home, anna).refresh()
    assert run.state == "complete"
    assert {source["detail"] for source in run.sources} == {"Never supplied."}


@pytest.mark.parametrize(("column", "cell"), [("date_of_birth", "03/04/1961"), ("managed_assets", "CHF 1.234")])
def test_an_ambiguous_cell_is_refused_with_file_row_and_cause(bank, column, cell):
    bank.export_clients(**{column: cell})
    core = source(bank.refresh(), "core")
    assert core["status"] == "partial"
    assert f"clients.csv, row 2, {column}: “{cell}” can be read two ways" in core["detail"]
    assert set(values(bank)) == {"name", "email", "tax-residence"}


def test_the_policy_settles_an_ambiguous_date(bank):
    bank.export_clients(date_of_birth="03/04/1961")
    bank.override("core-exports.md", "Date order: not set", "Date order: day-first")
    bank.refresh()
    assert values(bank)["date-of-birth"] == "1961-04-03"


def test_a_workbook_with_the_banks_own_names_reads_like_a_clean_file(bank):
    bank.export_clients().unlink()
    bank.override("core-exports.md", "| clients | client master | |", "| clients | client master | Kunden |")
    workbook = openpyxl.Workbook()
    for row in (["Stand März"], [], ["Kundennummer", "Kundenname", "Berater", "Managed Assets", "Currency"]):
        workbook.active.append(row)
    workbook.active.append([1001, "Markus Frei", "ANNA", 1200000.5, "chf"])
    workbook.save(bank.home / "inbox" / "core" / "Kunden_2026-03-01.xlsx")
    assert bank.refresh().state == "complete"
    assert values(bank, "1001") == {"name": "Markus Frei", "managed-assets": "CHF 1,200,000.50"}


@pytest.mark.parametrize("client_id", ["../../otto", "a/b", ".", ""])
def test_an_id_that_cannot_name_a_folder_is_refused(bank, client_id):
    bank.export_clients(client_id=client_id)
    assert "row 2: a client id has letters and digits" in source(bank.refresh(), "core")["detail"]
    assert list(Client.objects.values_list("pk", flat=True)) == ["C-2"]


def test_two_clients_of_one_name_get_two_folders(bank):
    bank.export_clients(name="Julia Senn")
    bank.refresh()
    assert sorted(path.name for path in bank.path("index").parent.parent.iterdir()) == ["C-1", "C-2"]


def test_a_client_follows_the_client_master_to_another_advisor(bank, otto):
    bank.refresh()
    bank.record(make_fact("interests", "golf"))
    bank.export_clients(advisor="otto")
    bank.refresh()
    assert bank.cards() == []
    assert bank.path("index").exists() is False
    assert [card.new.text for card in Bank(bank.home, otto).cards()] == ["golf"]
    assert "golf" in bank.page("relationship", advisor="otto")
    assert list(service.verify()) == []
