"""Remy as the manual sets it up: gunicorn behind a real nginx, with sign-in at a real OpenID provider."""

import re
import ssl
import subprocess
import sys
from types import SimpleNamespace

import httpx2
import pytest
from playwright.sync_api import expect

from tests import nginx
from tests.remy.api import provider as oidc
from tests.servers import wait_for_port
from tests.support import ROOT, free_port

pytestmark = pytest.mark.slow


def manuals_directives(port):
    manual = (ROOT / "docs" / "production.md").read_text(encoding="utf-8")
    [directives] = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
    return directives.replace("127.0.0.1:8000", f"127.0.0.1:{port}")


@pytest.fixture
def site(remy):
    port = free_port()
    inner_port = free_port()
    url = f"https://127.0.0.1:{port}"
    with nginx.running(port, manuals_directives(inner_port)) as folder, oidc.running(url) as provider:
        remy.env |= {
            "REMY_URL": url,
            "REMY_OIDC_ISSUER": provider.url,
            "REMY_OIDC_CLIENT_ID": "remy",
            "REMY_OIDC_CLIENT_SECRET": oidc.SECRET,
            "REMY_OIDC_GROUPS": "PB-Advisors=advisor",
            "REMY_OIDC_USERNAME_CLAIM": "preferred_username",
        }
        gunicorn = [sys.executable, "-m", "gunicorn", "-c", "python:remy.gunicorn", "--workers", "1"]
        server = subprocess.Popen([*gunicorn, "--bind", f"127.0.0.1:{inner_port}"], env=remy.env, cwd=ROOT)
        try:
            wait_for_port(server, inner_port)
            yield SimpleNamespace(url=url, tls=ssl.create_default_context(cafile=folder / "server.pem"))
        finally:
            server.terminate()
            server.wait()


def test_an_advisor_signs_in_at_the_provider_and_uploads_through_the_proxy(remy, site, page):
    # The proxy says which scheme was used, whatever a visitor claims.
    start = httpx2.get(f"{site.url}/sign-in/", headers={"X-Forwarded-Proto": "http"}, verify=site.tls, timeout=60)
    assert start.status_code == 200
    assert "max-age" in start.headers["Strict-Transport-Security"]

    page.context.new_cdp_session(page).send("Security.setIgnoreCertificateErrors", {"ignore": True})
    page.goto(f"{site.url}/clients/")
    page.locator('a[href^="/sign-in/oidc/"]').click()
    expect(page).to_have_url(f"{site.url}/clients/")
    [session] = [cookie for cookie in page.context.cookies() if cookie["name"] == "sessionid"]
    assert session["secure"]

    page.goto(f"{site.url}/today/")
    page.get_by_role("link", name="Add files").first.click()
    large = b"Minutes.\n" + b" " * 2_000_000  # more than nginx lets through by default
    page.get_by_label("Files").set_input_files({"name": "minutes.txt", "mimeType": "text/plain", "buffer": large})
    with page.expect_response(lambda response: response.request.method == "POST") as posted:
        page.get_by_role("button", name="Add and read").click()
    assert posted.value.status < 400
    [stored] = (remy.home / "inbox" / "anna").rglob("*.txt")
    assert stored.read_bytes() == large
