"""An advisor follows a fact to the CRM's note, and looks at where the client's facts came from."""

import pytest
from playwright.sync_api import expect

from tests.system.browser.steps import sign_in
from tests.system.browser.test_source import SET_PASSWORD

pytestmark = pytest.mark.slow
NOTE = "Lunch at the Kronenhalle. Client owns a holiday house in Arosa, worth about CHF 2.4 million."


def test_from_the_list_of_sources_to_a_note_in_the_crm(remy, page):
    remy.add_anna()
    assert remy.script(SET_PASSWORD).wait() == 0
    remy.export_clients()
    remy.export("notes", [{"client_id": "C-1", "date": "2021-03-15", "text": NOTE, "author": "Beat Suter"}])
    remy.as_anna("refresh")
    address = remy.serve()
    sign_in(page, address, "anna", "correct horse")

    page.goto(f"{address}clients/C-1/documents/")
    page.locator(".line", has_text="The CRM's contact notes").get_by_role("link", name="Meetings").click()
    page.get_by_role("link", name="Open source: Note by Beat Suter").click()
    expect(page.get_by_text("Monday, 15 March 2021")).to_be_visible()
    expect(page.locator("mark", has_text="holiday house in Arosa")).to_be_visible()
