"""Reads when the bank was last in touch with clients.

Each function takes clients that have come through `memory.access`, and makes no query per client.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date, timedelta
from typing import TypeAlias

from django.db.models import F, Q, QuerySet, Subquery, Window
from django.db.models.expressions import BaseExpression
from django.db.models.fields.json import KT
from django.db.models.functions import RowNumber
from django.utils import timezone

from memory.facts.contact_history import CONTACT_FIELDS, WITHOUT_THE_CLIENT, Contact, contacts_among
from memory.models import Client
from memory.models.contents import FactRow
from memory.queries.appointments import last_midnight, meetings_where
from memory.queries.facts import Clients, live_rows, live_rows_of_each_client
from memory.queries.prepared import ids_of, prepared
from memory.queries.table_access import as_json, by_id, parse_facts
from memory.text.contact_channels import Channel

Texts: TypeAlias = "QuerySet[FactRow, tuple[str, str]]"  # as `as_json` gives them

ROWS_PER_CONTACT = 4  # one meeting can stand in both registers for its event, and again for the CRM and a note


def last_contacts(clients: Clients, channels: Collection[Channel] = ()) -> dict[str, Contact]:
    """Return each client's last contact by any channel, or by one of these. A client who has had none is left out."""
    last = {}
    client_ids = ids_of(clients)
    if channels:
        rows = _latest_rows(client_ids, 1, of_each_channel=True)
    else:
        rows = _last_row_of_each_register(client_ids)
    for client_id, contacts in _as_contacts(rows, client_ids).items():
        for contact in contacts:
            if not channels or contact.channel in channels:
                last[client_id] = contact
                break
    return last


def latest_contacts(client: Client, limit: int = 5, channels: Collection[Channel] = ()) -> list[Contact]:
    """Return one client's latest contacts by any channel, or by one of these. The latest comes first."""
    rows = _latest_rows([client], limit * ROWS_PER_CONTACT, of_each_channel=bool(channels))
    contacts = _as_contacts(rows, [client]).get(client.id, [])
    return [contact for contact in contacts if not channels or contact.channel in channels][:limit]


def talk_on(client: Client, day: date) -> Contact | None:
    """Return the client's meeting or call of that day, if there was one."""
    contacts = _as_contacts(_rows_where([client], date=day), [client]).get(client.id, [])
    return next((contact for contact in contacts if contact.is_talk and contact.day == day), None)


def talks_since(clients: Clients, first_day: date) -> list[tuple[Client, Contact]]:
    """Return the meetings and calls that are over, from that day on. The latest comes first."""
    clients_by_id = by_id(clients)
    by_client = _as_contacts(_rows_where(clients_by_id, date__gte=first_day), clients_by_id)
    talks = []
    for client in sorted(map(clients_by_id.__getitem__, by_client), key=lambda client: (client.name, client.id)):
        for contact in by_client[client.id]:
            if contact.is_talk and contact.day >= first_day:
                talks.append((client, contact))
    return sorted(talks, key=lambda talk: talk[1].day, reverse=True)


@prepared
def _rows_where(clients: Clients, /, **lookups: object) -> Texts:
    """Return the rows in the registers that fit."""
    return _last_first(_registered(live_rows(clients)).filter(**lookups))


@prepared
def _last_row_of_each_register(clients: Clients) -> Texts:
    """Return each client's last row in each register. An index finds it, however many years of mail lie before it."""
    each_client = Client.objects.filter(pk__in=clients)
    latest_first = _registered(live_rows_of_each_client()).order_by("-date", "-pk").values("pk")
    keys = [each_client.values_list(Subquery(latest_first.filter(field=field)[:1])) for field in CONTACT_FIELDS]
    return _last_first(FactRow.objects.filter(pk__in=keys[0].union(*keys[1:], all=True)))


@prepared
def _latest_rows(clients: Clients, count: int, *, of_each_channel: bool) -> Texts:
    """Return so many of each client's latest rows in the registers."""
    partition: list[F | BaseExpression] = [F("client")]
    if of_each_channel:
        partition.append(KT("data__cells__channel"))
    place = Window(RowNumber(), partition_by=partition, order_by=["-date", "-field", "-pk"])
    latest = _registered(live_rows(clients)).annotate(place=place).filter(place__lte=count)
    return _last_first(FactRow.objects.filter(pk__in=latest.values("pk")))


def _last_first(rows: QuerySet[FactRow]) -> Texts:
    return as_json(rows.order_by("-pk"))


def _registered(live: QuerySet[FactRow]) -> QuerySet[FactRow]:
    rows = live.filter(field__in=CONTACT_FIELDS, status="current", date__lte=timezone.localdate())
    return rows.filter(Q(data__cells__channel__isnull=True) | ~Q(data__cells__channel=WITHOUT_THE_CLIENT))


def _as_contacts(rows: list[tuple[str, str]], clients: Iterable[Client | str]) -> dict[str, list[Contact]]:
    """Return the contacts in these rows by client, with the meetings that have ended since the last refresh."""
    facts = defaultdict(list)
    for client_id, fact in parse_facts(rows):
        facts[client_id].append(fact)
    unrecorded = defaultdict(list)
    now = timezone.now()
    for meeting in meetings_where(clients, recorded=False, ends__lt=last_midnight() + timedelta(days=1)):
        if meeting.ends <= now:
            day = timezone.localdate(meeting.starts)
            unrecorded[meeting.client_id].append(Contact(day, "meeting", meeting.subject))

    today = timezone.localdate()
    contacts = {}
    for client_id in facts.keys() | unrecorded.keys():
        contacts[client_id] = contacts_among(facts[client_id], today, unrecorded[client_id])
    return contacts
