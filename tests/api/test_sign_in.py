import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client as Browser

from memory.access import roles_of
from tests.api.conftest import Tool
from tests.api.provider import OTHER_KEY, SECRET, Provider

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
    "state": {"state": "other"},
    "expiry": {"exp": 1_000_000},
    "no expiry": {"exp": None},
    "no group": {"groups": ["Choir"]},
    "reserved name": {"preferred_username": "core"},
    "path as a name": {"preferred_username": "a/../b"},
    "no name": {"preferred_username": None},
}


@pytest.fixture
def provider(home, settings, monkeypatch):
    monkeypatch.setenv("REMY_OIDC_CLIENT_SECRET", SECRET)
    with Provider() as provider:
        settings.REMY_OIDC_ISSUER, settings.REMY_OIDC_CLIENT_ID = provider.url, "remy"
        settings.REMY_OIDC_GROUPS = ["PB-Advisors=advisor", "Legal=compliance"]
        yield provider


def test_a_first_sign_in_makes_the_user_and_keeps_no_token(provider, client):
    assert provider.sign_in(client, wanted="/clients/")["Location"] == "/clients/"
    user = get_user(client)
    assert (user.get_full_name(), roles_of(user), user.has_usable_password()) == ("Anna Berger", {"advisor"}, False)
    assert all(key.startswith("_auth_user") for key in dict(client.session))


@pytest.mark.parametrize("fault", FORGED)
def test_a_faulty_answer_lets_nobody_in(provider, client, caplog, fault):
    page = client.get(provider.sign_in(client, **FORGED[fault])["Location"]).text
    assert ("The sign-in failed." in page, get_user(client).is_anonymous, User.objects.count()) == (True, True, 0)
    assert [secret for secret in (SECRET, provider.id_token, "c0de") if secret in page + caplog.text] == []


def test_the_way_back_works_once_and_only_in_the_browser_that_set_out(provider, client):
    provider.sign_in(client)
    for browser in (client, Browser()):
        back = browser.get(provider.asked["redirect_uri"], {"code": "c0de", "state": provider.asked["state"]})
        assert back["Location"] == "/sign-in/"


def test_a_local_user_is_linked_once_and_follows_their_subject(provider, anna, otto):
    provider.sign_in(first := Browser())
    provider.sign_in(usurper := Browser(), sub="s-2", preferred_username="Anna")
    provider.sign_in(renamed := Browser(), preferred_username="otto")
    assert (get_user(first), get_user(usurper).is_anonymous, get_user(renamed)) == (anna, True, anna)


def test_roles_are_replaced_and_losing_the_last_ends_every_way_in(provider, anna, client):
    User.objects.update(is_superuser=True)
    tool = Tool(anna)
    provider.sign_in(client, groups="Legal")
    assert roles_of(get_user(client)) == {"compliance"}
    provider.sign_in(Browser(), groups=[])
    assert (get_user(client).is_anonymous, client.login(**PASSWORD)) == (True, False)
    provider.sign_in(Browser())
    tool("clients", status=401)


def test_a_deactivated_user_stays_out(provider, anna, client):
    User.objects.update(is_active=False)
    assert "deactivated" in client.get(provider.sign_in(client)["Location"]).text


@pytest.mark.parametrize("wanted", ["https://other.example/", "//other.example", "/\\other.example"])
def test_a_sign_in_never_leads_to_another_site(provider, client, wanted):
    assert provider.sign_in(client, wanted=wanted)["Location"] == "/"


def test_a_fault_in_the_setup_is_explained(provider, client, settings):
    provider.script = [(404, {})]
    assert "provider answered 404" in client.get("/sign-in/oidc/", follow=True).text
    settings.REMY_OIDC_GROUPS = ["PB-Advisors=boss"]
    assert "must list GROUP=ROLE" in client.get(provider.sign_in(client)["Location"]).text


def test_the_provider_is_off_until_named_and_passwords_can_be_turned_off(anna, client, settings):
    page = client.get("/sign-in/oidc/", follow=True).text
    assert ("/sign-in/oidc/" in page, 'type="password"' in page) == (False, True)
    settings.REMY_PASSWORDS = False
    assert 'type="password"' not in client.post("/sign-in/", PASSWORD).text
    assert get_user(client).is_anonymous
