"""Each way by which an admin could come to read a client is closed, or shown to compliance and the person concerned."""

import re

import pytest
from django.test import Client as Browser
from django.utils import timezone

from memory.access import clients_of, roles_of
from memory.models import Cover
from remy.accounts.users import set_roles
from remy.configuration.notices import queue_of
from tests.remy.compliance.conftest import Officer
from tests.remy.people.conftest import Admin, link_on, named, see_all, use_link
from tests.support import CLIENTS

pytestmark = pytest.mark.slow


def today_of(user):
    browser = Browser()
    browser.force_login(named(user.username))
    return browser.get("/today/").text


def dismiss_all(browser, address):
    shown = re.findall(r'name="change" value="(\w+)"', browser.get(address).text)
    assert shown
    browser.post("/changes/seen/", {"change": shown})


@pytest.mark.parametrize("role", ["advisor", "compliance", "security"])
def test_only_another_admin_gives_an_admin_a_role(ada, colin, role):
    assert "cannot give yourself a role" in ada.change(ada.user, roles=["admin", role]).text
    assert roles_of(named("ada")) == {"admin"}
    Admin("bea").change(ada.user, roles=["admin", role])
    assert f"<ins>admin, {role}</ins>" in colin.get("access-changes/").text
    assert "Changes of access that you have not seen: 2." in colin.get("").text


def test_an_admin_who_advises_gives_themselves_no_book_no_cover_and_no_other_address(ada, book):
    set_roles(ada.user, ["admin", "advisor"])
    anna = book.advisor
    today = timezone.localdate()
    pages = [
        ada.post(f"people/{anna.pk}/move/", successor=ada.user.pk),
        ada.deactivate(anna, successor=ada.user.pk),
        ada.post(f"people/{anna.pk}/cover/", deputy=ada.user.pk, first_day=today, last_day=today),
        ada.change(ada.user, email="a.berger@bank.example"),
    ]
    for page in pages:
        assert "nother admin has to" in page.text
    assert not clients_of(named("ada"))
    assert named("anna").is_active


def test_nor_do_they_move_a_book_to_a_colleague_whom_they_cover(ada, book, otto):
    set_roles(ada.user, ["admin", "advisor"])
    today = timezone.localdate()
    Cover.objects.create(advisor=otto, deputy=ada.user, first_day=today, last_day=today)
    assert "You cover for otto" in ada.post(f"people/{book.advisor.pk}/move/", successor=otto.pk).text
    assert not clients_of(named("ada"))


def test_a_book_for_an_account_of_the_admins_own_making_is_pointed_out(ada, colin, book):
    ada.add("felix", "advisor")
    ada.post(f"people/{book.advisor.pk}/move/", successor=named("felix").pk)
    assert "ada has also added, invited or changed felix" in colin.get("access-changes/").text
    assert "Changes of access that you have not seen: 2." in colin.get("findings/").text


def test_a_second_account_empties_only_its_own_queue(ada, colin):
    second, _ = use_link(link_on(ada.add("felix", "compliance")))
    dismiss_all(second, "/admin/access-changes/")
    assert not queue_of(named("felix"))
    assert "Added felix" in colin.get("access-changes/").text


def test_an_officer_who_joins_later_is_shown_what_came_before(ada, book, otto):
    ada.post(f"people/{book.advisor.pk}/move/", successor=otto.pk)
    assert "Moved the book of anna to otto: 2 clients" in Officer("carla", "compliance").get("access-changes/").text


def test_a_link_that_the_admin_opens_in_their_own_browser_says_so(ada, colin):
    use_link(link_on(ada.add("felix", "advisor")), browser=ada.browser)
    assert "in a browser in which ada was signed in" in colin.get("access-changes/").text


def test_an_admin_who_uses_a_first_link_elsewhere_and_hands_the_password_over_is_found_out(ada, colin, client):
    link = link_on(ada.add("felix", "advisor"))
    see_all(colin.user)
    use_link(link, "a password to hand over")
    assert "Used the sign-in link that ada made for felix" in colin.get("access-changes/").text
    page = client.post("/sign-in/", {"username": "felix", "password": "a password to hand over"}, follow=True)
    assert "Your password was set with a link on" in page.text


def test_whoever_takes_an_account_by_a_new_link_cannot_hide_that_from_its_owner(ada, colin, anna):
    taken, _ = use_link(link_on(ada.press(anna, "invite")))
    dismiss_all(taken, "/today/")
    assert "sign-in link" not in taken.get("/today/").text

    owner, _ = use_link(link_on(ada.press(anna, "invite")), "my very own password")
    assert owner.get("/today/").text.count("Made a new sign-in link for anna") == 2
    assert colin.get("access-changes/").text.count("Made a new sign-in link for anna") == 2


def test_nor_can_they_empty_an_officers_queue_for_good(ada, colin):
    ada.add("felix", "advisor")
    taken, _ = use_link(link_on(ada.press(colin.user, "invite")))
    dismiss_all(taken, "/admin/access-changes/")
    owner, _ = use_link(link_on(ada.press(colin.user, "invite")), "my very own password")
    assert "Added felix" in owner.get("/admin/access-changes/").text


def test_a_link_for_an_account_that_nobody_has_used_yet_is_shown_too(ada, colin):
    ada.add("nina", "advisor")
    see_all(colin.user)
    ada.press(named("nina"), "invite")
    assert "Invited nina" in colin.get("access-changes/").text


def test_a_new_address_is_shown_with_the_old_one(ada, colin, anna):
    ada.change(anna, email="spare@bank.example")
    assert "Address: anna@bank.example → spare@bank.example" in today_of(anna)
    assert "<del>anna@bank.example</del>" in colin.get("access-changes/").text


def test_cover_is_shown_to_both_advisors_and_to_compliance(ada, colin, book, otto):
    today = timezone.localdate()
    ada.post(f"people/{book.advisor.pk}/cover/", deputy=otto.pk, first_day=today, last_day=today)
    assert clients_of(otto).count() == 2
    for page in (today_of(book.advisor), today_of(otto), colin.get("access-changes/").text):
        assert "Granted cover of the book of anna by otto" in page
    assert "UTC, by ada" in book.page("changes")
    ada.post(f"people/{otto.pk}/do/", **{"end-cover": Cover.objects.get().pk})
    assert not clients_of(otto)
    assert "ended cover by otto" in book.page("changes")


@pytest.mark.parametrize("username", ["anna.", "ａｎｎａ", "anna@bank.example", "RM-7"])
def test_no_new_user_takes_a_name_by_which_the_export_means_a_colleague(ada, bank, username):
    bank.override(
        "core-exports.md",
        "| Username | Also named |\n|---|---|\n",
        "| Username | Also named |\n|---|---|\n| anna | RM-7 |\n",
    )
    page = ada.add(username, "advisor", email="felix@bank.example")
    assert "already means anna" in page.text


def test_a_new_user_whom_the_export_gives_clients_is_shown_with_their_number(ada, colin, bank):
    bank.export("clients", [CLIENTS[0], CLIENTS[1] | {"advisor": "RM12"}])
    bank.refresh()
    page = ada.add("rm12", "advisor")
    assert "Senn" not in page.text
    assert "lists 1 client for this advisor" in colin.get("access-changes/").text


def test_a_mailbox_that_is_given_to_another_advisor_is_shown_to_both(ada, colin, bank, otto):
    source = {"kind": "imap", "url": "imaps://anna@mail.bank.example", "secret_env": "REMY_SOURCE_IMAP"}
    connection = bank.connect("imap", source["url"], "hunter2hunter2")
    ada.post(f"remy/connection/{connection.pk}/change/", **source, advisor=otto.pk)
    assert "For: anna → otto" in today_of(bank.advisor)
    assert "For: anna → otto" in today_of(otto)
    queue = colin.get("access-changes/").text
    assert "<ins>otto</ins>" in queue
    assert "hunter2" not in queue
