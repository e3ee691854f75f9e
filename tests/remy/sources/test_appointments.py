"""Copies of one event in several files, through the refresh run."""

from datetime import UTC, timedelta

import pytest
from django.utils import timezone

from memory.queries.appointments import appointments_of
from tests.remy.sources.files import mail
from tests.remy.sources.test_calendar import calendar
from tests.support import ANNA, MARKUS

TODAY = timezone.now().astimezone(UTC).replace(microsecond=0)
WITH_MARKUS = "UID:e1\nSUMMARY:Review\nATTENDEE:mailto:markus@frei.example"
WEEKLY = "RRULE:FREQ=WEEKLY"


def day(n):
    return f"{TODAY + timedelta(days=n):%Y%m%dT%H%M%SZ}"


def event(starts, *lines, method="REQUEST"):
    return calendar("\n".join([WITH_MARKUS, f"DTSTART:{day(starts)}", *lines]), head=f"METHOD:{method}")


def days_ahead(bank):
    """Return in how many days each upcoming appointment is."""
    upcoming = appointments_of(bank.advisor).filter(starts__gt=timezone.now())
    return [(appointment.starts - TODAY).days for appointment in upcoming]


def refresh(bank, **files):
    for name, text in files.items():
        bank.put(f"anna/{name}.ics", text)
    assert bank.refresh().state == "complete"


@pytest.mark.parametrize(
    "cancellation",
    [
        calendar("UID:e1", head="METHOD:CANCEL"),
        calendar(f"UID:e1\nSEQUENCE:1\nDTSTAMP:{day(0)}", head="METHOD:CANCEL"),
        event(-10, "SEQUENCE:1", method="CANCEL"),
        event(-10, WEEKLY, "SEQUENCE:1", method="CANCEL"),
    ],
    ids=["bare", "stamped", "with its start", "with its rule"],
)
def test_a_cancellation_on_its_own_ends_a_series_for_good_and_leaves_its_past(bank, monkeypatch, cancellation):
    refresh(bank, series=event(-10, WEEKLY))
    assert days_ahead(bank)[:2] == [4, 11]
    refresh(bank, cancel=cancellation)
    assert days_ahead(bank) == []

    (bank.home / "inbox" / "anna" / "cancel.ics").unlink()
    monkeypatch.setattr(timezone, "now", lambda: TODAY + timedelta(days=90))
    refresh(bank)
    assert days_ahead(bank) == []
    assert len(bank.facts(field="meetings")) == 2


@pytest.mark.parametrize(("old", "new"), ["ab", "ba"])
@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (event(3, WEEKLY), event(3, "SEQUENCE:1", method="CANCEL"), []),
        (event(3, "SEQUENCE:1", method="CANCEL"), event(3, f"{WEEKLY};COUNT=2", "SEQUENCE:2"), [3, 10]),
        (event(3), event(100, "SEQUENCE:1"), [100]),
        (event(3, f"{WEEKLY};COUNT=2"), event(100, f"RECURRENCE-ID:{day(3)}", "SEQUENCE:1"), [10, 100]),
        (event(3, WEEKLY), event(100, WEEKLY, "SEQUENCE:1"), []),
        (event(3, WEEKLY), event(4, f"{WEEKLY};COUNT=2", "SEQUENCE:1"), [4, 11]),
        (event(3, WEEKLY), event(5, "SEQUENCE:1"), [5]),
    ],
    ids=["cancelled", "revived", "moved far", "one moved far", "all moved far", "new weekday", "no longer repeats"],
)
def test_the_later_revision_holds_whichever_file_is_read_first(bank, old, new, before, after, expected):
    refresh(bank, **{old: before, new: after})
    assert days_ahead(bank) == expected


def test_an_event_that_was_put_off_at_the_last_moment_is_no_meeting(bank, monkeypatch):
    refresh(bank, export=event(1))
    monkeypatch.setattr(timezone, "now", lambda: TODAY + timedelta(days=2))
    refresh(bank, export=event(100))
    assert days_ahead(bank) == [100]
    assert bank.facts(field="meetings") == []


@pytest.mark.parametrize(("headers", "expected"), [({}, [3]), ({"List_Unsubscribe": "<mailto:no@x.example>"}, [])])
def test_of_an_automatic_invitation_only_the_event_is_read(bank, headers, expected):
    invitation = mail("You have been invited.", From=MARKUS, To=ANNA, Auto_Submitted="auto-generated", **headers)
    invitation.add_alternative(event(3), subtype="calendar")
    bank.put("anna/invitation.eml", bytes(invitation))
    assert bank.refresh().items_read == len(expected)
    assert days_ahead(bank) == expected
    assert bank.facts(field="interaction-log") == []


def days_since_meetings(bank):
    """Return how many days ago each recorded meeting was. The interaction log must agree."""
    days = [(TODAY - timedelta(n)).astimezone(timezone.get_current_timezone()).date() for n in range(60)]
    meetings = [days.index(fact.date) for fact in bank.facts(field="meetings")]
    assert [days.index(fact.date) for fact in bank.facts(field="interaction-log")] == meetings
    return meetings


@pytest.mark.parametrize("name", ["export", "update"])
@pytest.mark.parametrize(
    ("later", "expected"),
    [
        (event(-5, "SEQUENCE:1", method="CANCEL"), []),
        (calendar("UID:e1\nSEQUENCE:1", head="METHOD:CANCEL"), []),
        (event(9, "SEQUENCE:1"), []),
        (event(-2, "SEQUENCE:1"), [2]),
        (event(-8, "SEQUENCE:1"), [8]),
        (event(-5, "SEQUENCE:1"), [5]),
    ],
    ids=["cancelled", "bare", "put off", "held later", "held earlier", "unchanged"],
)
def test_a_recorded_meeting_follows_what_its_calendar_says_later(bank, name, later, expected):
    refresh(bank, export=event(-5))
    assert days_since_meetings(bank) == [5]
    refresh(bank, **{name: later})
    assert days_since_meetings(bank) == expected


def test_a_cancelled_meeting_that_is_on_again_is_recorded_again(bank):
    refresh(bank, export=event(-5))
    refresh(bank, export=event(-5, "SEQUENCE:1", method="CANCEL"))
    assert "the meeting was cancelled" in bank.page("changes")
    refresh(bank, export=event(-5, "SEQUENCE:2"))
    assert days_since_meetings(bank) == [5]


@pytest.mark.parametrize(
    "later",
    [event(-10, WEEKLY, f"EXDATE:{day(-3)}"), event(-10, WEEKLY, "SEQUENCE:1", f"DTSTAMP:{day(-6)}", method="CANCEL")],
    ids=["one left out", "ended before it"],
)
def test_a_series_loses_only_the_occurrence_that_was_called_off(bank, later):
    refresh(bank, export=event(-10, WEEKLY))
    refresh(bank, export=later)
    assert days_since_meetings(bank) == [10]


@pytest.mark.parametrize(
    ("other", "expected"),
    [(f"DTSTART:{day(-20)}", []), (f"DTSTART:{day(-1)}", [5]), (f"DTSTART:{day(-20)}\n{WEEKLY}", [5])],
    ids=["reaches back", "starts later", "only a series reaches back"],
)
def test_a_meeting_that_an_export_no_longer_has_goes_only_if_the_export_reaches_back_to_it(bank, other, expected):
    refresh(bank, export=event(-5))
    refresh(bank, export=calendar(f"UID:e2\nSUMMARY:Team\n{other}"))
    assert days_since_meetings(bank) == expected


def test_a_cancellation_that_names_nobody_holds_for_an_invitation_of_a_later_run(bank):
    refresh(bank, cancel=calendar("UID:e1\nSEQUENCE:2", head="METHOD:CANCEL"))
    (bank.home / "inbox" / "anna" / "cancel.ics").unlink()
    refresh(bank, invitation=event(-5))
    assert days_since_meetings(bank) == []
    refresh(bank, invitation=event(-5, "SEQUENCE:3"))
    assert days_since_meetings(bank) == [5]
