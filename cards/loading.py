"""From tickets to the cards that they stand for."""

from collections.abc import Sequence

from django.contrib.auth.models import User

from cards.card import Card, attribution_card, question_card
from cards.queue import Ticket, queue_of
from memory.access import active_clients_of, note_read, overseen_by, unfiled_of
from memory.mining.manual_filing import choices_of_colleagues
from memory.models import Unsaved
from memory.queries.facts import rows_named
from memory.queries.findings import findings_of, reviews_of
from memory.queries.rows import question_rows_of
from policies.loading import rulebook


def open_cards(user: User) -> list[Card]:
    """All of them, with the backlog and those that wait."""
    cards = cards_for(user, queue_of(user, rulebook().conflict.display).all)
    note_read(user, "cards", (card.client for card in cards))
    return cards


def cards_to_sign(user: User) -> list[Card]:
    """Compliance's: the screening findings of every book that have no disposition yet."""
    rules, rows = rulebook(), findings_of(overseen_by(user)).exclude(state="closed").select_related("client")
    cards = [
        question_card(
            Ticket(review.question.id, client.id, "screening", review.finding.date),
            {review.question.id: review.question},
            {review.finding.id: review.finding},
            client,
            rules,
        )
        for client, review in reviews_of(list(rows.order_by("asked_at")), rules.screening)
    ]
    note_read(user, "findings", (card.client for card in cards))
    return cards


def cards_for(user: User, tickets: Sequence[Ticket]) -> list[Card]:
    rules, ours = rulebook(), active_clients_of(user)
    ids = [key for ticket in tickets for key in (ticket.id, *ticket.behind)]
    unsaved, unfiled = Unsaved.objects.filter(client__in=ours).in_bulk(ids), unfiled_of(user).in_bulk(ids)
    rows = question_rows_of(ours).in_bulk(ids)
    questions = {row.id: row.question for row in rows.values()} | {row.id: row.question for row in unsaved.values()}
    concerned = {fact_id for question in questions.values() for fact_id in (question.new, question.stored)}
    facts = {row.fact_id: row.fact for row in rows_named(concerned)}
    facts |= {row.fact.id: row.fact for row in unsaved.values()}
    clients = ours.in_bulk({ticket.client for ticket in tickets}.union(*(row.choices for row in unfiled.values())))

    cards = []
    for ticket in tickets:
        if ticket.id in unfiled and not unfiled[ticket.id].answer:
            row = unfiled[ticket.id]
            can_pass_on = not clients.keys() >= set(row.choices) and bool(choices_of_colleagues(user, row))
            cards.append(attribution_card(ticket, row, clients, rules, can_pass_on=can_pass_on))
        elif ticket.id in questions and all(questions[key].new in facts for key in (ticket.id, *ticket.behind)):
            cards.append(question_card(ticket, questions, facts, clients[ticket.client], rules))
    return cards
