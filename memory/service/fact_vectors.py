"""Stores the vectors of each mined fact: one by which a question chooses the facts to read, and a digest to read.

They are no part of the client's memory, so they are in no journal and need no lock. They go whenever the client's rows
are scrubbed or rebuilt, and are then made again.
"""

from collections.abc import Callable, Sequence

from django.db import transaction
from django.db.models import QuerySet

from memory.facts.fact import IN_FORCE, Fact
from memory.models import Client
from memory.models.contents import DIGESTS, FACTS, DigestRow, FactRow
from policies.rules.schema import Schema

FEWEST = 32  # facts; fewer are encoded when a question needs them, and are not worth loading a model for
MOST_AT_ONCE = 500

Encode = Callable[[Sequence[Fact]], list[tuple[bytes, str, bytes]]]  # see `Reader.vectors_of`


def store_vectors(clients: QuerySet[Client], schema: Schema, encode: Encode) -> bool:
    """Give vectors to the newest facts that have none, and return whether more may be waiting."""
    mined_fields = [field.id for field in schema.fields.values() if field.ownership != "mirror" and not field.registers]
    lacking = FactRow.objects.filter(client__in=clients, until=None, status__in=IN_FORCE, field__in=mined_fields)
    rows = list(lacking.filter(vector=None).order_by("-pk")[:MOST_AT_ONCE])
    if len(rows) < FEWEST:
        return False
    vectors = encode([row.fact for row in rows])
    with transaction.atomic():  # On SQLite every page waits for it, so it runs plain statements.
        for row, (vector, key, digest) in zip(rows, vectors, strict=True):
            # A purge may have scrubbed the row meanwhile. It must not get the vectors of its former words.
            if FACTS.update({"vector": vector}, id=row.pk, words=row.words):
                DIGESTS.insert(
                    [DigestRow(client_id=row.client_id, key=key, packed=digest)], unique=["key", "client_id"]
                )
    return len(rows) == MOST_AT_ONCE
