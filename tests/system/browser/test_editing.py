"""Mending a misread card in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.system.browser.steps import select, sign_in

pytestmark = pytest.mark.slow

MISREAD = """
from django.contrib.auth.models import User
from memory.text.values import Amount

anna = User.objects.get()
anna.set_password("secret")
anna.save()
said = "The flat in Arosa is worth CHF 900,000, and my notary will send you the deed."
fact = make_fact("interests", said, quote=said, amount=Amount.parse("CHF 900,000"), said_by="Markus Frei")
Bank(settings.REMY_HOME, anna).record(fact)
"""


def test_a_misread_card_is_refiled_split_undone_and_corrected(remy, page):
    remy.add_anna()
    remy.export_clients()
    remy.as_anna("refresh")
    assert remy.script(MISREAD).wait() == 0
    address = remy.serve()
    sign_in(page, address, "anna", "secret")

    select(page, "Arosa")
    page.keyboard.press("e")
    expect(page.get_by_label("Wording")).to_be_focused()
    page.get_by_label("Wording").fill("Not this")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status").filter(has_text="Saved.")).to_be_visible()
    page.keyboard.press("z")

    select(page, "Arosa")
    page.get_by_role("button", name="Edit").click()
    page.get_by_role("button", name="Split in two").click()
    first = page.get_by_role("group", name="First fact")
    second = page.get_by_role("group", name="Second fact")
    expect(second.get_by_label("Wording")).to_be_focused()
    second.get_by_label("Wording").fill("The notary sends the deed")
    second.get_by_label("Amount").fill("")
    second.get_by_label("File under").select_option("next-steps")
    expect(second.get_by_label("Who owes it")).to_be_visible()
    expect(second.get_by_label("Their name")).to_be_hidden()
    second.get_by_label("Who owes it").select_option(label="Someone else…")
    second.get_by_label("Their name").fill("Sandra Meili")
    with page.expect_response("**/edit/"):
        first.get_by_label("File under").select_option("held-away-assets")
    first.get_by_label("Wording").fill("The flat in Arosa is worth CHF 900,000")
    page.get_by_role("button", name="Save", exact=True).dblclick()
    expect(page.get_by_text("Saved as two facts.")).to_be_visible()
    assert "owner: Sandra Meili" in remy.page("actions")
    assert remy.page("changes").count("balance-sheet: added") == 1

    page.goto(f"{address}clients/C-1/balance-sheet/")
    page.get_by_role("link", name="The flat in Arosa").click()
    page.get_by_role("link", name="Correct").click()
    page.get_by_label("Amount").fill("CHF 950k")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="is worth CHF 950,000")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("heading", name="is worth CHF 900,000")).to_be_visible()
    remy("verify")
