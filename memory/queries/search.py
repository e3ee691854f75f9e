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

MOST_WORDS = 8  # of a search; further ones are ignored
MOST_HITS = 12  # clients, and as many facts
WITHIN_WORDS_FROM = 4  # letters; "boot" then finds "Segelboot"


@dataclass(frozen=True)
class Hit:
    """A hit is a fact that was found, with its client."""

    client: Client
    fact: Fact


@dataclass(frozen=True)
class Results:
    """The results are the clients and the facts that a search found."""

    clients: list[Client]
    hits: list[Hit]
    more: bool = False  # further facts match


def search_as(user: User, text: str) -> Results:
    """Search the user's clients, and log the read."""
    results = search(clients_of(user), text)
    clients_of_hits = [hit.client for hit in results.hits]
    note_read(user, "search", results.clients + clients_of_hits)
    return results


def search(among: QuerySet[Client], text: str) -> Results:
    """Find the clients whose name or id has all the words, and the latest facts that match.

    For a fact, each word must be in the fact or in its client's name, and at least one in the fact.
    """
    patterns = [_pattern_for(word) for word in search_words(text)[:MOST_WORDS]]
    if not patterns:
        return Results([], [])
    among = among.filter(archived=False)
    names = {}
    for client_id, name in among.order_by("name").values_list("pk", "name"):
        names[client_id] = _searchable_name(client_id, name)

    rows = live_rows(among).filter(status__in=IN_FORCE).exclude(field="name")
    has_any_word = Q()
    named_by_all = list(names)
    for pattern in patterns:
        named = [client_id for client_id, name in names.items() if pattern in name]
        named_by_all = [client_id for client_id in named_by_all if pattern in names[client_id]]
        rows = rows.filter(Q(words__contains=pattern) | Q(client__in=named))
        has_any_word |= Q(words__contains=pattern)

    # The keys alone come from an index, without a look at the rows.
    keys = list(rows.filter(has_any_word).order_by("-heard", "-pk").values_list("pk", flat=True)[: MOST_HITS + 1])
    found = FactRow.objects.filter(pk__in=keys[:MOST_HITS]).select_related("client").order_by("-heard", "-pk")
    clients = list(Client.objects.filter(pk__in=named_by_all[:MOST_HITS]).order_by("name"))
    hits = [Hit(row.client, row.fact) for row in found]
    return Results(clients, hits, more=len(keys) > MOST_HITS)


def _pattern_for(word: str) -> str:
    """Return what to look for. A short word gets a space before it, so that it matches only the start of a word."""
    if len(word) >= WITHIN_WORDS_FROM:
        return word
    return f" {word}"


@lru_cache(maxsize=20_000)
def _searchable_name(client_id: str, name: str) -> str:
    """Return a client's name and id folded as `FactRow.words` is, with a space before each word."""
    return " " + " ".join(search_words(f"{name} {client_id}"))
