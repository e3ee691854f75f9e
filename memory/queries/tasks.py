"""Reads the tasks: the open next steps, promises and cases, each with the side that owes it.

Each function takes clients that have come through `memory.access`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import Literal

from django.db.models import Q, QuerySet

from memory.facts.derived import is_open
from memory.facts.fact import IN_FORCE, Fact
from memory.models import Client
from memory.queries.facts import live_rows, staff_names
from memory.text.strings import search_words
from policies.loading import rulebook

Clients = QuerySet[Client] | Collection[Client]
# "advisor" is anybody at the bank, and "client" is the client or a member of their household.
OwedBy = Literal["advisor", "client", "other"]

LONG_OVERDUE = timedelta(days=30)
LONG_UNMENTIONED = timedelta(days=90)  # the same for a task without a date
# Words that may stand around a name without being part of it.
TITLES = frozenset(
    search_words("the der die le la il l Mr Mrs Ms Dr Herr Frau M Mme Monsieur Madame Sig Signor Signora")
)
WORDS_FOR_THE_BANK = frozenset(
    search_words("I me we us ich wir je moi nous io noi bank banque banca advisor adviser RM Berater Beraterin")
)
WORDS_FOR_THE_CLIENT = frozenset(search_words("client clients cliente clienti Kunde Kundin Kunden"))


@dataclass(frozen=True)
class Task:
    """A task is an open next step, promise or case of one client."""

    client: Client
    fact: Fact
    owed_by: OwedBy

    @property
    def is_ours(self) -> bool:
        """Whether it stands under "You owe", as against "They owe"."""
        return self.owed_by == "advisor"

    @property
    def owner(self) -> str:
        """The name of whoever owes it, as it is stored. It is empty if nobody was named."""
        return self.fact.cells.get("owner", "")

    @property
    def due(self) -> date | None:
        """The last day on which it is in time."""
        if self.fact.due is None:
            return None
        return self.fact.due.last_day

    @property
    def may_be_done(self) -> bool:
        """Whether it was already old when Remy learned of it, and nobody has said since that it is still open.

        An import brings many of these. They are asked about once, and count as neither due nor overdue.
        """
        last_heard = self.fact.last_heard
        if self.due is None:
            return last_heard + LONG_UNMENTIONED < self.fact.learned
        return max(self.due, last_heard) + LONG_OVERDUE < self.fact.learned

    def is_overdue(self, today: date) -> bool:
        """Return whether its day has passed, and it is known to be open."""
        return self.due is not None and self.due < today and not self.may_be_done


class Sides:
    """Tells which side owes a task of one of these clients. However many it is asked about, it makes two queries."""

    def __init__(self, clients: Clients) -> None:
        self._clients = clients

    def who_owes(self, fact: Fact, client: Client) -> OwedBy:
        """Return the side of the task's owner. A task without an owner is the advisor's to follow up."""
        owner = fact.cells.get("owner", "")
        if owner == client.name:
            return "client"
        words = set(search_words(owner)) - TITLES
        if words <= WORDS_FOR_THE_BANK or owner in self._staff:
            return "advisor"
        if words <= WORDS_FOR_THE_CLIENT:
            return "client"
        # The household comes first, since a large bank has somebody of nearly every first name.
        if _is_one_of(words, [client.name, *self._households[client.id]]):
            return "client"
        is_a_colleagues_word = fact.source.doubt == "colleague" and owner == fact.said_by
        if is_a_colleagues_word or any(words <= name for name in self._staff.values()):
            return "advisor"
        return "other"

    @cached_property
    def _staff(self) -> dict[str, set[str]]:
        """The words of each user's name, by that name."""
        return {name: set(search_words(name)) for name in staff_names()}

    @cached_property
    def _households(self) -> dict[str, list[str]]:
        """The names of the members of each household, by the client's id."""
        rows = live_rows(self._clients).filter(field="household", status="current")
        names = defaultdict(list)
        for client_id, name in rows.values_list("client", "data__text"):
            names[client_id].append(str(name))
        return names


def tasks_of(clients: Clients, *, due_by: date | None = None, with_unconfirmed: bool = False) -> list[Task]:
    """Return the clients' open tasks by date, with those that have none last.

    `due_by` keeps those that are due on that day or before. `with_unconfirmed` adds those that wait on a card.
    """
    schema = rulebook().schema
    statuses = IN_FORCE if with_unconfirmed else ["current"]
    is_unclosed = Q(data__cells__state__isnull=True) | ~Q(data__cells__state__in=schema.closed_states)
    rows = live_rows(clients).filter(is_unclosed, field__in=schema.open_item_fields, status__in=statuses)
    if due_by:
        rows = rows.filter(due__lte=due_by)
    found = list(rows.values_list("client", "data"))
    clients_by_id = Client.objects.in_bulk({client_id for client_id, _ in found})
    facts = [(clients_by_id[client_id], Fact.model_validate(data)) for client_id, data in found]
    return _as_tasks(facts, Sides(clients))


def tasks_among(client: Client, facts: Iterable[Fact]) -> list[Task]:
    """Return the open tasks among facts that are already loaded, such as those of an earlier revision, by date."""
    return _as_tasks([(client, fact) for fact in facts if fact.status in IN_FORCE], Sides([client]))


def _as_tasks(facts: list[tuple[Client, Fact]], sides: Sides) -> list[Task]:
    schema = rulebook().schema
    tasks = []
    for client, fact in facts:
        if fact.field in schema.open_item_fields and is_open(fact, schema):
            tasks.append(Task(client, fact, sides.who_owes(fact, client)))
    return sorted(tasks, key=lambda task: (task.due or date.max, task.client.name, task.fact.date, task.fact.id))


def _is_one_of(words: set[str], names: list[str]) -> bool:
    """Return whether the words are all or part of one of these names."""
    return any(words <= set(search_words(name)) for name in names)
