"""Says how the night's runs went, for the top of the dashboard."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.contrib.auth.models import User
from django.utils import timezone

from memory.models import Client, Job, Run
from memory.queries.facts import unread_attachments
from memory.queries.runs import Worker, newest_runs_of, worker
from memory.queries.table_access import StoredFact
from memory.stored_uploads import UPLOADS_DROPPED, UPLOADS_TO_SEE
from policies.rulebook import Rulebook

# The outcomes of a run that the dashboard counts, with their labels.
TALLY_LABELS = {"add": "Saved without asking", "update": "Updated from bank systems", "not stored": "Not stored"}


@dataclass(frozen=True)
class Night:
    """A night is the state of one advisor's refresh run and monitors."""

    last: Run | None  # the last refresh that ended
    active: Run | None  # the refresh that is queued or under way
    overdue: bool
    monitors: list[Run]  # the last run of each
    worker: Worker
    clients: Iterable[Client | str]  # the active ones in the advisor's care

    @cached_property
    def unread(self) -> list[StoredFact]:
        """The attachments that could not be read."""
        return unread_attachments(self.clients, timezone.localdate())

    @property
    def was_complete(self) -> bool:
        """Whether the last refresh read everything, and recently enough."""
        return self.last is not None and self.last.state == Run.State.COMPLETE and not self.overdue

    @property
    def lacks_mail(self) -> bool:
        """Whether the last refresh had neither a mailbox to read nor a file of mail."""
        if not self.last:
            return False
        return any(source["name"] == "mail" and not source["supplied"] for source in self.last.sources)

    @property
    def when(self) -> str:
        """When the last refresh began, such as "at 02:10" or, on a later day, "on 9 March at 02:10"."""
        if not self.last:
            return ""
        started = timezone.localtime(self.last.started_at)
        if started.date() == timezone.localdate():
            return f"at {started:%H:%M}"
        return f"on {started.day} {started:%B at %H:%M}"

    @property
    def troubled_monitors(self) -> list[tuple[Run, list[str]]]:
        """The monitors that failed or still have problems, each with the problems that the refresh has not reported."""
        troubled = []
        for run in self.monitors:
            problems = self._standing_problems_of(run)
            if problems or run.state == Run.State.FAILED:
                troubled.append((run, problems))
        return troubled

    def _standing_problems_of(self, monitor: Run) -> list[str]:
        """Return a monitor's problems, except with a source on which the refresh has the later or the same word."""
        if not self.last:
            return monitor.problems
        read_since = set()
        if self.last.started_at > monitor.started_at:
            read_since = {source["name"] for source in self.last.sources if source["supplied"]}
        reported = set(self.last.problems)
        problems = []
        for source in monitor.sources:
            if source["name"] not in read_since:
                problems += [problem for problem in source["problems"] if problem not in reported]
        return problems

    @property
    def has_uploads_to_see(self) -> bool:
        """Whether the last refresh met an added file that is damaged or matches no client."""
        return self.last is not None and UPLOADS_TO_SEE in self.last.tally

    @property
    def has_dropped_uploads(self) -> bool:
        """Whether the last refresh had to delete an added file from which it took nothing."""
        return self.last is not None and UPLOADS_DROPPED in self.last.tally

    @property
    def tally(self) -> dict[str, int]:
        """How many facts of the last refresh had each outcome, by its label."""
        if not self.last:
            return {}
        return {label: self.last.tally.get(outcome, 0) for outcome, label in TALLY_LABELS.items()}


def night_of(user: User, clients: Iterable[Client | str], rules: Rulebook) -> Night:
    """Return the state of the advisor's runs."""
    runs = newest_runs_of([user])
    refreshes = [run for run in runs if run.job == Job.REFRESH]
    last = next((run for run in refreshes if run.state not in Run.ACTIVE), None)
    active = None
    if refreshes and refreshes[0].state in Run.ACTIVE:
        active = refreshes[0]
    limit = timedelta(hours=rules.freshness.run_is_overdue_after_hours)
    is_overdue = last is not None and timezone.now() - last.started_at > limit

    monitors = [run for run in runs if run.job != Job.REFRESH and run.state not in Run.ACTIVE]
    monitors.sort(key=lambda run: Job.values.index(run.job))
    return Night(last, active, is_overdue, monitors, worker(), clients)
