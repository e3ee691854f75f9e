"""Brings a client's folder to the latest committed revision. It can be repeated, so it mends a crash half-way."""

import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connection, transaction
from django.utils import timezone

from memory.models import Client
from memory.models.contents import Entry, PageRow
from memory.store.folder import JOURNAL, LOG, folder_of, homes, page_text, set_aside_folder
from memory.store.ledger import note_decisions
from memory.text.strings import digest, new_id
from policies.files import replace
from policies.rules.schema import Schema

logger = logging.getLogger(__name__)
SYNCING = {
    "sqlite": ("PRAGMA synchronous=NORMAL", "PRAGMA synchronous=FULL"),
    "postgresql": ("SET synchronous_commit = off", "RESET synchronous_commit"),
}


def publish(client: Client, schema: Schema, *, everything: bool = False) -> None:
    """The caller holds the client's lock."""
    entries = Entry.objects.filter(client=client).order_by("revision")
    recent = list(entries.filter(revision__gte=client.published_revision))
    note_decisions(client, recent)
    folder = _move_home(client)
    if client.rewritten:  # the old words can be in any file, and in any copy that was set aside
        remove_files_of(client.id)
    everything = everything or not folder.is_dir()
    folder.mkdir(parents=True, exist_ok=True)

    pending = list(entries) if everything else [one for one in recent if one.revision > client.published_revision]
    for name, column in ((JOURNAL, "journal"), (LOG, "log")):
        addition = "".join(getattr(entry, column) for entry in pending).encode()
        if addition and not _append(folder / name, addition, end=getattr(pending[-1], f"{column}_end")):
            set_aside(client, folder / name)
            replace(folder / name, "".join(entries.values_list(column, flat=True)))

    pages = PageRow.objects.filter(client=client)
    rows = list(pages if everything else pages.filter(unpublished=True))
    try:
        for row in rows:
            _write_page(client, row, folder / f"{row.name}.md", page_text(client, row, schema))
    except OSError:  # those that were written must not look edited to the next write
        PageRow.objects.bulk_update(rows, ["published_digest"])
        raise

    client.unpublished, client.rewritten, client.published_revision = False, False, client.revision
    client.published_in = client.advisor.get_username()
    with _unhurried():
        marks = ["unpublished", "published_digest"]
        PageRow.objects.bulk_create(rows, update_conflicts=True, unique_fields=["id"], update_fields=marks)
        client.save(update_fields=["unpublished", "rewritten", "published_revision", "published_in"])


@contextmanager
def _unhurried() -> Iterator[None]:
    """A transaction that does not wait for the disk. If a power cut takes it, the folder is published again."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        relax, restore = SYNCING[connection.vendor]
        cursor.execute(relax)
        try:
            with transaction.atomic():
                yield
        finally:
            cursor.execute(restore)


def _write_page(client: Client, row: PageRow, path: Path, text: str) -> None:
    found = read_text(path)
    if found != text:
        if found is not None and digest(found) != row.published_digest:
            set_aside(client, path)
        replace(path, text)
    row.unpublished, row.published_digest = False, digest(text)


def set_aside(client: Client, path: Path) -> None:
    """Takes a file that Remy did not write out of the folder, and keeps it."""
    if path.exists():
        target = _place_aside(client, path.name)
        shutil.move(path, target)  # the knowledge base can be a volume of its own
        logger.warning("A file of client %s was changed by hand. It is now in %s.", client.id, target.parent)


def keep_aside(client: Client, name: str, content: str) -> None:
    replace(_place_aside(client, name), content)


def _place_aside(client: Client, name: str) -> Path:
    (folder := set_aside_folder() / client.id).mkdir(parents=True, exist_ok=True)
    return folder / f"{timezone.now():%Y%m%dT%H%M%S}-{new_id()[:4]}-{name}"


def remove_files_of(client_id: str) -> None:
    for folder in (*homes().glob(f"*/clients/{client_id}"), set_aside_folder() / client_id):
        if folder.is_dir():
            shutil.rmtree(folder)


def read_text(path: Path) -> str | None:
    return path.read_bytes().decode(errors="replace") if path.is_file() else None


def _move_home(client: Client) -> Path:
    folder, former = folder_of(client), folder_of(client, client.published_in)
    if former != folder and former.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        set_aside(client, folder)
        former.rename(folder)
        client.published_in = client.advisor.get_username()  # even if nothing else can be written there
        client.save(update_fields=["published_in"])
    return folder


def _append(path: Path, addition: bytes, *, end: int) -> bool:
    """Whether the file ended where it should, or within the addition as after a crash, and is now complete."""
    start = end - len(addition)
    with path.open("a+b") as file:
        size = file.tell()
        file.seek(start)
        written = file.read()
        if size < start or not addition.startswith(written):
            return False
        file.write(addition[len(written) :])
        if path.name == JOURNAL:  # every other file can be made again from it
            file.flush()
            os.fsync(file.fileno())
    return True
