"""Works out which cards an advisor has, and in what order.

It loads no stored fact, so that a backlog of thousands costs little.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from cards.models import Postponement
from cards.news_on_waiting_cards import LaterSource, replies_to
from memory.access import active_clients_of, unfiled_of
from memory.check.question import CONFLICT_KINDS, SPECIAL_KINDS, UNSETTLED, kind_of
from memory.check.successive_values import group_by_slot, others_in_slot
from memory.models import Appointment, Client
from memory.queries.appointments import last_midnight, meetings_where
from memory.queries.facts import rows_named
from memory.queries.prepared import ids_of, prepared
from memory.queries.table_access import question_rows_of, unsaved_rows_of
from policies.loading import rulebook
from policies.rules.conflict import CardKind, Display


@dataclass(frozen=True)
class Ticket:
    """A ticket is a card's place in the queue."""

    id: str
    client: str  # empty while it is not known whose the facts are
    kind: CardKind
    heard: date
    is_old: bool = False  # already when Remy read it, or it is a monitor's proposal that can wait
    is_outdated: bool = False  # it contradicts a fact that is newer
    waits_until: date | None = None
    behind: tuple[str, ...] = ()  # the questions on earlier values of its slot
    replies: tuple[LaterSource, ...] = ()  # since the advisor left it open


@dataclass(frozen=True)
class Queue:
    """A queue holds an advisor's tickets in three lists, each in the order in which it is shown."""

    today: list[Ticket]
    backlog: list[Ticket]
    waiting: list[Ticket]
    meetings: list[Appointment]  # today's, whose clients lead
    client_ids: list[str]  # of all the active clients in the advisor's care

    @property
    def all(self) -> list[Ticket]:
        return self.today + self.backlog + self.waiting


class _FactSummary(NamedTuple):
    """A summary holds the columns of a fact that the queue needs."""

    established: date
    heard: date  # the date of its latest source
    key: str


def queue_of(user: User, display: Display) -> Queue:
    """Return the advisor's tickets, ranked and sorted into today's list, the backlog and those that wait."""
    today = timezone.localdate()
    client_ids = ids_of(active_clients_of(user))
    meetings = todays_meetings(client_ids)
    due = []
    waiting = []
    for ticket in _rank(_tickets_of(user, client_ids, display), meetings, display):
        if ticket.waits_until and ticket.waits_until > today:
            waiting.append(ticket)
        else:
            due.append(ticket)

    backlog = [ticket for ticket in due if ticket.is_old]
    if len(backlog) <= display.cards_shown:  # a handful buries nothing
        return Queue(due, [], waiting, meetings, client_ids)
    fresh = [ticket for ticket in due if not ticket.is_old]
    return Queue(fresh, backlog, waiting, meetings, client_ids)


def todays_meetings(clients: Iterable[Client | str]) -> list[Appointment]:
    """Return the meetings with these clients that take place today, wholly or in part."""
    midnight = last_midnight()
    return meetings_where(clients, starts__lt=midnight + timedelta(days=1), ends__gt=midnight)


def _tickets_of(user: User, clients: list[str], display: Display) -> list[Ticket]:
    """Return a ticket for each of the advisor's cards, in no particular order."""
    backlog_after = timedelta(display.backlog_after_days)
    postponed = dict(Postponement.objects.values_list("card", "until"))
    questions, facts = _unsettled_questions(clients)
    replies = replies_to(_heard_of_again(questions, facts), clients)
    return [
        *_question_tickets(questions, facts, postponed, replies, backlog_after),
        *_typed_tickets(clients, questions, postponed),
        *_attribution_tickets(user, postponed, backlog_after),
    ]


def _unsettled_questions(clients: list[str]) -> tuple[list[Any], dict[str, _FactSummary]]:
    """Return the unsettled questions as named tuples, and a summary of each of their facts by its id."""
    questions = _unsettled_rows(clients)
    fact_ids: set[str] = set()
    for question in questions:
        fact_ids.update((question.new, question.stored))
    facts = {}
    for fact_id, established, heard, key in _summary_rows(fact_ids):
        facts[fact_id] = _FactSummary(established, heard, key)

    # A question that lacks a fact is out of scope, or was answered a moment ago.
    complete = []
    for question in questions:
        lacks_stored_fact = question.stored and question.form in CONFLICT_KINDS and question.stored not in facts
        if question.new in facts and not lacks_stored_fact:
            complete.append(question)
    return complete, facts


@prepared
def _unsettled_rows(clients: list[str]) -> "QuerySet[Any, Any]":
    columns = ("id", "client_id", "form", "new", "stored", "asked_at", "answered_at", "review_on")
    return question_rows_of(clients).filter(state__in=UNSETTLED).values_list(*columns, named=True)


@prepared
def _summary_rows(fact_ids: list[str]) -> "QuerySet[Any, tuple[str, date, date, str]]":
    return rows_named(fact_ids).values_list("fact_id", "date", "heard", "key")


@prepared
def _typed_rows(clients: list[str]) -> QuerySet[Any]:
    return unsaved_rows_of(clients).exclude(data__fact__field__in=list(rulebook().schema.frozen))


def _heard_of_again(questions: list[Any], facts: dict[str, _FactSummary]) -> list[str]:
    """Return the ids of the waiting questions of which a fact has a source from the day of the answer or later."""
    question_ids = []
    for question in questions:
        if not question.answered_at:
            continue
        new = facts[question.new]
        stored = facts.get(question.stored, new)
        if max(new.heard, stored.heard) >= timezone.localdate(question.answered_at):
            question_ids.append(question.id)
    return question_ids


def _question_tickets(
    questions: list[Any],
    facts: dict[str, _FactSummary],
    postponed: dict[str, date],
    replies: dict[str, list[LaterSource]],
    backlog_after: timedelta,
) -> Iterator[Ticket]:
    """Yield one ticket for each slot with a stored question. The questions on its earlier values stand behind it."""
    for question, earlier in group_by_slot(questions, lambda fact_id: facts[fact_id].heard):
        new = facts[question.new]
        stored = facts.get(question.stored, new)
        its_replies = tuple(replies.get(question.id, ()))
        waits_until = postponed.get(question.id)
        if not waits_until and not its_replies:
            waits_until = question.review_on
        was_old_when_read = question.asked_at.date() - new.heard > backlog_after
        is_monitors_proposal = bool(new.key) and question.form == "proposed"
        is_urgent = question.form in ("screening", "warning") or bool(its_replies)
        yield Ticket(
            question.id,
            question.client_id,
            kind_of(question.form),
            new.heard,
            is_old=(was_old_when_read or is_monitors_proposal) and not waits_until and not is_urgent,
            is_outdated=question.form == "conflict" and new.heard < stored.established,
            waits_until=waits_until,
            behind=tuple(other.id for other in earlier),
            replies=its_replies,
        )


def _typed_tickets(clients: list[str], questions: list[Any], postponed: dict[str, date]) -> Iterator[Ticket]:
    """Yield a ticket for each fact that an advisor has typed and not yet confirmed."""
    for row in _typed_rows(clients):
        of_same_client = [question for question in questions if question.client_id == row.client_id]
        rivals = others_in_slot(row.question, of_same_client)
        yield Ticket(
            row.id,
            row.client_id,
            row.question.kind,
            row.fact.last_heard,
            waits_until=postponed.get(row.id),
            behind=tuple(other.id for other in rivals),
        )


def _attribution_tickets(user: User, postponed: dict[str, date], backlog_after: timedelta) -> Iterator[Ticket]:
    """Yield a ticket for each unanswered "Whose is this?" card that has a fact in scope."""
    frozen = rulebook().schema.frozen
    unfiled = unfiled_of(user).filter(answer="")
    out_of_scope = []
    if frozen:
        out_of_scope = [row.id for row in unfiled if not row.facts_outside(frozen)]
    for card_id, heard, asked_at in unfiled.exclude(pk__in=out_of_scope).values_list("pk", "heard", "asked_at"):
        is_old = card_id not in postponed and asked_at.date() - heard > backlog_after
        yield Ticket(card_id, "", "attribution", heard, is_old=is_old, waits_until=postponed.get(card_id))


def _rank(tickets: list[Ticket], meetings: list[Appointment], display: Display) -> list[Ticket]:
    """Return the tickets in the order in which they are shown.

    A client's cards stay together. Clients who come in today lead; the others follow by their most urgent card.
    """
    first_meeting: dict[str, float] = {}
    if display.meetings_first:
        for meeting in meetings:
            first_meeting.setdefault(meeting.client_id, meeting.starts.timestamp())

    def place_of_ticket(ticket: Ticket) -> tuple[int, int, str]:
        return _place_of_kind(ticket, display), -ticket.heard.toordinal(), ticket.id

    by_client: dict[str, list[Ticket]] = defaultdict(list)
    for ticket in sorted(tickets, key=place_of_ticket):
        by_client[ticket.client].append(ticket)

    def place_of_client(client_id: str) -> tuple[float, int, str]:
        most_urgent = by_client[client_id][0]
        return first_meeting.get(client_id, float("inf")), _place_of_kind(most_urgent, display), client_id

    ranked = []
    for client_id in sorted(by_client, key=place_of_client):
        ranked += by_client[client_id]
    return ranked


def _place_of_kind(ticket: Ticket, display: Display) -> int:
    """Return where the policy puts a ticket's kind. A lower number comes first, and an outdated conflict last."""
    if ticket.kind in display.order and not ticket.is_outdated:
        return display.order.index(ticket.kind)
    if ticket.kind in SPECIAL_KINDS.values():  # such as a warning, which leads unless the policy places it
        return -1
    return len(display.order)
