"""Compliance changes the rules by forms, and teaches a never-stored topic."""

import re

import pytest
from playwright.sync_api import expect

from tests.system.browser.steps import ALDRIDGE, say
from tests.system.browser.test_compliance import publish, rewrite

pytestmark = pytest.mark.slow
SEARCH = 90_000  # milliseconds: the first lesson also converts its model
HUNTING = """He goes hunting every autumn.
She shoots pheasant in Norfolk.
I have a hunting lease in Alsace.
We went deer stalking in Scotland.
Er geht auf die Jagd.
Il chasse le sanglier."""


def open_policies(page, become):
    become("colin")
    page.get_by_role("navigation", name="Main").get_by_role("link", name="Policies").click()


def test_an_ignored_line_is_named_and_the_form_writes_the_allowlist_instead(page, become, axe):
    open_policies(page, become)
    page.get_by_role("link", name="Conflicts and cards").click()
    expect(page.locator("#pane")).to_contain_text("“Rules” have no effect here")
    rewrite(page, "| referrals | Who introduced whom |", "| referrals | Who introduced whom |\nGoals")
    expect(page.locator("#pane").get_by_role("alert")).to_contain_text(re.compile(r"Line \d+: .*ignore “Goals”"))
    rewrite(page, "|\nGoals", "|")

    page.get_by_role("link", name="Change the allowlist by a form").click()
    page.get_by_role("checkbox", name=re.compile("^Goals")).check()
    page.get_by_label("Why Goals").fill("Advisors accept them")
    assert axe("the allowlist") == []
    page.get_by_role("button", name="Preview the change").click()
    expect(page.locator("#pane")).to_contain_text("| goals | Advisors accept them |")
    publish(page)
    page.go("admin/policies/allowlist/")
    expect(page.get_by_role("checkbox", name=re.compile("^Goals"))).to_be_checked()


def test_a_topic_is_taught_and_its_wrong_hit_becomes_a_counter_example(demo, page, become, axe):
    clays = "He shoots clay pigeons at the club on Sundays."
    [card] = demo("tell", "--user", "nora", "--client", ALDRIDGE, clays, "--json")["cards"]
    demo("answer", "--user", "nora", "--with", "add", card["id"])

    open_policies(page, become)
    page.get_by_role("link", name="Choose what is never stored").click()
    page.get_by_label("Name").fill("Hunting")
    page.get_by_label("What it covers").fill("Hunting and shooting game")
    page.get_by_label("Examples").fill(HUNTING)
    axe("the never-stored list")
    page.get_by_role("button", name="Preview the change").click()
    expect(page.get_by_text("It newly catches")).to_be_visible(timeout=SEARCH)
    page.locator(".catch", has_text="clay pigeons").get_by_label("Wrong hit").check()
    assert axe("the new catches") == []
    page.get_by_role("button", name="Make the ticked ones counter-examples").click()
    expect(page.get_by_label("Markdown")).to_have_value(re.compile(r"Counter-examples\n\n- fact \w+\n"))
    expect(page.get_by_text("It newly catches")).to_be_visible(timeout=SEARCH)
    expect(page.locator("body")).not_to_contain_text("clay pigeons")
    publish(page)

    become("nora")
    page.go(f"chat/?client={ALDRIDGE}")
    expect(say(page, "He shot a stag in the Highlands.", shown="[not stored]")).to_contain_text("not store")
