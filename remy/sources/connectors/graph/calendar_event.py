"""Models an Outlook event, and turns it into the item that an .ics file of it would give."""

from contextlib import suppress
from datetime import UTC, datetime, time, tzinfo
from typing import Self
from zoneinfo import ZoneInfo

from pydantic import AwareDatetime, Field

from memory.facts.items import Item, Party
from remy.sources.connectors.graph.shared_json import Entity, Shape
from remy.sources.files.calendar import notes_in
from remy.sources.files.mail.html_text import html_to_text
from remy.sources.files.unwrapping_lines import one_line

# Graph gives no SEQUENCE, and the calendar as it stands outranks any invitation or export.
REVISION = 1_000_000
OUTLOOK_ID = "040000008200E00074C5B7101A82E008"  # the start of each id that Outlook makes, in hexadecimal
FOREIGN_UID = b"vCal-Uid\x01\x00\x00\x00"  # within such an id, this comes before the UID of an event from elsewhere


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
