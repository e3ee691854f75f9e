"""An advisor checks a card against its mail, and takes from it what Remy missed."""

import pytest
from playwright.sync_api import expect

from tests.system.browser.steps import sign_in

pytestmark = pytest.mark.slow
MAIL = """Dear Anna

I plan to retire in 2030.

We own a holiday house in Lenzerheide worth CHF 2,400,000.

I was diagnosed with diabetes last month.

What dreadful weather 🌧 we are having. The roofer quoted CHF 80,000 for June 2027. Never mind.
"""
SET_PASSWORD = """
from django.contrib.auth.models import User
anna = User.objects.get()
anna.set_password("correct horse")
anna.save()
"""
SELECT = """([passage, words]) => {
  const texts = [...passage.querySelectorAll("[data-start]")].map((piece) => piece.firstChild);
  const text = texts.find((one) => one.data.includes(words));
  const start = text.data.indexOf(words);
  getSelection().setBaseAndExtent(text, start, text, start + words.length);
}"""


def test_from_a_card_to_its_source_and_back(remy, page, axe):
    remy.add_anna()
    assert remy.script(SET_PASSWORD).wait() == 0
    remy.export_clients()
    remy.mail(MAIL, subject="Our plans")
    remy.as_anna("refresh")
    sign_in(page, remy.serve(), "anna", "correct horse")

    page.keyboard.press("o")
    expect(page.get_by_role("heading", name="Our plans")).to_be_visible()
    expect(page.locator("mark.fact", has_text="Lenzerheide")).to_be_visible()
    axe("the source")

    page.get_by_text("I was diagnosed").click()
    page.locator(".selected .take").click()
    expect(page.locator("#source [role=alert]")).to_contain_text("never stores")
    axe("a refusal")

    # By keyboard: the next passage, and its second sentence.
    for key in ("j", "ArrowRight", "ArrowRight", "r"):
        page.keyboard.press(key)
    expect(page.get_by_label("Wording")).to_have_value("The roofer quoted CHF 80,000 for June 2027.")
    expect(page.get_by_label("Wording")).to_be_focused()
    expect(page.get_by_label("Amount")).to_have_value("CHF 80,000")
    axe("the form")
    page.keyboard.press("Escape")
    expect(page.locator(".selected .take")).to_be_focused()

    # By selecting words, after a character that JavaScript counts twice.
    passage = page.locator(".passage", has_text="roofer")
    page.evaluate(SELECT, [passage.element_handle(), "roofer quoted CHF 80,000"])
    page.wait_for_function("() => selectedWords !== null")
    passage.get_by_role("link", name="Remember this").click()
    expect(page.locator("mark.chosen")).to_have_text("roofer quoted CHF 80,000")
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_label("File under").select_option("planned-outflows")
    page.get_by_label("Wording").fill("A new roof")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".taken li", has_text="A new roof")).to_contain_text("Saved")

    page.get_by_role("button", name="Save the ticked").click()
    expect(page.locator(".outcome")).to_contain_text("Saved")
    expect(page.locator(".tie", has_text="Awaits you")).to_have_count(0)
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert axe("on a phone") == []

    page.keyboard.press("Escape")
    page.wait_for_url("**/today/?card=*")
    assert remy.as_anna("cards") == []
