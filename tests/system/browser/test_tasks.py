"""Keeping tasks in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.system.browser.steps import sign_in

pytestmark = pytest.mark.slow

IMPORTED = """
from django.contrib.auth.models import User
from tests.memory.test_tasks import task

anna = User.objects.get()
anna.set_password("secret")
anna.save()
Bank(settings.REMY_HOME, anna).accept(task("Send the fee comparison", due=-400, said=-420))
"""


def test_a_task_is_added_handed_over_closed_and_brought_back(remy, page, axe):
    remy.add_anna()
    remy.export_clients()
    remy.as_anna("refresh")
    assert remy.script(IMPORTED).wait() == 0
    sign_in(page, remy.serve(), "anna", "secret")
    ours = page.get_by_role("region", name="You owe")
    theirs = page.get_by_role("region", name="They owe")

    expect(page.get_by_text("Send the fee comparison")).to_have_count(0)
    page.get_by_role("link", name="1 older task: still open?").click()
    page.get_by_role("button", name="Still open").click()
    expect(ours).to_contain_text("Overdue")

    page.get_by_label("New task").fill("Get the deed from Senn by tomorrow")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Added for Julia Senn")).to_be_visible(timeout=30_000)
    expect(page.get_by_label("New task")).to_be_focused()
    expect(page.get_by_label("New task")).to_be_empty()

    ours.get_by_role("listitem").filter(has_text="deed").get_by_title("Change the date").click()
    page.get_by_label("Date", exact=True).fill("in three weeks")
    page.get_by_label("Who owes it").select_option(label="Julia Senn (client)")
    assert axe("tasks") == []
    page.get_by_role("button", name="Save").click()
    expect(theirs).to_contain_text("Later")
    expect(theirs).to_contain_text("Get the deed from Senn")

    theirs.get_by_role("button", name="Done").click()
    expect(theirs).not_to_contain_text("deed")
    assert axe("tasks") == []
    page.keyboard.press("z")
    expect(theirs).to_contain_text("deed")

    page.set_viewport_size({"width": 375, "height": 700})
    assert page.locator("#tasks").evaluate("tasks => tasks.scrollWidth <= tasks.clientWidth")
    page.get_by_role("link", name="Today").click()
    expect(page.get_by_text("Send the fee comparison")).to_be_visible()
