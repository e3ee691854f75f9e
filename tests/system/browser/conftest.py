import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support import ROOT, Process
from tests.system.browser.steps import sign_in

AXE = ROOT / ".venv" / "node_modules" / "axe-core" / "axe.min.js"


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path and not os.environ.get("CI"):
        pytest.skip("needs Chromium on the PATH")
    return path


@pytest.fixture
def page(chromium):
    """A page in Chromium. Any script error or breach of the content security policy fails the test."""
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        page = playwright.chromium.launch(executable_path=chromium, args=quiet).new_page()
        complaints = []
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        page.on("request", lambda request: "//127.0.0.1:" in request.url or complaints.append(request.url))
        yield page
        assert without_replaced_requests(complaints) == []


def without_replaced_requests(complaints):
    """htmx logs two errors when it drops a request for a newer one, as `hx-sync` tells it to."""
    kept = []
    for complaint in complaints:
        if complaint.startswith("htmx:sendAbort") and kept and kept[-1].startswith("htmx:afterRequest"):
            kept.pop()
        else:
            kept.append(complaint)
    return kept


@pytest.fixture(scope="module")
def demo(chromium, tmp_path_factory):
    process = Process(tmp_path_factory.mktemp("demo") / "home")
    process.address = process.serve("demo")
    process.morning = process("cards", "--user", "nora", "--json")
    yield process
    process.stop()
    process("verify")


@pytest.fixture
def become(page, demo):
    """Signs in to the demo. `page.go` then opens one of its addresses."""

    def become(username):
        page.goto("about:blank")  # A late reply to the last user's page would set their cookies again.
        page.context.clear_cookies()
        sign_in(page, demo.address, username, "demo")

    page.go = lambda path: page.goto(demo.address + path)
    return become


@pytest.fixture
def axe(page):
    """Checks the page as it stands, and returns the serious faults of all checks so far."""
    if not AXE.exists() and not os.environ.get("CI"):
        pytest.skip("needs axe-core: make axe")
    faults = []

    def check(where):
        page.evaluate(AXE.read_text(encoding="utf-8"))
        found = page.evaluate("axe.run()")["violations"]
        faults.extend((where, v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical"))
        return faults

    return check
