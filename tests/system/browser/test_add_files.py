"""Adding a workbook and a chat in Chromium, and reading their facts in the source view."""

import pytest
from playwright.sync_api import expect

from tests.remy.sources.office_files import saved, workbook, zipped
from tests.remy.sources.test_whatsapp import chat
from tests.system.browser.steps import select, sign_in

PASSWORD = "from django.contrib.auth.models import User; u = User.objects.get(); u.set_password('secret'); u.save()"


@pytest.mark.slow
def test_a_workbook_and_a_zipped_chat_are_added_and_shown_as_sources(remy, page, tmp_path):
    remy.add_anna()
    assert remy.script(PASSWORD).wait() == 0
    remy.export_clients()
    assets = tmp_path / "Assets Markus Frei.xlsx"
    assets.write_bytes(saved(workbook([["Asset", "Value"], ["House in Arosa", 1450000]], '"CHF" #,##0')))
    export = tmp_path / "WhatsApp Chat - Markus Frei.zip"
    export.write_bytes(zipped({"_chat.txt": chat()}))
    sign_in(page, remy.serve(), "anna", "secret")
    today = page.url

    page.get_by_role("link", name="Add files").first.click()
    page.get_by_label("Files").set_input_files([assets, export])
    page.get_by_role("button", name="Add and read").click()
    expect(page.locator("#question-count")).to_have_text("3 questions")

    select(page, "Arosa")
    page.locator(".card a[href*='/source']").first.click()
    expect(page.get_by_role("cell", name="CHF 1,450,000").first).to_be_visible()

    page.goto(today)
    select(page, "Ascona")
    page.locator(".card a[href*='/source']").first.click()
    expect(page.locator(".speaker")).to_have_text(["Markus Frei", "Anna Berger"])
    expect(page.locator("mark", has_text="Ascona")).to_be_visible()
