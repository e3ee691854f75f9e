"""A backup is one archive, from one moment of the database.

The clients' folders in it are made from that moment too, so Remy need not stop.
"""

import io
import tarfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from django.db import connection

from memory import service
from memory.access import Refused
from memory.queries.unchecked import all_clients
from policies import files
from policies.loading import record_rulebook
from remy.ops import backup_rows

TABLES = "tables.jsonl"  # the archive's file for the rows that kb/ cannot rebuild


def back_up(target: Path, report: Callable[[str], None]) -> int:
    """Write a backup, and return the number of clients in it. The file appears only once it is whole."""
    if target.exists():
        raise Refused(f"{target} exists already.")
    record_rulebook()
    backup_rows.file_away()
    unfinished = target.with_name(f".{target.name}.new")
    try:
        unfinished.touch(mode=0o600)
        with tarfile.open(unfinished, "w:gz", compresslevel=3) as archive, _one_moment():
            client_count = _add_clients(archive, report)
            _add_policies_and_ledger(archive)
            _add_tables(archive)
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)
    return client_count


def _add_clients(archive: tarfile.TarFile, report: Callable[[str], None]) -> int:
    """Add each client's folder as the database has it, and return the number of clients."""
    clients = list(all_clients().select_related("advisor").order_by("pk"))
    for number, client in enumerate(clients, 1):
        report(f"Backing up client {number} of {len(clients)}")
        for path, text in service.files_of(client):
            _add_file(archive, "kb" / path, io.BytesIO(text.encode()))
    return len(clients)


def _add_policies_and_ledger(archive: tarfile.TarFile) -> None:
    """Add the bank's policies and all of kb/.remy/, except hidden files."""
    for folder in (files.bank_folder(), files.own_folder()):
        home = folder.parent.parent
        for path in sorted(folder.rglob("[!.]*")):
            if path.is_file():
                _add_file(archive, path.relative_to(home), io.BytesIO(path.read_bytes()))


def _add_tables(archive: tarfile.TarFile) -> None:
    with TemporaryFile() as dump:
        for line in backup_rows.lines_for_backup():
            dump.write(line.encode())
        _add_file(archive, Path(TABLES), dump)


def _add_file(archive: tarfile.TarFile, name: Path, content: IO[bytes]) -> None:
    member = tarfile.TarInfo(str(name))
    member.size = content.seek(0, io.SEEK_END)
    member.mtime = int(time.time())
    content.seek(0)
    archive.addfile(member, content)


@contextmanager
def _one_moment() -> Iterator[None]:
    """Let every read see the database as it is at the first. On SQLite, `atomic` would hold up every writer."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        else:
            cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
