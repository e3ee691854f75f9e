"""Which cards an advisor has, and in what order. It loads no fact, so that a backlog of thousands costs little."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from cards.models import Postponement
from memory.access import active_clients_of, unfiled_of
from memory.check.question import CONFLICT_KINDS, SPECIAL_KINDS, UNSETTLED, kind_of
from memory.check.succession import group_by_slot, others_in_slot
from memory.models import Appointment, Client, Unsaved
from memory.queries.facts import appointments_of, rows_named
from memory.queries.rows import question_rows_of
from policies.loading import rulebook
from policies.rules.conflict import CardKind, Display


@dataclass(frozen=True)
class Ticket:
    """A card's place in the queue."""

    id: str
    client: str  # empty while it is not known whose the facts are
    kind: CardKind
    heard: date
    is_old: bool = False  # already when Remy read it, or it is a monitor's proposal that can wait
    is_outdated: bool = False  # it contradicts a fact that is newer
    waits_until: date | None = None
    behind: tuple[str, ...] = ()  # the questions on earlier values of its slot


@dataclass(frozen=True)
class Queue:
    today: list[Ticket]
    backlog: list[Ticket]
    waiting: list[Ticket]

    @property
    def all(self) -> list[Ticket]:
        return self.today + self.backlog + self.waiting


def queue_of(user: User, display: Display) -> Queue:
    today, tickets = timezone.localdate(), _ranked(list(_tickets(user, display)), todays_meetings(user), display)
    waiting = [ticket for ticket in tickets if ticket.waits_until and ticket.waits_until > today]
    due = [ticket for ticket in tickets if not ticket.waits_until or ticket.waits_until <= today]
    backlog = [ticket for ticket in due if ticket.is_old]
    if len(backlog) <= display.cards_shown:  # a handful buries nothing
        return Queue(due, [], waiting)
    return Queue([ticket for ticket in due if not ticket.is_old], backlog, waiting)


def todays_meetings(user: User) -> list[Appointment]:
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    return list(appointments_of(user).filter(starts__lt=midnight + timedelta(days=1), ends__gt=midnight))


def _tickets(user: User, display: Display) -> Iterator[Ticket]:
    ours, backlog_after = active_clients_of(user), timedelta(display.backlog_after_days)
    postponed = dict(Postponement.objects.values_list("card", "until"))
    asked, dates = _questions(ours)
    for question, earlier in group_by_slot(asked, lambda fact_id: dates[fact_id][1]):
        established, heard, key = dates[question.new]
        can_wait = question.asked_at.date() - heard > backlog_after or (key and question.form == "proposed")
        until = postponed.get(question.id) or question.review_on
        yield Ticket(
            question.id,
            question.client_id,
            kind_of(question.form),
            heard,
            is_old=bool(can_wait and not until and question.form not in ("screening", "warning")),
            is_outdated=question.form == "conflict" and heard < dates.get(question.stored, [established])[0],
            waits_until=until,
            behind=tuple(other.id for other in earlier),
        )
    frozen, unfiled = rulebook().schema.frozen, unfiled_of(user).filter(answer="")
    hidden = [row.id for row in unfiled if not row.facts_outside(frozen)] if frozen else []
    for row in Unsaved.objects.filter(client__in=ours).exclude(data__fact__field__in=list(frozen)):
        rivals = others_in_slot(row.question, [one for one in asked if one.client_id == row.client_id])
        yield Ticket(
            row.id,
            row.client_id,
            row.question.kind,
            row.fact.last_heard,
            waits_until=postponed.get(row.id),
            behind=tuple(other.id for other in rivals),
        )
    for key, heard, asked_at in unfiled.exclude(pk__in=hidden).values_list("pk", "heard", "asked_at"):
        is_old = key not in postponed and asked_at.date() - heard > backlog_after
        yield Ticket(key, "", "attribution", heard, is_old=is_old, waits_until=postponed.get(key))


def _questions(ours: QuerySet[Client]) -> tuple[list[Any], dict[str, list[Any]]]:
    """Return the unsettled questions, and for each of their facts its date, its latest source's date and its key."""
    rows = question_rows_of(ours).filter(state__in=UNSETTLED)
    questions: Any = rows.values_list("id", "client_id", "form", "new", "stored", "asked_at", "review_on", named=True)
    facts = rows_named({key for one in questions for key in (one.new, one.stored)})
    dates: dict[str, list[Any]] = {key: days for key, *days in facts.values_list("fact_id", "date", "heard", "key")}
    # The others are out of scope, or were answered a moment ago.
    current = (
        one
        for one in questions
        if one.new in dates and (one.stored in dates or one.form not in CONFLICT_KINDS or not one.stored)
    )
    return list(current), dates


def _ranked(tickets: list[Ticket], meetings: list[Appointment], display: Display) -> list[Ticket]:
    """A client's cards stay together. Clients who come in today lead; the others follow by their weightiest card."""
    first_meeting: dict[str, datetime] = {}
    for meeting in meetings if display.meetings_first else ():
        first_meeting.setdefault(meeting.client_id, meeting.starts)

    def weight(ticket: Ticket) -> int:
        if ticket.kind in display.order and not ticket.is_outdated:
            return display.order.index(ticket.kind)
        return -1 if ticket.kind in SPECIAL_KINDS.values() else len(display.order)

    groups: dict[str, list[Ticket]] = defaultdict(list)
    for ticket in sorted(tickets, key=lambda ticket: (weight(ticket), -ticket.heard.toordinal(), ticket.id)):
        groups[ticket.client].append(ticket)

    def place(client: str) -> tuple[float, int, str]:
        starts = first_meeting[client].timestamp() if client in first_meeting else float("inf")
        return starts, weight(groups[client][0]), client

    return [ticket for client in sorted(groups, key=place) for ticket in groups[client]]
