"""The page "Is it working?" counts by source and topic, and gives each trouble a cause that names no client."""

from datetime import date, timedelta
from itertools import pairwise

import pytest
from django.utils import timezone

from memory.models import Run
from memory.models.contents import AnswerRow, QuestionRow
from memory.run_recovery import recover_killed_runs
from remy.admin.activity.periods import periods_until
from remy.jobs import runner
from remy.jobs.scheduler import tick
from remy.models import DailyCount
from remy.sources.failure_causes import causes_of
from tests.remy.compliance.conftest import Officer
from tests.remy.monitors.test_screening import listed
from tests.support import CLIENTS, free_port, make_fact


@pytest.fixture
def ada(home):
    return Officer("ada", "admin")


def table(page, name):
    """Return each line's counts that are not zero."""
    return {line.title: {what: count for what, count in line.totals if count} for line in page.context[name]}


@pytest.mark.parametrize(
    ("step", "first", "latest"),
    [
        ("day", "19 February", "4 March"),
        ("week", "Week of 15 December", "Week of 2 March"),
        ("month", "April 2025", "March 2026"),
    ],
)
def test_periods_follow_the_calendar_without_a_gap(step, first, latest):
    periods = periods_until(date(2026, 3, 4), step)
    assert periods[0].name == first
    assert periods[-1].name == latest
    for earlier, later in pairwise(periods):
        assert later.first_day - earlier.last_day == timedelta(days=1)


@pytest.mark.slow
def test_cards_are_counted_by_source_and_topic_and_what_is_typed_apart(bank, ada, client):
    bank.refresh()
    bank.record(*(make_fact("interests", sport) for sport in ("golf", "tennis", "chess")))
    accepted, edited, declined = bank.cards()
    bank.answer("add", accepted)
    bank.edit(edited, {"text": "padel"})
    bank.answer("decline", declined)
    bank.record(make_fact("held-away-assets", "Flat in Arosa", kind="transcript"))
    client.force_login(bank.advisor)
    client.post("/tasks/add/", {"text": "Send the fee schedule", "owed_by": "advisor", "client": "C-1"})

    page = ada.get("activity/")
    answered = {"raised": 3, "accepted": 1, "edited": 1, "declined": 1}
    assert table(page, "sources") == {
        "All": answered | {"raised": 4, "added by hand": 1},
        "Mail": answered,
        "Teams and transcripts": {"raised": 1},
        "Chat and forms": {"added by hand": 1},
    }
    assert table(page, "topics")["Relationship"] == answered
    for private in ("anna", "berger", "frei", "c-1", "golf"):
        assert private not in page.text.lower()

    QuestionRow.objects.exclude(raised_on=None).update(raised_on=timezone.localdate() - timedelta(40))
    AnswerRow.objects.update(day=timezone.localdate() - timedelta(40))
    page = ada.get("activity/")
    assert table(page, "topics") == {}
    assert "the oldest for 40 days" in page.text
    assert table(ada.get("activity/", by="week"), "topics")["Relationship"] == answered


@pytest.mark.slow
def test_an_item_counts_once_and_outlasts_its_run(bank, ada):
    bank.mail("Thank you for the call.")
    bank.put("anna/Frei passport.pdf", "not a PDF")
    bank.monitor("doc-expiry")
    bank.refresh()
    bank.refresh()
    page = ada.get("activity/")
    assert "Documents: An item is unread: damaged" in page.text
    assert "Frei" not in page.text + ada.get("memory/run/").text
    Run.objects.all().delete()
    assert table(ada.get("activity/"), "items") == {
        "All": {"read": 1, "unread": 1},
        "Mail": {"read": 1},
        "Documents": {"unread": 1},
    }


@pytest.mark.slow
def test_clients_who_are_not_screened_are_counted_day_by_day(bank, ada):
    bank.refresh()
    assert ada.get("activity/").context["stock"].unscreened == 2
    tick()
    DailyCount.objects.update(day=timezone.localdate() - timedelta(1))
    listed(bank, "Somebody Else")
    bank.monitor("screening")
    page = ada.get("activity/")
    assert page.context["stock"].unscreened == 0
    assert [part.count for part in page.context["unscreened"].parts] == [2]


@pytest.mark.slow
def test_a_partial_run_gives_each_cause_and_no_clients_name_or_id(bank, ada):
    bank.refresh()
    bank.export("clients", [CLIENTS[0] | {"tax_residence": "Switzerland"}])
    bank.connect("imap", f"imap://anna@127.0.0.1:{free_port()}", "secret")
    run = bank.refresh()
    core, mail = causes_of(run)
    assert core.startswith("Core systems: clients.csv no longer lists some clients")
    assert mail.startswith("Mail: imap (mail): ")
    assert "C-2" in " ".join(run.problems)
    for page in (ada.get("activity/").text, ada.get("memory/run/").text):
        assert "imap (mail)" in page
        assert "C-2" not in page


def test_a_failed_run_gives_its_cause_and_not_the_errors_words(bank, ada, monkeypatch):
    monkeypatch.setitem(runner.JOBS, "drift", lambda work: {}["Markus Frei"])
    bank.monitor("drift")
    Run.objects.create(advisor=bank.advisor, state="running")
    recover_killed_runs(bank.advisor)
    page = ada.get("activity/").text
    assert "The run stopped on an error (KeyError)." in page
    assert "Its process was killed" in page
    assert "Frei" not in page


def test_a_run_of_an_earlier_release_gets_general_words():
    run = Run(state="partial", sources=[{"name": "mail", "problems": ["Frei.pdf is unread: damaged."]}])
    assert causes_of(run) == ["Mail: Not all of it could be used. The advisor's Today page has the details."]
