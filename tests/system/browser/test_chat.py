"""An advisor writes and asks in the chat, on its page and beside a client's."""

import pytest
from playwright.sync_api import expect

from tests.system.browser.steps import DAHLGAARD, MARCHAND, say

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def signed_in(become):
    become("nora")


def test_the_page_behind_the_drawer_follows_a_save_and_its_undo(page):
    page.go(f"clients/{MARCHAND}/relationship/")
    page.get_by_role("link", name="Note or question").click()
    reply = say(page, "He has taken up curling.\nHe had a knee operation. His wife has cancer.")
    assert page.locator(".said").last.inner_text() == "He has taken up curling.\n[not stored] [not stored]"
    reply.get_by_role("button", name="Save the ticked").click()
    expect(page.locator("article.page")).to_contain_text("curling")
    expect(page.get_by_label("Note or question")).to_be_focused()
    page.locator("#chat").get_by_role("button", name="Undo").click()
    expect(page.locator("article.page")).not_to_contain_text("curling")


def test_on_a_phone_a_note_about_another_client_is_offered_for_them(page, axe):
    page.set_viewport_size({"width": 390, "height": 780})
    page.go("chat/")
    page.get_by_role("button", name="Whose passport expires soon?").click()
    expect(page.locator(".reply").last).to_contain_text("Marchand")

    page.get_by_label("Note or question").fill("half a thought")
    page.get_by_role("combobox").select_option(DAHLGAARD)
    expect(page.get_by_role("button", name="When did we last meet?")).to_be_visible()
    expect(page.get_by_label("Note or question")).to_have_value("half a thought")

    reply = say(page, "Aldridge called, she has taken up fencing. What are her goals?")
    expect(reply).to_contain_text("For Catherine Aldridge, not Henrik Dahlgaard")
    expect(reply.locator(".answer")).to_contain_text("Catherine Aldridge")
    expect(page.get_by_role("button", name="Send")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert axe("the chat on a phone") == []
