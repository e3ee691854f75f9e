"""Translates between the core systems' client ids and Remy's.

A core system may give an id to a second person. Their memory is then `C-1001~2`, which no export's id can be.
"""

from memory.models import Client, Removal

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
