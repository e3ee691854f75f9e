"""The refresh run over real files, with the real reader."""

import shutil
from datetime import UTC, timedelta
from unittest.mock import Mock

import pytest
from django.utils import timezone

from cards.queue import todays_meetings
from memory.access import book_of
from memory.mining import pipeline
from memory.models import Appointment, Run
from memory.queries.runs import latest_run
from memory.reading.reader import Reader
from remy.jobs import mine_inbox, refresh
from remy.models import UnreadItem
from remy.sources.files import accepted_formats
from tests.support import CLIENTS, make_fact, source

HOUSE = "We own a holiday house in Arosa, worth about CHF 2.4 million."


def event(starts, *, uid="e1", more=""):
    times = (f"{moment.astimezone(UTC):%Y%m%dT%H%M%SZ}" for moment in (starts, starts + timedelta(minutes=30)))
    return (
        "BEGIN:VEVENT\nUID:{uid}\nDTSTART:{}\nDTEND:{}\nSUMMARY:Annual review\n"
        "ATTENDEE;CN=Markus Frei:mailto:markus@frei.example\n{more}END:VEVENT\n"
    ).format(*times, uid=uid, more=more)


def calendar(*events):
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{''.join(events)}END:VCALENDAR\n"


def test_a_mail_becomes_a_card_with_its_evidence_and_a_row_of_the_interaction_log(bank):
    [card] = bank.night(f"Dear Anna,\n\nThank you for lunch. {HOUSE}\n\nBest,\nMarkus", subject="After lunch")
    fact = card.new
    assert fact.topic == "balance-sheet"
    assert str(fact.amount) == "CHF 2,400,000"
    assert fact.said_by == "Markus Frei"
    assert fact.basis == "client-stated"
    assert fact.origin == "source-file"
    assert str(fact.date) == "2026-03-02"
    assert fact.source.quote == HOUSE
    assert "Arosa" in fact.text
    assert fact.text == HOUSE
    assert bank.standing("interaction-log") == {"After lunch": "current"}
    assert "Thank you for lunch" not in bank.page("balance-sheet") + bank.page("changes")


def test_a_second_refresh_adds_no_fact_card_version_or_entry(bank):
    bank.mail(HOUSE)
    bank.put("anna/cal.ics", calendar(event(timezone.now() - timedelta(days=2))))
    assert bank.refresh().items_read == 2
    files = bank.files()
    cards = bank.cards()
    assert bank.refresh().items_read == 0
    assert bank.files() == files
    assert bank.cards() == cards


def test_an_inbox_that_is_looked_up_in_parts_has_each_file_opened_once(bank, monkeypatch):
    monkeypatch.setattr(mine_inbox, "LOOKED_UP_AT_ONCE", 2)
    opening = Mock(wraps=mine_inbox.read_file)
    monkeypatch.setattr(mine_inbox, "read_file", opening)
    paths = [bank.mail("Thank you.") for _ in range(3)]
    bank.refresh()
    paths += [bank.mail("Thank you.") for _ in range(2)]
    bank.refresh()
    assert sorted(call.args[0] for call in opening.call_args_list) == sorted(paths)


def test_a_file_that_is_moved_away_during_the_run_is_passed_over(bank, monkeypatch):
    bank.put("anna/a.txt", "Thank you.")
    moved = bank.put("anna/b.txt", "Thank you.")

    def read_and_move(path, now):
        moved.unlink(missing_ok=True)
        return accepted_formats.read_file(path, now=now)

    monkeypatch.setattr(mine_inbox, "read_file", read_and_move)
    assert bank.refresh().state == "complete"


def test_a_copy_of_a_mail_is_not_read_again(bank):
    path = bank.mail(HOUSE)
    bank.refresh()
    shutil.copy(path, path.with_name("copy.eml"))
    assert bank.refresh().items_read == 0
    assert len(bank.mined()[0].sources) == 1


def test_a_mail_that_came_before_its_client_is_read_once_the_client_exists(bank):
    bank.night(HOUSE, sender="Nina Roth <nina@roth.example>")
    assert "arosa" not in bank.written()
    nina = {"client_id": "C-3", "name": "Nina Roth", "advisor": "anna", "email": "nina@roth.example"}
    bank.export("clients", [CLIENTS[0] | {"tax_residence": "Switzerland"}, CLIENTS[1], nina])
    bank.refresh()
    assert len(bank.mined("C-3")) == 1


def test_an_unreadable_file_is_named_each_night_and_blocks_nothing_else(bank):
    bank.put("anna/statement.pdf", b"%PDF-1.4 and then nothing")
    bank.mail(HOUSE)
    for run in (bank.refresh(), bank.refresh()):
        assert run.state == "partial"
        assert "statement.pdf is unread" in source(run, "documents")["detail"]
        assert source(run, "mail")["status"] == "ok"
    assert len(bank.cards()) == 1


def test_an_inbox_that_has_gone_is_an_outage(bank):
    bank.night("Thanks.")
    shutil.rmtree(bank.home / "inbox" / "anna")
    assert source(bank.refresh(), "mail")["status"] == "unavailable"


def test_without_the_model_items_wait_and_the_core_is_still_synced(bank, settings, tmp_path):
    cache = settings.REMY_CACHE
    settings.REMY_CACHE = tmp_path / "cache"
    settings.REMY_MODEL_DIR = str(tmp_path / "no-model")
    bank.export_clients(constraints="No derivatives")
    bank.mail(HOUSE)
    run = bank.refresh()
    assert run.items_read == 0
    assert source(run, "mail")["status"] == "unavailable"
    assert source(run, "core")["status"] == "partial"
    assert bank.standing("tax-residence") == {"Switzerland": "current"}
    assert bank.standing("constraints") == {}

    settings.REMY_CACHE = cache
    settings.REMY_MODEL_DIR = ""
    assert bank.refresh().items_read == 1
    assert len(bank.cards()) == 1
    assert bank.standing("constraints") == {"No derivatives": "current"}


def test_a_night_with_nothing_new_never_loads_the_model(bank, monkeypatch):
    bank.export_clients(constraints="No derivatives")
    bank.night(HOUSE)
    monkeypatch.setattr(Reader, "_load", lambda self: pytest.fail("the model was loaded"))
    assert bank.refresh().state == "complete"
    bank.answer("add")


def test_an_items_passages_are_built_once_and_its_file_name_is_screened_once(bank, monkeypatch):
    bank.refresh()
    bank.mail(HOUSE)
    build_passages = Mock(wraps=pipeline.correspondence_of)
    screen_name = Mock(side_effect=lambda name: name)
    monkeypatch.setattr(pipeline, "correspondence_of", build_passages)
    monkeypatch.setattr(Reader, "redact_file_name", screen_name)
    assert bank.refresh().items_read == 1
    assert build_passages.call_count == 1
    assert screen_name.call_count == 1


def test_a_run_that_breaks_is_recorded_as_failed_without_the_errors_text(bank, monkeypatch, caplog):
    monkeypatch.setattr(refresh, "InboxRun", lambda *args: int("Arosa"))
    run = bank.refresh()
    assert run.state == "failed"
    assert run.sources[0]["status"] == "unavailable"
    assert "Arosa" not in str(run.sources)


def test_a_run_whose_process_died_counts_as_failed_once_its_advisor_looks(anna, client):
    Run.objects.create(advisor=anna, state="running")
    assert latest_run(anna).state == "running"  # reading changes nothing
    client.force_login(anna)
    client.get("/today/")
    assert latest_run(anna).state == "failed"


def test_the_run_expires_one_off_mentions(bank):
    bank.refresh()
    bank.accept(make_fact("one-off-mentions", "Trip to Japan", on=timezone.localdate() - timedelta(91)))
    assert bank.refresh().tally == {"expired": 1}
    assert bank.facts(field="one-off-mentions") == []


def test_an_event_shows_on_its_day_and_enters_meetings_once_it_is_past(bank, monkeypatch):
    morning = timezone.localtime().replace(hour=7)
    monkeypatch.setattr(timezone, "now", lambda: morning)
    path = bank.put("anna/cal.ics", calendar(event(morning + timedelta(hours=3))))
    bank.refresh()
    assert [meeting.client_id for meeting in todays_meetings(book_of(bank.advisor))] == ["C-1"]
    assert bank.facts(field="meetings") == []

    path.unlink()
    monkeypatch.setattr(timezone, "now", lambda: morning + timedelta(days=1))
    bank.refresh()
    assert bank.standing("meetings") == bank.standing("interaction-log") == {"Annual review": "current"}


@pytest.mark.parametrize("names", [("a.ics", "b.ics"), ("b.ics", "a.ics")])
@pytest.mark.parametrize("attendee", ["Markus Frei:mailto:markus@frei.example", "Room 4:mailto:room@bank.example"])
def test_a_cancelled_event_is_no_meeting_whichever_file_is_read_first(bank, names, attendee):
    starts = timezone.now() - timedelta(days=2)
    bank.put(f"anna/{names[0]}", calendar(event(starts)))
    cancellation = calendar(event(starts, more="STATUS:CANCELLED\nSEQUENCE:1\n"))
    bank.put(f"anna/{names[1]}", cancellation.replace("Markus Frei:mailto:markus@frei.example", attendee))
    bank.refresh()
    assert bank.facts(field="meetings") == []


def test_an_upcoming_event_that_leaves_the_calendar_is_dropped(bank):
    first, second = (event(timezone.now() + timedelta(days=n), uid=f"e{n}") for n in (2, 3))
    for events in ((first, second), (second,)):
        bank.put("anna/cal.ics", calendar(*events))
        bank.refresh()
    assert [appointment.ref for appointment in Appointment.objects.all()] == ["e3"]


def test_documents_and_attachments_are_registered_and_mined(bank):
    bank.put("anna/2026-02-10 note.txt", f"Meeting with Julia Senn\n\n{HOUSE.replace('We own', 'She owns')}")
    bank.night("Attached, as promised.", attach={"assets.txt": HOUSE})
    assert bank.standing("documents") == {"assets.txt": "current"}
    assert "2026-02-10 note.txt" in bank.page("documents", "C-2")
    assert [(str(fact.date), fact.basis) for fact in bank.mined("C-2")] == [("2026-02-10", "observed")]
    assert len(bank.mined("C-1")) == 1


def test_an_unread_attachment_is_listed_with_its_client_and_named_by_later_runs(bank, client):
    bank.mail("Please see the attached.", attach={"Purchase agreement.xlsb": "cells"})
    first = bank.refresh()
    second = bank.refresh()
    assert first.state == "partial"
    assert first.items_read == 1
    assert second.state == "complete"
    assert "Purchase agreement.xlsb is unread" in source(second, "mail")["detail"]
    assert "unread: not a kind of file" in bank.page("documents")
    client.force_login(bank.advisor)
    assert "could not read" in client.get("/today/").text
    assert bank.problems() == []


def test_an_unread_attachment_of_no_client_is_named_for_two_weeks(bank):
    bank.mail("Please see the attached.", sender="Ida Lutz <ida@lutz.example>", attach={"Valuation.xlsb": "cells"})
    bank.refresh()
    later = bank.refresh()
    assert later.state == "complete"
    assert "Valuation.xlsb is unread" in source(later, "mail")["detail"]
    UnreadItem.objects.update(day=timezone.localdate() - timedelta(days=15))
    assert "unread" not in source(bank.refresh(), "mail")["detail"]


def test_a_file_that_was_refused_is_read_once_its_format_is(bank, monkeypatch):
    bank.put("anna/Markus Frei.rtf", r"{\rtf1 Markus Frei owns a chalet in Arosa worth CHF 2.4 million.}")
    with monkeypatch.context() as earlier_release:
        earlier_release.delitem(accepted_formats.FORMATS, ".rtf")
        earlier_release.delitem(accepted_formats.KINDS, ".rtf")
        assert bank.refresh().state == "partial"
    assert bank.refresh().state == "complete"
    assert len(bank.mined()) == 1


def test_what_the_advisor_owns_does_not_become_the_clients_by_being_quoted(bank):
    header = "Van: Anna Berger <anna@bank.example>\nVerzonden: 27 februari 2026 09:00\nAan: Markus\nOnderwerp: Hello"
    chalet = "I own a chalet in Verbier myself, which is worth CHF 2'400'000."
    bank.mail(f"Thanks, that suits me.\n\n{header}\n\n{chalet}", subject="RE: Hello")
    assert bank.refresh().items_read == 1
    assert bank.mined() == []
