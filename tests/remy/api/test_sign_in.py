"""Sign-in against a real OpenID provider. Only Microsoft Graph, which Entra sends Remy to, is a fake."""

import os
from uuid import uuid4

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client as Browser

from memory.access import clients_of, roles_of
from remy.accounts.invitations import invite
from remy.accounts.users import add_user
from remy.models import ConfigChange
from tests.fakes import Fake
from tests.remy.api.conftest import Tool
from tests.remy.api.provider import ANNA, DISCOVERY, OTHER_KEY, SECRET, running
from tests.remy.people.conftest import Admin
from tests.support import Bank

pytestmark = pytest.mark.slow
ADVISORS = "7c9e6679-7425-40de-944b-e07fc1f90ae7"
LEGAL = "f1b2a3c4-0d5e-4f60-8a71-92b3c4d5e6f7"
PASSWORD = {"username": "anna", "password": "correct horse"}
FORGED = {
    "signature": {"key": OTHER_KEY},
    "no signature": {"key": None, "algorithm": "none"},
    "shared secret": {"key": SECRET, "algorithm": "HS256"},
    "issuer": {"iss": "https://other.example"},
    "audience": {"aud": "other"},
    "party": {"aud": ["remy", "other"], "azp": "other"},
    "nonce": {"nonce": "other"},
    "no nonce": {"nonce": None},
    "empty subject": {"sub": ""},
    "no subject": {"sub": None},
    "state": {"state": "other"},
    "expiry": {"exp": 1_000_000},
    "no expiry": {"exp": None},
    "no group": {"groups": ["Choir"]},
    "reserved name": {"preferred_username": "core"},
    "path as a name": {"preferred_username": "a/../b"},
    "no name": {"preferred_username": ""},
}


class Graph(Fake):
    """Answers checkMemberGroups for someone who is in the advisors' group."""

    def answer(self, request):
        asked = request.json["groupIds"]
        if request.path != "/v1.0/me/checkMemberGroups" or len(asked) > 20:
            return 400, {}
        return 200, {"value": [group for group in asked if group == ADVISORS]}


@pytest.fixture(scope="module")
def server():
    with running() as server:
        yield server


@pytest.fixture
def provider(server, home, settings, monkeypatch):
    monkeypatch.setenv("REMY_OIDC_CLIENT_SECRET", SECRET)
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)  # loading the certificates takes longer than a sign-in
    settings.REMY_OIDC_ISSUER = server.url
    settings.REMY_OIDC_CLIENT_ID = "remy"
    settings.REMY_OIDC_GROUPS = ["PB-Advisors=advisor", "Legal=compliance"]
    server.reset()
    return server


@pytest.fixture
def graph(provider, settings):
    """Makes the provider look like Entra, which names its Graph in the discovery document."""
    settings.REMY_OIDC_GROUPS = [f"{ADVISORS.upper()}=advisor", f"{LEGAL}=compliance"]
    with Graph() as graph:
        provider.alter(DISCOVERY, msgraph_host=graph.url.removeprefix("http://"))
        yield graph


@pytest.fixture
def elsewhere():
    """A server that only a claim names, and that must get no request."""
    with Fake() as elsewhere:
        yield elsewhere
    assert elsewhere.requests == []


def overage(server):
    """Return the claims of someone whose groups are too many for a token."""
    return {"groups": None, "_claim_names": {"groups": "src1"}, "_claim_sources": {"src1": {"endpoint": server.url}}}


def test_a_first_sign_in_makes_the_user_and_keeps_no_token(provider, client):
    assert provider.sign_in(client, wanted="/clients/")["Location"] == "/clients/"
    user = get_user(client)
    assert user.get_full_name() == "Anna Berger"
    assert roles_of(user) == {"advisor"}
    assert not user.has_usable_password()
    client.get("/clients/")  # which shows the note on linking
    assert all(key.startswith("_auth_user") for key in dict(client.session))


@pytest.mark.parametrize("fault", FORGED)
def test_a_faulty_answer_lets_nobody_in(provider, client, caplog, fault):
    page = client.get(provider.forge(client, **FORGED[fault])["Location"]).text
    assert "The sign-in failed." in page
    assert get_user(client).is_anonymous
    assert User.objects.count() == 0
    for secret in (SECRET, provider.id_token, provider.brought_back["code"]):
        assert secret not in page + caplog.text


def test_a_swapped_token_without_a_fault_is_taken(provider, client):
    provider.forge(client, name="Anna Swapped")
    assert get_user(client).last_name == "Swapped"


@pytest.mark.parametrize("method", ["client_secret_basic", "client_secret_post", "none"])
def test_remy_names_itself_once_in_a_way_that_the_provider_offers(provider, client, settings, monkeypatch, method):
    provider.alter(DISCOVERY, token_endpoint_auth_methods_supported=[method])
    if method == "none":
        settings.REMY_OIDC_CLIENT_ID = "public"
        monkeypatch.delenv("REMY_OIDC_CLIENT_SECRET")
    provider.sign_in(client)
    assert get_user(client).username == "anna"
    [request] = provider.asked("/token")
    assert bool(request["authorization"]) == (method == "client_secret_basic")
    assert ("client_id" in request["form"]) != bool(request["authorization"])


def test_userinfo_is_asked_only_for_what_the_id_token_lacks(provider, client):
    provider.sign_in(client, groups=None, preferred_username=None, name=None, userinfo=ANNA)
    assert get_user(client).get_full_name() == "Anna Berger"
    assert roles_of(get_user(client)) == {"advisor"}
    provider.sign_in(client)
    assert len(provider.asked("/me")) == 1


def test_userinfo_overrules_no_claim_and_verifies_no_other_address(provider, client, settings):
    settings.REMY_OIDC_MAILBOX_CLAIM = "email"
    userinfo = ANNA | {"groups": ["Legal"], "email": "anna@bank.example", "email_verified": True}
    provider.sign_in(client, preferred_username=None, email="chair@bank.example", userinfo=userinfo)
    assert roles_of(get_user(client)) == {"advisor"}
    assert get_user(client).email == ""


@pytest.mark.parametrize("change", [{"sub": "s-2", "groups": ["Legal"]}, {"status": 401}])
def test_userinfo_that_fails_or_is_anothers_lets_nobody_in_and_changes_no_role(provider, anna, client, change):
    call_command("link", "anna", "--subject", "s-1")
    provider.alter("/me", **change)
    provider.sign_in(client, groups=None)
    assert get_user(client).is_anonymous
    assert roles_of(User.objects.get()) == {"advisor"}


def test_above_200_groups_the_providers_own_graph_is_asked(provider, graph, elsewhere, client, settings):
    settings.REMY_OIDC_GROUPS += [f"{uuid4()}=admin" for _ in range(30)]
    provider.sign_in(client, **overage(elsewhere))
    assert roles_of(get_user(client)) == {"advisor"}
    assert len(graph.requests) == 2
    token = graph.requests[0].headers["Authorization"]
    assert provider.browser.get(f"{provider.url}/me", headers={"Authorization": token}).json()["sub"] == "s-1"


@pytest.mark.parametrize("cause", ["needs User.Read", "must use object ids", "has left out your groups"])
def test_groups_that_cannot_be_known_cost_no_role_or_token(provider, graph, elsewhere, anna, client, settings, cause):
    call_command("link", "anna", "--subject", "s-1")
    tool = Tool(anna)
    if cause == "needs User.Read":
        graph.script = [(403, {"error": {"code": "Authorization_RequestDenied"}})]
    elif cause == "must use object ids":
        settings.REMY_OIDC_GROUPS = ["PB-Advisors=advisor"]
    else:
        provider.alter(DISCOVERY)
    assert cause in client.get(provider.sign_in(client, **overage(elsewhere))["Location"]).text
    assert get_user(client).is_anonymous
    assert roles_of(User.objects.get()) == {"advisor"}
    tool("clients", status=200)


@pytest.mark.parametrize(
    ("listed", "sent", "is_let_in"),
    [
        (ADVISORS.upper(), ADVISORS, True),
        ("/Bank/Advisors", "/Bank/Advisors", True),
        ("Advisors", "/Choir/Advisors", False),
        ("Advisors", "/Advisors", False),
        ("Advisors", "advisors", False),
        ("/Bank/Advisors", "Advisors", False),
        ("/Bank/Advisors", "/Bank/Advisors/Former", False),
    ],
)
def test_a_group_counts_only_as_the_provider_spells_it(provider, client, settings, listed, sent, is_let_in):
    settings.REMY_OIDC_GROUPS = [f"{listed}=advisor"]
    provider.sign_in(client, groups=[sent])
    assert get_user(client).is_authenticated == is_let_in


@pytest.mark.parametrize(("sent", "naming"), [(ADVISORS, "object id"), ("/PB-Advisors", "full path")])
def test_groups_that_the_bank_names_in_another_way_are_explained(provider, client, sent, naming):
    page = client.get(provider.sign_in(client, groups=[sent])["Location"]).text
    assert f"names groups by {naming}, and REMY_OIDC_GROUPS by name" in page


def test_an_apostrophe_makes_a_username_of_its_own_with_a_book(provider, home, client, settings):
    settings.REMY_OIDC_USERNAME_CLAIM = "preferred_username"
    add_user("obrien", name="Kate Obrien", email="", role="advisor")
    provider.sign_in(client, preferred_username="o'brien")
    call_command("link", "o'brien", "--email", "sean.o'brien@bank.example")
    bank = Bank(home, get_user(client))
    bank.export_clients(advisor="O'Brien")
    bank.refresh()
    assert "Markus Frei" in bank.page("index", advisor="o'brien")
    assert "Markus Frei" in client.get("/clients/C-1/").text
    assert bank.problems() == []


@pytest.mark.parametrize("fault", ["nonce", "party"])
def test_an_answer_to_another_sign_in_is_called_that(provider, client, fault):
    page = client.get(provider.forge(client, **FORGED[fault])["Location"]).text
    assert "belongs to another sign-in" in page


def test_a_redirect_from_the_token_endpoint_is_not_followed(provider, client, elsewhere):
    provider.alter("/token", 307, {"Location": elsewhere.url})
    assert "provider answered 307" in client.get(provider.sign_in(client)["Location"]).text


def test_the_way_back_works_once_and_only_in_the_browser_that_set_out(provider, client):
    provider.sign_in(client)
    for browser in (client, Browser()):
        back = browser.get(provider.redirect_uri, provider.brought_back)
        assert back["Location"] == "/sign-in/"


@pytest.mark.parametrize("verified", [None, False, True])
def test_the_email_claim_binds_no_mailbox(provider, client, verified):
    provider.sign_in(client, email="chair@bank.example", email_verified=verified)
    assert get_user(client).email == ""


def test_a_claim_that_the_bank_names_binds_a_mailbox_that_is_nobody_elses(provider, otto, settings):
    settings.REMY_OIDC_MAILBOX_CLAIM = "upn"
    browser = Browser()
    provider.sign_in(browser, upn="Otto@bank.example")
    assert get_user(browser).is_anonymous
    provider.sign_in(browser, upn="anna@bank.example")
    assert get_user(browser).email == "anna@bank.example"


def test_an_unverified_address_binds_no_mailbox_even_if_the_bank_names_that_claim(provider, client, settings):
    settings.REMY_OIDC_MAILBOX_CLAIM = "email"
    provider.sign_in(client, email="chair@bank.example")
    assert get_user(client).email == ""


def test_a_name_that_a_user_can_edit_opens_no_existing_account(provider, anna, client):
    page = client.get(provider.sign_in(client, groups=["Legal"])["Location"]).text
    assert "link it to the subject “s-1”" in page
    assert get_user(client).is_anonymous
    assert roles_of(User.objects.get()) == {"advisor"}
    call_command("link", "anna", "--subject", "s-1")
    provider.sign_in(client)
    assert get_user(client) == anna


def test_a_name_that_a_user_can_edit_gets_no_client_until_it_is_confirmed(provider, home, client):
    assert "Give them the subject “s-1”" in client.get(provider.sign_in(client)["Location"], follow=True).text
    bank = Bank(home, get_user(client))
    bank.export_clients()
    bank.refresh()
    assert not clients_of(bank.advisor)
    call_command("link", "anna", "--subject", "s-1", "--email", "anna@bank.example")
    bank.refresh()
    assert clients_of(bank.advisor).count() == 2


def test_a_subject_moves_from_the_user_that_its_first_sign_in_made(provider, anna, client):
    provider.sign_in(client, preferred_username="a.berger@bank.example")
    call_command("link", "anna", "--subject", "s-1")
    assert get_user(client).is_anonymous
    provider.sign_in(client, preferred_username="a.berger@bank.example")
    assert get_user(client) == anna


def test_linking_another_subject_ends_the_sessions_of_the_first(provider, anna, client):
    call_command("link", "anna", "--subject", "s-1")
    provider.sign_in(client)
    call_command("link", "anna", "--subject", "s-2")
    assert get_user(client).is_anonymous


def test_a_local_user_is_linked_once_by_the_banks_claim_and_follows_their_subject(provider, anna, otto, settings):
    settings.REMY_OIDC_USERNAME_CLAIM = "preferred_username"
    first = Browser()
    provider.sign_in(first)
    usurper = Browser()
    provider.sign_in(usurper, sub="s-2", preferred_username="Anna")
    renamed = Browser()
    provider.sign_in(renamed, preferred_username="otto")
    assert get_user(first) == anna
    assert get_user(usurper).is_anonymous
    assert get_user(renamed) == anna


def test_roles_are_replaced_and_losing_the_last_ends_every_way_in(provider, anna, client):
    call_command("link", "anna", "--subject", "s-1")
    User.objects.update(is_superuser=True)
    add_user("adam", name="Adam Roth", email="adam@bank.example", role="admin", password="correct horse")
    tool = Tool(anna)
    provider.sign_in(client, groups="Legal")
    assert roles_of(get_user(client)) == {"compliance"}
    provider.sign_in(Browser(), groups=[])
    assert get_user(client).is_anonymous
    assert not client.login(**PASSWORD)
    provider.sign_in(Browser())
    tool("clients", status=401)


def test_a_linked_users_password_is_no_way_round_the_provider(provider, anna, client):
    assert client.login(**PASSWORD)
    call_command("link", "anna", "--subject", "s-1")
    assert not Browser().login(**PASSWORD)


def test_a_deactivated_user_stays_out(provider, anna, client):
    call_command("link", "anna", "--subject", "s-1")
    User.objects.update(is_active=False)
    assert "deactivated" in client.get(provider.sign_in(client)["Location"]).text


@pytest.mark.parametrize("wanted", ["https://other.example/", "//other.example", "/\\other.example"])
def test_a_sign_in_never_leads_to_another_site(provider, client, wanted):
    assert provider.sign_in(client, wanted=wanted)["Location"] == "/"


def test_a_fault_in_the_setup_is_explained(provider, client, settings):
    provider.alter(DISCOVERY, 404)
    assert "provider answered 404" in client.get("/sign-in/oidc/", follow=True).text
    provider.reset()
    settings.REMY_OIDC_GROUPS = ["PB-Advisors=boss"]
    assert "must list GROUP=ROLE" in client.get(provider.sign_in(client)["Location"]).text


def test_the_provider_is_off_until_named_and_passwords_can_be_turned_off(anna, client, settings):
    page = client.get("/sign-in/oidc/", follow=True).text
    assert "/sign-in/oidc/" not in page
    assert 'type="password"' in page
    settings.REMY_PASSWORDS = False
    assert 'type="password"' not in client.post("/sign-in/", PASSWORD).text
    assert get_user(client).is_anonymous


def test_an_invitation_binds_a_work_account_once(provider, client, anna):
    secret = invite(anna, by=Admin("ada").user)
    assert "Use your work account" in client.post("/welcome/", {"code": secret}).text
    provider.sign_in(client, invitation=secret, groups=["Choir"])  # which does not use it up
    provider.sign_in(client, invitation=secret, preferred_username="a.berger")
    assert get_user(client) == anna
    assert "Work account" in ConfigChange.objects.filter(by="anna").first().after

    other = Browser()
    provider.sign_in(other, invitation=secret, sub="someone-else")
    assert get_user(other).is_anonymous


def test_an_ordinary_sign_in_does_not_use_a_link_that_was_opened_in_that_browser(provider, client, anna):
    client.post("/welcome/", {"code": invite(anna, by=Admin("ada").user)})
    provider.sign_in(client, sub="someone-else", preferred_username="nina", email="nina@bank.example")
    assert get_user(client).username == "nina"


def test_an_admin_cannot_bind_their_own_work_account_to_an_advisor(provider, client, anna):
    ada = Admin("ada")
    call_command("link", "ada", "--subject", "adas-own")
    provider.sign_in(client, invitation=invite(anna, by=ada.user), sub="adas-own")
    assert get_user(client).is_anonymous
    assert User.objects.get(username="anna").has_usable_password()


def test_an_admin_confirms_a_first_sign_in_and_the_provider_keeps_the_roles(provider, client, home):
    ada = Admin("ada")
    provider.sign_in(client)
    bank = Bank(home, get_user(client))
    bank.export_clients()
    ada.press(bank.advisor, "confirm")
    ada.change(bank.advisor, email="anna@bank.example", roles=["compliance"])
    bank.refresh()
    assert clients_of(User.objects.get(username="anna")).count() == 2


def test_roles_that_the_provider_changes_are_versioned(provider, client):
    for groups in (["PB-Advisors"], ["PB-Advisors"], ["PB-Advisors", "Legal"]):
        provider.sign_in(client, groups=groups)
    latest, *earlier = ConfigChange.objects.filter(by="single sign-on")
    assert latest.differences == [("Roles", "advisor", "advisor, compliance")]
    assert len(earlier) == 2  # the user, and their work account


def test_the_last_admin_keeps_that_role_until_there_is_another(provider, client, settings):
    settings.REMY_OIDC_GROUPS = [*settings.REMY_OIDC_GROUPS, "IT=admin"]
    provider.sign_in(client, groups=["PB-Advisors", "IT"])
    provider.sign_in(client, groups=["PB-Advisors"])
    assert roles_of(get_user(client)) == {"advisor", "admin"}
    assert "as the last one" in ConfigChange.objects.first().summary
    Admin("ada")
    provider.sign_in(client, groups=["PB-Advisors"])
    assert roles_of(get_user(client)) == {"advisor"}
