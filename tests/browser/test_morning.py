"""The whole product in Chromium, against `remy serve` and its real worker."""

from playwright.sync_api import expect

PASSWORD = "from django.contrib.auth.models import User; u = User.objects.get(); u.set_password('secret'); u.save()"
expect.set_options(timeout=60_000)


def sign_in(page, address, username, password):
    page.goto(address)
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()


def select(page, words):
    link = page.locator("#deck nav a", has_text=words)
    link.click()
    expect(link).to_have_attribute("aria-current", "true")
    page.wait_for_timeout(400)  # an answer straight after another is taken for a double press


def refresh(page):
    page.get_by_role("button", name="Refresh now").click()
    expect(page.get_by_role("progressbar", name="Refreshing")).to_be_visible()
    expect(page.get_by_role("button", name="Refresh now")).to_be_visible()


def test_from_an_empty_folder_to_answered_cards_in_the_markdown(remy, page):
    remy.add_anna()
    assert remy.script(PASSWORD).wait() == 0
    remy.export_clients()
    remy.mail(
        "Dear Anna,\n\nWe own a chalet in Arosa worth CHF 2.4 million.\n\nI play tennis every week.\n\nBest,\nMarkus"
    )
    remy.mail("Ich bin neu in Portugal steuerpflichtig.", on="2026-03-03")
    sign_in(page, remy.serve(), "anna", "secret")
    expect(page.get_by_text("has not read anything")).to_be_visible()
    refresh(page)
    expect(page.locator("#question-count")).to_have_text("3 questions")

    page.get_by_text("Why am I asked?").click()
    expect(page.get_by_text("Does the memory say otherwise on this subject? Yes")).to_be_visible()
    page.keyboard.press("5")
    expect(page.get_by_role("link", name="Waiting 1")).to_be_visible()
    assert "Portugal" in remy.page("in-flight")

    select(page, "Arosa")
    page.get_by_role("button", name="Save", exact=True).dblclick(delay=200)
    expect(page.locator("#question-count")).to_have_text("1 question")
    assert remy.page("changes").count("balance-sheet: added") == 1
    assert "CHF 2,400,000" in remy.page("balance-sheet")

    select(page, "tennis")
    page.keyboard.press("e")
    page.get_by_label("Fact").fill("Tennis at the club")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Nothing needs you")).to_be_visible()
    assert "**Tennis at the club**" in remy.page("relationship")

    before = remy.files()
    refresh(page)
    expect(page.get_by_text("Remy read 0 new items")).to_be_visible()
    assert remy.files() == before

    page.get_by_role("link", name="Add files").click()
    note = {"name": "call.txt", "mimeType": "text/plain"}
    text = b"Call with Markus Frei\n\nHis chalet in Arosa is now worth CHF 3 million."
    page.get_by_label("Files").set_input_files(note | {"buffer": text})
    page.get_by_role("button", name="Add and read").click()
    page.get_by_role("button", name="Use CHF 3,000,000").click()
    expect(page.get_by_text("The earlier value is in the history")).to_be_visible()
    current, _, history = remy.page("balance-sheet").partition("## History")
    assert ("CHF 3,000,000" in current, "CHF 2,400,000" in history) == (True, True)
    remy("verify")


def test_the_demo_has_every_kind_of_card_and_works_by_keyboard_on_a_tablet(remy, page):
    page.set_viewport_size({"width": 810, "height": 1080})
    sign_in(page, remy.serve("demo"), "nora", "demo")
    cards = remy("cards", "--user", "nora", "--json")
    assert {card["why"]["form"] if card["why"] else card["kind"] for card in cards} >= {
        *("new", "proposed", "conflict", "core", "enriched", "blank", "attribution")
    }
    expect(page.get_by_text("2 meetings")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    links = page.locator("#deck nav a")
    for key, place in (("j", 1), ("j", 2), ("k", 1)):
        page.keyboard.press(key)
        expect(links.nth(place)).to_have_attribute("aria-current", "true")
    page.get_by_role("button", name="Mark as done").first.click()
    expect(page.get_by_text("Done", exact=True)).to_be_visible()

    select(page, "Locarno")
    page.get_by_role("button", name="Thomas Gerber").click()
    expect(page.get_by_text("Filed under 10618")).to_be_visible()
    assert "Locarno" in remy.page("changes", "10618", "nora")
    assert "Locarno" not in remy.page("changes", "10624", "nora")
