"""Builds the demo bank: two nights through the real pipeline, the advisor's answers between, the monitors after."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.utils import timezone

from cards.card import open_cards
from cards.save_answer import give_answer
from memory.access import Refused
from memory.models import Job
from remy.accounts.users import add_user
from remy.demo import files
from remy.jobs.runner import enqueue, run_now

PASSWORD = "demo"
# Each as a username, a name and a role. The first is the advisor whose book the demo fills.
PEOPLE = [
    ("nora", "Nora Steiner", "advisor"),
    ("luca", "Luca Bernasconi", "advisor"),
    ("colin", "Colin Baumann", "compliance"),
    ("sina", "Sina Kaufmann", "security"),
    ("ada", "Ada Ferrari", "admin"),
]


def demo_accounts() -> dict[str, Any] | None:
    """Return the accounts that the sign-in page offers, if this is a demo."""
    if not _marker().exists():
        return None
    return {"people": PEOPLE, "password": PASSWORD}


def open_demo(report: Callable[[str], None]) -> None:
    """Build the demo, or bring one that was built on an earlier day up to today."""
    marker = _marker()
    today = timezone.localdate()
    if not marker.exists():
        _require_empty_home()
        marker.touch()
    _add_missing_people()
    advisor = User.objects.get(username=PEOPLE[0][0])
    built_until = marker.read_text()
    if not built_until:
        _build(advisor, today, report)
    elif built_until != str(today):
        _bring_up_to_date(advisor, today)
    marker.write_text(str(today))


def _require_empty_home() -> None:
    has_files = any(path.is_file() for path in Path(settings.REMY_HOME, "inbox").rglob("*"))
    if has_files or User.objects.exists():
        raise Refused(
            f"{settings.REMY_HOME} is in use, and demo accounts exist only in a demo. Choose an empty REMY_HOME."
        )


def _add_missing_people() -> None:
    for username, name, role in PEOPLE:
        if not User.objects.filter(username=username).exists():
            mailbox = name.lower().replace(" ", ".")
            add_user(username, name=name, email=f"{mailbox}@bank.example", role=role, password=PASSWORD)


def _build(advisor: User, today: date, report: Callable[[str], None]) -> None:
    """Run the first night, answer its cards, run the second night, and then run each monitor."""
    files.write_exports(today)
    _run_night(advisor, 1, today, report)
    for card in open_cards(advisor):
        offered = [button.option for button in card.buttons]
        option = "add" if "add" in offered else offered[-1]
        give_answer(advisor, card.id, option, seen=card.seal)
    _run_night(advisor, 2, today, report)
    for job in Job.values:
        if job != Job.REFRESH:
            _run(advisor, job, report)


def _bring_up_to_date(advisor: User, today: date) -> None:
    """Date the exports and the meetings from today, and queue every job."""
    files.write_exports(today)
    files.write_calendar(advisor, 2, today)
    for job in Job.values:
        enqueue(advisor, job)


def _run_night(advisor: User, night: int, today: date, report: Callable[[str], None]) -> None:
    """Deliver one night's mails, notes and calendar, and run the refresh."""
    files.write_mails(advisor, night, today)
    files.write_notes_and_calls(advisor, night, today)
    files.write_calendar(advisor, night, today)
    _run(advisor, Job.REFRESH, report)


def _run(advisor: User, job: str, report: Callable[[str], None]) -> None:
    """Run one job to its end, and refuse if it had a problem."""
    problems = run_now(advisor, job, say=report).problems
    if problems:
        raise Refused(f"The demo's night did not go through: {' '.join(problems)}")


def _marker() -> Path:
    """Return the file that marks a demo. It holds the day up to which the demo is built."""
    return Path(settings.REMY_HOME, "demo")
