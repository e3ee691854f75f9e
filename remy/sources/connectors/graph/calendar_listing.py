"""Reads the calendar. A delta link has a fixed window and misses deleted occurrences, so each run lists anew."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

from memory.facts.items import Item, Unread
from remy.sources.connectors.graph.base import Area
from remy.sources.connectors.graph.calendar_event import Event
from remy.sources.connectors.graph.client import GraphClient, quote_segment
from remy.sources.connectors.interface import FetchedBatch, FetchRequest, Wanted

LOOK_BACK = timedelta(days=14)  # before the last run, for events that were changed afterwards
LOOK_AHEAD = timedelta(days=180)
SLICE = timedelta(days=365)  # how much of the past one batch of a first run holds


class Calendar(Area):
    """The events in an advisor's calendar."""

    reads = "calendar"
    permissions = "Calendars.Read"

    def probe(self, address: str) -> str:
        now = timezone.now()
        events = list_events(self.client, self.directory.path_of(address), now, now + timedelta(weeks=2))
        return f"{len(events)} events in the next two weeks"

    def fetch(self, request: FetchRequest) -> Iterator[FetchedBatch]:
        """Yield the past in slices, and then the recent and coming events.

        The cursor has the time up to which the past was read.
        """
        user = self.directory.path_of(request.address)
        now = request.now
        start = window_start(request, LOOK_BACK)
        while start + SLICE < now - LOOK_BACK:
            end = start + SLICE
            yield FetchedBatch(self._read_events(user, start, end, now), {"read_to": end.isoformat()})
            start = end
        found = self._read_events(user, start, now + LOOK_AHEAD, now)
        yield FetchedBatch(found, {"read_to": now.isoformat()}, covers_from=start)

    def find(self, wanted: Wanted) -> Iterator[Item | Unread]:
        """Yield the events that may be the wanted one, earliest first. A place is the event's day."""
        if wanted.kind != "calendar":
            return
        if wanted.place:
            day = date.fromisoformat(wanted.place)
            span = timedelta(days=1)
        else:  # An event that was mined before it took place is dated by the day of mining.
            day = wanted.day
            span = LOOK_AHEAD + timedelta(days=1)
        start = datetime.combine(day, time(), wanted.now.tzinfo)
        events = self._read_events(self.directory.path_of(wanted.address), start, start + span, wanted.now)
        items = [event for event in events if isinstance(event, Item)]
        yield from sorted(items, key=lambda item: item.at)

    def _read_events(self, user: str, start: datetime, end: datetime, now: datetime) -> list[Item | Unread]:
        """Return the events between two times as items, without drafts and private ones."""
        found: list[Item | Unread] = []
        for event in list_events(self.client, user, start, end):
            if event.is_withheld:
                continue
            try:
                item = event.as_item(now.tzinfo)
                found.append(replace(item, place=str(item.at.date())))
            except (KeyError, ValueError):
                found.append(Unread("not an event with valid times"))
        return found


def window_start(request: FetchRequest, overlap: timedelta) -> datetime:
    """Return the time from which to read: somewhat before the cursor's, or the start of a first run."""
    read_to = request.cursor.get("read_to")
    if read_to:
        return min(datetime.fromisoformat(read_to), request.now) - overlap
    return datetime.combine(request.since, time(), request.now.tzinfo)


def list_events(client: GraphClient, user: str, start: datetime, end: datetime) -> list[Event]:
    """Return the single events and occurrences between two times, each filled in from its series."""
    events = _list_calendar_view(client, user, start, end)
    masters: dict[str, Event | None] = {}
    for event in events.values():
        master_id = event.series_master_id
        if master_id and master_id not in masters:
            masters[master_id] = events.get(master_id) or _look_up(client, user, master_id)

    complete = []
    for event in events.values():
        if event.type == "exception" and not event.original_start:  # by which a moved occurrence stays itself
            with_original_start = _look_up(client, user, event.id, select="originalStart")
            if with_original_start:
                event = with_original_start.filled_in_from(event)
        if event.series_master_id:
            master = masters[event.series_master_id]
            if master:
                complete.append(event.filled_in_from(master.model_copy(update={"original_start": None})))
        elif event.type != "seriesMaster":
            complete.append(event)
    return complete


def _list_calendar_view(client: GraphClient, user: str, start: datetime, end: datetime) -> dict[str, Event]:
    """Return the events by id, as Graph lists them. One that is listed twice is merged, and the later values win."""
    view = client.url(f"{user}/calendarView/delta")
    url = f"{view}?startDateTime={_format_utc(start)}&endDateTime={_format_utc(end)}"
    events: dict[str, Event] = {}
    for changes in client.changes(Event, url):
        for event in changes.entities:
            if event.is_removed:
                events.pop(event.id, None)
            elif event.id in events:
                events[event.id] = event.filled_in_from(events[event.id])
            else:
                events[event.id] = event
    return events


def _look_up(client: GraphClient, user: str, event_id: str, **options: str) -> Event | None:
    return client.get_or_none(Event, client.url(f"{user}/events/{quote_segment(event_id)}", **options))


def _format_utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
