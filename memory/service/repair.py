"""Keeps the folders in step with the database."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from django.contrib.auth.models import User
from django.db.models import QuerySet

from memory.access import NotFound
from memory.models import Client, PageRow, Removal
from memory.service.removal import sweep
from memory.service.restore import Journal, journal_in
from memory.service.writing import REMY, catch_up, each_locked, write_alone, write_as
from memory.store.draft import Draft
from memory.store.folder import JOURNAL, folder_of, homes, lock, set_aside_folder
from memory.store.ledger import steps_of
from memory.store.publish import publish, remove_files_of, set_aside
from memory.store.render import WITHHELD, WITHHELD_LINE
from memory.store.verify import altered, inspect, strays
from memory.text.escaping import SEPARATOR, escape
from policies.loading import rulebook


def publish_pending() -> dict[str, str]:
    """Finishes what a crash or a full disk left half-done. Returns the cause for each client that is still behind."""
    pending = each_locked(Client.objects.filter(unpublished=True))
    behind = {client.id: cause for client in pending if (cause := catch_up(client, rulebook().schema))}
    sweep()
    return behind


def rebuild(user: User, client_id: str) -> None:
    """Renders every page again from its facts, as after a change of the schema, and mends the folder."""

    def change(draft: Draft) -> None:
        draft.rebuild = True

    write_as(user, client_id, change)
    with lock(client_id):
        publish(Client.objects.get(pk=client_id), rulebook().schema, everything=True)


def redraw(client_id: str, pages: set[str]) -> None:
    """The same for some pages, by Remy itself."""

    def change(draft: Draft) -> None:
        draft.redrawn = pages
        PageRow.objects.filter(client=draft.client, name__in=pages).update(unpublished=True)
        Client.objects.filter(pk=client_id).update(unpublished=True)
        draft.client.unpublished = True

    write_alone(client_id, REMY, change)


def verify(*, repair: bool = False) -> Iterator[tuple[str, str, bool]]:
    """Each problem as its client, its description and whether it was repaired.

    A repair destroys no file, except an older copy that holds what was purged or erased.
    """
    schema, folders = rulebook().schema, set()
    for client in each_locked(Client.objects.all()):
        folders.add(folder_of(client))
        catch_up(client, schema)
        problems = remaining = list(inspect(client, schema))
        if problems and repair:
            if _has_a_folder_from_before_a_removal(client):
                remove_files_of(client.id)
            for path in (*strays(client), *altered(client)):
                set_aside(client, path)
            publish(client, schema, everything=True)
            remaining = list(inspect(client, schema))
        yield from ((client.id, problem, problem not in remaining) for problem in problems)
    for removal in Removal.objects.filter(swept=False).exclude(done_at=None):
        yield removal.client, f"{removal} has not yet cleaned the files and the database's free space", False
    for folder in sorted(set(homes().glob("*/clients/*/")) - folders):
        if Removal.has_erased(folder.name):
            if repair:
                remove_files_of(folder.name)
            yield folder.name, "the folder of an erased client has come back", repair
        elif folder.exists() and not Client.objects.filter(pk=folder.name, published_in=folder.parts[-3]).exists():
            yield folder.name, f"the folder in the home of {folder.parts[-3]} is not in the database", False


def _has_a_folder_from_before_a_removal(client: Client) -> bool:
    journals = (journal_in(path, client.id) for path in homes().glob(f"*/clients/{client.id}/{JOURNAL}"))
    removals = Journal(steps_of(client)).removals
    return any(journal and not removals <= journal.removals for journal in journals)


def files_set_aside() -> list[Path]:
    return sorted(set_aside_folder().glob("*/*"))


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
