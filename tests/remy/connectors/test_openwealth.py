"""OpenWealth, against a fake. Where the OpenAPI files are at hand, each request and answer is held against them."""

import json
import os
from datetime import timedelta

import pytest
from django.core import serializers
from django.utils import timezone
from jsonschema import ValidationError

from memory.facts.portfolio_bands import bands_in
from memory.models import Client, Job
from policies.loading import rulebook
from remy.models import Connection
from remy.views.briefs_and_letters import prepare_letter
from tests.remy.connectors.fake_openwealth import TOKEN, FakeOpenWealth, cash_account, owner, person, position, validate
from tests.remy.sources.files import SAMPLES, needs_samples
from tests.support import source

MARKUS = "/custody/customers/C-1/positions"
JULIA = "/custody/customers/C-2/positions"


@pytest.fixture
def fake():
    with FakeOpenWealth() as fake:
        yield fake
    assert {request.method for request in fake.requests} == {"GET"}
    if SAMPLES.is_dir():
        for exchange in fake.exchanges:
            validate(*exchange)


@pytest.fixture
def custody(bank, fake):
    fake.data[MARKUS] = [position("equity", 500_000), position("bond", 500_000), position("credit", -50_000)]
    fake.data[JULIA] = [position("cash", 1000.10, "EUR")]
    bank.export_clients(managed_assets="CHF 1")
    limits = {"client_id": "C-1", "band_min": "35", "band_max": "55", "weight": "1"}
    bank.export("bands", [limits | {"asset_class": name} for name in ("EQUITIES", "Bonds")])
    return bank.connect("openwealth", f"{fake.url}/custody?api=custody", TOKEN, shared=True)


def values(bank, client="C-1"):
    return {fact.field: str(fact) for fact in bank.facts(client, status="current")}


def core(bank, **options):
    return source(bank.refresh(**options), "core")


def test_custody_gives_the_figures_and_the_files_give_the_rest(bank, custody):
    assert core(bank)["status"] == "ok"
    assert values(bank)["managed-assets"] == "CHF 1,000,000"
    assert values(bank)["liabilities"] == "CHF 50,000"
    assert values(bank, "C-2")["managed-assets"] == "EUR 1,000.10"
    assert [(band.low, band.weight, band.high) for band in bands_in(bank.facts())] == [(35, 50, 55)] * 2
    assert {fact.field: [cited.ref for cited in fact.sources] for fact in bank.facts()}.items() >= {
        "email": ["clients.csv"],
        "managed-assets": [f"clients in {custody}"],
        "policy-bands": [f"bands in {custody}", "bands.csv"],
    }.items()
    before = bank.files()
    assert bank.refresh().tally == {}
    assert bank.files() == before


@needs_samples
def test_the_standards_own_examples_are_read_and_the_check_can_fail(bank, fake, custody):
    fake.data[MARKUS] = [json.loads(path.read_text()) for path in sorted(SAMPLES.glob("openwealth/position-*.json"))]
    for example in fake.data[MARKUS]:
        example["positionDate"] = str(timezone.localdate())
    bank.refresh()
    assert values(bank)["managed-assets"] == "CHF 185,100"
    assert values(bank)["liabilities"] == "CHF 50,000"
    request, status, body = fake.exchanges[0]
    with pytest.raises(ValidationError):
        validate(request, status, [body[0] | {"financialInstrument": {"type": "credit", "name": "No principal"}}])


def test_a_cash_account_has_no_instrument_and_counts_as_cash(bank, fake, custody):
    fake.data[MARKUS] = [position("equity", 300_000), cash_account(100_000)]
    assert core(bank)["status"] == "ok"
    assert values(bank)["managed-assets"] == "CHF 400,000"
    weights = {fact.text.lower(): fact.cells["weight"] for fact in bank.facts(field="policy-bands")}
    assert float(weights["cash"].rstrip("%")) == 25


@pytest.mark.parametrize("days", [1, 5])
def test_before_today_is_booked_the_last_day_with_positions_is_read_and_dated(bank, fake, custody, days):
    last_day = timezone.localdate() - timedelta(days=days)
    fake.data[MARKUS] = [position("equity", 7, on=last_day - timedelta(days=1)), position("equity", 800, on=last_day)]
    assert core(bank)["status"] == "ok"
    [assets] = bank.facts(field="managed-assets")
    assert str(assets) == "CHF 800"
    assert assets.source.date == last_day
    assert f"as they stood on {last_day.day} {last_day:%b %Y}" in bank.brief().figures


def test_a_letter_reads_its_clients_documents_live_and_stays_a_draft_in_an_outage(bank, fake):
    passport = {"documentId": "1", "mimeType": "application/pdf", "type": "passport", "issueDate": "2015-05-06"}
    documents = "/customers/customers/C-1/documents"
    for client, name in (("C-1", "Markus Frei"), ("C-2", "Julia Senn")):
        details = {"customerId": client, "name": name, "person2customerRelationList": [owner(name, "1961-04-03")]}
        fake.data[f"/customers/customers/{client}/customer-details"] = details | {"language": "EN"}
        fake.data[f"/customers/customers/{client}/documents"] = [passport]
    bank.export("documents", [{"client_id": "C-1", "document": "Passport", "expiry_date": "2020-02-03"}])
    bank.connect("openwealth", f"{fake.url}/customers?api=customers", TOKEN, shared=True)
    bank.refresh()
    markus = Client.objects.get(pk="C-1")
    fake.data[documents] = [passport | {"issueDate": "2010-02-04"}]
    fake.requests.clear()

    letter = prepare_letter(bank.advisor, markus)
    assert letter.checked
    assert "3 February 2020" in letter.text
    assert [fact.cells["issue_date"] for fact in bank.facts(field="document-register", status="current")] == [
        "2010-02-04"
    ]
    assert {request.path.split("/")[3] for request in fake.requests} == {"C-1"}
    fake.data[documents] = 503
    assert not prepare_letter(bank.advisor, markus).checked


def test_a_brief_asks_about_its_client_alone_and_drift_sees_a_sold_class(bank, fake, custody):
    bank.refresh()
    fake.data[MARKUS] = [position("equity", 700_000)]
    fake.requests.clear()
    assert "Figures read live" in bank.brief().figures
    assert values(bank)["managed-assets"] == "CHF 700,000"
    assert [request.path for request in fake.requests] == [MARKUS]
    fake.data[MARKUS] = [position("equity", 500_000), position("cash", 500_000)]
    [told] = bank.monitor(Job.DRIFT).told
    assert "Bonds" in told
    assert "below its band" in told


@pytest.mark.parametrize(
    ("cause", "answer"),
    [
        ("answered 404", lambda: 404),
        ("answered 500", lambda: 500),
        ("share no reference currency", lambda: [position("cash", 5), position("bond", 5, "USD")]),
        ("a loan is valued above zero", lambda: [position("mortgage", 5)]),
        ("older figures", lambda: [position("cash", 5, on=timezone.localdate() - timedelta(days=2))]),
    ],
)
def test_one_clients_trouble_blanks_nothing_and_stops_no_other(bank, fake, custody, cause, answer):
    bank.refresh()
    before = bank.facts()
    fake.data |= {MARKUS: answer(), JULIA: [position("cash", 2000, "EUR")]}
    status = core(bank)
    assert status["status"] == "partial"
    assert cause in status["detail"]
    assert bank.facts() == before
    assert values(bank, "C-2")["managed-assets"] == "EUR 2,000"


@pytest.mark.parametrize("cause", ["answered 401", "paused", "do not come to an end", "has 0 rows"])
def test_an_outage_does_not_fall_back_on_the_file_and_the_next_run_catches_up(bank, fake, custody, cause, caplog):
    bank.refresh()
    before = bank.files()
    data = dict(fake.data)
    fake.loops = "end" in cause
    if cause == "has 0 rows":
        fake.data = {MARKUS: [], JULIA: []}
    else:
        fake.data = data | {MARKUS: [position("cash", 9)]}
    if cause == "answered 401":
        os.environ[custody.secret_env] += "-outdated"
    Connection.objects.update(paused=cause == "paused")
    run = bank.refresh()
    assert cause in source(run, "core")["detail"]
    assert bank.files() == before
    assert "were unavailable" in bank.brief().figures
    assert values(bank)["managed-assets"] == "CHF 1,000,000"
    assert TOKEN not in serializers.serialize("json", [run, custody]) + bank.written() + caplog.text

    fake.loops = False
    os.environ[custody.secret_env] = TOKEN
    fake.data = data | {JULIA: [position("cash", 9, "EUR")]}
    Connection.objects.update(paused=False)
    assert bank.refresh().tally["update"] == 1


def test_a_busy_server_is_asked_again(fake, custody):
    fake.script = [(503, {}), (429, {})]
    fake.data["/custody/customers"] = [{"id": "C-1"}]
    assert custody.open().test(rulebook()) == "The custody API lists 1 customers."


def test_the_customer_api_gives_identity_household_and_documents(bank, fake):
    place = {"streetName": "Seeweg", "buildingNumber": "4", "postCode": "6300", "townName": "Zug", "country": "CH"}
    markus = owner(
        "Markus Frei",
        "1961-04-03",
        taxDomicileList=["IT"],
        addressList=[
            {"addressId": "1", "isDomicile": True, "isMailingAddress": True, "language": True, "physicalAddress": place}
        ],
        contactList=[{"contactId": "1", "medium": "email", "content": "m@frei.example"}],
        person2personRelationList=[
            {"relation": "isParentOf", "relatedPerson": person("Tim Frei", "1995-01-02")},
            {"relation": "isEmployeeOf", "relatedPerson": person("Urs Keller", "1950-01-02")},
        ],
    )
    joint = [owner("Julia Senn", "1970-01-01"), owner("Beat Senn", "1968-01-01")]
    for client, parties in (("C-1", [markus]), ("C-2", joint)):
        details = {"customerId": client, "name": client, "language": "DE", "person2customerRelationList": parties}
        fake.data[f"/customers/customers/{client}/customer-details"] = details
        fake.data[f"/customers/customers/{client}/documents"] = []
    passport = {"documentId": "1", "mimeType": "application/pdf", "type": "passport", "issueDate": "2020-05-06"}
    fake.data["/customers/customers/C-1/documents"] = [passport]
    card = {"client_id": "C-2", "document": "Identity card", "expiry_date": "2031-01-01"}
    bank.export("documents", [{"client_id": "C-1", "document": "Passport", "expiry_date": "2030-05-05"}, card])
    bank.connect("openwealth", f"{fake.url}/customers?api=customers", TOKEN, shared=True)

    assert core(bank)["status"] == "ok"
    expected = {"email": "m@frei.example", "tax-residence": "Italy", "address": "Seeweg 4, 6300 Zug, Switzerland"}
    assert values(bank).items() >= (expected | {"date-of-birth": "1961-04-03", "language": "German"}).items()
    assert [(fact.text, fact.cells["role"]) for fact in bank.facts(field="household")] == [("Tim Frei", "child")]
    [document] = bank.facts(field="document-register")
    assert document.cells["issue_date"] == "2020-05-06"
    assert str(document.due.last_day) == "2030-05-05"
    assert values(bank, "C-2")["email"] == "julia@senn.example"
    assert "date-of-birth" not in values(bank, "C-2")
    assert bank.brief("C-2").context.live


def test_a_client_whom_it_never_had_is_no_outage(bank, fake, custody):
    fake.data[JULIA] = 404
    status = core(bank)
    assert status["status"] == "ok"
    assert "does not have 1 of the clients" in status["detail"]
