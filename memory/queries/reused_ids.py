"""These queries say whom a memory is about, and whether the client master still means that person."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from django.contrib.auth.models import User
from django.db.models import F

from memory.access import clients_of, overseen_by
from memory.check.same_person_behind_id import BORN, EMAIL, Identity, check_digits, is_same_person
from memory.models import Client, Removal
from memory.queries.facts import live_rows


def persons_on_file(clients: Collection[Client]) -> dict[str, Identity]:
    """Return whom each memory is about, by its id."""
    facts = defaultdict(list)
    for row in live_rows(clients).filter(field__in=[BORN, EMAIL], status="current"):
        facts[row.client_id].append(row.fact)
    return {client.id: Identity.from_facts(client.name, facts[client.id]) for client in clients}


def ids_with_another_person(listed: Mapping[str, Identity]) -> set[str]:
    """Return the ids under which the client master lists somebody else than the memory has, or had until erased."""
    changed_ids = set()

    # A memory that a restore has opened goes by its id until the first sync.
    named_clients = Client.objects.filter(pk__in=listed).exclude(name=F("pk"))
    for client_id, person in persons_on_file(list(named_clients)).items():
        if not is_same_person(person, listed[client_id]):
            changed_ids.add(client_id)

    erasures = Removal.objects.filter(kind=Removal.Kind.ERASURE, client__in=listed)
    for erasure in erasures.exclude(name_check="").exclude(done_at=None):
        if erasure.name_check != check_digits(listed[erasure.client].name):
            changed_ids.add(erasure.client)
    return changed_ids


def may_see_person(user: User, client_id: str) -> bool:
    """Return whether the user may know whom the memory is about, and so can say that it is still the same person."""
    return clients_of(user).filter(pk=client_id).exists() or overseen_by(user).filter(pk=client_id).exists()
