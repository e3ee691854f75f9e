"""The client list and the overview, in a browser."""

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.system.browser.steps import MARCHAND, WYTTENBACH

pytestmark = pytest.mark.slow
SIZES = [(1280, 800), (820, 1180), (390, 844)]


@pytest.fixture(autouse=True)
def signed_in(become):
    become("nora")


def test_the_list_is_filtered_in_words_sorted_and_exported(page, axe, tmp_path):
    page.go("clients/")
    names = page.locator("tbody th > a")
    everybody = names.count()
    page.get_by_label("Filter or sort in words").fill("managed assets over CHF 8m")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Remove: CHF 8,000,000")).to_be_visible()
    page.get_by_role("button", name="Managed assets", exact=True).click()
    expect(page.locator("th[aria-sort=descending]")).to_contain_text("Managed assets")
    expect(names.last).to_contain_text("Wyttenbach")
    filtered = names.all_inner_texts()
    assert axe("the filtered list") == []

    with page.expect_download() as download:
        page.get_by_role("button", name="Export to Excel").click()
    download.value.save_as(tmp_path / "clients.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "clients.xlsx").active
    assert [cell.value for cell in sheet["A"][1:]] == filtered

    names.first.click()
    expect(page.get_by_role("heading", name="What matters")).to_be_visible()
    page.go_back()
    expect(names).to_have_text(filtered)
    page.get_by_role("button", name="Remove: CHF 8,000,000").click()
    expect(page.get_by_role("link", name="Étienne Marchand", exact=True)).to_be_visible()
    page.get_by_role("button", name="Clear").click()
    expect(page.locator(".conditions")).to_have_count(0)
    expect(names).to_have_count(everybody)
    page.get_by_role("button", name="Needs attention").first.click()
    expect(page.get_by_role("status")).to_contain_text(f"of {everybody} in your care")


def test_a_rule_on_who_may_be_told_is_entered_and_stands_by_its_person(page, axe):
    page.go(f"clients/{MARCHAND}/")
    page.get_by_role("link", name="Who may be told what").click()
    page.get_by_label("Wording").fill("His neighbour Paul Rey gets no information")
    page.get_by_label("Person").fill("Paul Rey")
    page.get_by_label("May be told", exact=True).select_option("nothing")
    page.get_by_role("button", name="Check it").click()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Saved.")).to_be_visible()

    page.go(f"clients/{MARCHAND}/")
    person = page.locator(".person", has_text="Paul Rey")
    expect(person).to_contain_text("May be told nothing")
    person.get_by_role("link").click()
    expect(page.locator("#drawer")).to_contain_text("Nora Steiner")
    assert axe("the overview") == []


def test_a_bare_amount_is_saved_in_the_clients_currency_and_joins_the_total(page):
    page.go("clients/10579/do/add/outside-liabilities/")
    page.get_by_label("Wording").fill("Loan from her sister")
    page.get_by_label("Amount").fill("250k")
    page.get_by_role("button", name="Check it").click()
    page.get_by_role("button", name="Save as CHF 250,000").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    page.go("clients/10579/")
    expect(page.locator(".totals")).to_contain_text("CHF 250,000")


def test_a_group_leads_from_one_account_to_the_other(page):
    page.go("clients/10548/")
    page.locator(".portrait").get_by_role("link", name="Livia Caprez").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Livia Caprez")
    expect(page.get_by_text("in a group with Matteo Castelli")).to_be_visible()


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_nothing_is_cut_off_on_any_screen(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    overflow = "[...document.querySelectorAll('html, .panel')].map(e => e.scrollWidth - e.clientWidth)"
    for path in ("", *(f"{WYTTENBACH}/{name}" for name in ("", "balance-sheet/", "risk/", "changes/"))):
        page.go(f"clients/{path}")
        assert max(page.evaluate(overflow)) <= 0, path
