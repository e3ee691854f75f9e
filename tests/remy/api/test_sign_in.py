import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client as Browser

from memory.access import clients_of, roles_of
from tests.remy.api.conftest import Tool
from tests.remy.api.provider import OTHER_KEY, SECRET, Provider
from tests.support import Bank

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
    "no name": {"preferred_username": None},
}


@pytest.fixture
def provider(home, settings, monkeypatch):
    monkeypatch.setenv("REMY_OIDC_CLIENT_SECRET", SECRET)
    with Provider() as provider:
        settings.REMY_OIDC_ISSUER = provider.url
        settings.REMY_OIDC_CLIENT_ID = "remy"
        settings.REMY_OIDC_GROUPS = ["PB-Advisors=advisor", "Legal=compliance"]
        yield provider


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
    page = client.get(provider.sign_in(client, **FORGED[fault])["Location"]).text
    assert "The sign-in failed." in page
    assert get_user(client).is_anonymous
    assert User.objects.count() == 0
    assert [secret for secret in (SECRET, provider.id_token, "c0de") if secret in page + caplog.text] == []


@pytest.mark.parametrize("fault", ["nonce", "party"])
def test_an_answer_to_another_sign_in_is_called_that(provider, client, fault):
    page = client.get(provider.sign_in(client, **FORGED[fault])["Location"]).text
    assert "belongs to another sign-in" in page


def test_a_redirect_from_the_token_endpoint_is_not_followed(provider, client, monkeypatch):
    usual_answer = provider.answer

    def answer(request):
        if request.path == "/token":
            return 307, {}, {"Location": f"{provider.url}/elsewhere"}
        return usual_answer(request)

    monkeypatch.setattr(provider, "answer", answer)
    assert "provider answered 307" in client.get(provider.sign_in(client)["Location"]).text
    assert "/elsewhere" not in [request.path for request in provider.requests]


def test_the_way_back_works_once_and_only_in_the_browser_that_set_out(provider, client):
    provider.sign_in(client)
    for browser in (client, Browser()):
        back = browser.get(provider.asked["redirect_uri"], {"code": "c0de", "state": provider.asked["state"]})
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
    provider.script = [(404, {})]
    assert "provider answered 404" in client.get("/sign-in/oidc/", follow=True).text
    settings.REMY_OIDC_GROUPS = ["PB-Advisors=boss"]
    assert "must list GROUP=ROLE" in client.get(provider.sign_in(client)["Location"]).text


def test_the_provider_is_off_until_named_and_passwords_can_be_turned_off(anna, client, settings):
    page = client.get("/sign-in/oidc/", follow=True).text
    assert "/sign-in/oidc/" not in page
    assert 'type="password"' in page
    settings.REMY_PASSWORDS = False
    assert 'type="password"' not in client.post("/sign-in/", PASSWORD).text
    assert get_user(client).is_anonymous
