"""Files that real programs wrote. They are not ours to ship, so they lie beside the checkout."""

from datetime import UTC, date, datetime, timedelta

import pytest

from memory.facts.items import Block, Item, Party, Unread
from remy.sources.files.accepted_formats import read_file
from remy.sources.files.html_text import html_to_text
from remy.sources.files.mail.quoted_and_forwarded import blocks_in
from tests.remy.sources.files import ANNA, NOW, SAMPLES, needs_samples, said

pytestmark = needs_samples


def read(name: str) -> list[Item | Unread]:
    assert (SAMPLES / name).is_file()
    return list(read_file(SAMPLES / name, now=NOW, look_back=timedelta(days=9000)))


def items(name: str) -> list[Item]:
    return [entry for entry in read(name) if isinstance(entry, Item)]


def body(name: str) -> tuple[Block, ...]:
    text = (SAMPLES / "mail-bodies" / name).read_text(encoding="utf-8")
    return blocks_in(html_to_text(text) if name.endswith(".html") else text, ANNA, "", NOW.date())


@pytest.mark.parametrize(
    ("name", "words"),
    [
        *((f"eml/reply-{program}.eml", [1]) for program in ("outlook", "gmail", "apple-mail", "iphone", "thunderbird")),
        ("eml/reply-windows-mail.eml", [7]),
        ("eml/forward-as-attachment.eml", [5, 2, 6]),
        ("eml/html-only.eml", [48]),
        ("eml/bounce.eml", []),
        ("msg/french-subject.msg", [1]),
        ("msg/nested-message.msg", [3, 4]),
        ("msg/reply-chain-x500-sender.msg", [9]),
        ("msg/unsent-draft.msg", []),
        ("mbox/mailing-list.mbox", [24, 72, 52]),
        ("teams/chat-messages.json", [2]),
        ("teams/chat-message-mention.json", [4]),
    ],
)
def test_each_message_has_just_its_new_words(name: str, words: list[int]) -> None:
    assert [isinstance(entry, Item) and len(said(entry).split()) for entry in read(name)] == words


@pytest.mark.parametrize(
    ("name", "in_subject", "in_text"),
    [
        ("eml/german-windows-1252.eml", "ö", "ß"),
        ("eml/german-raw-8bit-subject.eml", "ö", "ß"),
        ("eml/french-contact-form.eml", "", "ï"),
        ("eml/outlook-windows-1255.eml", "ש", "ש"),
        ("msg/french-subject.msg", "è", "à"),
    ],
)
def test_letters_survive_their_encoding(name: str, in_subject: str, in_text: str) -> None:
    [item] = items(name)
    assert in_subject in item.subject
    assert in_text in said(item)
    assert "\ufffd" not in repr(item)


@pytest.mark.parametrize("program", ["outlook", "gmail", "apple-mail", "iphone", "thunderbird"])
def test_each_programs_reply_says_hello(program: str) -> None:
    assert said(items(f"eml/reply-{program}.eml")[0]) == "Hello"


def test_a_workbook_is_read_as_excel_shows_it() -> None:
    [workbook] = items("documents/cell-formats.xlsx")
    assert "| 1,599.99 | -1,599.99" in said(workbook)
    assert "| 3% | 2.50%" in said(workbook)
    assert "| 2009-10-03" in said(workbook)


def test_history_is_cut_from_a_reply_in_another_language() -> None:
    assert 300 < len(said(items("eml/outlook-windows-1255.eml")[0])) < 400


def test_a_pdf_inside_an_alternative_is_found() -> None:
    _, attachment = read("eml/reply-inline-pdf-apple.eml")
    assert isinstance(attachment, Unread)
    assert attachment.part.endswith(".pdf")  # the sample has lost its bytes


@pytest.mark.parametrize(
    ("name", "words"),
    [("outlook-2010.html", 4), ("gmail.html", 4), ("reply-yahoo-fr.txt", 9), ("reply-wrapped-de.txt", 3)],
)
def test_a_reply_body_has_just_its_new_words(name: str, words: int) -> None:
    assert [(block.speaker, len(block.text.split())) for block in body(name) if not block.quoted] == [(ANNA, words)]


def test_banner_signature_and_disclaimer_are_cut() -> None:
    [block] = body("bank-banner-disclaimer.txt")
    assert "2019" in block.text.splitlines()[0]
    assert len(block.text) < 300


@pytest.mark.parametrize(("name", "day"), [("apple-de", 26), ("gmail-fr", 27), ("outlook-de", 28), ("outlook-fr", 28)])
def test_a_bare_forward_is_all_its_authors(name: str, day: int) -> None:
    [block] = body(f"forward-{name}.txt")
    assert block.speaker == Party("John Doe", "john.doe@acme.com")
    assert block.said_on == date(2021, 10, day)
    assert len(block.text.splitlines()) == 2


def test_an_exchange_path_is_not_an_address() -> None:
    [item] = items("msg/reply-chain-x500-sender.msg")
    assert item.sender.name
    assert not item.sender.address
    assert item.at == datetime(2012, 10, 24, 0, 44, 56, tzinfo=UTC)


def test_an_outlook_appointment_is_an_event() -> None:
    [item] = items("msg/appointment.msg")
    assert item.kind == "calendar"
    assert item.ref
    assert item.ends
    assert item.ends > item.at


@pytest.mark.parametrize(
    ("name", "count", "first", "cancelled"),
    [
        ("exchange-exdate", 2, "2020-04-26 14:00+02:00", 0),
        ("exchange-moved-all-day", 51, "2026-02-19 00:00+01:00", 0),
        ("exchange-custom-zone", 34, "2020-08-25 10:35-04:00", 0),
        ("exchange-request-attendees", 1, "2004-10-11 22:30-07:00", 0),
        ("google-moved", 61, "2021-11-26 21:30+01:00", 0),
        ("cancelled-occurrence", 3, "2020-01-28 22:00+01:00", 1),
        ("apple-statuses", 4, "2022-07-04 23:00Z", 1),
        ("invitation-sequence", 1, "1997-07-01 19:00Z", 0),
    ],
)
def test_a_calendar_has_its_occurrences(name: str, count: int, first: str, cancelled: int) -> None:
    found = items(f"ics/{name}.ics")
    assert read(f"ics/{name}.ics") == found
    found = [item for item in found if item.ends]  # without the notice that a series' earlier revisions are off
    assert len(found) == len({item.identity for item in found}) == count
    assert found[0].at == datetime.fromisoformat(first)
    assert sum(item.cancelled for item in found) == cancelled


@pytest.mark.parametrize(
    ("name", "planned", "moved"),
    [("exchange-moved-all-day", "20260226", date(2026, 2, 27)), ("google-moved", "20211231", date(2021, 12, 17))],
)
def test_a_moved_occurrence_is_on_its_new_day(name: str, planned: str, moved: date) -> None:
    assert [item.at.date() for item in items(f"ics/{name}.ics") if f"/{planned}" in item.identity] == [moved]


def test_three_events_survive_a_fourth() -> None:
    name = "ics/exchange-windows-zones.ics"
    assert len({item.ref for item in items(name)}) == 3
    assert [entry.part for entry in read(name) if isinstance(entry, Unread)] == ["event 2"]


@pytest.mark.parametrize(("name", "turns"), [("transcript.vtt", 9), ("transcript-old-style.docx", 2)])
def test_a_transcript_has_its_turns(name: str, turns: int) -> None:
    [item] = items(f"teams/{name}")
    assert item.kind == "transcript"
    assert len(item.parties) == 2
    assert len(item.blocks) == turns


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("tables.docx", "g&t"),
        ("ubs-trade-advice.txt", "10.868"),
        ("memo.pdf", "May 5, 2023\n"),
        ("form-fields.pdf", "TIKA-1226"),
        ("ubs-trade-advice.txt", "USD -4'919.95"),
        ("pictet-trade-advice.txt", "-296'598.18"),
    ],
)
def test_a_document_has_its_values(name: str, value: str) -> None:
    assert value in said(items(f"documents/{name}")[0])


def test_tracked_deletions_and_hidden_text_are_left_out() -> None:
    text = said(items("documents/tracked-changes.docx")[0])
    assert text
    assert not any(word in text for word in ("bibendum", "Donec", "hidden"))


def test_a_locked_pdf_has_its_cause() -> None:
    [unread] = read("documents/password.pdf")
    assert isinstance(unread, Unread)
    assert unread.cause.startswith("locked")


@pytest.mark.slow
def test_a_scan_is_recognised() -> None:
    [scan] = read("documents/scan-no-text.pdf")
    assert scan.new_text == "Happy New Year 2003!"
