import time
from datetime import UTC, datetime, timedelta
from datetime import time as clock

import pytest
from django.utils import timezone
from django_q.models import OrmQ

from memory.models import Run
from remy.jobs.runs import enqueue, work_on
from remy.jobs.scheduler import tick
from remy.models import Schedule


def test_a_new_advisor_gets_a_nightly_run(anna):
    tick()
    assert timezone.localtime(Schedule.objects.get(advisor=anna).next_run).time() == clock(2, 0)
    assert not Run.objects.exists()


def test_missed_nights_are_made_up_by_one_run(anna):
    Schedule.objects.create(advisor=anna, next_run=timezone.now() - timedelta(days=3))
    tick()
    Run.objects.update(state="complete")
    tick()
    assert (Run.objects.count(), OrmQ.objects.count()) == (1, 1)


def test_a_paused_schedule_starts_nothing(anna):
    Schedule.objects.create(advisor=anna, next_run=timezone.now() - timedelta(days=1), paused=True)
    tick()
    assert not Run.objects.exists()


@pytest.mark.parametrize("start", [datetime(2026, 3, 27, 12, tzinfo=UTC), datetime(2026, 10, 23, 12, tzinfo=UTC)])
def test_a_change_of_clocks_neither_skips_nor_doubles_nor_shifts_a_night(start):
    schedule, runs = Schedule(at=clock(2, 30), zone="Europe/Zurich"), [start]
    for _ in range(4):
        runs.append(timezone.localtime(schedule.following(runs[-1])))
    assert [run.day - start.day for run in runs] == [0, 1, 2, 3, 4]
    assert runs[-1].time() == clock(2, 30)


def test_two_clicks_and_two_deliveries_make_one_run(bank):
    run = enqueue(bank.advisor)
    assert enqueue(bank.advisor) == run
    work_on(run.pk)
    finished = Run.objects.get().finished_at
    work_on(run.pk)
    assert Run.objects.get().finished_at == finished


OVERDUE = """
from django.contrib.auth.models import User
from django.utils import timezone
from remy.models import Schedule
Schedule.objects.create(advisor=User.objects.get(), next_run=timezone.now())
"""


def test_a_real_cluster_runs_the_night_by_itself(remy):
    remy.add_anna()
    remy.export_clients()
    assert remy.script(OVERDUE).wait() == 0
    remy.serve()
    deadline = time.monotonic() + 120  # the cluster looks at its schedules twice a minute
    while not remy.path("tax").exists() and time.monotonic() < deadline:
        time.sleep(0.5)
    assert "Switzerland" in remy.page("tax")
