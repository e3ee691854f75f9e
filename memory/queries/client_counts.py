"""Counts the bank's clients and lists their ids, for those who manage books and may see no client.

Nothing here needs the access check, because nothing returns a client's name or memory.
"""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db.models import Count

from memory.models import Client


def bank_has_clients() -> bool:
    """Return whether any client has a memory yet."""
    return Client.objects.exists()


def count_all_clients() -> int:
    """Return how many clients have a memory, the archived ones too."""
    return Client.objects.count()


def book_size(advisor: User) -> int:
    """Return how many clients the advisor has, the archived ones too."""
    return Client.objects.filter(advisor=advisor).count()


def active_book_size(advisor: User) -> int:
    """Return how many of the advisor's clients are not archived."""
    return Client.objects.filter(advisor=advisor, archived=False).count()


def book_sizes(advisors: Iterable[User]) -> dict[int, int]:
    """Return each advisor's `book_size` by their id. One without clients is left out."""
    return dict(Client.objects.filter(advisor__in=advisors).values_list("advisor").annotate(Count("pk")))


def count_moved_away(advisor: User) -> list[tuple[str, int]]:
    """Return who now has the clients that the core system still gives this advisor: each username, with a count."""
    moved = Client.objects.filter(core_advisor=advisor.username, archived=False).exclude(advisor=advisor)
    return list(moved.values_list("advisor__username").annotate(Count("pk")).order_by("advisor__username"))


def client_exists(client_id: str) -> bool:
    """Return whether the client has a memory. An erased one has none."""
    return Client.objects.filter(pk=client_id).exists()


def client_ids(*, archived: bool) -> set[str]:
    """Return the ids of the bank's archived clients, or of all the others."""
    return set(Client.objects.filter(archived=archived).values_list("pk", flat=True))


def ids_in_book(advisor_id: int, *, after: str) -> list[str]:
    """Return, in order, those ids of an advisor's clients that sort after the given one."""
    later = Client.objects.filter(advisor=advisor_id, pk__gt=after).order_by("pk")
    return list(later.values_list("pk", flat=True))


def core_advisors() -> dict[str, str]:
    """Return each client's id with the advisor whom the core system last named."""
    return dict(Client.objects.values_list("pk", "core_advisor"))
