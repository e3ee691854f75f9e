"""Removing a card's fact for good, and undoing "Whose is this?", in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.system.browser.steps import select, sign_in

pytestmark = pytest.mark.slow

CARDS = """
from django.contrib.auth.models import User
from memory.models import Unfiled

anna = User.objects.get()
anna.set_password("secret")
anna.save()
said = "Since the spring I spend every Tuesday at the Sonnmatt."
fact = make_fact("interests", "Tuesdays at the Sonnmatt", quote=said, said_by="Markus Frei")
Bank(settings.REMY_HOME, anna).record(fact)
Unfiled.of(anna, ["C-1"], [make_fact("interests", "Restores old tractors", said_by="Otto Graf")], "a note").save()
"""


def test_a_fact_is_removed_for_good_and_a_filing_is_undone(remy, page):
    remy.add_anna()
    remy.export_clients()
    remy.as_anna("refresh")
    assert remy.script(CARDS).wait() == 0
    sign_in(page, remy.serve(), "anna", "secret")

    select(page, "Sonnmatt")
    page.keyboard.press("n")
    expect(page.get_by_role("button", name="Remove for good")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_text("Removed for good.")).to_be_visible()
    assert "sonnmatt" not in remy.written()

    page.get_by_text("Another client", exact=True).click()
    page.get_by_label("Another client").select_option("C-2")
    page.wait_for_timeout(400)  # a second answer so soon counts as a double press
    page.get_by_role("button", name="File it there").click()
    expect(page.get_by_text("Filed under Julia Senn.")).to_be_visible()
    page.keyboard.press("z")
    expect(page.get_by_role("heading", name="Which client is this about?")).to_be_visible()
