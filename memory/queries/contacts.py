"""Reads when the bank was last in touch with clients, and when it meets them next.

Each function takes clients that have come through `memory.access`, and makes no query per client.
"""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import F, QuerySet, Window
from django.db.models.expressions import Combinable
from django.db.models.fields.json import KT
from django.db.models.functions import RowNumber
from django.utils import timezone

from memory.facts.contacts import CONTACT_FIELDS, Contact, contacts_among
from memory.models import Appointment, Client
from memory.models.contents import FactRow
from memory.queries.facts import live_rows, meetings_with
from memory.text.channels import Channel

Clients = QuerySet[Client] | Collection[Client]
ROWS_PER_CONTACT = 4  # one meeting can stand in both registers for its event, and again for the CRM and a note


def last_contacts(clients: Clients, channels: Collection[Channel] = ()) -> dict[str, Contact]:
    """Return each client's last contact by any channel, or by one of these. A client who has had none is left out."""
    last = {}
    for client_id, contacts in _contacts_by_client(clients, rows=1, of_each_channel=bool(channels)).items():
        for contact in contacts:
            if not channels or contact.channel in channels:
                last[client_id] = contact
                break
    return last


def latest_contacts(client: Client, limit: int = 5, channels: Collection[Channel] = ()) -> list[Contact]:
    """Return one client's latest contacts by any channel, or by one of these. The latest comes first."""
    by_client = _contacts_by_client([client], rows=limit * ROWS_PER_CONTACT, of_each_channel=bool(channels))
    contacts = by_client.get(client.id, [])
    return [contact for contact in contacts if not channels or contact.channel in channels][:limit]


def next_meetings(clients: Clients) -> dict[str, Appointment]:
    """Return each client's next meeting, or the one that is under way. A client who has none is left out."""
    ahead = meetings_with(clients).filter(ends__gt=timezone.now())
    return {meeting.client_id: meeting for meeting in ahead.reverse()}


def _contacts_by_client(clients: Clients, *, rows: int, of_each_channel: bool) -> dict[str, list[Contact]]:
    """Return the contacts in each client's latest so many rows, with the meetings since the last refresh."""
    today = timezone.localdate()
    partition: list[Combinable] = [F("client")]
    if of_each_channel:
        partition.append(KT("data__cells__channel"))
    place = Window(RowNumber(), partition_by=partition, order_by=["-date", "-field", "-pk"])
    registered = live_rows(clients).filter(field__in=CONTACT_FIELDS, status="current", date__lte=today)
    latest = registered.annotate(place=place).filter(place__lte=rows).values("pk")
    facts = defaultdict(list)
    for row in FactRow.objects.filter(pk__in=latest).order_by("-pk"):
        facts[row.client_id].append(row.fact)

    unrecorded = defaultdict(list)
    for meeting in meetings_with(clients).filter(recorded=False, ends__lte=timezone.now()):
        unrecorded[meeting.client_id].append(Contact(timezone.localdate(meeting.starts), "meeting", meeting.subject))

    contacts = {}
    for client_id in facts.keys() | unrecorded.keys():
        contacts[client_id] = contacts_among(facts[client_id], today, unrecorded[client_id])
    return contacts
