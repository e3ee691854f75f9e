"""Sources that change after they were read, and text in places that are not prose."""

import mailbox
import os
from datetime import date, timedelta

from django.utils import timezone

from memory.models import Client
from memory.queries.facts import last_sync
from policies.loading import rulebook
from tests.remy.connectors.fake_tenant import vtt
from tests.remy.jobs.test_inbox import HOUSE, calendar, event
from tests.support import CLIENTS, MARKUS

NOTE = "Call with Markus Frei\n\nHis chalet in Arosa is worth CHF 2,000,000."


def test_after_a_handover_a_clients_mail_does_not_fall_to_a_namesake(bank, otto):
    namesakes = [client | {"name": "Markus Frei"} for client in CLIENTS]
    bank.export("clients", namesakes)
    mail = bank.mail(HOUSE, sender="Markus Frei <julia@senn.example>")
    box = mailbox.mbox(mail.with_suffix(".mbox"))
    box.add(mail.read_bytes())
    box.flush()
    bank.put("anna/note.txt", NOTE)
    bank.refresh()

    bank.export("clients", [namesakes[0], namesakes[1] | {"advisor": "otto"}])
    box.add(bank.mail("Thanks.").read_bytes())
    box.close()
    bank.refresh()
    assert bank.mined("C-1") == []


def test_a_note_that_grows_does_not_reopen_what_was_settled(bank):
    bank.put("anna/running.md", NOTE)
    bank.refresh()
    bank.answer("add")
    bank.night("Our chalet in Arosa is now worth CHF 2,600,000.", on=str(timezone.localdate()))
    bank.answer("update")
    bank.put("anna/running.md", f"{NOTE}\n\nWill call again.")
    bank.refresh()
    assert bank.cards() == []


def test_a_transcript_that_grows_does_not_reopen_what_was_settled(bank):
    turns = [("Markus Frei", "Our chalet in Arosa is worth CHF 2,000,000.")]
    bank.put("anna/2026-03-02 call.vtt", vtt(*turns))
    bank.refresh()
    bank.answer("add")
    bank.night("Our chalet in Arosa is now worth CHF 2,600,000.", on=str(timezone.localdate()))
    bank.answer("update")
    bank.put("anna/2026-03-02 call.vtt", vtt(*turns, ("Anna Berger", "Goodbye.")))
    bank.refresh()
    assert bank.cards() == []


def test_a_corrected_note_is_a_conflict(bank):
    bank.put("anna/2026-03-02 note.txt", NOTE)
    bank.refresh()
    bank.answer("add")
    bank.put("anna/2026-03-02 note.txt", NOTE.replace("2,000,000", "3,100,000") + "\n")
    bank.refresh()
    assert [card.kind for card in bank.cards()] == ["conflict"]


def test_the_description_of_a_series_is_read_once(bank):
    more = "RRULE:FREQ=WEEKLY\nDESCRIPTION:I will send him the performance report by Friday.\n"
    bank.put("anna/cal.ics", calendar(event(timezone.now() - timedelta(days=30), more=more)))
    bank.refresh()
    assert len(bank.mined()) == 1
    assert bank.cards() == []
    assert len(bank.facts(field="meetings")) == 5


def test_a_meeting_that_is_deleted_on_its_day_never_took_place(bank, monkeypatch):
    now = timezone.now()
    earlier = event(now - timedelta(days=9), uid="e0")
    bank.put("anna/cal.ics", calendar(earlier, event(now + timedelta(hours=5))))
    bank.refresh()
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(days=1))
    bank.put("anna/cal.ics", calendar(earlier))
    bank.refresh()
    assert [fact.source.ref for fact in bank.facts(field="meetings")] == ["e0"]


def test_a_meeting_that_is_moved_after_its_date_is_recorded_on_the_new_one(bank):
    first, second = (timezone.now() - timedelta(days=n) for n in (4, 2))
    for text in (event(first), event(second, more="SEQUENCE:1\n")):
        bank.put("anna/cal.ics", calendar(text))
        bank.refresh()
    assert timezone.localdate(second) in [fact.date for fact in bank.facts(field="meetings")]


def test_free_text_in_any_cell_of_an_export_is_screened(bank):
    calls = [("phone", "Call about her chemotherapy"), ("visit after her chemotherapy", "Review"), ("call", "Fees")]
    bank.export(
        "interactions", [{"client_id": "C-1", "date": "2026-03-02", "channel": c, "subject": s} for c, s in calls]
    )
    roles = {"Leo Frei": "son (has epilepsy and needs care)", "Rita Frei": "spouse"}
    bank.export("household", [{"client_id": "C-1", "name": name, "role": role} for name, role in roles.items()])
    bank.refresh()
    assert [word for word in ("chemotherapy", "epilepsy") if word in bank.written()] == []
    assert "**Fees** · channel: call" in bank.page("commitments")
    assert "role: spouse" in bank.page("relationship")


def test_a_strangers_display_name_is_screened(bank):
    bank.night("Please find the invoice.", sender="Zentrum für Chemotherapie <billing@zfc.example>", to=MARKUS)
    assert [fact.said_by for fact in bank.facts(field="interaction-log")] == ["a third party"]


def test_a_value_whose_cell_is_refused_keeps_its_sync_date(bank):
    def synced(day, assets):
        path = bank.export_clients(managed_assets=assets)
        noon = timezone.localtime().replace(2026, 3, day, 12)
        os.utime(path, (noon.timestamp(), noon.timestamp()))
        bank.refresh()
        [fact] = bank.facts(field="managed-assets")
        return last_sync(fact, Client.objects.get(pk="C-1"), rulebook().schema)

    dates = [synced(2, "CHF 100"), synced(3, "#N/A"), synced(4, "#N/A"), synced(5, "CHF 100")]
    assert dates == [date(2026, 3, day) for day in (2, 2, 2, 5)]
