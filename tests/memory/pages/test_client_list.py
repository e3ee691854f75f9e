"""The client list: what it shows, how it filters and sorts, and its export."""

from datetime import date, datetime, timedelta
from io import BytesIO

import openpyxl
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from memory.models import Client, Read
from memory.queries.tasks import tasks_of
from memory.text.values import When
from policies.rules.schema import UNVERIFIED_MAIL
from tests.support import CLIENTS, make_fact

HTMX = {"HX-Request": "true"}
ABROAD = '{"filters":[{"fields":["tax-residence"],"outside_country":"CH"}]}'


def days_ago(days):
    return timezone.localdate() - timedelta(days)


def names(response):
    return [line.client.name for line in response.context["lines"]]


def row(number, name, **more):
    return {"client_id": f"C-{number}", "name": name, "advisor": "anna", "tax_residence": "Switzerland"} | more


@pytest.fixture
def book(bank, otto):
    """Markus was called lately, Julia long ago, and the holding never. The trust is a colleague's."""
    rows = [
        CLIENTS[0] | {"managed_assets": "CHF 3000000", "tax_residence": "Switzerland", "group_id": "77"},
        CLIENTS[1] | {"managed_assets": "EUR 3100000", "tax_residence": "Portugal"},
        row(3, "Zeta Holding AG", managed_assets="CHF 9000000", group_id="77"),
        row(4, "Hidden Trust", managed_assets="CHF 50000000", group_id="77", advisor="otto"),
    ]
    bank.export("clients", rows)
    calls = [("C-1", days_ago(10)), ("C-2", days_ago(200))]
    bank.export(
        "interactions", [{"client_id": key, "date": day, "channel": "phone", "subject": "Fees"} for key, day in calls]
    )
    bank.export("documents", [{"client_id": "C-2", "document": "Passport", "expiry_date": days_ago(1)}])
    bank.refresh()
    bank.refresh(otto)
    return bank


def test_the_list_keeps_a_group_together_and_sorts_by_each_column(book, client):
    page = client.get("/clients/")
    assert names(page) == ["Markus Frei", "Zeta Holding AG", "Julia Senn"]
    assert "Hidden" not in page.text
    assert "CHF 12,000,000 and EUR 3,100,000 managed" in page.text
    assert names(client.get("/clients/?sort=contact")) == ["Zeta Holding AG", "Julia Senn", "Markus Frei"]
    assert names(client.get("/clients/?sort=-contact")) == ["Markus Frei", "Julia Senn", "Zeta Holding AG"]
    assert names(client.get("/clients/?show=contact")) == ["Zeta Holding AG", "Julia Senn"]

    # Euros are ranked among francs only at the bank's rate.
    assert names(client.get("/clients/?sort=assets")) == ["Zeta Holding AG", "Markus Frei", "Julia Senn"]
    book.put("core/rates.csv", "from,to,rate\nEUR,CHF,0.98\n")
    book.refresh()
    page = client.get("/clients/?sort=assets")
    assert names(page) == ["Zeta Holding AG", "Julia Senn", "Markus Frei"]
    assert "CHF 15,038,000 managed" in page.text


def test_the_list_says_what_needs_attention(book, client):
    late = make_fact("next-steps", "Send the offer", on=days_ago(9), due=When.of(days_ago(2)))
    imported = make_fact("next-steps", "Book a table", on=days_ago(400), due=When.of(days_ago(390)))
    book.accept(
        late, imported.but(learned=days_ago(0)), make_fact("relationship-health", "Fees too high", on=days_ago(9))
    )
    page = client.post("/clients/", {"view": "attention", "sort": "name"})
    assert names(page) == ["Markus Frei", "Julia Senn"]
    assert "You are late with a task" in page.text
    assert "Complaint" in page.text
    assert "Passport has expired" in page.text


def test_a_complaint_needs_attention_before_its_card_is_answered(book, client):
    book.record(make_fact("relationship-health", "Fees too high", on=days_ago(9)))
    assert "Complaint (unconfirmed)" in client.get("/clients/").text
    book.accept()
    page = client.get("/clients/").text
    assert "Complaint" in page
    assert "unconfirmed" not in page


def test_words_filter_the_list_and_stay_out_of_the_address(book, client):
    page = client.post("/clients/", {"words": "tax resident outside Switzerland"}, headers=HTMX)
    assert names(page) == ["Julia Senn"]
    assert "Remove: outside Switzerland" in page.text
    assert names(client.get(page["HX-Replace-Url"])) == ["Julia Senn"]

    assert names(client.post("/clients/", {"words": "zeta"})) == ["Zeta Holding AG"]

    book.accept(make_fact("interests", "Sails a Swan on Lake Zug"))
    page = client.post("/clients/", {"words": "who sails?"}, headers=HTMX)
    assert names(page) == ["Markus Frei"]
    assert page["HX-Replace-Url"] == "/clients/"


@pytest.mark.parametrize(
    "values", [{"query": "{"}, {"query": '{"filters":[{"fields":["gone"]}]}'}, {"sort": "x"}, {"words": "x" * 401}]
)
def test_a_filter_that_cannot_be_used_is_said_and_exports_nothing(bank, client, values):
    assert 'role="alert">' in client.post("/clients/", values, headers=HTMX).text
    assert client.post("/export/clients/", values).status_code == 409


def test_neither_a_query_nor_the_export_reaches_a_colleagues_client(book, client):
    sheet = openpyxl.load_workbook(BytesIO(client.post("/export/clients/").content)).active
    assert [cell.value for cell in sheet["B"]] == ["Id", "C-1", "C-3", "C-2"]
    for address in ("/clients/", "/export/clients/"):
        assert client.post(address, {"query": '{"clients":["C-4"]}'}).status_code == 404


def test_the_export_has_the_filtered_list_as_typed_cells_and_is_logged(bank, client):
    formula = '=HYPERLINK("http://x.example","Click")'
    firm = row("007", formula, client_id="007", tax_residence="Spain", managed_assets="EUR 1200.50", segment="+41")
    bank.export("clients", [*CLIENTS, firm])
    bank.export("interactions", [{"client_id": "007", "date": date(2026, 3, 2), "channel": "phone", "subject": "Fees"}])
    bank.refresh()
    response = client.post("/export/clients/", {"query": ABROAD})
    header, only = openpyxl.load_workbook(BytesIO(response.content)).active.rows
    cells = {heading.value: cell for heading, cell in zip(header, only, strict=True)}
    assert cells["Client"].value == formula
    assert cells["Client"].data_type == "s"
    assert cells["Id"].value == "007"
    assert cells["Segment"].value == "+41"
    assert cells["Managed assets"].value == 1200.5
    assert cells["Last contact"].value == datetime.fromisoformat("2026-03-02")
    assert cells["Matches the filter by"].value == "Tax residence: Spain"
    assert Read.objects.get(what="client list, exported").clients == " 007 "


def test_a_long_list_has_pages_and_no_query_per_client(bank, client, monkeypatch):
    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get("/clients/?sort=attention")
            client.post("/export/clients/")
        return len(made)

    for_two = queries()
    bank.export("clients", CLIENTS + [row(number, f"Kim Zahl{number}") for number in range(3, 9)])
    bank.refresh()
    assert queries() == for_two
    monkeypatch.setattr("memory.views.client_list.page.LINES_ON_A_PAGE", 3)
    assert names(client.get("/clients/?page=3")) == ["Kim Zahl7", "Kim Zahl8"]
    assert openpyxl.load_workbook(BytesIO(client.post("/export/clients/").content)).active.max_row == 9


def test_a_possible_fraud_needs_attention_until_it_is_dismissed(book, client):
    mail = make_fact(UNVERIFIED_MAIL, "A mail from markus@frel.example", on=days_ago(2))
    book.record(mail.but(sources=(mail.source.but(doubt="look-alike"),)))
    assert "a mail may be a fraud" in client.get("/clients/").text
    book.answer("decline")
    assert "fraud" not in client.get("/clients/").text


def test_a_page_gives_dates_and_details_in_plain_words(bank, client):
    bank.export_clients(date_of_birth="1961-04-21")
    bank.refresh()
    bank.accept(make_fact("stated-goals", "A boat", cells={"owner": "joint"}))
    assert "A goal of</span> the couple" in client.get("/clients/C-1/goals/").text
    [born] = bank.facts(field="date-of-birth")[:1]
    assert "21 Apr 1961" in client.get(reverse("fact", args=["C-1", born.id]), follow=True).text


def test_an_expired_document_is_not_also_a_late_task(book, client):
    book.monitor("doc-expiry")
    assert [task.is_a_monitors for task in tasks_of(Client.objects.all())] == [True]
    page = client.get("/clients/").text
    assert "Passport has expired" in page
    assert "late with" not in page
