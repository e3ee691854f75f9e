"""Reading, refreshing and printing a brief, and drafting a letter, in Chromium."""

import io
import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect
from pypdf import PdfReader

from memory.briefs.fit_on_one_page import width_of
from tests.support import CLIENTS, Process
from tests.system.browser.steps import sign_in

pytestmark = pytest.mark.slow

PHONE = {"width": 360, "height": 740}
FACTS = """
from django.contrib.auth.models import User
from django.utils import timezone
from memory.text.values import When

anna = User.objects.get()
anna.set_password("secret")
anna.save()
today = timezone.localdate()

def record(client, facts):
    service.record_facts(client, facts, judge=PlainJudge())

record("C-1", [
    make_fact("pipeline", "May take the bonds to another bank, where a school friend works", on=today),
    make_fact("stated-constraints", "No tobacco"),
    make_fact("stated-goals", "Retire", due=When(today.year + 6), on=today),
    make_fact("stated-goals", "A house by the sea", amount="EUR 900,000", due=When(today.year + 2), on=today),
])
fields = (
    "pipeline relationship-health expected-inflows family next-steps stated-goals interests career "
    "communication-preferences stated-constraints"
).split()
fillers = {
    "C-2": ["the usual words of a long and rambling remark ", "Vermögensverwaltungsmandatsänderung "],
    "C-3": ["WWW MMM ", "W", "Переезд в Женеву ", "来年 移住 ", "a ", "mother-in-law/trustee "],
}
for client, words in fillers.items():
    facts = []
    for n in range(120):
        text = f"Remark{n}x {words[n % len(words)] * 300}"[: 60 + n * 37 % 240].strip()
        more = {"amount": f"CHF {n + 1},000,000", "due": When(today.year + 1 + n % 7)} if n % 3 else {}
        facts.append(make_fact(fields[n % 10], text, on=today, said_by=f"Sender Number {n}", **more))
    record(client, facts)
"""


@pytest.fixture(scope="module")
def bank(chromium, tmp_path_factory):
    process = Process(tmp_path_factory.mktemp("briefs") / "home")
    process.add_anna()
    long_name = {"client_id": "C-3", "name": "Wilhelmina Maximiliane von und zu " * 3 + "Muralt", "advisor": "anna"}
    process.clients = [CLIENTS[0] | {"language": "FR"}, CLIENTS[1], long_name]
    process.export("clients", [row | {"managed_assets": "CHF 5,000,000"} for row in process.clients])
    bands = []
    for row in process.clients:
        for name in ("Equities", "Bonds", "Alternative investments, commodities and property", "Cash"):
            bands.append({"client_id": row["client_id"], "asset_class": name, "band_max": 30, "weight": len(name)})
    process.export("bands", bands)
    soon = timezone.localdate() + timedelta(20)
    process.export("documents", [{"client_id": "C-1", "document": "Swiss passport", "expiry_date": soon}])
    process.as_anna("refresh")
    assert process.script(FACTS).wait() == 0
    process.address = process.serve()
    yield process
    process.stop()


def open_page(page, bank, path):
    sign_in(page, bank.address, "anna", "secret")
    page.goto(bank.address + path)


def test_a_brief_is_read_followed_to_its_fact_and_refreshed(bank, page, axe):
    open_page(page, bank, "clients/C-1/")
    page.get_by_role("link", name="Brief", exact=True).click()
    expect(page.locator(".brief section").first).to_contain_text("Business at risk: May take the bonds")
    expect(page.locator(".brief .timeline li")).to_contain_text(["A house by the sea (EUR 900,000)", "Retire"])
    assert axe("a brief") == []
    first = page.url
    page.get_by_role("link", name="No tobacco").click()
    expect(page.locator("#drawer")).to_contain_text("No tobacco")

    bank.export("clients", [row | {"managed_assets": "CHF 5,200,000"} for row in bank.clients])
    page.goto(first)
    expect(page.locator(".brief")).to_contain_text("CHF 5,000,000 with us")
    page.get_by_role("link", name="Refresh").click()
    expect(page.locator(".brief")).to_contain_text("CHF 5,200,000 with us")
    page.goto(first)
    expect(page.get_by_text("Something has changed since")).to_be_visible()


def test_on_a_phone_the_text_has_the_width_of_the_screen(bank, page):
    page.set_viewport_size(PHONE)
    open_page(page, bank, "briefs/C-3/")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    for line in page.locator(".brief li").all():
        assert line.bounding_box()["width"] > 0.75 * PHONE["width"]


@pytest.mark.parametrize("client_id", ["C-2", "C-3"])
def test_many_long_facts_print_on_one_full_page_that_counts_the_rest(bank, page, client_id):
    open_page(page, bank, f"briefs/{client_id}/")
    assert len(PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages) == 1

    page.emulate_media(media="print")
    page.set_viewport_size({"width": 687, "height": 1031})  # A4 within its margins
    assert page.locator(".brief").bounding_box()["height"] > 0.75 * 1031
    text = page.locator(".brief").inner_text()
    omissions = re.search(r"without room on this page: (.*)", text)
    counts = re.findall(r"\+(\d+) more", text) + re.findall(r"\((\d+)\)", omissions[1])
    assert len(re.findall(r"Remark\d+x", text)) + sum(map(int, counts)) >= 120


@pytest.mark.parametrize("weight", ["regular", "bold"])
def test_the_widths_of_the_letters_are_those_that_chromium_prints(bank, page, weight):
    open_page(page, bank, "briefs/C-1/")
    page.emulate_media(media="print")
    text = "“Zürich’s WAVE: CHF 1,250,000 (déjà payé), così; Łódź, Женева”"
    measure = """([text, tag]) => {
        const run = document.querySelector(".brief li").appendChild(document.createElement(tag));
        run.textContent = text;
        run.style.whiteSpace = "nowrap";
        return run.getBoundingClientRect().width * 0.75;
    }"""
    printed = page.evaluate(measure, [text, "b" if weight == "bold" else "span"])
    assert printed <= width_of(text, weight, 9.75) < printed * 1.005


def test_a_letter_is_translated_and_greets_as_the_advisor_chooses(bank, page):
    open_page(page, bank, "letters/C-1/")
    expect(page.locator(".letter")).to_contain_text("Madame, Monsieur,")
    expect(page.locator(".letter")).to_contain_text("passeport (Suisse)")
    page.get_by_role("link", name="Greet as Mr").click()
    expect(page.locator(".letter")).to_contain_text("Cher Monsieur,")
    assert len(PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages) == 1
