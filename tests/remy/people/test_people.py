"""An admin adds, invites, changes and deactivates people."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.test import Client as Browser
from django.utils import timezone

from memory.access import roles_of
from remy.api.tokens import BadToken, authenticate, issue
from remy.models import ConfigChange, Invitation
from tests.remy.people.conftest import PASSWORD, Admin, link_on, named, use_link

pytestmark = pytest.mark.slow


def test_an_invited_person_sets_their_own_password_once(ada, home):
    page = ada.add("nina", "advisor", "security")
    link = link_on(page)
    assert "/welcome/" not in ada.get(f"people/{named('nina').pk}/").text
    assert (home / "inbox" / "nina").is_dir()
    assert link.startswith("http://testserver/welcome/#")  # so that no log has its secret
    assert "Nina Neu" in Browser().post("/welcome/", {"code": link}).text  # as a mail scanner would

    browser, _ = use_link(link)
    assert roles_of(get_user(browser)) == {"advisor", "security"}
    assert "to your account" not in browser.get("/today/").text
    _, again = use_link(link, "another long password")
    assert again.status_code == 410
    assert named("nina").check_password(PASSWORD)


def test_a_weak_password_does_not_use_the_link_up(ada):
    link = link_on(ada.add("nina", "advisor"))
    _, page = use_link(link, "short")
    assert "too short" in page.text
    browser, _ = use_link(link)
    assert get_user(browser).username == "nina"


@pytest.mark.parametrize("end", ["expiry", "new link", "withdrawal", "deactivation", "its maker leaves"])
def test_a_link_stops_working(ada, end):
    link = link_on(ada.add("nina", "advisor"))
    nina = named("nina")
    if end == "expiry":
        Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    elif end == "new link":
        ada.press(nina, "invite")
    elif end == "withdrawal":
        ada.press(nina, "withdraw")
    elif end == "deactivation":
        ada.deactivate(nina)
        ada.press(nina, "reactivate")
    else:
        Admin("bea").change(ada.user, roles=["security"])
    _, page = use_link(link)
    assert page.status_code == 410
    assert not named("nina").has_usable_password()


def test_a_new_link_ends_the_old_password_sessions_and_tokens_when_it_is_used(ada, anna, client):
    client.force_login(anna)
    _, token = issue(anna, "Tool")
    link = link_on(ada.press(anna, "invite"))
    assert client.get("/today/").status_code == 200
    use_link(link)
    assert client.get("/today/").status_code == 302
    assert not named("anna").check_password("correct horse")
    with pytest.raises(BadToken):
        authenticate(token, "api")


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ({"username": "ANNA"}, "already a user"),
        ({"username": "core"}, "cannot be a username"),
        ({"username": "a/../b"}, "valid username"),
        ({"email": "Anna@bank.example"}, "already the address of anna"),
        ({"email": ""}, "needs an address"),
    ],
)
def test_a_mistake_adds_nobody_and_keeps_what_was_typed(ada, anna, mistake, words):
    versions = ConfigChange.objects.count()
    details = {"username": "nina", "name": "Nina Neu", "email": "nina@bank.example", "roles": "advisor"}
    page = ada.post("people/add/", **details | mistake)
    assert words in page.text
    assert "Nina Neu" in page.text
    assert User.objects.count() == 2
    assert ConfigChange.objects.count() == versions


def test_roles_count_at_once_and_an_advisor_with_clients_keeps_that_role(ada, book, client):
    client.force_login(book.advisor)
    ada.change(book.advisor, roles=["advisor", "security"])
    assert client.get("/admin/reads/").status_code == 200
    assert "Move the book first" in ada.change(book.advisor, roles=["security"]).text
    assert roles_of(named("anna")) == {"advisor", "security"}


def test_a_deactivated_person_is_out_at_once_and_can_come_back(ada, anna, client):
    client.force_login(anna)
    ada.deactivate(anna)
    assert client.get("/today/").status_code == 302
    ada.press(anna, "reactivate")
    assert client.login(username="anna", password="correct horse")


def test_the_last_admin_cannot_be_removed(ada):
    assert "last admin" in ada.deactivate(ada.user).text
    with pytest.raises(CommandError, match="last admin"):
        call_command("deactivate", "ada")
    bea = Admin("bea")
    assert "Another admin has to" in ada.deactivate(ada.user).text
    bea.change(ada.user, roles=["admin", "security"])
    bea.deactivate(named("ada"))
    assert not named("ada").is_active


def test_the_last_admin_cannot_give_up_the_role(ada):
    ada.user.groups.add(ada.user.groups.model.objects.get_or_create(name="security")[0])
    assert "last admin" in ada.change(ada.user, roles=["security"]).text
    assert "admin" in roles_of(named("ada"))


def test_the_username_is_taken_from_the_address_unless_one_is_given(ada):
    ada.post("people/add/", name="Nina Roth", email="Nina.Roth@bank.example", roles=["advisor"])
    assert User.objects.get(last_name="Roth").username == "nina.roth"
    assert "Give a username" in ada.post("people/add/", name="Urs Egli", roles=["compliance"]).text
