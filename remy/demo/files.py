"""Writes the demo bank's exports, list, mails, notes and calendars as the real files that a bank would deliver."""

import re
import tomllib
from datetime import UTC, date, datetime, time, timedelta
from email.message import EmailMessage
from email.utils import format_datetime, formataddr, parseaddr
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.utils import timezone

from remy.sources.inbox import inbox_of

HERE = Path(__file__).parent
SCRIPT = tomllib.loads((HERE / "inbox.toml").read_text(encoding="utf-8"))


def write_exports(today: date) -> None:
    for path in HERE.glob("*/*.csv"):
        target = Path(settings.REMY_HOME, "inbox", path.relative_to(HERE))
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(_dated(path.read_text(encoding="utf-8"), today, "%Y-%m-%d"), encoding="utf-8")


def write_mails(advisor: User, night: int, today: date) -> None:
    me = formataddr((advisor.get_full_name(), advisor.email))
    for n, entry in enumerate(SCRIPT["mail"], 1):
        if entry["night"] == night:
            mail = EmailMessage()
            mail["From"], mail["To"], mail["Subject"] = entry.get("from", me), entry.get("to", me), entry["subject"]
            mail["Date"] = format_datetime(_moment(today, entry["day"], time(9 + n % 9, 7 * n % 60)))
            mail["Message-ID"] = f"<demo-{n}@bank.example>"
            mail.set_content(_dated(entry["body"], today, "%d.%m.%Y"))
            for name, text in entry.get("attach", {}).items():
                mail.add_attachment(text, filename=name)
            _write(advisor, f"mail/{n:02}.eml", mail.as_bytes())


def write_notes_and_calls(advisor: User, night: int, today: date) -> None:
    for entry in SCRIPT["file"]:
        if entry["night"] == night:
            _write(advisor, f"files/{today + timedelta(entry['day'])} {entry['name']}", entry["text"].encode())


def write_calendar(advisor: User, night: int, today: date) -> None:
    import icalendar

    calendar: Any = icalendar.Calendar(prodid="-//Remy//Demo//EN", version="2.0")
    for n, entry in enumerate(SCRIPT["event"], 1):
        if entry["night"] == night:
            starts, (name, address) = _moment(today, entry["day"], entry["time"]), parseaddr(entry["with"])
            event: Any = icalendar.Event(uid=f"demo-{starts:%Y%m%d}-{n}@bank.example", summary=entry["subject"])
            event.add("dtstart", starts.astimezone(UTC))
            event.add("dtend", starts.astimezone(UTC) + timedelta(hours=1))
            event.add("organizer", f"mailto:{advisor.email}")
            event.add("attendee", f"mailto:{address}", parameters={"CN": name})
            calendar.add_component(event)
    _write(advisor, f"calendar/night-{night}.ics", calendar.to_ical())


def _dated(text: str, today: date, spelling: str) -> str:
    return re.sub(r"\{([+-]\d+)\}", lambda days: (today + timedelta(int(days[1]))).strftime(spelling), text)


def _moment(today: date, days: int, at: time) -> datetime:
    return datetime.combine(today + timedelta(days), at, timezone.get_current_timezone())


def _write(advisor: User, name: str, content: bytes) -> None:
    path = inbox_of(advisor) / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
