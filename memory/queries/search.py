"""Finds clients and facts by the beginnings of their words, however an umlaut is spelled."""

from dataclasses import dataclass
from functools import lru_cache

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from memory.access import clients_of, note_read
from memory.facts.fact import IN_FORCE, Fact
from memory.models import Client
from memory.models.contents import FactRow
from memory.queries.facts import live_rows
from memory.text.strings import search_words

MOST_WORDS, MOST_HITS = 8, 12
WITHIN_WORDS_FROM = 4  # letters; "boot" then finds "Segelboot"


@dataclass(frozen=True)
class Hit:
    client: Client
    fact: Fact


@dataclass(frozen=True)
class Results:
    clients: list[Client]
    hits: list[Hit]
    more: bool = False


def search_as(user: User, text: str) -> Results:
    results = search(clients_of(user), text)
    note_read(user, "search", [*results.clients, *(hit.client for hit in results.hits)])
    return results


def search(among: QuerySet[Client], text: str) -> Results:
    """Each word must be in the fact or in its client's name, and at least one in the fact."""
    if not (words := search_words(text)[:MOST_WORDS]):
        return Results([], [])
    among = among.filter(archived=False)
    names = {key: _searchable(key, name) for key, name in among.order_by("name").values_list("pk", "name")}
    rows, in_any = live_rows(among).filter(status__in=IN_FORCE).exclude(field="name"), Q()
    pieces = [word if len(word) >= WITHIN_WORDS_FROM else f" {word}" for word in words]
    for piece in pieces:
        rows = rows.filter(Q(words__contains=piece) | Q(client__in=[key for key in names if piece in names[key]]))
        in_any |= Q(words__contains=piece)
    named = [key for key in names if all(piece in names[key] for piece in pieces)][:MOST_HITS]
    # The keys alone come from an index, without a look at the rows.
    keys = list(rows.filter(in_any).order_by("-heard", "-pk").values_list("pk", flat=True)[: MOST_HITS + 1])
    found = FactRow.objects.filter(pk__in=keys[:MOST_HITS]).select_related("client").order_by("-heard", "-pk")
    clients = list(Client.objects.filter(pk__in=named).order_by("name"))
    return Results(clients, [Hit(row.client, row.fact) for row in found], len(keys) > MOST_HITS)


@lru_cache(maxsize=20_000)
def _searchable(key: str, name: str) -> str:
    return " " + " ".join(search_words(f"{name} {key}"))
