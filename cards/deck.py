"""An advisor's open cards, ranked and grouped by client."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from cards.card import Card, attribution_card, question_card
from memory.access import active_clients_of
from memory.check.question import UNSETTLED
from memory.models import Appointment, QuestionRow, Unfiled
from memory.recall import appointments_of, live_rows
from policies.conflict import Display
from policies.loading import rulebook


def open_cards(user: User) -> list[Card]:
    rules, ours = rulebook(), active_clients_of(user)
    clients = {client.id: client for client in ours}
    rows = list(QuestionRow.objects.filter(client__in=ours, state__in=UNSETTLED))
    ids = {fact_id for row in rows for fact_id in (row.question.new, row.question.stored)}
    facts = {row.fact_id: row.fact for row in live_rows(ours).filter(fact_id__in=ids)}
    cards = [
        question_card(asked, clients[row.client_id], facts[asked.new], facts.get(asked.stored), rules)
        for row in rows
        if (asked := row.question).new in facts and row.client_id in clients  # else answered a moment ago
    ]
    cards += [attribution_card(unfiled, clients) for unfiled in Unfiled.objects.filter(advisor=user, answer="")]
    return _ranked(cards, todays_meetings(user), rules.conflict.display)


def todays_meetings(user: User) -> list[Appointment]:
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    return list(appointments_of(user).filter(starts__lt=midnight + timedelta(days=1), ends__gt=midnight))


def _ranked(cards: list[Card], meetings: list[Appointment], display: Display) -> list[Card]:
    """A client's cards stay together. Clients who come in today lead; the others follow by their weightiest card."""
    first_meeting: dict[str, datetime] = {}
    for meeting in meetings if display.meetings_first else ():
        first_meeting.setdefault(meeting.client_id, meeting.starts)

    def weight(card: Card) -> int:
        listed = card.kind in display.order and not card.is_older_evidence
        return display.order.index(card.kind) if listed else len(display.order)

    groups: dict[str, list[Card]] = defaultdict(list)
    for card in sorted(cards, key=lambda card: (weight(card), card.new.date, card.new.text, card.id)):
        groups[card.group].append(card)

    def place(client: str) -> tuple[float, int, str]:
        starts = first_meeting[client].timestamp() if client in first_meeting else float("inf")
        return starts, weight(groups[client][0]), groups[client][0].client_name

    return [card for client in sorted(groups, key=place) for card in groups[client]]
