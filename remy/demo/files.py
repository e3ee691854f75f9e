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
DAYS_FROM_TODAY = re.compile(r"\{([+-]\d+)\}")  # "{+30}" or "{-7}", in place of a date


def write_exports(today: date) -> None:
    """Copy the core exports and the sanctions list into the inbox, dated from today."""
    for path in HERE.glob("*/*.csv"):
        text = _fill_in_dates(path.read_text(encoding="utf-8"), today, "%Y-%m-%d")
        target = Path(settings.REMY_HOME, "inbox", path.relative_to(HERE))
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(text, encoding="utf-8")


def write_mails(advisor: User, night: int, today: date) -> None:
    """Write the mails that arrive before this night."""
    advisors_address = formataddr((advisor.get_full_name(), advisor.email))
    for number, entry in enumerate(SCRIPT["mail"], 1):
        if entry["night"] != night:
            continue
        sent_at = time(9 + number % 9, 7 * number % 60)  # spread over the working day
        mail = EmailMessage()
        mail["From"] = entry.get("from", advisors_address)
        mail["To"] = entry.get("to", advisors_address)
        mail["Subject"] = entry["subject"]
        mail["Date"] = format_datetime(_moment(today, entry["day"], sent_at))
        mail["Message-ID"] = f"<demo-{number}@bank.example>"
        mail.set_content(_fill_in_dates(entry["body"], today, "%d.%m.%Y"))
        for name, text in entry.get("attach", {}).items():
            mail.add_attachment(text, filename=name)
        _write(advisor, f"mail/{number:02}.eml", mail.as_bytes())


def write_notes_and_calls(advisor: User, night: int, today: date) -> None:
    """Write the notes and call transcripts that arrive before this night."""
    for entry in SCRIPT["file"]:
        if entry["night"] == night:
            day = today + timedelta(days=entry["day"])
            _write(advisor, f"files/{day} {entry['name']}", entry["text"].encode())


def write_calendar(advisor: User, night: int, today: date) -> None:
    """Write the calendar with the meetings that this night brings."""
    import icalendar

    calendar: Any = icalendar.Calendar(prodid="-//Remy//Demo//EN", version="2.0")
    for number, entry in enumerate(SCRIPT["event"], 1):
        if entry["night"] != night:
            continue
        starts = _moment(today, entry["day"], entry["time"])
        name, address = parseaddr(entry["with"])
        event: Any = icalendar.Event(uid=f"demo-{starts:%Y%m%d}-{number}@bank.example", summary=entry["subject"])
        event.add("dtstart", starts.astimezone(UTC))
        event.add("dtend", starts.astimezone(UTC) + timedelta(hours=1))
        event.add("organizer", f"mailto:{advisor.email}")
        event.add("attendee", f"mailto:{address}", parameters={"CN": name})
        calendar.add_component(event)
    _write(advisor, f"calendar/night-{night}.ics", calendar.to_ical())


def _fill_in_dates(text: str, today: date, date_format: str) -> str:
    """Put a date in place of each number of days from today."""

    def spell_date(found: re.Match[str]) -> str:
        day = today + timedelta(days=int(found[1]))
        return day.strftime(date_format)

    return DAYS_FROM_TODAY.sub(spell_date, text)


def _moment(today: date, days: int, at: time) -> datetime:
    return datetime.combine(today + timedelta(days=days), at, timezone.get_current_timezone())


def _write(advisor: User, name: str, content: bytes) -> None:
    path = inbox_of(advisor) / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
