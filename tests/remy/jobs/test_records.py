"""The overview, the list of sources, fees and the interaction log, as a refresh leaves them."""

import os
import re
from datetime import datetime

import pytest
from docx import Document
from openpyxl import Workbook

from memory.mining.manual_filing import refile
from memory.models import Client
from tests.support import ANNA, MARKUS, make_fact

IN_THE_CRM = {"client_id": "C-1", "date": "2026-03-02", "channel": "E-Mail", "subject": "Mortgage offer"}


def test_the_overview_links_to_every_other_page(bank):
    bank.refresh()
    topics = bank.page("index").partition("## Topics")[2]
    others = {path.name for path in bank.path("index").parent.glob("*.md")} - {"index.md"}
    assert set(re.findall(r"\]\((.*?)\)", topics)) == others


def test_the_overview_has_the_date_of_the_latest_sync_of_its_figures(bank):
    for day in ("2026-03-02", "2026-03-09"):
        moment = datetime.fromisoformat(f"{day}T12:00").timestamp()
        os.utime(bank.export_clients(managed_assets="CHF 100,000"), (moment, moment))
        bank.refresh()
        assert f"last_sync:\n  clients: {day}" in bank.page("index")
    assert "version: 1\n" in bank.page("index")


def test_fees_stand_on_the_commercial_page(bank):
    bank.export_clients(fees="0.85% a year, all in")
    bank.refresh()
    assert "## Fees (mirror)\n\n- **0.85% a year, all in**" in bank.page("commercial")


def test_a_workbook_may_have_serial_dates_and_a_currency_in_its_header(bank):
    book = Workbook()
    book.active.append(["Client ID", "Name", "Advisor", "Date of birth", "Managed assets (CHF)"])
    book.active.append(["C-1", "Markus Frei", "anna", 25000, 42000])
    (bank.home / "inbox/core/clients.csv").unlink()
    book.save(bank.put("core/clients.xlsx", ""))
    assert bank.refresh().state == "complete"
    assert bank.standing("date-of-birth") == {"1968-06-11": "current"}
    assert bank.standing("managed-assets") == {"CHF 42,000": "current"}


def test_the_list_of_sources_follows_the_facts(bank, client):
    bank.refresh()
    assert "- The client master's export “clients” · [tax](tax.md), [compliance](compliance.md)" in bank.page(
        "documents"
    )
    assert "The mailbox" not in bank.page("documents")

    bank.record(make_fact("interests", "Golf"))
    assert "- The mailbox · [relationship](relationship.md)" in bank.page("documents")
    client.force_login(bank.advisor)
    assert "The mailbox" in client.get("/clients/C-1/documents/").text

    bank.answer("decline")
    assert "The mailbox" not in bank.page("documents")
    assert bank.problems() == []


def test_every_document_is_listed_by_its_screened_name_whether_read_or_not(bank):
    bank.mail("Here you are.", sender=ANNA, to=MARKUS, attach={"Proposal.txt": "Dear Mr Frei"})
    broken = bank.put("anna/Markus Frei will.docx", b"no document")
    bank.put("anna/Markus Frei chemotherapy plan.docx", b"no document either")
    bank.refresh()
    rows = {fact.text: "unread" in fact.cells for fact in bank.facts(field="documents")}
    assert rows.pop("Proposal.txt") is False
    assert rows.pop("Markus Frei will.docx") is True
    assert list(rows.values()) == [True]
    assert "chemotherapy" not in bank.written()

    mended = Document()
    mended.add_paragraph("Last will of Markus Frei")
    mended.save(broken)
    bank.refresh()
    [row] = [fact for fact in bank.facts(field="documents") if fact.text == broken.name]
    assert "unread" not in row.cells


@pytest.mark.parametrize("first", ["crm", "mailbox"])
def test_a_mail_in_both_the_crm_and_the_mailbox_is_one_interaction(bank, first):
    arrivals = {
        "crm": lambda: bank.export("interactions", [IN_THE_CRM, IN_THE_CRM | {"channel": "Call"}]),
        "mailbox": lambda: bank.mail("Thank you.", subject="AW: Mortgage offer"),
    }
    arrivals.pop(first)()
    bank.refresh()
    arrivals.popitem()[1]()
    bank.refresh()
    rows = {row.cells["channel"]: [cited.kind for cited in row.sources] for row in bank.facts(field="interaction-log")}
    assert rows == {"E-Mail": ["core", "email"], "Call": ["core"]}

    bank.mail("One more thing.", subject="AW: Mortgage offer")
    bank.refresh()
    assert len(bank.facts(field="interaction-log")) == 3
    assert bank.problems() == []


def test_a_mail_that_moves_to_another_client_leaves_the_crms_row_behind(bank):
    bank.export("interactions", [IN_THE_CRM])
    bank.mail("Thank you.", subject="Mortgage offer")
    bank.refresh()
    [row] = bank.facts(field="interaction-log")
    refile(bank.advisor, Client.objects.get(pk="C-1"), row.sources[1], Client.objects.get(pk="C-2"))
    [kept] = bank.facts(field="interaction-log")
    [moved] = bank.facts("C-2", field="interaction-log")
    assert [source.kind for source in kept.sources] == ["core"]
    assert moved.origin == "source-file"
