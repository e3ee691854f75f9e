"""How the night went, for the top of the dashboard."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from memory.access import active_clients_of, unfiled_of
from memory.models import Job, Run
from memory.queries.facts import unread_attachments
from memory.queries.rows import StoredFact, question_rows_of
from memory.queries.runs import Worker, last_of_each, latest_run, worker
from policies.rulebook import Rulebook


@dataclass(frozen=True)
class Night:
    """The last run that ended, and the one under way, if any."""

    last: Run | None
    active: Run | None
    overdue: bool
    monitors: list[Run]  # the last of each
    worker: Worker
    unread: QuerySet[StoredFact]  # attachments

    @property
    def was_complete(self) -> bool:
        return self.last is not None and self.last.state == Run.State.COMPLETE and not self.overdue

    @property
    def troubled_monitors(self) -> list[tuple[Run, list[str]]]:
        """Each with those of its problems that the refresh has not reported already."""
        told = set(self.last.problems if self.last else ())
        own = ((run, [problem for problem in run.problems if problem not in told]) for run in self.monitors)
        return [(run, problems) for run, problems in own if problems or run.state == Run.State.FAILED]

    @property
    def sources_used(self) -> list[dict[str, Any]]:
        sources = self.last.sources if self.last else []
        return [source for source in sources if source["supplied"] and source["status"] != "unavailable"]

    @property
    def tally(self) -> dict[str, int]:
        labels = {"add": "Saved without asking", "update": "From bank systems", "not stored": "Not stored"}
        return {label: self.last.tally.get(key, 0) for key, label in labels.items()} if self.last else {}


def night_of(user: User, rules: Rulebook) -> Night:
    latest, last = latest_run(user), latest_run(user, ended=True)
    limit = timedelta(hours=rules.freshness.run_is_overdue_after_hours)
    overdue = last is not None and timezone.now() - last.started_at > limit
    monitors = last_of_each(Run.objects.filter(advisor=user).exclude(job=Job.REFRESH))
    active = latest if latest and latest.state in Run.ACTIVE else None
    in_order = sorted(monitors, key=lambda run: Job.values.index(run.job))
    unread = unread_attachments(active_clients_of(user), timezone.localdate()).select_related("client")
    return Night(last, active, overdue, in_order, worker(), unread)


def answered_since(user: User, night: Night) -> int:
    """How many cards the advisor has answered today, since the last run brought new ones."""
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    since = max(midnight, night.last.started_at) if night.last else midnight
    questions = question_rows_of(active_clients_of(user)).filter(answered_at__gte=since)
    return questions.count() + unfiled_of(user).filter(answered_at__gte=since).count()
