"""This module keeps the folders in step with the database and the schema: it publishes, rebuilds and verifies."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import QuerySet

from memory.access import NotFound
from memory.models import Client, Removal
from memory.models.contents import PageRow
from memory.service.removals.cleanup import sweep
from memory.service.restore.journal_copies import Journal, read_journal
from memory.service.transaction import Actor, catch_up, each_locked, write_as_user, write_in_transaction
from memory.store.draft import Draft
from memory.store.folder import JOURNAL, folder_of, homes_folder, lock, set_aside_folder
from memory.store.ledger_files import stored_steps
from memory.store.page_bodies import WITHHELD, WITHHELD_LINE
from memory.store.publish import publish, remove_files_of, set_aside
from memory.store.verify import altered_files, find_problems, stray_files
from memory.text.markdown_escaping import SEPARATOR, escape
from policies.loading import rulebook
from policies.rules.schema import Schema


class Problem(NamedTuple):
    """A problem is one thing that `verify` has found wrong."""

    client: str
    description: str
    is_repaired: bool = False


def publish_pending() -> dict[str, str]:
    """Finish what a crash or a full disk left half-done. Return the cause for each client that is still behind."""
    causes = {}
    for client in each_locked(Client.objects.filter(unpublished=True)):
        cause = catch_up(client, rulebook().schema)
        if cause:
            causes[client.id] = cause
    sweep()
    return causes


def rebuild(user: User, client_id: str) -> None:
    """Render every page again from its facts, as after a change of the schema, and mend the folder."""
    write_as_user(user, client_id, _render_all_pages)
    with lock(client_id):
        publish(Client.objects.get(pk=client_id), rulebook().schema, everything=True)


def redraw(client_id: str, pages: set[str]) -> None:
    """Render and publish some pages again, as Remy itself."""

    def change(draft: Draft) -> None:
        draft.redrawn = pages
        PageRow.objects.filter(client=draft.client, name__in=pages).update(unpublished=True)
        Client.objects.filter(pk=client_id).update(unpublished=True)
        draft.client.unpublished = True

    write_in_transaction(Actor.system(), client_id, change)


def apply_scope(clients: QuerySet[Client], *, seconds: float = math.inf) -> None:
    """Bring the clients' pages in step with what the bank has taken out of scope, or has brought back.

    It covers archived clients too, and stops once the seconds have passed.
    """
    deadline = time.monotonic() + seconds
    for client_id in sorted(_clients_out_of_step_with_scope(clients)):
        if time.monotonic() > deadline:
            return
        with suppress(NotFound):  # They were erased meanwhile.
            write_in_transaction(Actor.system(), client_id, _render_all_pages)


def _render_all_pages(draft: Draft) -> None:
    draft.rebuild = True


def _clients_out_of_step_with_scope(clients: QuerySet[Client]) -> set[str]:
    """Return the ids of those whose pages show a field that is out of scope, or withhold one that is not."""
    frozen_fields = rulebook().schema.frozen
    pages = PageRow.objects.filter(client__in=clients)
    client_ids: set[str] = set()
    for field in frozen_fields:
        showing_field = pages.filter(body__contains=f"{SEPARATOR}field: {escape(field)}{SEPARATOR}")
        client_ids.update(showing_field.values_list("client", flat=True))
    for client_id, body in pages.filter(body__contains=WITHHELD).values_list("client", "body").iterator():
        if any(line["field"] not in frozen_fields for line in WITHHELD_LINE.finditer(body)):
            client_ids.add(client_id)
    return client_ids


def verify(*, repair: bool = False) -> Iterator[Problem]:
    """Yield each problem of the folders, the journals and the removals.

    A repair destroys no file, except an older copy that holds what was purged or erased.
    """
    schema = rulebook().schema
    known_folders = set()
    for client in each_locked(Client.objects.all()):
        known_folders.add(folder_of(client))
        yield from _verify_client(client, schema, repair=repair)
    for removal in Removal.objects.filter(swept=False).exclude(done_at=None):
        yield Problem(removal.client, f"{removal} has not yet cleaned the files and the database's free space")
    for folder in sorted(set(homes_folder().glob("*/clients/*/")) - known_folders):
        yield from _verify_unknown_folder(folder, repair=repair)


def _verify_client(client: Client, schema: Schema, *, repair: bool) -> Iterator[Problem]:
    catch_up(client, schema)
    found = list(find_problems(client))
    remaining = found
    if found and repair:
        _repair_folder(client, schema)
        remaining = list(find_problems(client))
    for description in found:
        yield Problem(client.id, description, is_repaired=description not in remaining)


def _repair_folder(client: Client, schema: Schema) -> None:
    """Set aside what Remy did not write, and write every file again from the database."""
    if _has_folder_from_before_a_removal(client):
        remove_files_of(client.id)
    for path in stray_files(client) + altered_files(client):
        set_aside(client, path)
    publish(client, schema, everything=True)


def _has_folder_from_before_a_removal(client: Client) -> bool:
    removal_ids = Journal(stored_steps(client)).removal_ids
    for path in homes_folder().glob(f"*/clients/{client.id}/{JOURNAL}"):
        journal = read_journal(path, client.id)
        if journal and not removal_ids <= journal.removal_ids:
            return True
    return False


def _verify_unknown_folder(folder: Path, *, repair: bool) -> Iterator[Problem]:
    """Yield the problem with a folder that was no client's when they were checked."""
    client_id = folder.name
    advisor = folder.parent.parent.name
    if Removal.has_erased(client_id):
        if repair:
            remove_files_of(client_id)
        yield Problem(client_id, "the folder of an erased client has come back", is_repaired=repair)
    # A write may have made or moved the folder meanwhile.
    elif folder.exists() and not Client.objects.filter(pk=client_id, published_in=advisor).exists():
        yield Problem(client_id, f"the folder in the home of {advisor} is not in the database")


def files_set_aside() -> list[Path]:
    """Return the files that Remy has taken out of clients' folders and kept."""
    return sorted(set_aside_folder().glob("*/*"))
