"""Writes a backup: one archive, from one moment of the database.

The clients' folders in it are made from that moment too, so Remy need not stop.
"""

import io
import tarfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection
from django.db.models import QuerySet

from memory import service
from memory.access import Refused
from memory.models import Mined, Pulse, Setback
from memory.queries.table_access import is_rebuilt_from_folders
from memory.queries.unchecked import all_clients
from policies import files
from policies.loading import record_rulebook
from policies.models import PolicyVersion
from remy.models import Bank, Invitation
from remy.ops import settings_copy
from remy.ops.settings_copy import serialize

TABLES = "tables.jsonl"  # the archive's file for the rows that kb/ cannot rebuild
OUR_PACKAGES = ("remy", "cards", "memory", "policies")
# A backup leaves these out. Policy versions and the bank's identity are in kb/, and so are the clients' own marks.
# Pulses and setbacks only describe the running system. A sign-in link that was used since must not work again.
NOT_BACKED_UP = (PolicyVersion, Mined, Pulse, Setback, Bank, Invitation)


def back_up(target: Path, report: Callable[[str], None]) -> int:
    """Write a backup, and return the number of clients in it. The file appears only once it is whole."""
    if target.exists():
        raise Refused(f"{target} exists already.")
    record_rulebook()
    settings_copy.file_away()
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
        for line in lines_for_backup():
            dump.write(line.encode())
        _add_file(archive, Path(TABLES), dump)


def lines_for_backup() -> Iterator[str]:
    """Yield a line for each user, and for each of Remy's rows that the knowledge base cannot rebuild."""
    tables: list[QuerySet[Any]] = [User.objects.all()]
    for model in apps.get_models():
        is_ours = model.__module__.partition(".")[0] in OUR_PACKAGES
        if is_ours and model not in NOT_BACKED_UP and not is_rebuilt_from_folders(model):
            tables.append(model._default_manager.all())
    tables.append(Mined.objects.exclude(scope__in=all_clients().values("pk")))
    return serialize(tables)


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
