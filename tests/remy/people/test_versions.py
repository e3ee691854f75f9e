"""People, schedules and sources keep their versions, whichever way they are changed."""

import pytest
from django.core.management import call_command

from remy.jobs.default_schedules import create_missing_schedules
from remy.models import ConfigChange, Connection, DailyCount, Schedule
from remy.ops.backup import lines_for_backup
from remy.ops.restore import load_other_rows
from remy.ops.settings_copy import file_away
from tests.remy.people.conftest import PASSWORD, link_on, named, use_link


def test_a_version_says_who_changed_what_and_saving_the_same_makes_none(ada, anna):
    for _ in range(2):
        ada.change(anna, name="Anna  Keller")
    [change] = ConfigChange.objects.filter(by="ada")
    assert change.differences == [("Name", "Anna Berger", "Anna Keller")]
    assert change.after["Roles"] == "advisor"


def test_a_schedule_has_versions_which_trouble_nobody(ada, colin, anna):
    create_missing_schedules()
    schedule = Schedule.objects.get(advisor=anna, job="drift")
    ada.post(f"remy/schedule/{schedule.pk}/change/", at="07:15", zone="Europe/Zurich")
    history = colin.get("history/", about="Drift of anna").text
    assert "<del>Daily 05:00</del> → <ins>Daily 07:15</ins>" in history
    assert "Added anna" not in history
    assert "You have seen every change" in colin.get("access-changes/").text


def test_commands_are_recorded(anna, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: PASSWORD)
    call_command("connect", "imap", "imaps://anna@mail.bank.example", "--user", "anna", "--secret-env", "MAIL")
    source = Connection.objects.get()
    call_command("sources", "--remove", str(source.pk))
    call_command("link", "anna", "--email", "berger@bank.example")
    call_command("changepassword", "anna")
    call_command("createsuperuser", "--noinput", "--username", "root", "--email", "root@bank.example")
    summaries = [change.summary for change in ConfigChange.objects.filter(by="the command line").order_by("at")]
    assert summaries == [
        "Added anna",
        f"Added {source}",
        f"Removed {source}",
        "Changed anna",
        "Set the password of anna",
        "Added root",
    ]


def test_no_secret_is_kept(ada, bank):
    link = link_on(ada.add("nina", "advisor"))
    use_link(link)
    file_away()
    written = bank.written()
    assert "used the sign-in link that ada made for nina" in written
    for secret in (link.partition("#")[2], PASSWORD, named("nina").password):
        assert secret.lower() not in written


@pytest.mark.slow
@pytest.mark.parametrize("from_backup", [True, False])
def test_a_restore_keeps_every_version_also_those_since_the_backup(remy, from_backup):
    backup = remy.home.parent / "backup.tar.gz"
    remy.add_anna()
    remy("backup", backup)
    remy("deactivate", "anna")
    remy.database.lose()
    remy("restore", *[backup] if from_backup else [])
    summaries = remy.database.sql("select summary from remy_configchange order by at")
    assert [summary for (summary,) in summaries] == ["Added anna", "Deactivated anna"]


def test_a_backups_counts_replace_those_that_the_empty_system_has_kept_that_day(home):
    DailyCount.add(DailyCount.Measure.STANDING, {"older": 7})
    lines = list(lines_for_backup())
    DailyCount.objects.update(id=1000, count=0)
    load_other_rows(lines)
    assert DailyCount.objects.get().count == 7
