"""The warnings that stand at the top of the dashboard until they are answered."""

from django.contrib.auth.models import User

from cards.card import Card
from cards.loading import cards_for
from cards.queue import Queue
from memory.access import unfiled_of
from policies.rules.schema import UNVERIFIED_MAIL

MOST_ALARMS = 3


def alarms_in(queue: Queue, user: User) -> tuple[list[Card], int]:
    """Return the newest cards that warn of a fraud, wherever in the queue they wait, and the number of the others."""
    unfiled = unfiled_of(user).filter(answer="", data__icontains=UNVERIFIED_MAIL)
    unfiled_ids = {row.id for row in unfiled if any(fact.source.is_alarming for fact in row.facts)}
    tickets = [ticket for ticket in queue.all if ticket.kind == "warning" or ticket.id in unfiled_ids]
    tickets.sort(key=lambda ticket: ticket.heard, reverse=True)
    return cards_for(user, tickets[:MOST_ALARMS]), len(tickets[MOST_ALARMS:])
