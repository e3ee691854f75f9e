"""After a meeting, an advisor gives a debrief, answers its cards and takes away the two drafts."""

import email
import email.policy
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.memory.reading.fake_llm import KEY, MODEL, FakeLLM, claims
from tests.remy.meetings.test_note import TRANSCRIPT
from tests.system.browser.steps import sign_in
from tests.system.browser.test_source import SET_PASSWORD

pytestmark = pytest.mark.slow
DEBRIEF = "He is unhappy with our fees. He was diagnosed with diabetes. I'll send him the pension comparison by Friday."


@pytest.fixture
def address(remy, page):
    """Serves a bank whose language model may write, and signs in. The model makes no claim until it is given one."""
    remy.add_anna()
    assert remy.script(SET_PASSWORD).wait() == 0
    remy.export_clients()
    remy.as_anna("refresh")
    with FakeLLM() as llm:
        remy.llm = llm
        remy.env |= {"REMY_LLM_URL": f"{llm.url}/v1", "REMY_LLM_MODEL": MODEL, "REMY_LLM_KEY": KEY}
        remy.env["REMY_LLM_USES"] = "write"
        address = remy.serve()
        sign_in(page, address, "anna", "correct horse")
        yield address


def expect_draft(page, words):
    """Waits for the model too. A choice before it has answered cuts that request off, which htmx logs as an error."""
    expect(page.locator("#draft")).to_contain_text(words)
    expect(page.locator("#draft")).not_to_contain_text("is wording it")


def test_from_a_debrief_to_the_note_for_the_crm_and_the_follow_up_mail(remy, address, page, axe):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])

    page.goto(f"{address}clients/C-1/")
    page.get_by_role("link", name="Debrief").click()
    axe("the form")
    transcript = {"name": "recording.vtt", "mimeType": "text/vtt", "buffer": TRANSCRIPT.encode()}
    page.get_by_label("Or add a transcript").set_input_files(transcript)
    page.get_by_role("button", name="Make the note").click()
    note = page.locator("article.note")
    expect(note).to_contain_text("Lenzerheide")

    page.get_by_text("Add to this note").click()
    page.get_by_label("What was said").fill(DEBRIEF)
    page.get_by_role("button", name="Add it").click()
    expect(note).to_contain_text("3 points to confirm")
    expect(page.get_by_text("A remark was not stored")).to_be_visible()
    draft = page.locator("#draft")
    expect(draft).not_to_contain_text("pension comparison")
    axe("the note with its cards")

    page.get_by_role("link", name="Edit: We own").click()
    page.get_by_role("link", name="Cancel").click()
    expect(draft).to_be_visible()
    for box in page.locator("[name=cards][type=checkbox]").all():
        box.check()
    page.get_by_role("button", name="Save the ticked").click()
    page.get_by_role("group", name="In the mail").get_by_label("pension comparison").check()
    expect_draft(page, "I'll send you the pension comparison")

    page.get_by_label("Title of Markus Frei").select_option("man")
    expect_draft(page, "Dear Mr Frei,")
    page.get_by_role("button", name="Remember this").click()
    expect(page.get_by_role("button", name="Remember this")).to_be_hidden()
    expect_draft(page, "Dear Mr Frei,")
    link = unquote(page.get_by_role("link", name="Open in my mail program").get_attribute("href"))
    assert link.startswith("mailto:markus@frei.example?")
    assert "pension comparison" in link
    assert "fees" not in link
    with page.expect_download() as download:
        page.get_by_role("link", name="Save as .eml").click()
    mail = email.message_from_bytes(download.value.path().read_bytes(), policy=email.policy.default)
    assert mail.get_content().startswith("Dear Mr Frei,")

    remy.llm.writer = lambda request: claims(("Ich sende Ihnen den Vergleich.", [1]))
    page.get_by_label("Language", exact=True).select_option("de")
    expect_draft(page, "Sehr geehrter Herr Frei")
    expect_draft(page, "Ich sende Ihnen den Vergleich.")

    remy.llm.writer = lambda request: claims()
    page.get_by_role("link", name="Note for the CRM", exact=True).click()
    expect_draft(page, "The bank owes")
    page.get_by_role("button", name="Copy the note").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert "unhappy with our fees" in page.evaluate("navigator.clipboard.readText()")

    page.get_by_role("link", name="Today", exact=True).click()
    page.get_by_role("link", name="Note: Markus Frei").click()
    expect(note).to_contain_text("pension comparison")
    page.set_viewport_size({"width": 390, "height": 844})
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert axe("on a phone") == []
    assert "diabetes" not in remy.written()
