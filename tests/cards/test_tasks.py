"""The Tasks page, reminders in the chat, the column Due, and `remy tasks`."""

import json
from io import StringIO

from django.core.management import call_command

from cards.today.due_column import LINES_SHOWN, due_on
from memory.access import clients_of
from memory.queries.tasks import tasks_of
from memory.text.values import Amount, When
from policies.loading import rulebook
from remy.api.tokens import issue
from tests.memory.test_tasks import day, task
from tests.support import make_fact


def open_tasks(bank):
    return [(found.fact.text, found.due, found.owed_by) for found in tasks_of(clients_of(bank.advisor))]


def due(bank):
    return due_on(day(0), clients_of(bank.advisor), rulebook())


def due_texts(bank):
    return {line.fact.text for line in due(bank).lines}


def add(browser, text, **more):
    return browser.post("/tasks/add/", {"text": text, "owed_by": "advisor"} | more)


def undo(client, response):
    result = response.context["result"]
    return client.post(f"/tasks/{result.client}/undo/{result.revision}/")


def test_a_typed_task_finds_its_client_and_date_and_can_be_undone(bank, client):
    added = add(client, "Send Frei the rates by tomorrow")
    assert "Added for Markus Frei" in added.text
    assert open_tasks(bank) == [("Send Frei the rates", day(1), "advisor")]
    assert "on the list already" in add(client, "Send Frei the rates by tomorrow").text
    assert len(open_tasks(bank)) == 1

    undo(client, add(client, "Signed form", client="C-2", owed_by="client"))
    assert len(open_tasks(bank)) == 1
    assert bank.problems() == []


def test_a_task_that_cannot_be_saved_stays_in_the_box(bank, client):
    reasons = {
        "Order flowers": "Name the client",
        "Seat Frei next to Senn": "Julia Senn or Markus Frei",
        "Ask Frei how his chemotherapy went": "never stores",
    }
    for text, reason in reasons.items():
        page = add(client, text).text
        assert reason in page
        assert f'value="{text}"' in page
    assert "Say what is to be done" in add(client, "tomorrow", client="C-1").text
    assert open_tasks(bank) == []
    assert "chemo" not in bank.written()


def test_owner_and_date_change_in_place_and_back(bank, client):
    fact = task("Send the deed", due=5)
    bank.accept(fact)
    address = f"/tasks/C-1/{fact.id}/change/"
    assert "Write one date" in client.post(address, {"due": "soon", "owed_by": "Anna Berger"}).text
    assert "never stores" in client.post(address, {"owed_by": "*", "name": "His cancer doctor"}).text

    changed = client.post(address, {"due": "tomorrow", "owed_by": "*", "name": "Sandra Meili"})
    assert open_tasks(bank) == [("Send the deed", day(1), "other")]
    assert "owner: Sandra Meili" in bank.page("actions")
    undo(client, changed)
    assert open_tasks(bank) == [("Send the deed", day(5), "advisor")]
    assert "undone already" in undo(client, changed).text


def test_an_imported_task_is_asked_about_once_and_is_due_only_if_still_open(bank, client):
    old = task("Send the fee comparison", due=-400, said=-420)
    bank.accept(old)
    assert due_texts(bank) == set()
    assert "1 older task: still open?" in client.get("/today/").text

    kept = client.post(f"/tasks/C-1/{old.id}/still-open/")
    assert "Still open?" not in kept.text
    assert due_texts(bank) == {old.text}
    assert "Still open?" in undo(client, kept).text


def test_a_clients_old_tasks_are_closed_together_and_come_back_together(bank, client):
    old = [task("Send the form", due=-90, said=-99), task("Call the notary", due=-80, said=-99)]
    bank.accept(*old)
    closed = client.post("/tasks/C-1/close/", {"task": [fact.id for fact in old]})
    assert open_tasks(bank) == []
    undo(client, closed)
    assert len(open_tasks(bank)) == 2


def test_due_gives_notice_of_hard_deadlines_whether_or_not_they_are_tasks(bank):
    money = {"amount": Amount.parse("CHF 250,000"), "on": day(0)}
    bank.accept(
        task("Our proposal", due=12),
        task("Our far report", due=60),
        task("Their form", due=2, owner="Markus Frei"),
        task("Their later form", due=12, owner="Markus Frei"),
        make_fact("promises", "Our offer this month", due=When(day(0).year, day(0).month), on=day(0)),
        make_fact("planned-outflows", "Taxes", due=When.of(day(19)), **money),
        make_fact("outside-liabilities", "Mortgage ends", due=When.of(day(9)), **money),
        make_fact("planned-outflows", "Paid roof", due=When.of(day(-1)), **money),
        make_fact("interests", "Opera", due=When.of(day(1)), on=day(0)),
    )
    assert due_texts(bank) == {"Our proposal", "Their form", "Our offer this month", "Taxes", "Mortgage ends"}


def test_a_deadline_does_not_wait_for_its_card_unless_the_sender_is_suspect(bank):
    money = {"amount": Amount.parse("EUR 480,000"), "due": When.of(day(1)), "on": day(0)}
    fraud = make_fact("payment-instructions", "Pay the yard", **money)
    bank.record(
        make_fact("planned-outflows", "Taxes", **money), fraud.but(sources=(fraud.source.but(doubt="look-alike"),))
    )
    assert len(bank.cards()) == 2
    assert due_texts(bank) == {"Taxes"}


def test_an_unconfirmed_task_is_listed_with_its_card_unless_the_sender_is_suspect(bank, client):
    fraud = task("Wire the deposit", due=2)
    unsure = task("Answer the complaint", due=3)
    unsure = unsure.but(sources=(unsure.source.but(doubt="colleague"),))
    bank.record(unsure, fraud.but(sources=(fraud.source.but(doubt="look-alike"),)))
    [card] = [card for card in bank.cards() if card.new.text == unsure.text]
    page = client.get("/tasks/").text
    assert f'card={card.id}" aria-label="Decide: Answer the complaint"' in page
    assert "Wire the deposit" not in page
    assert 'href="/questions/tasks/">1 more to confirm' in page
    assert [card.new.text for card in client.get("/questions/tasks/").context["cards"]] == ["Wire the deposit"]
    assert "You owe a task by" in client.get("/clients/").text

    bank.answer("add", card)
    assert "Done: Answer the complaint" in client.get("/tasks/").text


def test_overdue_tasks_do_not_crowd_out_tomorrows_deadline(bank):
    overdue = [task(f"Overdue {number}", due=-10 - number, said=-20) for number in range(LINES_SHOWN)]
    bank.accept(*overdue, task("Proposal", due=1))
    assert due(bank).shown[-1].fact.text == "Proposal"
    assert due(bank).more_count == 1
    assert due(bank).more_overdue_count == 1


def test_a_reminder_is_a_new_task_and_never_a_conflict(bank):
    bank.accept(task("Send the mortgage offer", due=12))
    bank.say("Remind me tomorrow to send the mortgage offer.")
    bank.say("Erinnere mich übermorgen daran, die Offerte zu senden.")
    assert [card.kind for card in bank.cards()] == ["new", "new"]
    for card in bank.cards():
        bank.answer("add", card)
    assert [when for _, when, _ in open_tasks(bank)] == [day(1), day(2), day(12)]


def test_a_later_deadline_does_not_dispute_a_reminder(bank, client):
    add(client, "Offer: ask how far it is by tomorrow", client="C-1")
    bank.record(task("Offer: send it", due=12))
    assert not any(fact.disputed for fact in bank.facts())
    assert len(bank.facts(field="next-steps")) == 2


def test_the_command_and_the_api_list_the_same_tasks(bank, client, otto):
    bank.accept(task("Ours", due=3, owner="Anna"), task("Theirs", due=9, owner="Markus Frei"))
    printed = StringIO()
    call_command("tasks", "--user", "anna", "--json", stdout=printed)
    listed = json.loads(printed.getvalue())
    assert [(fact["text"], fact["owed_by"]) for fact in listed] == [("Ours", "advisor"), ("Theirs", "client")]

    def get(user, query):
        return client.get(f"/api/v1/tasks?{query}", headers={"Authorization": f"Bearer {issue(user, 'CRM')[1]}"})

    assert get(bank.advisor, "").json()["items"] == listed
    assert get(bank.advisor, "owed_by=client").json()["items"] == listed[1:]
    assert get(bank.advisor, f"client_id=C-1&due_by={day(3)}").json()["items"] == listed[:1]
    assert get(otto, "").json()["items"] == []
    assert get(otto, "client_id=C-1").status_code == 404


def test_a_new_date_takes_the_old_one_out_of_the_wording_until_it_is_undone(bank, client):
    wording = f"Send the deed by {day(5):%d.%m.%Y} to the notary"
    fact = task(wording, due=5)
    bank.accept(fact)
    changed = client.post(f"/tasks/C-1/{fact.id}/change/", {"due": "tomorrow", "owed_by": "Anna Berger"})
    assert open_tasks(bank) == [("Send the deed to the notary", day(1), "advisor")]
    undo(client, changed)
    assert open_tasks(bank) == [(wording, day(5), "advisor")]
    assert bank.problems() == []


def test_a_forgotten_reminder_leaves_the_chat(bank, client):
    [card] = bank.say("Remind me tomorrow to order orchids.", "C-1").cards
    bank.answer("add", card)
    bank.forget(*bank.facts(field="next-steps"))
    assert "orchids" not in client.get("/chat/?client=C-1").text
