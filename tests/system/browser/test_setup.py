"""From an empty folder to an advisor's first morning, in the browser alone; sources; and the admin on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.memory.reading.fake_llm import KEY, MODEL, FakeLLM
from tests.memory.reading.language_model.test_endpoint import THE_HOUSE
from tests.remy.connectors import dovecot
from tests.remy.jobs.test_suspect_exports import documents
from tests.remy.setup.support import KUNDEN, VALUES, WATCHLIST
from tests.system.browser.steps import SIZES, WYTTENBACH, sign_in

pytestmark = pytest.mark.slow

PASSWORD = "seven green ladders"


def upload(page, name, text):
    page.get_by_label("Files").set_input_files({"name": name, "mimeType": "text/csv", "buffer": text.encode()})
    page.get_by_role("button", name="Upload").click()


def become_first_admin(page):
    page.get_by_label("Your full name").fill("Ada Root")
    page.get_by_label("Email address").fill("ada@bank.example")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Create my account").click()
    page.get_by_role("heading", name="Set up Remy").wait_for()


def add_first_people(page):
    """Add Anna and Colin on the checklist, and return their links."""
    page.get_by_label("Advisor's full name").fill("Anna Berger")
    page.get_by_label("Advisor's mail address").fill("anna@bank.example")
    page.get_by_label("Compliance officer's full name").fill("Colin Kern")
    page.get_by_label("Compliance officer's mail address").fill("colin@bank.example")
    page.get_by_role("button", name="Add them").click()
    return [page.get_by_label(f"Pass this link to {name}").input_value() for name in ("Anna", "Colin")]


def accept(page, link):
    page.context.clear_cookies()
    page.goto(link)
    page.get_by_label("Once more").wait_for()
    for field in page.locator("input[type=password]").all():
        field.fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: "welcome" not in url)


def test_from_an_empty_folder_to_the_first_morning(page, remy, axe):
    address = remy.serve()
    link = next(line for line in remy.server.stdout if "#" in line).strip()
    code = link.partition("#")[2]
    sent = []
    page.on("request", lambda request: sent.append(request.url + request.headers.get("referer", "")))
    page.goto(link)
    expect(page).to_have_url(f"{address}first-admin/")
    axe("first admin")
    become_first_admin(page)
    expect(page.get_by_text("Step 1 of 5")).to_be_visible()
    assert code not in "".join(sent)
    axe("checklist")

    annas_link, colins_link = add_first_people(page)
    axe("links")
    upload(page, "Kunden Zuberbühler.csv", KUNDEN)
    expect(page.get_by_text("Anna Berger gets 3 clients")).to_be_visible()
    axe("suggested mapping")
    page.get_by_role("link", name="Change Clients").click()
    expect(page.get_by_label("Take “Geb.-Datum” for")).to_have_value("date_of_birth")
    expect(page.get_by_label("“Berger, Anna” means")).to_have_value("anna")
    page.get_by_label("Take “Filiale” for").select_option(label="Segment")
    expect(page.get_by_role("status")).to_contain_text("3 rows and 8 of 8 columns, and refuses 2 cells")
    assert [value for value in VALUES if value in page.inner_text("body")] == []
    axe("export")
    page.get_by_role("button", name="Save for approval").click()
    page.get_by_role("link", name="Cannot wait?").click()
    expect(page.get_by_text("Your mapping waits for compliance")).to_be_visible()
    axe("exports")

    accept(page, colins_link)
    page.get_by_role("link", name=re.compile("A change by ada")).click()
    page.get_by_role("button", name="Approve and publish").click()
    expect(page.get_by_text("is in force")).to_be_visible()

    page.context.clear_cookies()
    sign_in(page, address, "ada", PASSWORD)
    mail = remy.mail("We have bought a holiday house in Arosa for CHF 1,400,000.", sender="urs@zuberbuehler.example")
    saved_mail = mail.read_text()
    mail.unlink()
    page.goto(f"{address}admin/setup/")
    axe("mail")
    upload(page, "saved.eml", saved_mail)
    expect(page.get_by_text("Step 4 of 5")).to_be_visible()
    upload(page, "list.csv", WATCHLIST)
    page.get_by_role("button", name="Start the first run").click()
    expect(page.get_by_text("jobs finished")).to_be_visible()
    expect(page.get_by_text("The first morning is ready")).to_be_visible(timeout=180_000)
    expect(page.get_by_text("3 names screened")).to_be_visible()
    assert axe("first run") == []

    accept(page, annas_link)
    expect(page.locator("#queue")).to_contain_text("Arosa")


def test_an_admin_accepts_a_large_loss_by_its_counts(page, remy, axe):
    remy.add_anna()
    remy.export_clients()
    remy.put("core/documents.csv", documents(*range(12)))
    remy("refresh", "--user", "anna")
    remy.put("core/documents.csv", documents(*range(9)))
    assert "an admin can accept it" in remy("refresh", "--user", "anna", status=1)
    address = remy.serve()
    page.goto(next(line for line in remy.server.stdout if "#" in line).strip())
    become_first_admin(page)
    page.goto(f"{address}admin/")
    page.get_by_role("link", name="Remy holds back changes").click()
    expect(page.get_by_role("row", name="Anna Berger")).to_contain_text("3 of the 12 rows, for 1 client")
    assert not re.search("C-1|Frei|Form 1", page.inner_text("body"))
    assert axe("doubts") == []
    page.get_by_role("button", name="Accept these changes").click()
    expect(page.get_by_text("Remy holds changes back")).to_have_count(0)
    page.goto(f"{address}admin/setup/")
    expect(page.get_by_role("row", name="Refresh")).to_contain_text("Complete", timeout=120_000)


def test_compliance_says_whom_a_reused_id_means(page, remy, axe):
    remy.add_anna()
    remy.export_clients()
    remy("refresh", "--user", "anna")
    remy.export_clients(name="Noemi Roth")
    remy("refresh", "--user", "anna", status=1)
    address = remy.serve()
    page.goto(next(line for line in remy.server.stdout if "#" in line).strip())
    become_first_admin(page)
    page.get_by_role("link", name="Add someone from compliance").click()
    page.get_by_label("Full name").fill("Colin Kern")
    page.get_by_label("Mail address").fill("colin@bank.example")
    page.get_by_role("button", name="Add and make the link").click()
    accept(page, page.get_by_label("Pass this link").input_value())
    page.goto(f"{address}admin/findings/?show=unscreened")
    page.get_by_role("link", name="Say who C-1 is").click()
    assert axe("identify") == []
    page.get_by_role("button", name="Another person").click()
    expect(page.get_by_text("Noemi Roth has a new memory")).to_be_visible()


def test_a_mailbox_is_connected_and_tested(page, become, axe):
    become("ada")
    with dovecot.running() as server:
        box = dovecot.Mailbox(server)
        login, _, host = box.url.removeprefix("imap://").partition("@")
        page.go("admin/remy/connection/")
        page.get_by_role("link", name="An IMAP mailbox").click()
        page.get_by_label("Whose mailbox it is").select_option(index=1)
        page.get_by_label("Mail server", exact=True).fill(f"imap://{host}")
        page.get_by_label("User name").fill(login)
        page.get_by_label("Password", exact=True).fill(dovecot.PASSWORD)
        axe("mailbox")
        page.get_by_role("button", name="Save and test").click()
        expect(page.get_by_role("row", name="IMAP mailbox")).to_contain_text("Works")
        box.imap.shutdown()
    assert axe("sources") == []
    page.get_by_role("link", name="IMAP mailbox", exact=True).click()
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_text("What was read from it stays")).to_be_visible()


def test_a_language_model_is_proposed_and_approved(page, become, axe):
    become("ada")
    with FakeLLM() as llm:
        llm.says(THE_HOUSE)
        page.go("admin/language-model/")
        page.get_by_label("Address").fill(f"{llm.url}/v1")
        page.get_by_label("Model", exact=True).fill(MODEL)
        page.get_by_label("API key").fill(KEY)
        page.get_by_role("button", name="Try it and send it for approval").click(timeout=120_000)
        expect(page.get_by_role("heading", name="This waits for compliance")).to_be_visible()
    axe("proposed model")
    become("colin")
    page.get_by_role("link", name="A language model waits for approval").click()
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_text("ada, and approved by colin")).to_be_visible()
    assert axe("approved model") == []
    page.get_by_role("button", name="Switch it off").click()
    expect(page.get_by_text("None is in use")).to_be_visible()


@pytest.mark.parametrize(
    ("username", "further_pages"),
    [
        (
            "ada",
            [
                "remy/connection/add/",
                "saved-mail/",
                "remy/connection/add/?guide=imap",
                "people/add/",
                "password_change/",
            ],
        ),
        ("colin", [f"clients/{WYTTENBACH}/", f"clients/{WYTTENBACH}/erase/", "policies/conflict-policy/versions/"]),
    ],
)
def test_no_page_of_the_admin_scrolls_sideways_on_a_phone(page, become, username, further_pages):
    become(username)
    width, height = SIZES["phone"]
    page.set_viewport_size({"width": width, "height": height})
    page.go("admin/")
    addresses = page.locator(".top nav a").evaluate_all("links => links.map(link => link.pathname.slice(1))")
    too_wide = []
    for address in addresses + [f"admin/{path}" for path in further_pages]:
        page.go(address)
        pages = [page.url, *page.locator("#content tbody a").evaluate_all("links => links.map(a => a.href)")[:1]]
        for url in pages:
            page.goto(url)
            if page.evaluate("document.documentElement.scrollWidth") > width:
                too_wide.append(url)
    assert len(addresses) > 5
    assert too_wide == []
