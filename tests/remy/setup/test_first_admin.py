"""The link that makes the first admin."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client as Browser

from memory.access import roles_of
from remy.accounts import first_admin
from remy.accounts.users import add_user
from tests.support import Inbox

PASSWORD = "a long and rare phrase"


@pytest.fixture
def code(home):
    address, _, code = first_admin.issue_link("http://127.0.0.1:8000").partition("#")
    assert address == "http://127.0.0.1:8000/first-admin/"
    return code


def sign_up(code, username="ada", **changes):
    data = {"code": code, "name": "Ada Root", "email": f"{username}@bank.example", "username": username}
    data |= {"password": PASSWORD, "repeated": PASSWORD}
    return Browser().post("/first-admin/", data | changes, follow=True)


def test_the_link_makes_one_admin_and_opens_the_checklist(code):
    assert sign_up(code).request["PATH_INFO"] == "/admin/setup/"
    assert "no longer works" in sign_up(code, "eve").text
    [ada] = User.objects.all()
    assert roles_of(ada) == {"admin"}
    assert ada.check_password(PASSWORD)


def test_the_username_comes_from_the_address(code):
    assert "Your username is a.root." in sign_up(code, "", email="A.Root@bank.example").text


def test_the_code_is_stored_nowhere(home, code):
    assert code.lower() not in Inbox(home).written()


def test_a_wrong_or_replaced_code_makes_nobody(code):
    first_admin.issue_link("")
    for attempt in (code, "ünknown", ""):
        assert sign_up(attempt).request["PATH_INFO"] == "/first-admin/"
    assert not User.objects.exists()


def test_the_link_expires(code, monkeypatch):
    later = time.time() + first_admin.LIFETIME.total_seconds() + 2
    monkeypatch.setattr(first_admin.time, "time", lambda: later)
    assert "has expired" in sign_up(code).text
    assert not User.objects.exists()


def test_it_is_useless_once_there_is_an_admin_even_a_deactivated_one(code):
    root = add_user("root", name="Ro Ot", email="root@bank.example", role="admin")
    User.objects.filter(pk=root.pk).update(is_active=False)
    sign_up(code)
    assert User.objects.get() == root


@pytest.mark.parametrize(
    "mistake", [{"password": "short", "repeated": "short"}, {"repeated": "x"}, {"username": "core"}]
)
def test_a_mistake_does_not_use_the_link_up(code, mistake):
    assert sign_up(code, **mistake).context["form"].errors
    assert sign_up(code).request["PATH_INFO"] == "/admin/setup/"


def test_without_passwords_there_is_no_first_link(code, settings):
    settings.REMY_PASSWORDS = False
    sign_up(code)
    assert not User.objects.exists()


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_of_several_at_once_one_becomes_admin(code):
    def attempt(number):
        sign_up(code, f"user{number}")
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(attempt, range(4)))
    assert User.objects.count() == 1
