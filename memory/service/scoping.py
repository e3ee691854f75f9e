"""Keeps the pages' files in step with what the bank has taken out of scope, or has brought back."""

import math
import time
from contextlib import suppress

from django.db.models import QuerySet

from memory.access import NotFound
from memory.models import Client, PageRow
from memory.service.writing import REMY, write_alone
from memory.store.draft import Draft
from memory.store.pages import WITHHELD, WITHHELD_LINE
from memory.text.escaping import SEPARATOR, escape
from policies.loading import rulebook


def apply_scope(clients: QuerySet[Client], *, seconds: float = math.inf) -> None:
    """Write anew the pages of those clients, archived ones too, that show too much or too little."""
    deadline = time.monotonic() + seconds
    for client_id in sorted(_out_of_step(clients)):
        if time.monotonic() > deadline:
            return
        with suppress(NotFound):  # they were erased meanwhile
            write_alone(client_id, REMY, _rebuild)


def _rebuild(draft: Draft) -> None:
    draft.rebuild = True


def _out_of_step(clients: QuerySet[Client]) -> set[str]:
    frozen = rulebook().schema.frozen
    pages = PageRow.objects.filter(client__in=clients)
    found: set[str] = set()
    for field in frozen:
        showing = pages.filter(body__contains=f"{SEPARATOR}field: {escape(field)}{SEPARATOR}")
        found.update(showing.values_list("client", flat=True))
    for client_id, body in pages.filter(body__contains=WITHHELD).values_list("client", "body").iterator():
        if any(line["field"] not in frozen for line in WITHHELD_LINE.finditer(body)):
            found.add(client_id)
    return found
