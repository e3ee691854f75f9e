"""Walks every route with every role, and as a visitor."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.test import Client as Browser
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from memory import service
from memory.access import ROLES
from memory.models import Client, Read
from policies import publishing
from remy.accounts.users import add_user
from remy.admin.exports.how_files_are_read import id_of
from remy.api.tokens import issue
from remy.jobs.scheduler import tick
from remy.models import Schedule
from tests.support import CLIENTS, make_fact

# A route's parameter, as a regular expression's named group or as `<converter:name>`.
PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")
# The admin's own pages, which every role with access to it may open.
OPEN_TO_ALL_ROLES = {"", "logout", "password_change", "jsi18n", "autocomplete", "login", "r"}
ADMIN_SECTIONS = {
    "compliance": {
        "findings",
        "policies",
        "proposals",
        "answers",
        "clients",
        "facts",
        "removals",
        "reads",
        "access-request",
        "access-changes",
        "history",
        "activity",
        "language-model",
    },
    "security": {"clients", "removals", "reads"},
    "admin": {
        "remy",
        "memory",
        "people",
        "history",
        "activity",
        "setup",
        "exports",
        "lists",
        "language-model",
        "saved-mail",
    },
}


def routes(patterns, prefix=""):
    """Yield the whole route of every view."""
    for pattern in patterns:
        route = prefix + str(pattern.pattern).strip("^$")
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


@pytest.fixture
def addresses(bank, colin, otto, client):
    """One for each route, on a client with a fact, a card, a brief and a waiting erasure."""
    today = timezone.localdate()
    fact = make_fact("interests", "falconry", on=today)
    bank.accept(fact)
    bank.record(make_fact("interests", "curling", on=today))
    bank.put(
        "lists/list.csv", "id,schema,name,aliases,birth_date,countries,sanctions,dataset\n1,Person,Markus Frei,,,,P,L\n"
    )
    erasure = service.request_erasure(colin.user, "C-1", names=[], reference="DSR-7")
    bank.monitor("screening")
    tick()
    # The client master now means another person by C-2, which gives `/identify/C-2/` something to ask.
    bank.export("clients", [CLIENTS[0], CLIENTS[1] | {"name": "Noemi Roth", "email": "noemi@roth.example"}])
    proposal = publishing.submit("SKILL", "# Rules\n", base=1, author="carla", reason="Shorter", wants_approval=True)
    add_user("ada", name="Ada Root", email="ada@bank.example", role="admin")
    values = {
        "client_id": "C-1",
        "fact_id": fact.id,
        "card_id": bank.cards()[1].id,
        "brief_id": client.get("/briefs/C-1/")["Location"].split("/")[-2],
        "removal_id": erasure.id,
        "cover_id": service.save_cover(bank.advisor, otto, today + timedelta(5), today + timedelta(6))[0].pk,
        "person_id": bank.advisor.pk,
        "file_id": id_of(bank.home / "inbox" / "core" / "clients.csv"),
        "number": 1,
        "object_id": Schedule.objects.first().pk,
        "page_id": "relationship",
        "field_id": "interests",
        "name": "conflict-policy",
        "app_label": "remy",
        "revision": Client.objects.get(pk="C-1").revision,
        "place": 0,
        "day": today,
        "content_type_id": 1,
        "url": "x",
    }
    special = {"findings": {"card_id": bank.cards()[0].id}, "defaultschedule": {"object_id": "sow"}}
    special |= {"proposals": {"number": proposal.pk}}

    def filled(route):
        known = dict(values)
        for part, overrides in special.items():
            if part in route:
                known |= overrides
                break
        return "/" + PARAMETER.sub(lambda found: str(known[found[1] or found[2]]), route)

    walkable = [route for route in routes(get_resolver().url_patterns) if not re.search("sign-out|logout", route)]
    return [*map(filled, walkable), "/identify/C-2/"]


def walk(user, addresses, methods=("get", "post")):
    """Yields each address with its answer. One that shows a fact, or the client in the admin, must be logged."""
    browser = Browser()
    if user:
        _, token = issue(user, "Walk")
        browser = Browser(headers={"Authorization": f"Bearer {token}"})
        browser.force_login(user)
    for method in methods:
        for address in addresses:
            reads = Read.objects.filter(clients__contains=" C-1 ")
            before = reads.count()
            response = getattr(browser, method)(address)
            private_words = "falconry|curling"
            if address.startswith("/admin/"):
                private_words += "|Frei"
            if re.search(private_words, response.text):
                assert reads.count() > before, f"{method} {address} is not logged"
            yield address, response


def test_the_roles_are_there_on_install(remy):
    remy.add_anna()
    check = "from django.contrib.auth.models import Group\nsys.exit(Group.objects.count() != 4)"
    assert remy.script(check).wait() == 0


def test_a_visitor_is_only_ever_sent_to_sign_in(addresses):
    seen = list(walk(None, addresses))
    answered = {at for at, response in seen if response.get("Location", "").partition("?")[0] != "/sign-in/"}
    for_tools = {at for at in addresses if at.startswith("/api/v1/")}
    assert answered - for_tools == {"/welcome/", "/sign-in/", "/sign-in/oidc/", "/sign-in/oidc/done/", "/health/"}
    let_in = {at for at, response in seen if at in for_tools and response.status_code not in (401, 404, 405)}
    assert let_in == {"/api/v1/openapi.json"}


@pytest.mark.parametrize("role", [*ROLES, "superuser", "none"])
def test_a_role_reaches_its_own_pages_and_changes_no_memory(addresses, role):
    user = add_user("other", name="Other Person", email="other@bank.example", role="admin")
    user.groups.set(Group.objects.get_or_create(name=name)[0] for name in ROLES if name == role)
    user.is_superuser = role == "superuser"
    user.save()
    revision = Client.objects.get(pk="C-1").revision
    seen = list(walk(user, addresses))
    opened = {
        address.split("/")[2] for address, page in seen if address.startswith("/admin/") and page.status_code == 200
    }
    assert opened - OPEN_TO_ALL_ROLES == ADMIN_SECTIONS.get("admin" if user.is_superuser else role, set())
    for words, roles in (("Frei", ("compliance", "security")), ("falconry|curling", ("compliance",))):
        shown = {address for address, response in seen if re.search(words, response.text)}
        assert bool(shown) == (role in roles)
        for address in shown:
            assert address.startswith("/admin/")
    assert Client.objects.get(pk="C-1").revision == revision


def test_the_clients_own_advisor_reaches_all_but_the_admin(bank, addresses):
    statuses = {address: response.status_code for address, response in walk(bank.advisor, addresses, ["get"])}
    ours = {address: status for address, status in statuses.items() if not address.startswith("/admin/")}
    assert ours.pop("/letters/C-1/") == 409  # no document is due
    assert ours.pop("/identify/C-1/") == 409  # it is the same person as before
    assert ours.pop("/identify/C-2/") == 200
    assert ours.pop("/api/v1/") == 404
    assert ours.pop("/api/v1/x") == 404
    for address, status in ours.items():
        assert status in (200, 302, 405), address
    for address, status in statuses.items():
        if address.startswith("/admin/"):
            assert status in (302, 403), address
