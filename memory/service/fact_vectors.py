"""Stores a vector with each mined fact, by which a question on the whole book chooses the facts to read.

A vector is no part of the client's memory, so it is in no journal and needs no lock. It goes whenever its row is
scrubbed or rebuilt, and is then made again.
"""

from collections.abc import Callable, Sequence

from django.db import transaction
from django.db.models import QuerySet

from memory.facts.fact import IN_FORCE, Fact
from memory.models import Client
from memory.models.contents import FACTS, FactRow
from policies.rules.schema import Schema

FEWEST = 32  # facts; fewer are encoded when a question needs them, and are not worth loading a model for
MOST_AT_ONCE = 500


def store_vectors(clients: QuerySet[Client], schema: Schema, encode: Callable[[Sequence[Fact]], list[bytes]]) -> bool:
    """Give vectors to the newest facts that have none, and return whether more may be waiting."""
    mined_fields = [field.id for field in schema.fields.values() if field.ownership != "mirror" and not field.registers]
    lacking = FactRow.objects.filter(client__in=clients, until=None, status__in=IN_FORCE, field__in=mined_fields)
    rows = list(lacking.filter(vector=None).order_by("-pk")[:MOST_AT_ONCE])
    if len(rows) < FEWEST:
        return False
    vectors = encode([row.fact for row in rows])
    with transaction.atomic():  # On SQLite every page waits for it, so it runs plain statements.
        for row, vector in zip(rows, vectors, strict=True):
            # A purge may have scrubbed the row meanwhile. It must not get the vector of its former words.
            FACTS.update({"vector": vector}, id=row.pk, words=row.words)
    return len(rows) == MOST_AT_ONCE
