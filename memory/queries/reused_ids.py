"""Reads the ids that a core system has given to a second person, and whom each memory is about.

The second person's memory is `C-1001~2`, which no export's id can be.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping

from django.contrib.auth.models import User
from django.db.models import F

from memory.access import clients_of, overseen_by
from memory.check.same_person_behind_id import BORN, EMAIL, Identity, check_digits, is_same_person
from memory.models import Client, Removal
from memory.queries.facts import live_rows

MARK = "~"  # between the core systems' id and the person's turn


def core_id_of(client_id: str) -> str:
    """Return the id under which the core systems list this client."""
    return client_id.partition(MARK)[0]


def next_id(client_id: str) -> str:
    """Return the id for the person who follows this one under the same id of the core systems."""
    return f"{core_id_of(client_id)}{MARK}{_turn_of(client_id) + 1}"


def reused_ids() -> dict[str, str]:
    """Return each id of the core systems that has passed to another person, with that person's id in Remy."""
    living = Client.objects.filter(pk__contains=MARK).values_list("pk", flat=True)
    removed = Removal.objects.filter(client__contains=MARK).values_list("client", flat=True)
    return {core_id_of(client_id): client_id for client_id in sorted([*living, *removed], key=_turn_of)}


def current_id(core_id: str) -> str:
    """Return the id in Remy of the person whom the core systems now mean."""
    return reused_ids().get(core_id, core_id)


def _turn_of(client_id: str) -> int:
    """Return 1 for the first person under an id of the core systems, 2 for the second, and so on."""
    turn = client_id.partition(MARK)[2]
    return int(turn) if turn.isdigit() else 1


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
