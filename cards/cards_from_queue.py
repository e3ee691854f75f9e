"""Loads the cards that tickets of the queue stand for."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db.models import QuerySet

from cards.card import Card, attribution_card, question_card
from cards.queue import Queue, Ticket, queue_of
from memory.access import active_clients_of, note_read, overseen_by, unfiled_of
from memory.check.question import Question
from memory.facts.fact import Fact
from memory.mining.manual_filing import choices_of_colleagues
from memory.models import Client
from memory.queries.facts import rows_named
from memory.queries.findings import findings_of, reviews_of
from memory.queries.table_access import question_rows_of, unsaved_rows_of
from policies.loading import rulebook
from policies.rules.schema import UNVERIFIED_MAIL

MOST_ALARMS = 3  # at the top of the dashboard


def open_cards(user: User) -> list[Card]:
    """Return all of an advisor's cards, with the backlog and those that wait, and log the read."""
    queue = queue_of(user, rulebook().conflict.display)
    cards = cards_for(user, queue.all)
    note_read(user, "cards", [card.client for card in cards])
    return cards


def cards_to_sign(user: User) -> list[Card]:
    """Return, for compliance, the screening findings of every book that have no disposition yet. Log the read."""
    rules = rulebook()
    rows = findings_of(overseen_by(user)).exclude(state="closed").select_related("client").order_by("asked_at")
    cards = []
    for client, review in reviews_of(list(rows), rules.screening):
        question = review.question
        finding = review.finding
        ticket = Ticket(question.id, client.id, "screening", finding.date)
        cards.append(question_card(ticket, {question.id: question}, {finding.id: finding}, client, rules))
    note_read(user, "findings", [card.client for card in cards])
    return cards


def alarms_in(queue: Queue, user: User) -> tuple[list[Card], int]:
    """Return the newest cards that warn of a fraud, wherever in the queue they wait, and the number of the others."""
    alarming_unfiled = set()
    if any(ticket.kind == "attribution" for ticket in queue.all):
        for row in unfiled_of(user).filter(answer="", data__icontains=UNVERIFIED_MAIL):
            if any(fact.source.is_alarming for fact in row.facts):
                alarming_unfiled.add(row.id)
    tickets = [ticket for ticket in queue.all if ticket.kind == "warning" or ticket.id in alarming_unfiled]
    tickets.sort(key=lambda ticket: ticket.heard, reverse=True)
    return cards_for(user, tickets[:MOST_ALARMS]), len(tickets[MOST_ALARMS:])


def cards_for(user: User, tickets: Sequence[Ticket]) -> list[Card]:
    """Return the tickets' cards, in their order. A ticket whose facts have gone meanwhile gets no card."""
    if not tickets:
        return []
    rules = rulebook()
    card_ids: list[str] = []
    client_ids = set()
    for ticket in tickets:
        card_ids += [ticket.id, *ticket.behind]
        client_ids.add(ticket.client)
    visible = active_clients_of(user)
    questions, facts = _questions_and_facts(visible, card_ids)
    unfiled = {}
    if any(ticket.kind == "attribution" for ticket in tickets):
        unfiled = unfiled_of(user).in_bulk(card_ids)
    for row in unfiled.values():
        client_ids.update(row.choices)
    clients = visible.in_bulk(client_ids)

    cards = []
    for ticket in tickets:
        if ticket.id in unfiled and not unfiled[ticket.id].answer:
            row = unfiled[ticket.id]
            has_other_choices = not set(row.choices).issubset(clients)
            can_pass_on = has_other_choices and bool(choices_of_colleagues(user, row))
            cards.append(attribution_card(ticket, row, clients, rules, can_pass_on=can_pass_on))
        elif ticket.id in questions:
            has_its_facts = all(questions[card_id].new in facts for card_id in (ticket.id, *ticket.behind))
            if has_its_facts:
                cards.append(question_card(ticket, questions, facts, clients[ticket.client], rules))
    return cards


def _questions_and_facts(clients: QuerySet[Client], card_ids: list[str]) -> tuple[dict[str, Question], dict[str, Fact]]:
    """Return the questions of these cards and the facts that they are about, by id, whether saved or only typed."""
    typed = unsaved_rows_of(clients).in_bulk(card_ids).values()
    questions = {}
    for row in question_rows_of(clients).in_bulk(card_ids).values():
        questions[row.id] = row.question
    for unsaved in typed:
        questions[unsaved.id] = unsaved.question

    fact_ids: set[str] = set()
    for question in questions.values():
        fact_ids.update((question.new, question.stored))
    facts = {row.fact_id: row.fact for row in rows_named(fact_ids)}
    for unsaved in typed:
        facts[unsaved.fact.id] = unsaved.fact
    return questions, facts
