"""An advisor checks the card from a photographed letter against the picture."""

import pytest
from playwright.sync_api import expect

from tests.remy.sources.pages import saved, scan_of
from tests.system.browser.steps import sign_in
from tests.system.browser.test_source import SET_PASSWORD

pytestmark = pytest.mark.slow


def test_from_a_photo_to_its_card_and_its_picture(remy, page, axe):
    remy.add_anna()
    assert remy.script(SET_PASSWORD).wait() == 0
    remy.export_clients()
    photo = scan_of("Markus Frei", "", "He owns a holiday house in Arosa, worth CHF 2,400,000.")
    remy.put("anna/uploads/IMG_0417.jpg", saved(photo))
    remy.as_anna("refresh")
    sign_in(page, remy.serve(), "anna", "correct horse")
    expect(page.get_by_text("read from a scan or photo")).to_be_visible()

    page.keyboard.press("o")
    expect(page.locator("mark.fact", has_text="2,400,000")).to_be_visible()
    expect(page.get_by_alt_text("Scanned page 1")).to_have_js_property("naturalWidth", photo.width)
    assert axe("the source of a scan") == []
