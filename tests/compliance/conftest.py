import pytest
from django.test import Client as Browser

from policies.publishing import in_force
from remy.roles import add_user


class Officer:
    """Someone signed in to the admin."""

    def __init__(self, username, role):
        self.user = add_user(username, name=f"{username.title()} Kern", email=f"{username}@bank.example", role=role)
        self.browser = Browser()
        self.browser.force_login(self.user)

    def get(self, address, **query):
        return self.browser.get(f"/admin/{address}", query, follow=True)

    def post(self, address, **data):
        return self.browser.post(f"/admin/{address}", data, follow=True)

    def draft(self, name, *changes):
        """The policy in force, with each old passage replaced by the new one that follows it."""
        text = in_force(name).text
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new, 1)
        return text

    def submit(self, name, text, **more):
        data = {"text": text.replace("\n", "\r\n"), "base": in_force(name).number, "reason": "Board decision"}
        return self.post(f"policies/{name}/", **data | more)

    def publish(self, name, *changes):
        response = self.submit(name, self.draft(name, *changes))
        assert "is in force." in response.text, response.context["form"].errors
        return response

    def look(self, name, pane, *changes, **more):
        return self.post(f"policies/{name}/look/", pane=pane, text=self.draft(name, *changes), **more)


@pytest.fixture
def bank(bank, client):
    """With its clients open, and Anna signed in. Whatever a test does, the memory must verify afterwards."""
    bank.refresh()
    client.force_login(bank.advisor)
    yield bank
    assert bank.problems() == []


@pytest.fixture
def colin(bank):
    return Officer("colin", "compliance")


@pytest.fixture
def carla(bank):
    return Officer("carla", "compliance")


@pytest.fixture
def sina(bank):
    return Officer("sina", "security")
