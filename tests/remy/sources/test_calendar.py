from datetime import datetime

import pytest

from memory.facts.items import Block, Item, Unread
from tests.remy.sources.files import ANNA, RETO, ZURICH, cause, items, read, said

START = "DTSTART;TZID=W. Europe Standard Time:20261007T100000"
WEEKLY = f"UID:e1\n{START}\nRRULE:FREQ=WEEKLY;COUNT=4"


def calendar(*events: str, head: str = "VERSION:2.0") -> str:
    lines = ["BEGIN:VCALENDAR", head, *(f"BEGIN:VEVENT\n{event}\nEND:VEVENT" for event in events), "END:VCALENDAR\n"]
    return "\n".join(lines).replace("\n", "\r\n")


def days(text: str) -> list[str]:
    """Return the day and hour of each occurrence, with "off" after a cancelled one."""
    labels = []
    for item in items("a.ics", text):
        label = f"{item.at:%d.%m. %H}"
        if item.cancelled:
            label += " off"
        labels.append(label)
    return labels


def test_an_event_is_known_by_its_uid_and_its_notes_are_the_organizers() -> None:
    event = f"""UID:e1
{START}
DURATION:PT1H
SEQUENCE:2
SUMMARY:Review
DESCRIPTION:Discuss the flat\\, and
  the boat.
ORGANIZER;CN=Anna Keller:mailto:anna@bank.example
ATTENDEE;CN=Anna Keller:mailto:anna@bank.example
ATTENDEE;CN=Reto Amstutz:MAILTO:Reto@example.com
ATTENDEE;CUTYPE=ROOM:mailto:room4@bank.example"""
    assert items("a.ics", calendar(event)) == [
        Item(
            kind="calendar",
            identity="e1",
            ref="e1",
            at=datetime(2026, 10, 7, 10, tzinfo=ZURICH),
            ends=datetime(2026, 10, 7, 11, tzinfo=ZURICH),
            subject="Review",
            sender=ANNA,
            parties=(RETO,),
            blocks=(Block(ANNA, "Discuss the flat, and the boat."),),
            revision=2,
        )
    ]


def test_floating_times_and_whole_days_are_in_the_banks_zone() -> None:
    floating, whole = items("a.ics", calendar("UID:1\nDTSTART:20261007T100000", "UID:2\nDTSTART;VALUE=DATE:20261008"))
    assert floating.at == datetime(2026, 10, 7, 10, tzinfo=ZURICH)
    assert floating.all_day is False
    assert whole.at == datetime(2026, 10, 8, tzinfo=ZURICH)
    assert whole.all_day is True


def test_a_series_keeps_its_hour_when_the_clocks_change() -> None:
    assert days(calendar(WEEKLY)) == ["07.10. 10", "14.10. 10", "21.10. 10", "28.10. 10"]


def test_a_series_is_read_two_years_back_and_sixty_days_ahead() -> None:
    found = items("a.ics", calendar("UID:e1\nDTSTART:20100101T120000Z\nRRULE:FREQ=MONTHLY"))
    assert f"{found[0].at:%Y-%m}" == "2024-11"
    assert f"{found[-1].at:%Y-%m}" == "2026-12"


def test_a_single_event_is_read_at_any_date() -> None:
    found = items("a.ics", calendar("UID:old\nDTSTART:19990101T120000Z", "UID:far\nDTSTART:20270601T120000Z"))
    assert [item.ref for item in found] == ["old", "far"]


def test_a_moved_occurrence_keeps_its_identity_even_when_it_comes_alone() -> None:
    move = "UID:e1\nRECURRENCE-ID:20261014T080000Z\nDTSTART:20261015T130000Z\nSEQUENCE:1"
    before = items("a.ics", calendar(WEEKLY))
    after = items("a.ics", calendar(WEEKLY, move))
    assert [item.identity for item in before] == [item.identity for item in after]
    assert [(item.at.day, item.revision) for item in after] == [(7, 0), (15, 1), (21, 0), (28, 0)]
    assert items("a.ics", calendar(move)) == [after[1]]


@pytest.mark.parametrize(
    "text",
    [
        calendar(f"{WEEKLY}\nEXDATE:20261014T080000Z"),
        calendar(WEEKLY, "UID:e1\nRECURRENCE-ID:20261014T080000Z\nDTSTART:20261014T080000Z\nSTATUS:CANCELLED"),
        calendar(WEEKLY) + calendar("UID:e1\nRECURRENCE-ID:20261014T080000Z", head="METHOD:CANCEL"),
    ],
    ids=["left out", "status", "method"],
)
def test_an_occurrence_that_is_off_is_yielded_as_cancelled(text: str) -> None:
    assert days(text) == ["07.10. 10", "14.10. 10 off", "21.10. 10", "28.10. 10"]


def test_a_cancellation_without_times_cancels_the_whole_series() -> None:
    text = calendar(WEEKLY) + calendar("UID:e1\nSEQUENCE:1", head="METHOD:CANCEL")
    assert [(item.identity, item.cancelled) for item in items("a.ics", text)] == [("e1", True)]


def test_the_highest_revision_holds_and_an_answer_changes_nothing() -> None:
    text = (
        calendar("UID:e1\nSEQUENCE:2\nDTSTART:20261009T080000Z")
        + calendar("UID:e1\nSEQUENCE:1\nDTSTART:20261008T080000Z")
        + calendar("UID:e1\nSEQUENCE:3\nDTSTART:20261012T080000Z", head="METHOD:COUNTER")
    )
    assert days(text) == ["09.10. 10"]


@pytest.mark.parametrize(("offset", "hour"), [("+0500", "07"), ("-0400", "16")])
def test_a_custom_zone_means_what_its_own_file_says(offset: str, hour: str) -> None:
    zone = (
        "BEGIN:VTIMEZONE\nTZID:Custom\nBEGIN:STANDARD\nDTSTART:16010101T000000\n"
        f"TZOFFSETFROM:{offset}\nTZOFFSETTO:{offset}\nEND:STANDARD\nEND:VTIMEZONE"
    )
    assert days(calendar("UID:e1\nDTSTART;TZID=Custom:20261007T100000", head=zone)) == [f"07.10. {hour}"]


@pytest.mark.parametrize(
    "bad",
    [
        "DTSTART:soon",
        "SUMMARY:No start",
        f"{START}\nRRULE:FREQ=SECONDLY",
        f"{START}\nRRULE:FREQ=DAILY;BYHOUR=1,2,3;BYMINUTE=1,2,3",
        f"{START}\nRRULE:FREQ=DAILY;INTERVAL=0",
        f"{START}\nRRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30",
    ],
)
def test_a_bad_or_explosive_event_is_reported_and_spoils_no_other(bad: str) -> None:
    *good, unread = read("a.ics", calendar(f"UID:1\n{START}", f"UID:2\n{bad}", f"UID:3\n{START}"))
    assert [item.ref for item in good if isinstance(item, Item)] == ["1", "3"]
    assert isinstance(unread, Unread)
    assert unread.part == "event 2"


@pytest.mark.parametrize(
    "joining",
    [
        "______\nMicrosoft Teams Need help?<https://aka.example/h>\nJoin the meeting now<https://teams.microsoft.com/l/1>"
        "\nMeeting ID: 123 456\nPasscode: aB3\n______\nDial in by phone\n+41 43 555 01 02 Switzerland\n"
        "For organizers: Meeting options\n______",
        "Microsoft Teams-Besprechung\nJetzt an der Besprechung teilnehmen\nBesprechungs-ID: 123\nKennung: aB3",
        "Anna is inviting you to a scheduled Zoom meeting.\n\nJoin Zoom Meeting\nhttps://bank.zoom.us/j/1\nPasscode: 1",
    ],
)
def test_instructions_to_join_are_cut_from_between_the_notes(joining: str) -> None:
    notes = f"Join Reto for the meeting on his flat.\n{joining}\nBring the deed".replace("\n", "\\n")
    [item] = items("a.ics", calendar(f"UID:e1\n{START}\nDESCRIPTION:{notes}"))
    assert said(item) == "Join Reto for the meeting on his flat.\nBring the deed"


def test_a_line_folded_inside_a_character_is_mended() -> None:
    data = calendar(f"UID:e1\n{START}\nSUMMARY:Zürich").encode().replace(b"\xc3\xbc", b"\xc3\r\n \xbc")
    assert items("a.ics", data)[0].subject == "Zürich"


def test_an_empty_calendar_is_no_error_but_other_text_is() -> None:
    assert read("a.ics", calendar()) == []
    assert cause("a.ics", "<html>Sign in</html>").startswith("not a calendar")
