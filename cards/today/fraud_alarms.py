"""Chooses the warnings of fraud that stand at the top of Today."""

from django.contrib.auth.models import User

from cards.card import Card, cards_for
from cards.queue import Queue
from memory.access import unfiled_of
from policies.rules.schema import UNVERIFIED_MAIL

MOST_ALARMS = 3  # at the top of the dashboard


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
