"""The whole product in Chromium, against `remy serve` and its real worker."""

import pytest
from playwright.sync_api import expect

from tests.system.browser.steps import select, sign_in

PASSWORD = "from django.contrib.auth.models import User; u = User.objects.get(); u.set_password('secret'); u.save()"


def refresh(page):
    page.get_by_role("button", name="Refresh now").click()
    expect(page.get_by_role("progressbar", name="Refreshing")).to_be_visible()
    expect(page.get_by_role("button", name="Refresh now")).to_be_visible()


@pytest.mark.slow
def test_from_an_empty_folder_to_answered_cards_in_the_markdown(remy, page):
    remy.add_anna()
    assert remy.script(PASSWORD).wait() == 0
    remy.export_clients()
    remy.mail(
        "Dear Anna,\n\nWe own a chalet in Arosa worth CHF 2.4 million.\n\nI play tennis every week.\n\nBest,\nMarkus"
    )
    remy.mail("Ich bin neu in Portugal steuerpflichtig.", on="2026-03-03")
    sign_in(page, remy.serve(), "anna", "secret")
    expect(page.get_by_text("has not read anything")).to_be_visible()
    refresh(page)
    expect(page.locator("#question-count")).to_have_text("3 questions")

    page.get_by_text("Why am I asked?").click()
    expect(page.get_by_text("Does the memory say otherwise on this subject? Yes")).to_be_visible()
    page.keyboard.press("5")
    expect(page.get_by_role("link", name="Waiting 1")).to_be_visible()
    assert "Portugal" in remy.page("in-flight")

    select(page, "Arosa")
    page.get_by_role("button", name="Save", exact=True).dblclick(delay=200)
    expect(page.locator("#question-count")).to_have_text("1 question")
    assert remy.page("changes").count("balance-sheet: added") == 1
    assert "CHF 2,400,000" in remy.page("balance-sheet")

    select(page, "tennis")
    page.keyboard.press("e")
    page.get_by_label("Wording").fill("Tennis at the club")
    remy.mail("I collect old maps of the Alps.", on="2026-03-04")
    refresh(page)
    expect(page.locator("#question-count")).to_have_text("2 questions")
    expect(page.locator("#card-list")).to_contain_text("maps")
    expect(page.locator("#card-list [aria-current]")).to_contain_text("tennis")
    expect(page.get_by_label("Wording")).to_have_value("Tennis at the club")
    page.get_by_label("Wording").focus()
    page.keyboard.press("Enter")
    expect(page.locator(".card")).to_contain_text("maps")
    select(page, "maps")
    page.keyboard.press("3")
    expect(page.get_by_text("Nothing needs you")).to_be_visible()
    assert "**Tennis at the club**" in remy.page("relationship")

    before = remy.files()
    refresh(page)
    expect(page.get_by_text("Remy read 0 new items")).to_be_visible()
    assert remy.files() == before

    page.get_by_role("link", name="Add files").click()
    note = {"name": "call.txt", "mimeType": "text/plain"}
    text = b"Call with Markus Frei\n\nHis chalet in Arosa is now worth CHF 3 million."
    page.get_by_label("Files").set_input_files(note | {"buffer": text})
    page.get_by_role("button", name="Add and read").click()
    page.get_by_role("button", name="Use CHF 3,000,000").click()
    expect(page.get_by_text("The earlier value is in the history")).to_be_visible()
    current, _, history = remy.page("balance-sheet").partition("## History")
    assert ("CHF 3,000,000" in current, "CHF 2,400,000" in history) == (True, True)

    page.get_by_role("link", name="Add files").click()
    page.get_by_label("Files").set_input_files(note | {"buffer": b"Phone call\n\nShe has taken up beekeeping."})
    page.get_by_role("button", name="Add and read").click()
    page.get_by_role("link", name="See to it").click()
    page.get_by_label("Whose is").select_option("C-2")
    page.get_by_role("button", name="File it there").click()
    expect(page.locator(".card")).to_contain_text("Save this about Julia Senn?")
    remy("verify")


@pytest.mark.slow
def test_an_open_edit_outlasts_a_refresh(remy, page):
    remy.add_anna()
    assert remy.script(PASSWORD).wait() == 0
    remy.export_clients()
    remy.mail("We own a chalet in Arosa worth CHF 2.4 million.")
    remy.as_anna("refresh")
    sign_in(page, remy.serve(), "anna", "secret")

    page.get_by_role("button", name="Edit").click()
    page.get_by_label("Wording").fill("Half typed")
    remy.mail("I play tennis every week.", on="2026-03-03")
    refresh(page)
    expect(page.locator("#question-count")).to_have_text("2 questions")
    expect(page.get_by_label("Wording")).to_have_value("Half typed")
