"""The calendar. A delta link has a fixed window and misses deleted occurrences, so each run lists its window anew."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

from memory.facts.items import Item, Unread
from remy.sources.connectors.graph.area import Area
from remy.sources.connectors.graph.client import Client, segment
from remy.sources.connectors.graph.delta import changes
from remy.sources.connectors.graph.events import Event
from remy.sources.connectors.interface import Batch, FetchRequest, Wanted

BACK, AHEAD = timedelta(days=14), timedelta(days=180)
SLICE = timedelta(days=365)  # of the past, in a first round


class Calendar(Area):
    reads = "calendar"
    needs = "Calendars.Read"

    def probe(self, address: str) -> str:
        now = timezone.now()
        return f"{len(events_between(self.client, self.user(address), now, now + BACK))} events in the next two weeks"

    def fetch(self, this: FetchRequest) -> Iterator[Batch]:
        """The cursor has the time up to which the past was read."""
        user, start = self.user(this.address), window_start(this, BACK)
        while (end := start + SLICE) < this.now - BACK:
            yield Batch(self._read(user, start, end, this.now), {"read_to": end.isoformat()})
            start = end
        found = self._read(user, start, this.now + AHEAD, this.now)
        yield Batch(found, {"read_to": this.now.isoformat()}, covers_from=start)

    def find(self, wanted: Wanted) -> Iterator[Item | Unread]:
        """A place is the event's day. An event that was mined before it took place is dated by the day of mining."""
        if wanted.kind != "calendar":
            return
        day = date.fromisoformat(wanted.place) if wanted.place else wanted.day
        start = datetime.combine(day, time(), wanted.now.tzinfo)
        end = start + (timedelta(days=1) if wanted.place else AHEAD + timedelta(days=1))
        found = self._read(self.user(wanted.address), start, end, wanted.now)
        yield from sorted((one for one in found if isinstance(one, Item)), key=lambda item: item.at)

    def _read(self, user: str, start: datetime, end: datetime, now: datetime) -> list[Item | Unread]:
        found: list[Item | Unread] = []
        for event in events_between(self.client, user, start, end):
            if event.is_withheld:
                continue
            try:
                item = event.as_item(now.tzinfo)
                found.append(replace(item, place=str(item.at.date())))
            except (KeyError, ValueError):
                found.append(Unread("not an event with valid times"))
        return found


def window_start(this: FetchRequest, overlap: timedelta) -> datetime:
    if read_to := this.cursor.get("read_to"):
        return min(datetime.fromisoformat(read_to), this.now) - overlap
    return datetime.combine(this.since, time(), this.now.tzinfo)


def events_between(client: Client, user: str, start: datetime, end: datetime) -> list[Event]:
    """Single events and occurrences, each filled in from its series."""
    since, until = (f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" for moment in (start, end))
    url = f"{client.url(f'{user}/calendarView/delta')}?startDateTime={since}&endDateTime={until}"
    events: dict[str, Event] = {}
    for page in changes(client, Event, url):
        for event in page.entities:
            if event.is_removed:
                events.pop(event.id, None)
            else:
                events[event.id] = event.over(events.get(event.id, event))

    def look_up(event_id: str, **options: str) -> Event | None:
        return client.find(Event, client.url(f"{user}/events/{segment(event_id)}", **options))

    series = {event.series_master_id for event in events.values() if event.series_master_id}
    masters = {master: events.get(master) or look_up(master) for master in series}
    whole = []
    for event in events.values():
        if event.type == "exception" and not event.original_start:  # by which a moved occurrence stays itself
            event = (look_up(event.id, select="originalStart") or event).over(event)
        if master := masters.get(event.series_master_id or ""):
            whole.append(event.over(master.model_copy(update={"original_start": None})))
        elif not event.series_master_id and event.type != "seriesMaster":
            whole.append(event)
    return whole
