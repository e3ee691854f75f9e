"""An Outlook event, and the item that an .ics file of it would give."""

from contextlib import suppress
from datetime import UTC, datetime, time, tzinfo
from typing import Self
from zoneinfo import ZoneInfo

from pydantic import AwareDatetime, Field

from memory.facts.items import Item, Party
from remy.sources.connectors.graph.shapes import Entity, Shape
from remy.sources.files.calendar import notes_in
from remy.sources.files.lines import one_line
from remy.sources.files.mail.html_text import html_to_text

# Graph gives no SEQUENCE, and the calendar as it stands outranks any invitation or export.
REVISION = 1_000_000
OUTLOOK_ID = "040000008200E00074C5B7101A82E008"
FOREIGN_UID = b"vCal-Uid\x01\x00\x00\x00"


class Moment(Shape):
    date_time: datetime
    time_zone: str = "UTC"

    @property
    def aware(self) -> datetime:
        from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

        zone = ZoneInfo(WINDOWS_TO_OLSON.get(self.time_zone, self.time_zone))
        return self.date_time.replace(tzinfo=self.date_time.tzinfo or zone)


class Address(Shape):
    name: str | None = None
    address: str | None = None


class Reply(Shape):
    response: str | None = None


class Person(Shape):
    email_address: Address = Address()
    type: str | None = None
    status: Reply | None = None

    @property
    def party(self) -> Party:
        name, address = self.email_address.name or "", (self.email_address.address or "").lower()
        return Party("" if name.lower() == address else one_line(name), address if "@" in address else "")


class Body(Shape):
    content_type: str = "text"
    content: str | None = None

    @property
    def text(self) -> str:
        return html_to_text(self.content or "") if self.content_type.lower() == "html" else self.content or ""


class Joining(Shape):
    join_url: str | None = None


class Event(Entity):
    type: str | None = None
    series_master_id: str | None = None
    ical_uid: str | None = Field(None, alias="iCalUId")
    start: Moment | None = None
    end: Moment | None = None
    original_start: AwareDatetime | None = None
    subject: str | None = None
    body: Body | None = None
    organizer: Person | None = None
    attendees: list[Person] | None = None
    is_all_day: bool | None = None
    is_cancelled: bool | None = None
    is_draft: bool | None = None
    is_organizer: bool | None = None
    response_status: Reply | None = None
    sensitivity: str | None = None
    online_meeting: Joining | None = None
    web_link: str | None = None

    @property
    def is_withheld(self) -> bool:
        return bool(self.is_draft) or self.sensitivity in ("private", "personal")

    @property
    def uid(self) -> str:
        """Outlook's id wraps the UID of an event from elsewhere, and has an occurrence's date in bytes 16 to 19."""
        uid = self.ical_uid or self.id
        if not uid.upper().startswith(OUTLOOK_ID):
            return uid
        with suppress(ValueError):
            if foreign := bytes.fromhex(uid).partition(FOREIGN_UID)[2]:
                return foreign.rstrip(b"\0").decode()
        return f"{uid[:32]}00000000{uid[40:]}".upper()

    def over(self, other: Self) -> Self:
        """What this one does not say is taken from the other."""
        return other.model_copy(update={name: getattr(self, name) for name in self.model_fields_set})

    def as_item(self, zone: tzinfo | None) -> Item:
        """Raises KeyError or ValueError for times that make no sense."""
        if not (self.start and self.end):
            raise ValueError
        start, end = (
            datetime.combine(moment.date_time, time(), zone) if self.is_all_day else moment.aware.astimezone(zone)
            for moment in (self.start, self.end)
        )
        organizer = self.organizer.party if self.organizer else Party()
        invited = [one for one in self.attendees or () if one.type != "resource" and one.party != organizer]
        coming = [one.party for one in invited if not _declines(one.status)]
        planned = self.original_start or start
        stamp = f"{planned.astimezone(zone):%Y%m%d}" if self.is_all_day else f"{planned.astimezone(UTC):%Y%m%dT%H%M%SZ}"
        return Item(
            kind="calendar",
            identity=f"{self.uid}/{stamp}" if self.series_master_id else self.uid,
            ref=self.uid,
            at=start,
            ends=end,
            all_day=bool(self.is_all_day),
            subject=one_line(self.subject or ""),
            sender=organizer,
            parties=tuple(dict.fromkeys(coming)),
            blocks=notes_in(self.body.text, organizer) if self.body else (),
            link=self.web_link or "",
            cancelled=bool(self.is_cancelled or _declines(self.response_status) or (invited and not coming)),
            revision=REVISION,
        )


def _declines(reply: Reply | None) -> bool:
    return reply is not None and reply.response == "declined"
