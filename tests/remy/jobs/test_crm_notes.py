"""The CRM's contact notes are mined, each once, with its own date and author."""

from datetime import date, timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone
from openpyxl import Workbook

from cards.chat.history import transcript
from memory.models import Client
from memory.queries.last_contacts import latest_contacts
from memory.queries.tasks import tasks_of
from policies.loading import rulebook
from remy.jobs.mine_crm_notes import open_notes
from remy.jobs.runner import reread_now
from remy.sources.core import crm_notes
from remy.sources.core.finding_files import find_exports
from tests.support import source

HOUSE = "Client owns a holiday house in Arosa, worth about CHF 2.4 million."
TASK = "I will send him the custody statement by Friday."


def note(text, on="2021-03-15", author="anna", client="C-1"):
    return {"client_id": client, "date": on, "text": text, "author": author}


def days_ago(days):
    return str(timezone.localdate() - timedelta(days))


def read(clients=("C-1", "C-2")):
    file = open_notes(find_exports(rulebook())[0]["notes"], rulebook())
    found = file.notes_of({client: client for client in clients})
    return [(item.client, str(item.at.date()), item.sender.name, item.new_text) for item in found], file.refusals


def test_a_note_gives_facts_with_its_date_and_author_and_counts_as_a_contact(bank, client):
    rows = [note(f"Lunch at the Kronenhalle.\n{HOUSE}", author="Beat Suter"), note(HOUSE, client="C-9")]
    bank.export("notes", rows)
    run = bank.refresh()

    assert run.state == "complete"
    assert source(run, "notes")["read"] == 1
    [fact] = bank.facts(field="held-away-assets")
    assert (fact.date, fact.said_by, fact.status) == (date(2021, 3, 15), "Beat Suter", "held")
    assert "notes.csv" in fact.source.ref
    [contact] = latest_contacts(Client.objects.get(pk="C-1"))
    assert (contact.day, contact.channel, contact.subject) == (date(2021, 3, 15), "meeting", "Note by Beat Suter")
    assert "The CRM's contact notes" in bank.page("documents")
    assert bank.problems() == []

    client.force_login(bank.advisor)
    address = f"/clients/C-1/facts/{fact.id}/sources/0/"
    assert "Lunch at the Kronenhalle" in client.get(address).text
    assert f">{fact.source.quote}</mark>" in client.get(address).text
    bank.export("notes", rows[1:])
    assert "no longer has this note" in client.get(address).text


def test_a_note_is_mined_once_however_the_export_grows_or_is_sorted(bank):
    bank.export("notes", [note(HOUSE)])
    bank.refresh()
    assert bank.refresh().items_read == 0

    bank.export("notes", [note("Plays golf every Saturday.", on="2022-05-02"), note(HOUSE)])
    assert bank.refresh().items_read == 1
    [fact] = bank.facts(field="held-away-assets")
    assert len(fact.sources) == 1
    assert len(bank.facts(field="interaction-log")) == 2


@pytest.mark.slow
def test_a_reread_goes_through_the_notes_and_adds_nothing_twice(bank):
    bank.export("notes", [note(HOUSE), note("Rang.", on="2019-01-07")])
    bank.refresh()
    before = bank.facts()
    assert source(reread_now(bank.advisor, date(2020, 1, 1)), "notes")["read"] == 1
    assert bank.facts() == before


@pytest.mark.slow
def test_a_note_on_an_earlier_holder_of_an_id_is_not_the_new_clients(bank):
    bank.refresh()
    bank.export_clients(name="Heidi Amrein", email="heidi@amrein.example")
    bank.export("notes", [note(HOUSE), note("Rang.", on=days_ago(0))])
    assert source(bank.refresh(), "notes")["read"] == 0  # until someone says who it is
    call_command("identify", "--user", "anna", "--client", "C-1", "--as", "another")
    bank.refresh()
    assert [str(fact.date) for fact in bank.facts("C-1~2") if fact.source.kind == "note"] == [days_ago(0)]


@pytest.mark.slow
def test_only_a_recent_next_step_becomes_a_task(bank):
    bank.export("notes", [note(TASK), note(TASK, on=days_ago(1), client="C-2")])
    bank.refresh()
    assert [task.client.id for task in tasks_of(Client.objects.all(), with_unconfirmed=True)] == ["C-2"]


@pytest.mark.slow
def test_an_old_next_step_is_kept_as_history_without_a_card(bank, client):
    bank.export("notes", [note(TASK)])
    bank.refresh()
    [step] = bank.facts(field="next-steps")
    assert step.status == "history"
    assert bank.cards() == []
    assert step.text not in bank.brief().markdown()
    client.force_login(bank.advisor)
    assert "Long past when read" in client.get(f"/clients/C-1/{step.page}/").text
    assert bank.problems() == []


@pytest.mark.slow
def test_an_excluded_remark_in_a_note_is_stored_nowhere(bank):
    bank.export("notes", [note(f"He has been diagnosed with leukaemia. {HOUSE}") | {"subject": "Leukaemia treatment"}])
    bank.refresh()
    assert bank.facts(field="held-away-assets")
    assert "leukaemia" not in bank.written()


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('client_id,date,text,author\nC-1,2021-03-04,"Zoë rang.\nFine.",anna\n', "utf-8"),
        (
            'Notizen\r\n\r\nKundennummer;Datum;Notiz;Autor\r\nC-1;04.03.21;"Zoë rang.\r\nFine.";ANNA.\r\n',
            "cp1252",
        ),
        (
            'sep=|\nClient ID|Date|Text|Author\nC-1|04/03/2021|"Zoë rang.\nFine."|anna\nC-7|25/03/21|x|\n',
            "utf-16",
        ),
    ],
)
def test_every_usual_way_of_saving_gives_the_same_note(bank, text, encoding):
    bank.put("core/notes.csv", text.encode(encoding))
    assert read() == ([("C-1", "2021-03-04", "Anna Berger", "Zoë rang.\nFine.")], [])


def test_a_workbook_may_have_serial_numbers_for_dates(bank):
    book = Workbook()
    book.active.append(["client_id", "date", "text"])
    book.active.append(["C-1", 44259.5, "Rang."])
    book.save(bank.put("core/notes.xlsx", ""))
    assert read() == ([("C-1", "2021-03-04", "the CRM", "Rang.")], [])


def test_notes_come_client_by_client_and_oldest_first_when_few_can_be_held(bank, monkeypatch):
    monkeypatch.setattr(crm_notes, "HELD_AT_ONCE", 1)
    bank.export("notes", [note("c", "2023-01-01"), note("b", "2022-01-01", client="C-2"), note("a", "2021-01-01")])
    assert [text for *_, text in read()[0]] == ["a", "c", "b"]


def test_rows_that_cannot_be_read_are_named_and_the_rest_is_mined(bank):
    bank.export("notes", [note("Rang.", on="03/04/2021"), note("Rang.", client="c1"), note("Rang again.")])
    run = bank.refresh()
    status = source(run, "notes")
    assert (status["status"], status["read"]) == ("partial", 1)
    assert "notes.csv, row 2, date: “03/04/2021” can be read two ways" in status["detail"]
    assert "notes.csv, row 3, client_id: write it as in the client master, C-1" in status["detail"]


def test_a_file_with_other_ids_than_the_client_masters_is_reported(bank):
    bank.export("notes", [note("Rang.", client="0015g00000AbCdE")])
    status = source(bank.refresh(), "notes")
    assert status["problems"] == ["notes.csv has 1 id of no client: row 2. It must have the ids of the client master."]


def test_a_file_that_is_cut_within_a_note_is_refused_whole(bank):
    bank.put("core/notes.csv", 'client_id,date,text\nC-1,2021-03-04,Rang.\nC-1,2021-03-05,"He owns')
    status = source(bank.refresh(), "notes")
    assert status["status"] == "unavailable"
    assert "row 3 opens a quote" in status["detail"]
    assert bank.facts(field="interaction-log") == []


@pytest.mark.slow
def test_a_long_import_goes_on_in_the_next_step(bank, monkeypatch):
    monkeypatch.setattr("remy.jobs.mine_crm_notes.BATCH", 1)
    bank.export("notes", [note("Rang.", "2021-01-04"), note("Rang again.", "2021-02-04")])
    assert bank.refresh(deadline=0).state == "queued"
    assert len(bank.facts(field="interaction-log")) == 1
    bank.refresh(deadline=0)
    assert len(bank.facts(field="interaction-log")) == 2


def test_the_chats_note_for_the_crm_is_no_second_source_when_it_comes_back(bank):
    bank.refresh()
    [card] = bank.say(HOUSE, "C-1").cards
    bank.answer("add", card)
    [exchange] = transcript(bank.advisor, Client.objects.get(pk="C-1"))
    [(_, pasted)] = exchange.crm_notes
    bank.export("notes", [note(pasted, on=days_ago(0))])
    bank.refresh()

    [fact] = bank.facts(field="held-away-assets")
    assert [cited.kind for cited in fact.sources] == ["chat"]
