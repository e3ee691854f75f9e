"""What is missing, cut, unmatched or implausible in an export is named in the run, and changes no value."""

import os
from datetime import timedelta

import pytest
from django.utils import timezone

from memory import service
from memory.access import Refused
from memory.models import Client
from memory.queries.facts import last_sync
from memory.reading.reader import Reader
from policies.loading import rulebook
from remy.jobs.core_sync.sync import read_live
from remy.views.briefs_and_letters import prepare_letter
from tests.support import source

HEADER = "client_id,name,advisor,tax_residence,managed_assets\n"
JULIA = "C-2,Julia Senn,anna,Austria,CHF 910000\n"
MARKUS = "C-1,Markus Frei,anna,Switzerland,CHF 7350000\n"
NEWCOMER = "C-3,Noemi Roth,anna,Switzerland,CHF 2600000\n"


def values(bank, client="C-1"):
    return {fact.field: str(fact) for fact in bank.facts(client, status="current")}


def deliver(bank, text, name="clients", **options):
    """Save an export, run the refresh, and return how the core source fared."""
    bank.put(f"core/{name}.csv", text)
    return source(bank.refresh(**options), "core")


def documents(*numbers, client="C-1"):
    return "client_id,document,expiry_date\n" + "".join(f"{client},Form {n},2040-01-31\n" for n in numbers)


def registered(bank):
    return len(bank.facts(field="document-register", status="current"))


@pytest.mark.parametrize("lost", [2, 5, 8, 12])
def test_a_file_that_grew_and_lost_its_end_changes_no_amount(bank, lost):
    deliver(bank, HEADER + JULIA + MARKUS)
    core = deliver(bank, (HEADER + NEWCOMER + JULIA + MARKUS)[:-lost])
    assert core["status"] != "ok"
    assert values(bank)["managed-assets"] == "CHF 7,350,000"


def test_a_cut_is_noticed_in_a_file_that_never_ends_with_a_line_break(bank):
    deliver(bank, HEADER + JULIA + MARKUS[:-1])
    assert "row 3 looks cut short" in deliver(bank, HEADER + JULIA + MARKUS[:-3])["detail"]


def test_a_new_last_row_that_is_cut_opens_no_client(bank):
    deliver(bank, HEADER + JULIA + MARKUS)
    deliver(bank, HEADER + JULIA + MARKUS + NEWCOMER[:-4])
    assert not Client.objects.filter(pk="C-3").exists()


def test_a_date_that_lost_its_last_digit_is_not_read(bank):
    deliver(bank, documents(1), "documents")
    assert "looks cut short" in deliver(bank, documents(1, 2)[:-2], "documents")["detail"]


@pytest.mark.parametrize(
    ("text", "assets"),
    [
        (HEADER + JULIA + MARKUS, "CHF 7,350,000"),
        ((HEADER + JULIA + MARKUS).replace("CHF ", "CHF").replace(",", ";"), "CHF 7,350,000"),
        (HEADER + JULIA + MARKUS.replace("735", "698"), "CHF 6,980,000"),
        (HEADER + JULIA + MARKUS + NEWCOMER, "CHF 7,350,000"),
    ],
)
def test_a_whole_file_without_a_final_line_break_is_synced(bank, text, assets):
    deliver(bank, HEADER + JULIA + MARKUS + "\n\n\n")
    assert deliver(bank, text.rstrip())["status"] == "ok"
    assert values(bank)["managed-assets"] == assets


def test_a_renamed_column_is_named_until_it_is_accepted(bank):
    deliver(bank, HEADER + JULIA + MARKUS)
    renamed = HEADER.replace("tax_residence", "domicile") + JULIA + MARKUS
    deliver(bank, renamed)
    core = deliver(bank, renamed)
    assert "clients.csv no longer has tax_residence" in core["problems"][0]
    assert "1 column that Remy ignores: “domicile”" in core["detail"]
    assert values(bank)["tax-residence"] == "Switzerland"
    deliver(bank, renamed, accept_exports=True)
    assert deliver(bank, renamed)["status"] == "ok"


def test_a_dropped_column_takes_no_cell_from_a_table(bank):
    deliver(bank, documents(1), "documents")
    assert "no longer has expiry_date" in deliver(bank, "client_id,document\nC-1,Form 1\n", "documents")["detail"]
    assert values(bank)["document-register"] == "Form 1 · 2040-01-31"


def test_a_header_can_name_the_currency(bank):
    bank.put("core/clients.csv", "client_id,name,advisor,Liabilities in EUR\nC-1,Markus Frei,anna,5000\n")
    bank.refresh()
    assert values(bank)["liabilities"] == "EUR 5,000"


def test_many_rows_that_leave_at_once_stay_until_that_is_accepted(bank):
    deliver(bank, documents(*range(12)), "documents")
    core = deliver(bank, documents(*range(9)), "documents")
    assert "documents.csv no longer has 3 of the 12 rows, for C-1." in core["problems"][0]
    assert registered(bank) == 12
    read_live(Client.objects.get(pk="C-1"), ["documents"], Reader(rulebook()))
    assert registered(bank) == 12
    bank.refresh(accept_exports=True)
    assert registered(bank) == 9


def test_a_single_row_that_leaves_is_named_and_goes_to_history(bank):
    deliver(bank, documents(1, 2, 3), "documents")
    core = deliver(bank, documents(1, 2), "documents")
    assert core["status"] == "ok"
    assert "no longer has 1 of the 3 rows, for C-1" in core["detail"]
    assert registered(bank) == 2


def test_a_column_that_has_gone_empty_blanks_nothing(bank):
    whole = HEADER + JULIA + MARKUS + NEWCOMER
    deliver(bank, whole)
    core = deliver(bank, whole.replace("Switzerland", "").replace("Austria", ""))
    assert "3 of the 3 values of tax_residence" in core["problems"][0]
    assert values(bank)["tax-residence"] == "Switzerland"


def test_a_row_under_a_mistyped_id_is_named_and_its_client_keeps_theirs(bank):
    deliver(bank, documents(1, 2), "documents")
    core = deliver(bank, documents(1) + "C1,Form 2,2040-01-31\n", "documents")
    assert "row 3, client_id: write it as in the client master, C-1." in core["detail"]
    assert registered(bank) == 2


def test_rows_of_no_client_are_counted_until_they_are_accepted(bank):
    core = deliver(bank, documents(1, 2, client="X-77"), "documents")
    assert "2 rows whose id is not in the client master: X-77 (row 2)." in core["problems"][0]
    bank.refresh(accept_exports=True)
    assert bank.refresh().state == "complete"


def test_no_row_leaves_while_another_has_an_id_of_no_client(bank):
    deliver(bank, documents(1, 2), "documents")
    deliver(bank, documents(1) + "K-1,Form 2,2040-01-31\n", "documents")
    assert registered(bank) == 2


def test_an_id_that_the_client_master_respells_opens_no_second_memory(bank):
    deliver(bank, HEADER + JULIA + MARKUS)
    assert "c1 looks like C-1 misspelt" in deliver(bank, HEADER + JULIA + MARKUS.replace("C-1", "c1"))["detail"]
    assert Client.objects.count() == 2


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("CHF 7350", "1,000 times smaller"), ("CHF 735000000", "100 times larger"), ("7350000", "lost its currency")],
)
def test_an_implausible_amount_waits_to_be_accepted(bank, cell, cause):
    deliver(bank, HEADER + JULIA + MARKUS)
    assert cause in deliver(bank, HEADER + JULIA + MARKUS.replace("CHF 7350000", cell))["problems"][0]
    assert values(bank)["managed-assets"] == "CHF 7,350,000"
    bank.refresh(accept_exports=True)
    assert values(bank)["managed-assets"] != "CHF 7,350,000"


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [
        ("lifecycle_stage", "hibernating", "is none of prospect, onboarding"),
        ("date_of_birth", "2959-06-01", "is not a plausible date"),
    ],
)
def test_a_value_that_its_column_cannot_hold_is_refused(bank, column, cell, cause):
    bank.export_clients(**{column: cell})
    assert f"row 2, {column}: “{cell}” {cause}" in source(bank.refresh(), "core")["problems"][0]
    assert cell not in values(bank).values()


def test_a_placeholder_date_is_named_and_read_as_empty(bank):
    core = deliver(bank, documents(1).replace("2040-01-31", "30.12.1899"), "documents")
    assert "1 placeholder date as empty: documents.csv, row 2, expiry_date" in core["detail"]
    assert values(bank)["document-register"] == "Form 1"


def test_a_placeholder_date_replaces_no_real_one(bank):
    deliver(bank, documents(1), "documents")
    assert deliver(bank, documents(1).replace("2040-01-31", "0001-01-01"), "documents")["status"] == "partial"
    assert values(bank)["document-register"] == "Form 1 · 2040-01-31"


@pytest.fixture
def last_week(bank):
    """The day of a sync, after which today's export has had Markus's managed assets refused."""
    then = timezone.localtime() - timedelta(days=7)
    path = bank.put("core/clients.csv", HEADER + JULIA + MARKUS)
    os.utime(path, (then.timestamp(), then.timestamp()))
    bank.refresh()
    deliver(bank, HEADER + JULIA + MARKUS.replace("CHF 7350000", "lots"))
    return then.date()


def test_a_page_is_dated_by_its_oldest_value(bank, last_week):
    assert f"  clients: {last_week}\n" in bank.page("balance-sheet")
    assert f"  clients: {timezone.localdate()}\n" in bank.page("tax")


def test_a_page_catches_up_with_a_mended_cell_on_the_same_day(bank, last_week):
    deliver(bank, HEADER + JULIA + MARKUS)
    assert f"  clients: {timezone.localdate()}\n" in bank.page("balance-sheet")


def test_a_restore_keeps_the_date_of_a_value_that_fell_behind(bank, last_week):
    before = bank.files()
    Client.objects.all().delete()
    list(service.restore_clients(lambda _: bank.advisor))
    client = Client.objects.get(pk="C-1")
    dates = {fact.field: last_sync(fact, client, rulebook().schema) for fact in bank.facts()}
    assert dates["managed-assets"] == last_week
    assert dates["tax-residence"] == timezone.localdate()
    assert bank.files() == before


@pytest.mark.parametrize("state", ["Replaced", "expired"])
def test_a_document_with_a_valid_successor_is_not_asked_for(bank, client, state):
    rows = f"C-1,Identity card,2021-05-09,{state}\nC-1,Identity card,2041-05-09,valid\n"
    assert deliver(bank, f"client_id,document,expiry_date,state\n{rows}", "documents")["status"] == "ok"
    client.force_login(bank.advisor)
    assert bank.monitor("doc-expiry").told == []
    assert "Identity card" not in client.get("/today/").text
    with pytest.raises(Refused, match="No letter is needed"):
        prepare_letter(bank.advisor, Client.objects.get(pk="C-1"))


def test_the_first_of_two_valid_passports_to_expire_is_asked_for(bank):
    soon = timezone.localdate() + timedelta(days=12)
    deliver(bank, f"client_id,document,expiry_date\nC-1,Passport,{soon}\nC-1,Passport,2041-05-09\n", "documents")
    assert bank.monitor("doc-expiry").told == [f"Passport expires on {soon}"]


def test_a_corrected_contact_replaces_its_row_and_earlier_ones_stay(bank):
    header = "client_id,date,channel,subject\n"
    deliver(bank, f"{header}C-1,2026-01-12,call,Fees\nC-1,2026-02-09,call,Reveiw\n", "interactions")
    deliver(bank, f"{header}C-1,2026-02-09,call,Review\n", "interactions")
    assert bank.standing("interaction-log") == {"Fees": "current", "Reveiw": "history", "Review": "current"}
