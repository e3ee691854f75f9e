from datetime import UTC, datetime, timedelta
from datetime import time as clock

import pytest
from django.utils import timezone
from django_q.models import OrmQ

from memory.models import Client, Job, Pulse, Run
from memory.queries.runs import run_lock
from remy.jobs import mining_batches
from remy.jobs.default_schedules import create_missing_schedules
from remy.jobs.runner import enqueue, run_now, work_on
from remy.jobs.scheduler import tick
from remy.models import DefaultSchedule, Schedule
from tests.remy.compliance.conftest import Officer
from tests.support import CLIENTS

ZURICH = {"at": clock(2, 30), "zone": "Europe/Zurich"}


@pytest.fixture
def ada(anna):
    create_missing_schedules()
    return Officer("ada", "admin")


def schedule_of(advisor, job="drift"):
    return Schedule.objects.get(advisor=advisor, job=job)


def runs_after(start, count, **timing):
    schedule = Schedule(**ZURICH | timing)
    runs = [start]
    for _ in range(count):
        runs.append(timezone.localtime(schedule.following(runs[-1])))
    return [f"{run:%d.%m. %H:%M}" for run in runs[1:]]


def test_a_new_advisor_gets_every_job(anna):
    tick()
    assert set(Schedule.objects.values_list("job", flat=True)) == set(Job.values)
    assert timezone.localtime(schedule_of(anna, "refresh").next_run).time() == clock(2, 0)
    assert not Run.objects.exists()


@pytest.mark.parametrize(
    ("start", "timing", "expected"),
    [
        ((3, 27), {}, ["28.03. 02:30", "29.03. 03:30", "30.03. 02:30"]),
        ((10, 23), {}, ["24.10. 02:30", "25.10. 02:30", "26.10. 02:30"]),
        ((1, 1), {"cadence": "weekdays"}, ["02.01. 02:30", "05.01. 02:30"]),
        ((1, 1), {"cadence": "weekly", "weekday": 6}, ["04.01. 02:30", "11.01. 02:30"]),
        ((1, 1), {"cadence": "monthly", "day": 31}, ["31.01. 02:30", "28.02. 02:30", "31.03. 02:30"]),
        ((1, 1), {"cadence": "four-hourly"}, ["01.01. 14:30", "01.01. 18:30", "01.01. 22:30", "02.01. 02:30"]),
        ((1, 1), {"zone": "Asia/Singapore"}, ["01.01. 19:30", "02.01. 19:30"]),
    ],
)
def test_a_cadence_goes_by_the_calendar_of_its_zone(start, timing, expected):
    assert runs_after(datetime(2026, *start, 12, tzinfo=UTC), len(expected), **timing) == expected


def test_a_default_moves_those_who_follow_it_and_no_override(ada, anna, otto):
    create_missing_schedules()
    ada.post(f"remy/schedule/{schedule_of(anna).pk}/change/", at="07:15", zone="Asia/Singapore")
    ada.post("remy/defaultschedule/drift/change/", cadence="weekly", weekday=2, at="06:00", zone="Europe/Zurich")
    newcomer = Officer("nina", "advisor").user
    tick()
    assert [schedule_of(user).in_words for user in (anna, otto, newcomer)] == ["Daily 07:15", *["Wednesdays 06:00"] * 2]
    assert timezone.localtime(schedule_of(otto).next_run).weekday() == 2
    ada.post("remy/schedule/", reset=schedule_of(anna).pk)
    assert schedule_of(anna).timing == DefaultSchedule.objects.get(job="drift").timing


@pytest.mark.parametrize("mistake", [{"zone": "Zurich"}, {"at": "25:00"}, {"cadence": "os.system"}, {"day": 32}])
def test_a_mistake_changes_nothing(ada, anna, mistake):
    before = schedule_of(anna).timing
    assert (
        "errorlist"
        in ada.post(f"remy/schedule/{schedule_of(anna).pk}/change/", **{"at": "07:15", "zone": "UTC"} | mistake).text
    )
    assert schedule_of(anna).timing == before


@pytest.mark.parametrize("is_for_all", [False, True])
def test_a_pause_starts_nothing_and_is_not_made_up(ada, anna, is_for_all):
    target = "drift" if is_for_all else schedule_of(anna).pk
    ada.post("remy/schedule/", pause=target)
    Schedule.objects.filter(job="drift").update(next_run=timezone.now() - timedelta(days=1))
    tick()
    ada.post("remy/schedule/", resume=target)
    tick()
    assert Run.objects.exists() is False
    history = ada.get("history/", kind="schedule").text
    assert "Paused Drift" in history
    assert "Resumed Drift" in history


def test_pause_all_holds_for_later_advisors_and_resume_all_keeps_a_single_pause(ada, anna):
    def advisors_whose_drift_runs():
        tick()
        Schedule.objects.filter(job="drift").update(next_run=timezone.now() - timedelta(days=1))
        tick()
        return [run.advisor.username for run in Run.objects.all()]

    ada.post("remy/schedule/", pause=schedule_of(anna).pk)
    ada.post("remy/schedule/", pause="drift")
    Officer("nina", "advisor")
    assert advisors_whose_drift_runs() == []
    ada.post("remy/schedule/", resume="drift")
    assert advisors_whose_drift_runs() == ["nina"]


@pytest.mark.parametrize("address", ["remy/defaultschedule/sow/change/", "remy/schedule/{}/change/"])
def test_an_empty_day_matters_only_to_a_monthly_job(ada, anna, address):
    address = address.format(schedule_of(anna, "sow").pk)
    timing = {"weekday": "", "day": "", "at": "07:15", "zone": "UTC"}
    assert "A monthly job needs its day." in ada.post(address, cadence="monthly", **timing).text
    ada.post(address, cadence="daily", **timing)
    assert schedule_of(anna, "sow").in_words == "Daily 07:15"


def test_run_now_twice_makes_one_run_and_the_grid_names_no_client(bank, ada):
    bank.put("lists/Frei.xml", "")
    for _ in range(2):
        ada.post("remy/schedule/", run=schedule_of(bank.advisor, "screening").pk)
    work_on()
    work_on()
    assert "Frei" in Run.objects.get().problems[1]
    pages = ada.get("remy/schedule/").text, ada.get("memory/run/").text
    assert all("Unavailable" in page and "Frei" not in page for page in pages)
    assert "there is no usable list" in pages[1]
    assert len(ada.get("memory/run/", sources__icontains="Meier").context["lines"]) == 1


def test_after_days_down_each_job_runs_once_and_the_refresh_first(anna):
    create_missing_schedules()
    Schedule.objects.update(next_run=timezone.now() - timedelta(days=3))
    tick()
    tick()
    assert list(Run.objects.order_by("queued_at").values_list("job", flat=True)) == Job.values


def test_a_run_outlasts_its_lost_task_and_waits_its_turn(bank):
    run = enqueue(bank.advisor)
    OrmQ.objects.all().delete()
    tick()
    assert OrmQ.objects.count() == 1
    with run_lock(bank.advisor):
        work_on()
    assert Run.objects.get().state == "queued"
    work_on(run.pk)
    assert Run.objects.get().state == "complete"


def test_a_run_that_kills_its_worker_each_time_is_given_up(anna):
    run = enqueue(anna)
    states = []
    for attempt in (1, 2, 3):
        Run.objects.filter(pk=run.pk).update(state="running", attempts=attempt)
        tick()
        states.append(Run.objects.get().state)
    assert states == ["queued", "queued", "failed"]


def test_a_long_import_goes_in_steps_and_lets_others_in(bank, otto, settings, monkeypatch):
    settings.REMY_STEP_SECONDS = 0
    monkeypatch.setattr(mining_batches, "BATCH", 2)
    mails = [bank.mail("Thank you.", subject=f"Note {n}") for n in range(5)]
    separator = b"From x Mon Mar  2 09:00:00 2026\n"
    bank.put("anna/all.mbox", b"".join(separator + path.read_bytes() + b"\n" for path in mails))
    for path in mails:
        path.unlink()
    annas_run = enqueue(bank.advisor)
    ottos_run = enqueue(otto)
    counts = []
    while Run.objects.filter(state="queued").exists():
        work_on()
        counts.append(Run.objects.get(pk=annas_run.pk).items_read)
    assert counts == [2, 2, 4, 5]
    assert Run.objects.get(pk=ottos_run.pk).finished_at < Run.objects.get(pk=annas_run.pk).finished_at
    assert len(bank.facts(field="interaction-log")) == 5


def test_a_clients_mails_share_a_write_however_they_are_mixed_with_others(bank, monkeypatch):
    monkeypatch.setattr(mining_batches, "BATCH", 3)
    run_now(bank.advisor)
    before = dict(Client.objects.values_list("pk", "revision"))
    for n in range(6):
        bank.mail("Thank you.", subject=f"Note {n}", sender=CLIENTS[n % 2]["email"])
    assert run_now(bank.advisor).items_read == 6
    assert [client.revision - before[client.pk] for client in Client.objects.all()] == [1, 1]


def test_a_silent_worker_shows_on_the_dashboard_and_at_the_health_endpoint(anna, client):
    tick()
    assert client.get("/health/").json()["worker"] == "ok"
    Pulse.objects.update(at=timezone.now() - timedelta(minutes=4))
    assert client.get("/health/").status_code == 503
    assert client.get("/health/").json()["worker"] == "down"
    client.force_login(anna)
    assert "worker is not running" in client.get("/today/").text
    Run.objects.create(advisor=anna, state="running", attempts=1)
    with run_lock(anna):
        assert client.get("/health/").status_code == 200
