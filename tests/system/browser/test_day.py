"""An advisor's day in the demo bank. The journeys share one server, so each keeps to clients of its own."""

import io
import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.system.browser.steps import ALDRIDGE, DAHLGAARD, MARCHAND, SIZES, WYTTENBACH, say, select

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def as_nora(become):
    become("nora")


def nora(demo, name, client):
    return demo.page(name, client, "nora")


def tab_to(page, target):
    """Reaches it by the Tab key alone, and presses Enter."""
    expect(target).to_be_visible()
    for _ in range(150):
        if target.evaluate("element => element === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError("The keyboard does not reach it.")


# The parts of a page whose content is wider or higher than they are, apart from the list of cards, which scrolls.
CUT_OFF = """[document.documentElement, ...document.querySelectorAll("body *")]
    .filter((part) => !part.closest("#card-list") && !part.matches("input, select, textarea, .taken"))
    .filter((part) => part === document.documentElement
        ? part.scrollWidth > innerWidth
        : getComputedStyle(part).overflow !== "visible"
          && (part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1))
    .map((part) => part.tagName + "." + part.className)"""


@pytest.mark.parametrize("size", SIZES)
def test_the_card_and_its_answers_are_in_view_and_no_page_is_cut_off(page, size):
    width, height = SIZES[size]
    page.set_viewport_size({"width": width, "height": height})
    for address in page.locator("#card-list a").evaluate_all("links => links.map((link) => link.href)")[:6]:
        page.goto(address)
        expect(page.locator(".card h2")).to_be_in_viewport(ratio=1, timeout=1000)
        expect(page.locator(".decision .answers")).to_be_in_viewport(ratio=1, timeout=1000)
        if size != "phone":
            expect(page.locator(".card .sides")).to_be_in_viewport(ratio=1, timeout=1000)
        assert page.evaluate(CUT_OFF) == [], address
    source = page.locator("[data-key=o]").get_attribute("href")
    for path in ("waiting/", "backlog/", "answered/", "saved/", "upload/", "sign-in/", source.lstrip("/")):
        page.go(path)
        assert page.evaluate(CUT_OFF) == [], path


def test_no_key_acts_behind_the_help(page):
    select(page, "Flims")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.keyboard.press("?")
    expect(page.locator("#keys")).to_be_visible()
    for key in "1je":
        page.keyboard.press(key)
    page.keyboard.press("Escape")
    expect(page.locator("#keys")).to_be_hidden()
    assert requests == []


def test_x_selects_facts_and_the_counts_follow_an_answer_and_a_double_click_on_undo(page):
    first = page.locator("#meetings li", has_text="Catherine Aldridge").get_by_role("link", name="questions first")
    before = first.inner_text()
    count = int(before.split()[0])
    select(page, "Savings")
    page.keyboard.press("x")
    expect(page.get_by_role("checkbox", name="Savings")).to_be_focused()
    page.keyboard.press("j" if page.locator(".checklist li:has(:focus) + li").count() else "k")
    page.keyboard.press("x")
    expect(page.locator(".checklist :checked")).to_have_count(2)
    page.keyboard.press("Shift+A")
    expect(page.locator(".result")).to_contain_text("Saved 2")
    expect(first).to_contain_text(f"{count - 2} questions first")

    page.go("answered/")
    page.get_by_role("button", name="Undo: Savings").dblclick()
    expect(page.get_by_text("Undone.")).to_be_visible()
    expect(page.get_by_text("undone already")).to_have_count(0)
    page.go("today/")
    expect(first).to_have_text(before)


def test_the_morning_has_every_kind_of_card_and_works_by_keyboard_on_a_tablet(demo, page):
    forms = {card["why"]["form"] if card["why"] else card["kind"] for card in demo.morning}
    assert forms >= {"new", "proposed", "conflict", "core", "enriched", "blank", "attribution"}
    page.set_viewport_size({"width": 810, "height": 1080})
    expect(page.get_by_text("2 meetings")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    links = page.locator("#queue nav a")
    expect(links).to_have_count(11)  # ten, and the screening finding above them
    for key, place in (("j", 1), ("j", 2), ("k", 1)):
        page.keyboard.press(key)
        expect(links.nth(place)).to_have_attribute("aria-current", "true")
    page.get_by_role("button", name="Show more").click()
    expect(links).not_to_have_count(11)
    page.get_by_role("button", name="Mark done").last.click()
    expect(page.get_by_role("status").get_by_text("Done", exact=True)).to_be_visible()

    select(page, "Locarno")
    page.get_by_role("button", name="Thomas Gerber").click()
    expect(page.get_by_text("Filed under Thomas Gerber")).to_be_visible()
    assert ("Locarno" in nora(demo, "changes", "10618"), "Locarno" in nora(demo, "changes", "10624")) == (True, False)


def test_a_button_works_from_the_moment_it_appears(page):
    select(page, "Flims")
    page.evaluate("""new MutationObserver(() => document.querySelector("[data-cancel]")?.click())
        .observe(document.body, {childList: true, subtree: true})""")
    with page.expect_request(re.compile(r"/cards/[^/]+/\?"), timeout=10_000):
        page.keyboard.press("e")
    expect(page.get_by_label("Wording")).to_have_count(0)


def test_an_answer_is_undone_and_a_card_put_off_by_keys(demo, page):
    select(page, "Flims")
    page.keyboard.press("1")
    expect(page.get_by_text("Updated.")).to_be_visible()
    assert "2,600,000" in nora(demo, "goals", WYTTENBACH)
    page.keyboard.press("z")
    expect(page.get_by_role("button", name="Use CHF 2,600,000")).to_be_visible()
    assert "2,600,000" not in nora(demo, "goals", WYTTENBACH)

    page.wait_for_timeout(400)
    page.keyboard.press("h")
    tab_to(page, page.get_by_role("button", name="Tomorrow"))
    expect(page.get_by_text("Put off until")).to_be_visible()
    page.go("waiting/")
    select(page, "Flims")
    page.keyboard.press("h")
    day = timezone.localdate() + timedelta(20)
    page.get_by_label("Another day").fill(str(day))
    page.keyboard.press("Enter")
    expect(page.locator(".result")).to_contain_text(f"Put off until {day.day} {day:%B}")


def test_from_a_meeting_to_its_brief_the_debrief_and_a_note_for_the_crm(demo, page):
    tab_to(page, page.get_by_role("link", name="Brief: Beatrice & Urs Wyttenbach", exact=True))
    for words in ("Figures read live at", "Internal: not for the client", "Was gilt heute", "Do not mention"):
        expect(page.locator(".brief")).to_contain_text(words)
    assert len(PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages) == 1

    tab_to(page, page.get_by_role("link", name="Debrief"))
    expect(page.get_by_label("What was said")).to_be_visible()
    page.go(f"chat/?client={WYTTENBACH}")
    reply = say(
        page,
        "Lunch with Urs. He has taken up beekeeping. He had a knee op. I'll send the pension comparison by Friday.",
    )
    expect(reply).to_contain_text("A remark was not stored")
    expect(page.locator(".said").last).to_contain_text("[not stored]")
    assert "beekeeping" not in nora(demo, "changes", WYTTENBACH)
    expect(page.get_by_role("button", name="Save the ticked")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".crm pre")).to_contain_text("pension comparison")
    assert ("beekeeping" in nora(demo, "relationship", WYTTENBACH), "knee" in demo.written()) == (True, False)
    expect(say(page, "What did we promise him?")).to_contain_text("pension comparison")
    expect(say(page, "Does he own a racehorse?")).to_contain_text("No data on file.")


def test_search_as_you_type_leads_to_a_fact_and_a_question_to_the_chat(page):
    page.keyboard.press("/")
    page.keyboard.type("kuesnacht")
    expect(page.locator("#results")).to_contain_text("Küsnacht")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#drawer")).to_contain_text("Report a difference")

    page.keyboard.press("/")
    page.keyboard.type("Who has a liquidity event coming?")
    expect(page.locator("#results")).to_contain_text("coming?")
    page.keyboard.press("Enter")
    expect(page.locator(".reply").last).to_contain_text("Brightfield")


def test_a_letter_for_an_expiring_document(page):
    tab_to(page, page.get_by_role("link", name="Letter: Étienne"))
    expect(page.locator(".letter")).to_contain_text("arrive à échéance")
    expect(page.get_by_text("the register was read just now")).to_be_visible()


def test_a_backlog_is_cleared_before_the_meeting(demo, page):
    meeting = page.get_by_role("listitem").filter(has=page.get_by_role("link", name="Brief: Catherine Aldridge"))
    meeting.get_by_role("link", name="older").click()
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("#queue nav a").nth(10)).to_be_attached()
    select(page, "stake")
    expect(page.locator(".between")).to_contain_text("CHF 7,500,000")
    page.get_by_role("button", name="Use CHF 9,000,000").click()
    expect(page.locator(".result")).to_contain_text("Updated")
    select(page, "pottery")
    page.keyboard.press("Shift+A")
    page.get_by_role("checkbox", name="pottery").uncheck()
    page.get_by_role("button", name="Save the ticked").click()
    expect(page.locator(".result")).to_contain_text("Saved")
    expect(page.locator("#queue nav")).to_contain_text("pottery")
    assert ("CHF 9,000,000" in nora(demo, "index", ALDRIDGE), "choir" in nora(demo, "index", ALDRIDGE)) == (True, True)


def test_a_fact_is_added_corrected_looked_up_in_its_versions_and_forgotten(demo, page):
    page.go(f"clients/{MARCHAND}/balance-sheet/")
    tab_to(page, page.get_by_role("link", name="Add: Held-away"))
    page.get_by_label("Wording").fill("Yacht Zephyr")
    page.get_by_label("Amount").fill("EUR 300k")
    page.keyboard.press("Enter")
    expect(page.locator(".card")).to_contain_text("EUR 300,000")
    page.keyboard.press("1")
    expect(page.get_by_text("Saved.")).to_be_visible()

    page.go(f"clients/{MARCHAND}/balance-sheet/")
    tab_to(page, page.get_by_role("link", name="Yacht Zephyr"))
    tab_to(page, page.get_by_role("link", name="Correct"))
    page.get_by_label("Amount").fill("EUR 350k")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Saved.")).to_be_visible()
    page.go(f"clients/{MARCHAND}/balance-sheet/versions/")
    expect(page.locator("ins", has_text="EUR 350,000")).to_be_visible()
    page.go(f"clients/{MARCHAND}/balance-sheet/")
    page.get_by_label("As of").fill(str(timezone.localdate() - timedelta(3)))
    page.keyboard.press("Enter")
    expect(page.get_by_text("did not know this client yet")).to_be_visible()

    page.go(f"clients/{MARCHAND}/")
    page.get_by_role("link", name="Note or question").click()
    say(page, "Forget the yacht Zephyr").get_by_role("link", name="Forget: Yacht").click()
    page.get_by_label("Reason").fill("Entered by mistake")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Forgotten.")).to_be_visible()
    assert "Zephyr" not in nora(demo, "balance-sheet", MARCHAND) + nora(demo, "index", MARCHAND)


def test_a_difference_is_reported_and_an_unasked_fact_taken_back(demo, page):
    page.go(f"clients/{MARCHAND}/commercial/")
    page.get_by_role("link", name="Private clients").click()
    page.get_by_role("link", name="Report a difference").click()
    page.get_by_label("The right value").fill("Key clients")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="I've reported it").click()
    expect(page.get_by_text("It stays open")).to_be_visible()
    assert "Key clients" in nora(demo, "in-flight", MARCHAND)

    page.get_by_role("link", name="Saved without asking").click()
    page.get_by_role("button", name="Undo: Visite").click()
    expect(page.get_by_text("Taken back")).to_be_visible()
    assert "Visite" not in nora(demo, "meetings", MARCHAND)


def test_a_mail_is_moved_to_the_right_client(demo, page):
    page.go(f"questions/?client={DAHLGAARD}")
    select(page, "marathon")
    page.keyboard.press("m")
    page.get_by_label("It is about").select_option("10618")
    page.get_by_role("button", name="Retract and refile").click()
    expect(page.get_by_text("Retracted from Henrik")).to_be_visible()
    assert ["Limfjord" in nora(demo, "balance-sheet", client) for client in (DAHLGAARD, "10618")] == [False, True]


def test_a_deputy_covers_the_book_and_a_client_is_handed_over(demo, page, become):
    page.go("clients/10579/do/hand-over/")
    page.get_by_label("Colleague").select_option(label="Luca Bernasconi")
    page.get_by_role("button", name="Hand over").click()
    expect(page.get_by_text("is now with Luca")).to_be_visible()
    assert "Nils" in demo.page("changes", "10579", "luca")

    tab_to(page, page.get_by_text("Nora Steiner"))
    tab_to(page, page.get_by_role("link", name="Cover"))
    page.get_by_label("Colleague").select_option(label="Luca Bernasconi")
    page.get_by_label("Last day").fill(str(timezone.localdate() + timedelta(7)))
    page.get_by_role("button", name="Grant cover").click()
    expect(page.get_by_text("Luca Bernasconi covers you")).to_be_visible()

    become("luca")
    expect(page.get_by_text("You cover Nora Steiner")).to_be_visible()
    page.go(f"questions/?client={DAHLGAARD}")
    select(page, "gold")
    page.keyboard.press("1")
    expect(page.get_by_text("Updated.")).to_be_visible()
    assert "confirmed by: luca" in nora(demo, "risk", DAHLGAARD)


def test_no_page_has_a_serious_fault_of_accessibility(demo, page, axe):
    [fact, *_] = (
        f
        for f in demo("facts", "--user", "nora", "--client", WYTTENBACH, "--json")
        if f["amount"] and f["confirmed_by"]
    )
    client = f"clients/{WYTTENBACH}/"
    about = f"{client}facts/{fact['id']}/"

    paths = ["today/", "waiting/", "backlog/", "saved/", "answered/", "clients/", "cover/", "upload/", "policies/"]
    paths += [
        client + more
        for more in ("", "changes/", "relationship/versions/", "risk/markdown/", "do/add/", "do/hand-over/")
    ]
    paths += [about + more for more in ("", "correct/", "forget/", "sources/0/wrong-client/")]
    for path in (*paths, f"briefs/{WYTTENBACH}/", f"letters/{MARCHAND}/", f"chat/?client={WYTTENBACH}"):
        page.go(path)
        axe(path)
    say(page, "The Ascona flat is now worth CHF 1.7m. He collects old maps.")
    page.get_by_label("Search or ask").fill("chalet")
    expect(page.locator("#results")).to_contain_text("Flims")
    axe("a checklist, a card in the chat, and search results")
    page.context.clear_cookies()
    page.go("sign-in/")
    assert axe("sign-in") == []


def test_the_form_of_a_split_fact_has_no_serious_fault_of_accessibility(page, axe):
    page.go(f"clients/{MARCHAND}/do/add/promises/")
    page.get_by_role("button", name="Split in two").click()
    expect(page.get_by_role("group", name="Second fact")).to_be_visible()
    assert axe("a split fact") == []
