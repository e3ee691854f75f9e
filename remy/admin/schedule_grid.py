"""Advisors by jobs, as the admin shows them."""

from typing import Any, NamedTuple

from django.core.paginator import Paginator

from memory.access import advisors
from memory.models import Job, Run
from memory.queries.runs import last_of_each
from remy.models import DefaultSchedule, Schedule

ROWS = 20


class Cell(NamedTuple):
    schedule: Schedule
    last: Run | None
    active: Run | None


def context(page: str | None) -> dict[str, Any]:
    rows = Paginator(advisors().order_by("last_name", "pk"), ROWS).get_page(page)
    shown = list(rows)
    runs = Run.objects.filter(advisor__in=shown)
    last = {(run.advisor_id, run.job): run for run in last_of_each(runs)}
    active = {(run.advisor_id, run.job): run for run in runs.filter(state__in=Run.ACTIVE)}
    cells = {
        (key := (one.advisor_id, one.job)): Cell(one, last.get(key), active.get(key))
        for one in Schedule.objects.filter(advisor__in=shown)
    }
    defaults = DefaultSchedule.objects.in_bulk()
    running = set(Schedule.objects.filter(advisor__in=advisors(), paused=False).values_list("job", flat=True))
    return {
        "rows": rows,
        "defaults": [(defaults[job], job in running) for job in Job.values],
        "lines": [(advisor, [cells[advisor.pk, job] for job in Job.values]) for advisor in shown],
        "is_busy": bool(active),
    }
