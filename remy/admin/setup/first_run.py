"""Starts the first run for every advisor, and says how far it has come."""

from dataclasses import dataclass

from django.db.models import Max

from memory.access import advisors
from memory.models import Job, Run
from memory.queries.client_counts import count_all_clients
from remy.admin.sources.sanctions_lists import lists_on_hand
from remy.jobs.runner import enqueue
from remy.sources.failure_causes import causes_of

JOBS = (Job.REFRESH, Job.SCREENING)
RUNS_SHOWN = 10


@dataclass(frozen=True)
class FirstRun:
    """Holds each advisor's latest refresh and screening."""

    runs: list[Run]
    clients: int

    @property
    def is_active(self) -> bool:
        return any(run.state in Run.ACTIVE for run in self.runs)

    @property
    def ended_count(self) -> int:
        return sum(run.state not in Run.ACTIVE for run in self.runs)

    @property
    def has_failed(self) -> bool:
        return any(run.state == Run.State.FAILED for run in self.runs)

    @property
    def lines(self) -> list[tuple[Run, list[str]]]:
        """Return the runs that most need a look, each with the causes of its trouble."""
        ranked = sorted(self.runs, key=lambda run: (run.state != Run.State.RUNNING, not run.problems))
        return [(run, causes_of(run)) for run in sorted(ranked[:RUNS_SHOWN], key=lambda run: run.pk)]

    @property
    def unshown_count(self) -> int:
        return max(len(self.runs) - RUNS_SHOWN, 0)


def first_run() -> FirstRun:
    runs = Run.objects.filter(advisor__in=advisors(), job__in=JOBS)
    latest = runs.values("advisor", "job").annotate(last=Max("pk")).values("last")
    return FirstRun(list(Run.objects.filter(pk__in=latest).select_related("advisor")), count_all_clients())


def start_first_run() -> None:
    """Queue each advisor's refresh, and after those the monitors that fill their first morning."""
    jobs = [Job.REFRESH, Job.DOC_EXPIRY, Job.DRIFT]
    if lists_on_hand().can_screen:
        jobs.append(Job.SCREENING)
    for job in jobs:
        for advisor in advisors().order_by("pk"):
            enqueue(advisor, job)
