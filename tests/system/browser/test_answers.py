"""An advisor asks across the book, and removes parts of how the question was understood."""

import pytest
from playwright.sync_api import expect

from tests.system.browser.steps import SIZES, say

pytestmark = pytest.mark.slow


def test_an_answer_is_widened_by_removing_a_part(page, become, axe):
    become("nora")
    page.go("chat/")
    answer = say(page, "Who has more than CHF 5m with us?").locator(".answer")
    expect(answer.locator(".condition")).to_contain_text(["Managed assets", "CHF 5,000,000 or more", "whole book"])
    narrow = answer.locator("tr").count()
    assert narrow > 0

    answer.get_by_role("button", name="Remove: CHF 5,000,000 or more").click()
    expect(answer.locator(".condition")).to_have_count(2)
    assert answer.locator("tr").count() > narrow
    expect(answer.locator(".sentence")).to_be_focused()

    page.set_viewport_size(dict(zip(("width", "height"), SIZES["phone"], strict=True)))
    assert page.evaluate("document.documentElement.scrollWidth") == SIZES["phone"][0]
    assert axe("an answer") == []
    answer.locator(".what a").first.click()
    expect(page.locator("main")).to_contain_text("Managed assets")


def test_an_earlier_answer_stays_on_the_page_without_being_sent_again(page, become):
    become("nora")
    page.go("chat/")
    before = say(page, "Clients with more than CHF 2m?").locator(".answer").inner_text()
    for question in ("Whose passport expires soon?", "Who has money coming in?"):
        with page.expect_response("**/chat/") as response:
            say(page, question)
        assert "CHF 2,000,000 or more" not in response.value.text()
    earlier = page.locator(".answer").nth(-3)
    expect(earlier).to_have_text(before, use_inner_text=True)
    expect(page.locator("#composer textarea")).to_be_focused()

    earlier.get_by_role("button", name="Remove: CHF 2,000,000 or more").click()
    expect(earlier.locator(".condition")).to_have_count(2)
