"""An admin's journeys with people, and the page that says whether Remy is working."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.system.browser.steps import SIZES

pytestmark = pytest.mark.slow
PASSWORD = "seven green ladders"


def open_person(page, name):
    page.go("admin/people/")
    page.get_by_role("link", name=name).last.click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def assert_fits_a_phone(page):
    size = page.viewport_size
    width, height = SIZES["phone"]
    page.set_viewport_size({"width": width, "height": height})
    assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url
    page.set_viewport_size(size)


def test_an_admin_sees_whether_it_is_working(page, become, axe, demo):
    (demo.home / "inbox" / "nora" / "Wyttenbach will.pdf").write_text("not a PDF")
    demo("refresh", "--user", "nora", status=1)
    become("ada")
    page.go("admin/")
    page.get_by_role("link", name="Is it working?").first.click()
    expect(page.get_by_text("An item is unread: damaged")).to_be_visible()
    page.get_by_role("link", name="12 months").click()
    expect(page.get_by_role("rowheader", name="Mail")).to_have_count(2)  # its items, and its cards
    expect(page.get_by_role("rowheader", name="Relationship")).to_be_visible()
    expect(page.locator("#content")).not_to_contain_text("Wyttenbach")
    axe("activity")
    assert_fits_a_phone(page)
    page.get_by_role("link", name="The runs with trouble").click()
    expect(page.get_by_role("listitem").filter(has_text="Refresh of nora")).to_contain_text("An item is unread")
    assert_fits_a_phone(page)
    assert axe("runs") == []


def test_a_newcomer_is_invited_and_compliance_sees_their_new_role(page, become, axe):
    become("ada")
    page.go("admin/people/")
    axe("people")
    assert_fits_a_phone(page)
    page.get_by_role("link", name="Add a person").click()
    page.get_by_label("Full name").fill("Tilda Roos")
    page.get_by_label("Username").fill("tilda")
    page.get_by_label("Mail address").fill("tilda@bank.example")
    axe("add")
    press(page, "Add and make the link")
    link = page.get_by_label("Pass this link to Tilda Roos").input_value()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(page, "Copy the link")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == link
    axe("person")
    assert_fits_a_phone(page)
    page.get_by_label("Security").check()
    press(page, "Save")
    expect(page.get_by_text("Saved.")).to_be_visible()

    page.context.clear_cookies()
    page.goto(link)
    expect(page.get_by_text("Welcome, Tilda Roos.")).to_be_visible()
    axe("welcome")
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_label("Once more").fill(PASSWORD)
    press(page, "Set the password and sign in")
    expect(page.get_by_text("Roles: advisor → advisor, security")).to_be_visible()
    axe("today")
    press(page, "I have seen this")
    expect(page.get_by_text("to your account")).to_have_count(0)

    become("colin")
    page.get_by_role("link", name="Changes of access that you have not seen").click()
    expect(page.get_by_role("listitem").filter(has_text="Changed tilda")).to_contain_text("by ada")
    axe("queue")
    assert_fits_a_phone(page)
    press(page, "I have seen these")
    expect(page.get_by_text("You have seen every change.")).to_be_visible()
    page.get_by_role("link", name="history", exact=True).click()
    expect(page.get_by_text("Added tilda")).to_be_visible()
    assert_fits_a_phone(page)
    assert axe("history") == []


def test_an_admin_grants_cover_moves_a_book_and_sees_a_leaver_off(page, become, axe, demo):
    demo("adduser", "remo", "--name", "Remo Kunz", "--email", "remo@bank.example")
    become("ada")
    open_person(page, "Nora Steiner")
    page.get_by_role("link", name="Grant cover…").click()
    page.get_by_label("Deputy").select_option(label="Remo Kunz (remo)")
    page.get_by_label("Last day").fill(str(timezone.localdate() + timedelta(7)))
    axe("cover")
    press(page, "Grant cover")
    expect(page.locator("#book")).to_contain_text("Remo Kunz covers Nora Steiner")
    press(page, "End the cover")
    expect(page.locator("#book")).not_to_contain_text("covers")

    page.get_by_role("link", name="Move the book…").click()
    page.get_by_label("Move the clients to").select_option(label="Remo Kunz (remo)")
    axe("move")
    press(page, "Move the book")
    expect(page.locator("#book")).to_contain_text("0 clients.")
    expect(page.locator("#book")).to_contain_text("A sync does not undo the move")

    open_person(page, "Remo Kunz")
    page.get_by_role("link", name="Deactivate…").click()
    page.get_by_label("Move the clients to").select_option(label="Nora Steiner (nora)")
    axe("deactivate")
    press(page, "Deactivate")
    expect(page.locator("#book")).to_contain_text("0 clients.")
    expect(page.locator("#content")).not_to_contain_text("Wyttenbach")

    become("nora")
    expect(page.get_by_text("Moved the book of remo to nora")).to_be_visible()
    page.go("clients/")
    expect(page.get_by_role("link", name="Wyttenbach").first).to_be_visible()
    assert axe("clients") == []
