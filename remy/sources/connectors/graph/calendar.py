"""Reads the Outlook calendar, and turns each event into the item that an .ics file of it would give.

A delta link has a fixed window and misses deleted occurrences, so each run lists the events anew.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Self
from zoneinfo import ZoneInfo

from django.utils import timezone
from pydantic import AwareDatetime, Field

from memory.facts.items import Item, Party, Unread
from remy.sources.connectors.graph.area import Area
from remy.sources.connectors.graph.client import Entity, GraphClient, Shape, quote_segment
from remy.sources.connectors.interface import FetchedBatch, FetchRequest, Wanted
from remy.sources.files.calendar import notes_in
from remy.sources.files.html_text import html_to_text
from remy.sources.files.unwrapping_lines import one_line

# Graph gives no SEQUENCE, and the calendar as it stands outranks any invitation or export.
REVISION = 1_000_000
OUTLOOK_ID = "040000008200E00074C5B7101A82E008"  # the start of each id that Outlook makes, in hexadecimal
FOREIGN_UID = b"vCal-Uid\x01\x00\x00\x00"  # within such an id, this comes before the UID of an event from elsewhere

LOOK_BACK = timedelta(days=14)  # before the last run, for events that were changed afterwards
LOOK_AHEAD = timedelta(days=180)
SLICE = timedelta(days=365)  # how much of the past one batch of a first run holds


class Moment(Shape):
    """A time and the name of its zone, which may be Windows' name for it."""

    date_time: datetime
    time_zone: str = "UTC"

    @property
    def aware(self) -> datetime:
        """Return the time with its zone."""
        from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

        zone = ZoneInfo(WINDOWS_TO_OLSON.get(self.time_zone, self.time_zone))
        return self.date_time.replace(tzinfo=self.date_time.tzinfo or zone)


class EmailAddress(Shape):
    """An address with its display name."""

    name: str | None = None
    address: str | None = None


class ResponseStatus(Shape):
    """How someone has answered an invitation."""

    response: str | None = None


class Attendee(Shape):
    """The organizer, or a person or room that is invited."""

    email_address: EmailAddress = EmailAddress()
    type: str | None = None
    status: ResponseStatus | None = None

    @property
    def party(self) -> Party:
        """Return the name and address, without a name that only repeats the address or an address that is none."""
        name = self.email_address.name or ""
        address = (self.email_address.address or "").lower()
        if name.lower() == address:
            name = ""
        if "@" not in address:
            address = ""
        return Party(one_line(name), address)


class Body(Shape):
    """An event's notes, as text or HTML."""

    content_type: str = "text"
    content: str | None = None

    @property
    def text(self) -> str:
        content = self.content or ""
        if self.content_type.lower() == "html":
            return html_to_text(content)
        return content


class OnlineMeeting(Shape):
    """The Teams meeting of an event."""

    join_url: str | None = None


class Event(Entity):
    """A single event, the master of a series, or one of its occurrences."""

    type: str | None = None
    series_master_id: str | None = None
    ical_uid: str | None = Field(None, alias="iCalUId")
    start: Moment | None = None
    end: Moment | None = None
    original_start: AwareDatetime | None = None
    subject: str | None = None
    body: Body | None = None
    organizer: Attendee | None = None
    attendees: list[Attendee] | None = None
    is_all_day: bool | None = None
    is_cancelled: bool | None = None
    is_draft: bool | None = None
    is_organizer: bool | None = None
    response_status: ResponseStatus | None = None
    sensitivity: str | None = None
    online_meeting: OnlineMeeting | None = None
    web_link: str | None = None

    @property
    def is_withheld(self) -> bool:
        """Return whether the event is a draft or private, and so not to be read."""
        return bool(self.is_draft) or self.sensitivity in ("private", "personal")

    @property
    def uid(self) -> str:
        """Return the UID that an .ics file of the event has."""
        uid = self.ical_uid or self.id
        if not uid.upper().startswith(OUTLOOK_ID):
            return uid
        with suppress(ValueError):
            _, _, foreign_uid = bytes.fromhex(uid).partition(FOREIGN_UID)
            if foreign_uid:
                return foreign_uid.rstrip(b"\0").decode()
        # Bytes 16 to 19 hold the date of an occurrence, and are zero for the series.
        return f"{uid[:32]}00000000{uid[40:]}".upper()

    def filled_in_from(self, other: Self) -> Self:
        """Return this event, with what it does not say taken from the other."""
        given = {name: getattr(self, name) for name in self.model_fields_set}
        return other.model_copy(update=given)

    def as_item(self, zone: tzinfo | None) -> Item:
        """Return the event as an item. Raise KeyError or ValueError for times that make no sense."""
        start = self._local_time(self.start, zone)
        end = self._local_time(self.end, zone)
        organizer = Party()
        if self.organizer:
            organizer = self.organizer.party

        invited = []
        for attendee in self.attendees or ():
            if attendee.type != "resource" and attendee.party != organizer:
                invited.append(attendee)
        coming = [attendee.party for attendee in invited if not _has_declined(attendee.status)]
        all_have_declined = bool(invited) and not coming
        blocks = notes_in(self.body.text, organizer) if self.body else ()
        return Item(
            kind="calendar",
            identity=self._identity(start, zone),
            ref=self.uid,
            at=start,
            ends=end,
            all_day=bool(self.is_all_day),
            subject=one_line(self.subject or ""),
            sender=organizer,
            parties=tuple(dict.fromkeys(coming)),
            blocks=blocks,
            link=self.web_link or "",
            cancelled=self.is_cancelled or _has_declined(self.response_status) or all_have_declined,
            revision=REVISION,
        )

    def _local_time(self, moment: Moment | None, zone: tzinfo | None) -> datetime:
        """Return a start or end in the zone. A whole day starts at midnight in every zone."""
        if not moment:
            raise ValueError
        if self.is_all_day:
            return datetime.combine(moment.date_time, time(), zone)
        return moment.aware.astimezone(zone)

    def _identity(self, start: datetime, zone: tzinfo | None) -> str:
        """Return the UID, followed for an occurrence by the time for which it was first planned."""
        if not self.series_master_id:
            return self.uid
        planned = self.original_start or start
        if self.is_all_day:
            return f"{self.uid}/{planned.astimezone(zone):%Y%m%d}"
        return f"{self.uid}/{planned.astimezone(UTC):%Y%m%dT%H%M%SZ}"


def _has_declined(status: ResponseStatus | None) -> bool:
    return status is not None and status.response == "declined"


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
