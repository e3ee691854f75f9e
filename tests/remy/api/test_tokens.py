import json
import re
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.utils import timezone

from remy.api.models import Token
from remy.api.tokens import revoke
from tests.remy.api.conftest import Tool

ENDS = {
    "revoked": lambda token: revoke(token.user, token.id),
    "expired": lambda token: Token.objects.update(expires_at=timezone.now()),
    "deactivated": lambda token: type(token.user).objects.update(is_active=False),
    "without a role": lambda token: token.user.groups.clear(),
}


def command(*args):
    out = StringIO()
    call_command("token", *args, "--user", "anna", "--json", stdout=out)
    return json.loads(out.getvalue())


@pytest.mark.parametrize("end", ENDS)
def test_a_token_stops_at_once(anna, end):
    tool = Tool(anna)
    tool("clients")
    ENDS[end](tool.token)
    tool("clients", status=401)


def test_a_session_is_no_token_and_a_token_is_no_session(anna, client):
    client.force_login(anna)
    for headers in ({}, {"Authorization": "Bearer remy_wrong"}):
        response = client.get("/api/v1/clients", headers=headers)
        assert response.status_code == 401
        assert response["WWW-Authenticate"] == "Bearer"
    assert Tool(anna).http.post("/tokens/", {"name": "More", "days": 5}).status_code in (302, 403)
    assert Tool(anna).http.get("/today/")["Location"].startswith("/sign-in/")


def test_the_page_shows_a_token_once_and_only_its_user_revokes_it(anna, otto, client):
    client.force_login(anna)
    secret = re.search(r"remy_[\w-]{40,}", client.post("/tokens/", {"name": "CRM", "days": 30}).text)[0]
    assert client.get("/api/v1/clients", headers={"Authorization": f"Bearer {secret}"}).status_code == 200
    page = client.get("/tokens/").text
    token = Token.objects.get()
    kept = [*Token.objects.values(), *(session.get_decoded() for session in Session.objects.all())]
    assert "Last used" in page
    assert secret not in f"{page}{kept}"
    for user, status, state in ((otto, 404, "active"), (anna, 302, "revoked")):
        client.force_login(user)
        assert client.post("/tokens/revoke/", {"id": token.id}).status_code == status
        assert Token.objects.get().state == state


def test_the_command_creates_lists_and_revokes(anna):
    made = command("create", "--name", "CRM", "--days", "7")
    command("revoke", "--id", made["id"])
    assert made.pop("token").startswith("remy_")
    assert command("list") == [made | {"state": "revoked"}]
    for wrong in (["create"], ["create", "--name", "CRM", "--days", "366"], ["revoke", "--id", "nothing"]):
        with pytest.raises(CommandError):
            command(*wrong)
