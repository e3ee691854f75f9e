"""The demo bank: two nights through the real pipeline, with the advisor's answers between and the monitors after."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.utils import timezone

from cards.answers import give_answer
from cards.loading import open_cards
from memory.access import Refused
from memory.models import Job
from remy.accounts.roles import add_user
from remy.demo import files
from remy.jobs.runner import enqueue, run_now

PASSWORD = "demo"
PEOPLE = [
    ("nora", "Nora Steiner", "advisor"),
    ("luca", "Luca Bernasconi", "advisor"),
    ("colin", "Colin Baumann", "compliance"),
    ("sina", "Sina Kaufmann", "security"),
    ("ada", "Ada Ferrari", "admin"),
]


def demo_accounts() -> dict[str, Any] | None:
    return {"people": PEOPLE, "password": PASSWORD} if _marker().exists() else None


def open_demo(report: Callable[[str], None]) -> None:
    """Builds the demo, or goes on with it. The marker holds the day up to which it is built."""
    marker, today = _marker(), timezone.localdate()
    if not marker.exists():
        if User.objects.exists() or any(path.is_file() for path in Path(settings.REMY_HOME, "inbox").rglob("*")):
            raise Refused(
                f"{settings.REMY_HOME} is in use, and demo accounts exist only in a demo. Choose an empty REMY_HOME."
            )
        marker.touch()
    for username, name, role in PEOPLE:
        if not User.objects.filter(username=username).exists():
            add_user(
                username,
                name=name,
                email=f"{name.lower().replace(' ', '.')}@bank.example",
                role=role,
                password=PASSWORD,
            )
    advisor = User.objects.get(username=PEOPLE[0][0])
    if not marker.read_text():
        files.write_exports(today)
        _night(advisor, 1, today, report)
        for card in open_cards(advisor):
            offered = [button.option for button in card.buttons]
            give_answer(advisor, card.id, "add" if "add" in offered else offered[-1], seen=card.seal)
        _night(advisor, 2, today, report)
        for job in Job.values[1:]:
            _run(advisor, job, report)
    elif marker.read_text() != str(today):
        files.write_exports(today)
        files.write_calendar(advisor, 2, today)
        for job in Job.values:
            enqueue(advisor, job)
    marker.write_text(str(today))


def _night(advisor: User, night: int, today: date, report: Callable[[str], None]) -> None:
    files.write_mails(advisor, night, today)
    files.write_notes_and_calls(advisor, night, today)
    files.write_calendar(advisor, night, today)
    _run(advisor, Job.REFRESH, report)


def _run(advisor: User, job: str, report: Callable[[str], None]) -> None:
    if problems := run_now(advisor, job, say=report).problems:
        raise Refused(f"The demo's night did not go through: {' '.join(problems)}")


def _marker() -> Path:
    return Path(settings.REMY_HOME, "demo")
