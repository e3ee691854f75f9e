"""Reads the columns of the client list. Each is read when it is first needed, for all the clients at once."""

from collections import Counter
from collections.abc import Collection
from copy import copy
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from memory.check.successive_values import split_into_slots
from memory.facts.contact_history import Contact
from memory.facts.wealth_totals import MANAGED
from memory.models import Appointment, Client
from memory.queries.appointments import next_meetings
from memory.queries.facts import current_texts, live_values, rows_named
from memory.queries.last_contacts import last_contacts
from memory.queries.prepared import prepared
from memory.queries.table_access import question_rows_of
from memory.text.values import Amount
from memory.views.client_list.needs_attention import Concern, ConcernFinder
from policies.loading import rulebook

HEADINGS = {
    "name": "Client",
    "assets": "Managed assets",
    "contact": "Last contact",
    "meeting": "Next meeting",
    "attention": "Needs attention",
}


class ListColumns:
    """Holds what the list shows of some clients, who have come through `memory.access`. Each column is by client id."""

    def __init__(self, clients: Collection[Client]) -> None:
        self._clients = clients
        self._rules = rulebook()
        self._today = timezone.localdate()

    def narrowed_to(self, clients: Collection[Client]) -> "ListColumns":
        """Return the columns of some of the clients. One that has been read for all of them is not read again."""
        narrower = copy(self)
        narrower._clients = clients
        return narrower

    @property
    def _active(self) -> list[Client]:
        return [client for client in self._clients if not client.archived]

    @cached_property
    def managed(self) -> dict[str, Amount]:
        texts = live_values(self._clients, "amount", field=MANAGED, status="current")
        return {client_id: Amount.parse(text) for client_id, text in texts if text}

    @cached_property
    def stages(self) -> dict[str, str]:
        return current_texts(self._clients, "lifecycle-stage")

    @cached_property
    def segments(self) -> dict[str, str]:
        return current_texts(self._clients, "segment")

    @cached_property
    def last_contacts(self) -> dict[str, Contact]:
        return last_contacts(self._clients)

    @cached_property
    def next_meetings(self) -> dict[str, Appointment]:
        return next_meetings(self._active)

    @cached_property
    def open_questions(self) -> dict[str, int]:
        """The number of open questions whose fact is in scope. Those on one slot share a card, and count as one."""
        slots = split_into_slots(_open_question_rows(self._active))
        return Counter(slot[0].client_id for slot in slots)

    @cached_property
    def concerns(self) -> dict[str, list[Concern]]:
        """The warnings, complaints, pressing tasks, expiring documents and breached bands of those who have any."""
        return ConcernFinder(self._active, self._rules, self._today).by_client()

    def is_out_of_touch(self, client: Client) -> bool:
        """Return whether the client has had no contact for longer than the policy allows, or none at all."""
        if client.archived:
            return False
        contact = self.last_contacts.get(client.id)
        if contact is None:
            return True
        return (self._today - contact.day).days > self._rules.freshness.contact_is_overdue_after_days


@prepared
def _open_question_rows(clients: Collection[Client]) -> "QuerySet[Any, Any]":
    questions = question_rows_of(clients).filter(state="open")
    in_scope = rows_named(questions.values("new")).values("fact_id")
    return questions.filter(new__in=in_scope).values_list("client_id", "form", "new", "stored", named=True)
