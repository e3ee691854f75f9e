"""Compliance at work in the demo bank, and what an advisor sees of it."""

import re

import pytest
from playwright.sync_api import expect

from tests.system.browser.steps import ALDRIDGE, MARCHAND, WYTTENBACH, say, select

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def as_colin(become):
    become("colin")


def rewrite(page, old, new):
    editor = page.get_by_label("Markdown")
    assert old in editor.input_value()
    editor.fill(editor.input_value().replace(old, new, 1))


def publish(page):
    page.get_by_label("Reason for the change").fill("Board decision 12")
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_text(re.compile(r"[Vv]ersion \d+.* is in force\."))).to_be_visible()


def test_a_mistake_is_shown_with_its_line_and_the_mended_policy_words_the_next_card(page, become):
    page.get_by_role("navigation", name="Main").get_by_role("link", name="Policies").click()
    page.get_by_role("link", name="Conflicts and cards").click()
    expect(page.locator("#pane h2", has_text="Auto-write allowlist")).to_be_visible()

    rewrite(page, "Has this changed?", "Which holds for {persn}?")
    expect(page.locator("#pane").get_by_role("alert")).to_contain_text(re.compile(r"[Ll]ine \d+.*persn"))
    page.get_by_role("button", name="Go there").click()
    chosen = "editor => editor.value.slice(editor.selectionStart, editor.selectionEnd)"
    assert page.get_by_label("Markdown").evaluate(chosen).startswith("| conflict | Which holds")

    rewrite(page, "{persn}", "{person}")
    page.get_by_label("Changes", exact=True).check()
    expect(page.locator("#pane")).to_contain_text(re.compile("no mistake.*Has this changed.*Which holds", re.DOTALL))
    publish(page)

    become("nora")
    select(page, "retiring in 2032")
    expect(page.get_by_role("heading", name=re.compile(r"Which holds for \w+"))).to_be_visible()


def test_a_new_exclusion_is_tried_and_then_binds_the_advisor(page, become):
    sentence = "He collects antique duelling pistols."
    page.go("admin/policies/exclusion-policy/")
    rewrite(page, "| ethnicity |", "| weapons | Firearms | pistol*, rifle* |\n| ethnicity |")
    page.get_by_label("Try a sentence").check()
    page.get_by_role("textbox", name="Sentence").fill(sentence)
    page.get_by_role("button", name="Try it").click()
    expect(page.locator(".verdict h2")).to_have_text("Not stored")
    publish(page)

    become("nora")
    page.go(f"chat/?client={ALDRIDGE}")
    expect(say(page, sentence, shown="[not stored]")).to_contain_text("not store")
    expect(page.locator("body")).not_to_contain_text("pistols")


def test_no_screen_of_the_admin_has_a_serious_fault_of_accessibility(demo, page, become, axe):
    fact = next(f for f in demo("facts", "--user", "nora", "--client", WYTTENBACH, "--json") if f["confirmed_by"])
    paths = ["", "policies/", "policies/SKILL/versions/", "answers/", "clients/", "reads/", "access-request/"]
    paths += [f"clients/{WYTTENBACH}/{more}" for more in ("", "log/", "pages/relationship/", "erase/")]
    for path in (*paths, f"facts/{fact['id']}/", f"facts/{fact['id']}/purge/", "policies/conflict-policy/"):
        page.go(f"admin/{path}")
        axe(path)
    page.get_by_label("Replay", exact=True).check()
    page.get_by_role("button", name="Replay recent facts").click()
    expect(page.get_by_text("would have gone differently")).to_be_visible()
    axe("a replay")

    page.go(f"admin/clients/{MARCHAND}/erase/")
    page.get_by_label("Case reference").fill("DSR-12")
    page.get_by_role("button", name="Show what it touches").click()
    axe("the list of an erasure")
    page.get_by_role("button", name="Ask for erasure").click()
    axe("a waiting erasure")
    become("sina")
    page.get_by_role("link", name="DSR-12").click()
    page.get_by_role("button", name="Approve and erase").click()
    expect(page.get_by_role("heading", name="Certificate")).to_be_visible()
    axe("a certificate")

    become("ada")
    page.go("admin/remy/schedule/")
    axe("schedules")
    page.go("admin/memory/run/")
    assert axe("runs") == []
