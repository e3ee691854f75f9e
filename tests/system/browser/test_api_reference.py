"""The API's reference page works under the content security policy, and loads nothing from elsewhere."""

import pytest
from playwright.sync_api import expect

from remy.api.rest import ROUTES
from tests.system.browser.steps import sign_in

pytestmark = pytest.mark.slow
SET_PASSWORD = """
from django.contrib.auth.models import User
anna = User.objects.get()
anna.set_password("correct horse")
anna.save()
"""


def test_the_reference_shows_each_call_with_its_arguments(remy, page):
    remy.add_anna()
    assert remy.script(SET_PASSWORD).wait() == 0
    address = remy.serve()
    sign_in(page, address, "anna", "correct horse")
    page.goto(f"{address}api/")
    for _, path, _ in ROUTES:
        expect(page.locator(f'[data-path="/api/v1{path}"]')).to_be_visible()
    page.get_by_text("List clients").click()
    expect(page.locator("#operations-default-list_clients")).to_contain_text("maximum: 200")
    page.get_by_text("Propose fact").click()
    expect(page.locator("#operations-default-propose_fact")).to_contain_text("source_ref")
