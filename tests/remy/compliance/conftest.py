import re

import pytest
from django.test import Client as Browser
from django.utils.html import strip_tags

from memory.models import Removal
from policies.loading import record_rulebook
from policies.publishing import in_force
from remy.accounts.users import add_user
from remy.admin.compliance.policy_editor.editor import LOOK_FIRST

LINE = re.compile(r'<label class="tick listed">\s*<input [^>]*value="(\w+)"([^>]*)>(.*?)</label>', re.DOTALL)


def lines_on(page):
    """Return the key of each line of a list, whether it is ticked, and its words."""
    return [(key, "checked" in state, strip_tags(words)) for key, state, words in LINE.findall(page.text)]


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

    def confirm(self, address, page, *, tick="", untick="", **data):
        """Send the list on a page back, after ticking and unticking the lines that have the given words."""
        lines = lines_on(page)
        assert all(any(words in line for *_, line in lines) for words in (tick, untick) if words), lines
        ticked = [key for key, is_ticked, line in lines if is_ticked and not (untick and untick in line)]
        ticked += [key for key, _, line in lines if tick and tick in line]
        seen = re.search(r'name="seen" value="(\w+)"', page.text)[1]
        return self.post(address, seen=seen, ticked=ticked, **data)

    def purge(self, fact, *, tick="", untick="", **data):
        address = f"facts/{fact.id}/purge/"
        data = {"reference": "P-1"} | data
        return self.confirm(address, self.post(address, **data), tick=tick, untick=untick, **data)

    def ask_for_erasure(self, client="C-1", **ticks):
        address = f"clients/{client}/erase/"
        data = {"names": self.get(address).context["form"].initial["names"], "reference": "DSR-7"}
        return self.confirm(address, self.post(address, **data), **ticks, **data)

    def approve_erasure(self, **ticks):
        address = f"removals/{Removal.objects.get(kind='erasure', done_at=None).pk}/"
        return self.confirm(address, self.get(address), approve="", **ticks)

    def export_person(self, *names, **ticks):
        data = {"names": "\n".join(names)}
        return self.confirm("access-request/", self.post("access-request/", **data), export="", **ticks, **data).json()

    def draft(self, name, *changes):
        """The policy in force, with each old passage replaced by the new one that follows it."""
        record_rulebook()
        text = in_force(name).text
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new, 1)
        return text

    def submit(self, name, text, **more):
        record_rulebook()
        data = {"text": text.replace("\n", "\r\n"), "base": in_force(name).number, "reason": "Board decision"}
        return self.post(f"policies/{name}/", **data | more)

    def publish(self, name, *changes):
        text = self.draft(name, *changes)
        response = self.submit(name, text)
        if LOOK_FIRST in response.text:
            response = self.submit(name, text, seen=response.context["form"]["seen"].value())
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
def uncompacted(monkeypatch):
    """Let a removal finish within a test's transaction, where the database cannot be compacted."""
    monkeypatch.setattr("memory.service.removals.cleanup._compact", lambda: True)


@pytest.fixture
def colin(bank):
    return Officer("colin", "compliance")


@pytest.fixture
def carla(bank):
    return Officer("carla", "compliance")


@pytest.fixture
def sina(bank):
    return Officer("sina", "security")
