"""Exports as other systems and spreadsheets leave them, through the refresh run."""

import pytest

from memory.models import Client
from tests.remy.sources.files import SAMPLES, needs_samples
from tests.support import Bank, source

HEADER = "client_id,name,advisor"


def values(bank, client="C-1"):
    return {fact.field: str(fact) for fact in bank.facts(client, status="current")}


@pytest.mark.parametrize(
    ("column", "clean", "saved"),
    [
        ("tax_residence", "Türkiye", "Tu\u0308rkiye"),
        ("tax_residence", "Italy", "\u200bItaly\0\0"),
        ("tax_residence", "", "NULL"),
        ("advisor", "anna", "Ａnna."),
        ("lifecycle_stage", "active", "Active."),
        ("account_location", "cross-border", "Cross Border"),
        ("share_of_wallet", "8.2", "8.199999999999999"),
        ("managed_assets", "CHF 1200000.10", "CHF 1200000.1000000001"),
        ("managed_assets", "CHF 500", "CHF ５００"),
    ],
)
def test_another_spelling_of_a_cell_is_no_change(bank, column, clean, saved):
    bank.export_clients(**{column: clean})
    bank.refresh()
    before = values(bank)
    bank.export_clients(**{column: saved})
    assert bank.refresh().state == "complete"
    assert values(bank) == before


@pytest.mark.parametrize("error", ["#N/A", "#REF!", "#BEZUG!", "#NOM?", "#####"])
def test_a_spreadsheets_error_replaces_no_text(bank, error):
    bank.refresh()
    bank.export_clients(tax_residence=error)
    assert f"row 2, tax_residence: “{error}” is a spreadsheet's error" in source(bank.refresh(), "core")["detail"]
    assert values(bank)["tax-residence"] == "Switzerland"


@pytest.mark.parametrize(("written", "ids"), [(["7.0", "8.0"], ["7", "8"]), (["7.0", "7.1"], ["7.0", "7.1"])])
def test_ids_lose_a_decimal_only_if_all_have_it(bank, written, ids):
    rows = "".join(f"{client_id},Markus Frei,anna\n" for client_id in written)
    bank.put("core/clients.csv", f"{HEADER}\n{rows}")
    bank.refresh()
    assert sorted(Client.objects.values_list("pk", flat=True)) == ids


def test_an_id_that_lost_its_zeros_is_named_and_blanks_nothing(bank):
    bank.export_clients(client_id="007")
    for written in ("007", "7"):
        bank.export("household", [{"client_id": written, "name": "Lena Frei"}])
        run = bank.refresh()
    assert "household.csv, row 2, client_id: write it as in the client master, 007." in source(run, "core")["detail"]
    assert "Lena Frei" in values(bank, "007")["household"]


def test_an_export_in_another_format_is_refused_not_overlooked(bank):
    bank.put("core/household.xls", b"\xd0\xcf\x11\xe0")
    assert "household.xls: Remy does not read this format" in source(bank.refresh(), "core")["detail"]


@needs_samples
def test_a_salesforce_export_is_synced_by_mapping_its_columns(home, anna):
    bank = Bank(home, anna)
    bank.put("core/Account.csv", (SAMPLES / "crm" / "salesforce-dataloader-accounts.csv").read_bytes())
    bank.override("core-exports.md", "| clients | client master | |", "| clients | client master | Account |")
    assert "no header row has the columns “advisor”, “client_id”" in source(bank.refresh(), "core")["detail"]

    bank.override("core-exports.md", "| client number,", "| Id, client number,")
    bank.override("core-exports.md", "| adviser,", "| OwnerId, adviser,")
    bank.override(
        "core-exports.md", "| clients | email |", "| clients | tax_residence | BillingCountry |\n| clients | email |"
    )
    run = bank.refresh()
    assert run.state == "partial"
    assert "40 rows, the first of them row 2" in source(run, "core")["detail"]

    heading = "| Username | Also named |\n|---|---|\n"
    bank.override("core-exports.md", heading, f"{heading}| anna | 005x0000000fNSiAAM |\n")
    assert bank.refresh().state == "complete"
    assert Client.objects.count() == 40
    assert values(bank, "001x0000002xLCVAA2") == {"name": "Gravity Investments", "tax-residence": "US"}
    assert bank.refresh().tally == {}
