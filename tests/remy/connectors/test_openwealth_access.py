"""OpenWealth behind a gateway such as SIX bLink: tokens that expire, further headers, and a client certificate."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest
from django.apps import apps
from django.core import serializers
from django.core.exceptions import ValidationError

from policies.loading import rulebook
from remy.models import Connection
from remy.sources.connectors.add_and_test import try_out
from tests import nginx
from tests.remy.connectors.fake_openwealth import FIRST_REFRESH_TOKEN, TARGET, TOKEN, Gateway, position
from tests.support import free_port, source

MARKUS = "/custody/customers/C-1/positions"
JULIA = "/custody/customers/C-2/positions"


@pytest.fixture
def gateway():
    with Gateway() as gateway:
        gateway.data = {MARKUS: [position("equity", 500)], JULIA: [position("cash", 9)], "/custody/customers": []}
        yield gateway


def connect(bank, url, secret=FIRST_REFRESH_TOKEN, **settings):
    usual = {"api": "custody", "token_url": f"{url}/oauth/token", "client_id": "remy"}
    usual["headers"] = f"X-CorAPI-Target-ID: {TARGET}, X-PSU-User-Agent:Remy"
    return bank.connect("openwealth", f"{url}/custody?{urlencode(usual | settings)}", secret, shared=True)


def core(bank):
    return source(bank.refresh(), "core")


def test_a_token_serves_until_it_is_refused_and_each_new_refresh_token_is_kept(bank, gateway):
    connect(bank, gateway.url)
    assert core(bank)["status"] == "ok"
    assert bank.brief().context.live
    assert gateway.renewals == 1
    for renewals in (2, 3):
        gateway.token = "revoked"
        assert core(bank)["status"] == "ok"
        assert gateway.renewals == renewals


def test_a_token_that_is_about_to_expire_is_not_sent(bank, gateway):
    gateway.lifetime = 5
    connect(bank, gateway.url)
    assert core(bank)["status"] == "ok"
    assert [status for _, status, _ in gateway.exchanges] == [200, 200]
    assert gateway.renewals == 2


def test_readers_at_the_same_time_use_a_refresh_token_once(bank, gateway):
    connection = connect(bank, gateway.url)
    rules = rulebook()
    with ThreadPoolExecutor(4) as pool:
        reports = list(pool.map(lambda _: connection.open().test(rules), range(4)))
    assert reports == ["The custody API lists 0 customers."] * 4
    assert gateway.renewals == 1


def test_a_consent_that_has_ended_is_one_outage_and_a_new_one_mends_it(bank, gateway, monkeypatch):
    connection = connect(bank, gateway.url)
    bank.refresh()
    gateway.token = "revoked"
    gateway.refresh_token = "of-a-new-consent"
    gateway.requests.clear()
    assert "give consent again" in core(bank)["detail"]
    assert len(gateway.requests) == 2
    monkeypatch.setenv(connection.secret_env, "of-a-new-consent")
    assert core(bank)["status"] == "ok"


def test_the_tokens_are_in_one_private_file_and_nowhere_else(bank, gateway, caplog):
    connect(bank, gateway.url)
    bank.refresh()
    [path] = (bank.home / "tokens").iterdir()
    assert path.stat().st_mode & 0o777 == 0o600
    path.write_text(path.read_text()[:-5])
    assert "is damaged" in core(bank)["detail"]
    path.unlink()
    rows = serializers.serialize("json", [row for model in apps.get_models() for row in model._base_manager.all()])
    for token in (TOKEN, FIRST_REFRESH_TOKEN):
        assert token not in rows + bank.written() + caplog.text


@pytest.mark.parametrize(
    "mistake",
    [
        {"client_id": ""},
        {"token_url": "ftp://127.0.0.1/token"},
        {"key": "/etc/remy/client.key"},
        {"headers": "X-One=1"},
        {"headers": "X-One:1\r\nX-Two:2"},
        {"headers": "authorization:Basic x"},
    ],
)
def test_an_address_that_cannot_work_is_refused(bank, gateway, mistake):
    with pytest.raises(ValidationError):
        connect(bank, gateway.url, **mistake)


@pytest.mark.slow
def test_only_the_registered_client_certificate_gets_through_a_real_nginx(bank, gateway, monkeypatch):
    port = free_port()
    url = f"https://127.0.0.1:{port}"
    directives = f"ssl_verify_client on; ssl_client_certificate client.pem; location / {{ proxy_pass {gateway.url}; }}"
    with nginx.running(port, directives) as folder:
        (folder / "both.pem").write_text((folder / "client.pem").read_text() + (folder / "client.key").read_text())
        _, words = try_out(connect(bank, url, certificate=folder / "both.pem"))
        assert "has a certificate that cannot be verified" in words

        monkeypatch.setenv("SSL_CERT_FILE", str(folder / "server.pem"))
        mistakes = [
            ({}, "check the client id and the certificate"),
            ({"certificate": folder / "stranger.pem", "key": folder / "stranger.key"}, "answered 400"),
            ({"certificate": folder / "client.pem", "key": folder / "stranger.key"}, "must be PEM files"),
            ({"certificate": folder / "missing.pem"}, "must be PEM files"),
        ]
        for settings, cause in mistakes:
            _, words = try_out(connect(bank, url, **settings))
            assert cause in words
        assert gateway.requests == []

        works, _ = try_out(connect(bank, url, certificate=folder / "both.pem"))
        assert works
        Connection.objects.all().delete()
        connect(bank, url, certificate=folder / "client.pem", key=folder / "client.key")
        assert core(bank)["status"] == "ok"
    assert [str(fact) for fact in bank.facts(field="managed-assets")] == ["CHF 500"]
