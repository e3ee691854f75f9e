from datetime import timedelta

import pytest
from django.utils import timezone

from memory.models import Appointment
from remy.models import Position
from tests.remy.connectors.fake_graph import error
from tests.remy.connectors.fake_tenant import ago, attendee, stamp, times
from tests.remy.connectors.graph_support import connect, graph_fixture  # noqa: F401


@pytest.fixture(autouse=True)
def connected(bank, graph):
    connect(bank, graph, "calendar")


def planned():
    return list(Appointment.objects.filter(cancelled=False).order_by("starts").values_list("starts", flat=True))


def export(bank, uid, start, more=""):
    event = f"UID:{uid}\nDTSTART:{start:%Y%m%dT%H%M%SZ}\nSUMMARY:Review\nATTENDEE:mailto:markus@frei.example\n{more}"
    bank.put("anna/calendar.ics", f"BEGIN:VCALENDAR\nBEGIN:VEVENT\n{event}END:VEVENT\nEND:VCALENDAR\n")


def test_only_a_meeting_that_took_place_is_recorded(bank, graph):
    held = [graph.event("Long ago", ago(days=2000)), graph.event("Review", ago(days=2), sensitivity="confidential")]
    graph.event("Upcoming", ago(days=-2))
    graph.event("Cancelled", ago(days=3), isCancelled=True)
    graph.event("Declined", ago(days=3), responseStatus={"response": "declined"})
    graph.event("Without Markus Frei", ago(days=3), attendees=[attendee("markus", "declined")])
    graph.event("Birthday dinner", ago(days=3), sensitivity="private")
    assert bank.refresh().state == "complete"
    recorded = {fact.text: fact.source.link for fact in bank.facts() if fact.source.kind == "calendar"}
    assert recorded == {event["subject"]: event["webLink"] for event in held}
    assert not Appointment.objects.filter(subject="Birthday dinner")
    graph.requests.clear()
    assert bank.refresh().items_read == 0
    assert len(graph.asked("/delta")) == 1


def test_the_window_moves_and_covers_a_long_pause(bank, graph):
    bank.refresh()
    Position.objects.update(cursor={"read_to": ago(days=60).isoformat()})
    start = ago(days=50)
    graph.event("During the pause", start)
    bank.refresh()
    assert planned() == [start]
    assert Position.objects.get().cursor["read_to"] > ago(days=1).isoformat()


def test_a_deleted_occurrence_vanishes_but_not_in_an_outage(bank, graph):
    starts = [ago(days=-days) for days in (1, 8, 15)]
    _, occurrences = graph.series("Weekly", starts)
    bank.refresh()
    del graph.events[occurrences[1]["id"]]
    graph.fail("('opaque')", error(503, "ServiceUnavailable"), after=1, times=4)
    assert bank.refresh().state == "partial"
    assert planned() == starts
    assert bank.refresh().state == "complete"
    assert planned() == starts[::2]


def test_a_series_is_the_same_as_in_an_export_even_when_one_is_moved(bank, graph):
    first = ago(days=-1)
    master, (_, second) = graph.series("Review", [first, first + timedelta(days=7)])
    export(bank, master["iCalUId"], first, "RRULE:FREQ=WEEKLY;COUNT=2\nSEQUENCE:3\n")
    moved = first + timedelta(days=9)
    second |= times(moved)
    second |= {"type": "exception", "originalStart": stamp(first + timedelta(days=7))}
    second["iCalUId"] = f"{master['iCalUId'][:32]}07EA0C1F{master['iCalUId'][40:]}"
    bank.refresh()
    assert planned() == [first, moved]


def test_an_invitation_from_elsewhere_keeps_its_uid(bank, graph):
    start = ago(days=-1)
    event = graph.event("Review", start)
    event["iCalUId"] = event["iCalUId"][:80] + b"vCal-Uid\x01\0\0\0abc@frei.example\0".hex().upper()
    export(bank, "abc@frei.example", start)
    bank.refresh()
    assert planned() == [start]
    assert Appointment.objects.get().link == event["webLink"]


def test_a_whole_day_stays_its_day_and_a_damaged_event_stops_no_other(bank, graph):
    midnight = ago(days=-3).replace(hour=0, minute=0, second=0)
    graph.event("Visit", midnight, isAllDay=True)
    graph.event("Odd", midnight)["start"]["timeZone"] = "Customized Time Zone"
    assert "valid times" in bank.refresh().problems[0]
    assert [timezone.localtime(start).timetuple()[:4] for start in planned()] == [midnight.timetuple()[:4]]
