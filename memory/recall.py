"""Reads of the memory. Each takes clients that have come through `memory.access`."""

from collections.abc import Collection
from datetime import date

from django.contrib.auth.models import User
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from memory.access import active_clients_of
from memory.derived import in_order
from memory.facts.fact import ON_PAGE, Fact
from memory.models import Appointment, Client, Entry, FactRow
from policies.schema import Schema


def live_rows(clients: QuerySet[Client] | Collection[Client]) -> QuerySet[FactRow]:
    return FactRow.objects.filter(client__in=clients, until=None, status__in=ON_PAGE)


def facts_of(client: Client, **lookups: object) -> list[Fact]:
    return in_order(row.fact for row in live_rows([client]).filter(**lookups))


def last_sync(fact: Fact, client: Client, schema: Schema) -> date | None:
    field = schema.fields.get(fact.field)
    if field and fact.origin == "core-sync" and fact.status == "current" and field.export in client.synced:
        return date.fromisoformat(client.synced.get(f"{field.export}/{field.id}", client.synced[field.export]))
    return None


def appointments_of(user: User) -> QuerySet[Appointment]:
    ours = Appointment.objects.filter(advisor=user, client__in=active_clients_of(user), cancelled=False)
    return ours.select_related("client").order_by("starts")


def changes_of(client: Client, page_number: str | None) -> "Page[Entry]":
    """The change log, newest first."""
    entries = Entry.objects.filter(client=client).exclude(log="").order_by("-revision")
    return Paginator(entries, 20).get_page(page_number)
