"""Publishing brings a client's folder up to the database. It can be repeated, so it mends a crash half-way."""

import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connection, transaction
from django.utils import timezone

from memory.models import Client
from memory.models.client import CLIENTS
from memory.models.contents import ENTRIES, PAGES, Entry, PageRow
from memory.store.commit import Unpublished
from memory.store.folder import JOURNAL, LOG, folder_of, homes_folder, read_text, set_aside_folder
from memory.store.front_matter import page_text
from memory.store.ledger_files import save_new_decisions
from memory.text.digests_and_ids import digest, new_id
from policies.files import replace
from policies.rules.schema import Schema

logger = logging.getLogger(__name__)
# For each database, the statement after which a commit no longer waits for the disk, and the one that undoes it.
DISK_SYNC_STATEMENTS = {
    "sqlite": ("PRAGMA synchronous=NORMAL", "PRAGMA synchronous=FULL"),
    "postgresql": ("SET synchronous_commit = off", "RESET synchronous_commit"),
}


def publish(client: Client, schema: Schema, rows: Unpublished | None = None, *, everything: bool = False) -> None:
    """Write what is committed and not yet in the client's folder, or else everything. The caller holds the lock.

    A caller who has just committed all the unpublished `rows` passes them, so that they are not read again.
    """
    if rows is None:
        recent_entries = _entries_since(client, client.published_revision)
        rows = Unpublished(recent_entries, PAGES.rows(client_id=client.id, unpublished=True))
    save_new_decisions(client, rows.entries)

    folder = _move_to_advisors_home(client)
    if client.rewritten:  # The removed words can be in any file, and in any copy that was set aside.
        remove_files_of(client.id)
    if not folder.is_dir():
        everything = True
        folder.mkdir(parents=True, exist_ok=True)

    if everything:
        pending_entries = _entries_since(client, 0)
        pages = PAGES.rows(client_id=client.id)
    else:
        pending_entries = [entry for entry in rows.entries if entry.revision > client.published_revision]
        pages = rows.pages
    _extend_file(client, folder / JOURNAL, "journal", pending_entries)
    _extend_file(client, folder / LOG, "log", pending_entries)
    _write_pages(client, folder, pages, schema)
    _mark_published(client, pages)


def _entries_since(client: Client, revision: int) -> list[Entry]:
    """Return the client's entries from this revision on, oldest first."""
    if revision:
        entries = ENTRIES.rows(client_id=client.id, revision=range(revision, client.revision + 1))
    else:
        entries = ENTRIES.rows(client_id=client.id)
    return sorted(entries, key=lambda entry: entry.revision)


def _move_to_advisors_home(client: Client) -> Path:
    """Move the client's folder if they have another advisor now, and return where it belongs."""
    folder = folder_of(client)
    if client.published_in == client.advisor.get_username():
        return folder
    former_folder = folder_of(client, client.published_in)
    if former_folder != folder and former_folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        set_aside(client, folder)
        former_folder.rename(folder)
        client.published_in = client.advisor.get_username()  # even if nothing else can be written there
        client.save(update_fields=["published_in"])
    return folder


def _extend_file(client: Client, path: Path, column: str, entries: list[Entry]) -> None:
    """Append a column of the entries to the journal or the log. If a hand has changed the file, write it afresh."""
    addition = "".join(getattr(entry, column) for entry in entries).encode()
    if not addition:
        return
    final_size = getattr(entries[-1], f"{column}_end")
    if not _append(path, addition, final_size=final_size):
        set_aside(client, path)
        all_entries = Entry.objects.filter(client=client).order_by("revision")
        replace(path, "".join(all_entries.values_list(column, flat=True)))


def _append(path: Path, addition: bytes, *, final_size: int) -> bool:
    """Complete a file that ends at the addition's start, or within it after a crash. Return False for any other."""
    start = final_size - len(addition)
    with path.open("a+b") as file:
        size = file.tell()
        file.seek(start)
        already_written = file.read()
        if size < start or not addition.startswith(already_written):
            return False
        file.write(addition[len(already_written) :])
        if path.name == JOURNAL:  # Every other file can be made again from it.
            file.flush()
            os.fsync(file.fileno())
    return True


def _write_pages(client: Client, folder: Path, rows: list[PageRow], schema: Schema) -> None:
    try:
        for row in rows:
            _write_page(client, row, folder / f"{row.name}.md", page_text(client, row, schema))
    except OSError:  # Those that were written must not look edited to the next write.
        for row in rows:
            PAGES.update({"published_digest": row.published_digest}, client_id=client.id, name=row.name)
        raise


def _write_page(client: Client, row: PageRow, path: Path, text: str) -> None:
    """Write a page's file, and note its digest on the row. A file that was edited by hand is set aside first."""
    text_on_disk = read_text(path)
    if text_on_disk != text:
        was_edited = text_on_disk is not None and digest(text_on_disk) != row.published_digest
        if was_edited:
            set_aside(client, path)
        replace(path, text)
    row.unpublished = False
    row.published_digest = digest(text)


def _mark_published(client: Client, pages: list[PageRow]) -> None:
    client.unpublished = False
    client.rewritten = False
    client.published_revision = client.revision
    client.published_in = client.advisor.get_username()
    changed = ("unpublished", "rewritten", "published_revision", "published_in")
    with _transaction_without_disk_sync():
        for page in pages:
            values = {"unpublished": False, "published_digest": page.published_digest}
            PAGES.update(values, client_id=client.id, name=page.name)
        CLIENTS.update({name: getattr(client, name) for name in changed}, id=client.id)


@contextmanager
def _transaction_without_disk_sync() -> Iterator[None]:
    """Open a transaction that does not wait for the disk. If a power cut takes it, the folder is published again."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        stop_syncing, sync_again = DISK_SYNC_STATEMENTS[connection.vendor]
        cursor.execute(stop_syncing)
        try:
            with transaction.atomic():
                yield
        finally:
            cursor.execute(sync_again)


def set_aside(client: Client, path: Path) -> None:
    """Take a file that Remy did not write out of the client's folder, and keep it."""
    if path.exists():
        target = _new_path_aside(client, path.name)
        shutil.move(path, target)  # The knowledge base can be a volume of its own.
        logger.warning("A file of client %s was changed by hand. It is now in %s.", client.id, target.parent)


def write_aside(client: Client, name: str, content: str) -> None:
    """Keep a text as a file among those that are set aside."""
    replace(_new_path_aside(client, name), content)


def _new_path_aside(client: Client, name: str) -> Path:
    folder = set_aside_folder() / client.id
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{timezone.now():%Y%m%dT%H%M%S}-{new_id()[:4]}-{name}"


def remove_files_of(client_id: str) -> None:
    """Delete the client's folder in every advisor's home, and all that was set aside for them."""
    folders = list(homes_folder().glob(f"*/clients/{client_id}"))
    folders.append(set_aside_folder() / client_id)
    for folder in folders:
        if folder.is_dir():
            shutil.rmtree(folder)
