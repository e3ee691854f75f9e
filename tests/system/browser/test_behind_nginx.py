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


def test_an_advisor_signs_in_at_the_provider_and_uploads_through_the_proxy(remy, site, page, tmp_path):
    # The proxy says which scheme was used, whatever a visitor claims.
    start = httpx2.get(f"{site.url}/sign-in/", headers={"X-Forwarded-Proto": "http"}, verify=site.tls, timeout=60)
    assert start.status_code == 200
    assert "max-age" in start.headers["Strict-Transport-Security"]

    page = page.context.browser.new_page(ignore_https_errors=True)
    failed = []
    page.on("response", lambda response: response.status >= 400 and failed.append(response.url))
    page.goto(f"{site.url}/clients/")
    page.locator('a[href^="/sign-in/oidc/"]').click()
    expect(page).to_have_url(f"{site.url}/clients/")
    [session] = [cookie for cookie in page.context.cookies() if cookie["name"] == "sessionid"]
    assert session["secure"]

    large = tmp_path / "minutes.txt"  # larger than nginx lets through by default
    large.write_text("Minutes.\n" + " " * 2_000_000)
    page.goto(f"{site.url}/UPLOAD/")
    page.locator("input[type=file]").set_input_files(large)
    assert [path.stat().st_size for path in (remy.home / "inbox" / "anna").rglob("*.txt")] == [large.stat().st_size]
    assert failed == []
