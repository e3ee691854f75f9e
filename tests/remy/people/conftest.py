import re

import pytest
from django.contrib.auth.models import User
from django.test import Client as Browser

from remy.configuration.notices import mark_seen, queue_of
from tests.remy.compliance.conftest import Officer

PASSWORD = "seven green ladders"


class Admin(Officer):
    """An admin at the People pages."""

    def __init__(self, username):
        super().__init__(username, "admin")

    def post(self, address, **data):
        page = {"Referer": "http://testserver/admin/people/"}
        return self.browser.post(f"/admin/{address}", data, follow=True, headers=page)

    def add(self, username, *roles, **more):
        details = {"username": username, "name": f"{username.title()} Neu", "email": f"{username}@neu.example"}
        return self.post("people/add/", **details | more, roles=roles)

    def change(self, user, **changes):
        details = self.get(f"people/{user.pk}/").context["form"].initial
        return self.post(f"people/{user.pk}/", **details | changes)

    def press(self, user, action):
        return self.post(f"people/{user.pk}/do/", action=action)

    def deactivate(self, user, **more):
        return self.post(f"people/{user.pk}/deactivate/", confirmed="True", **more)


def named(username):
    return User.objects.get(username=username)


def link_on(page):
    return re.search(r'value="(http://testserver/welcome/[^"]+)"', page.text)[1]


def use_link(link, password=PASSWORD, browser=None):
    browser = browser or Browser()
    address, _, code = link.partition("#")
    return browser, browser.post(address, {"code": code, "new_password1": password, "new_password2": password})


def see_all(officer):
    mark_seen(officer, queue_of(officer).values_list("pk", flat=True))


@pytest.fixture
def ada(home):
    return Admin("ada")


@pytest.fixture
def colin(ada, anna, otto):
    """A compliance officer with an empty queue."""
    officer = Officer("colin", "compliance")
    see_all(officer.user)
    return officer


@pytest.fixture
def book(bank):
    """Anna's two clients are open."""
    bank.refresh()
    yield bank
    assert bank.problems() == []
