"""One archive, from one moment of the database. The clients' folders are made from that too, so nothing need stop."""

import io
import tarfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from django.db import connection

from memory import service
from memory.access import Refused
from memory.models import Client
from policies import files
from policies.loading import record_rulebook
from remy.ops import tables

TABLES = "tables.jsonl"


def back_up(target: Path, report: Callable[[str], None]) -> int:
    """Returns the number of clients. The file appears only once it is whole."""
    if target.exists():
        raise Refused(f"{target} exists already.")
    record_rulebook()
    tables.file_away()
    draft = target.with_name(f".{target.name}.new")
    try:
        draft.touch(mode=0o600)
        with tarfile.open(draft, "w:gz", compresslevel=3) as archive, _one_moment():
            count = _fill(archive, report)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    return count


def _fill(archive: tarfile.TarFile, report: Callable[[str], None]) -> int:
    def add(name: Path, content: bytes) -> None:
        member = tarfile.TarInfo(str(name))
        member.size, member.mtime = len(content), int(time.time())
        archive.addfile(member, io.BytesIO(content))

    clients = list(Client.objects.select_related("advisor").order_by("pk"))
    for n, client in enumerate(clients, 1):
        report(f"Backing up client {n} of {len(clients)}")
        for path, text in service.files_of(client):
            add("kb" / path, text.encode())
    for folder in (files.bank_folder(), files.own_folder()):
        for path in sorted(path for path in folder.rglob("[!.]*") if path.is_file()):
            add(path.relative_to(folder.parent.parent), path.read_bytes())
    with TemporaryFile() as dump:
        dump.writelines(line.encode() for line in tables.everything_else())
        member = tarfile.TarInfo(TABLES)
        member.size, member.mtime = dump.tell(), int(time.time())
        dump.seek(0)
        archive.addfile(member, dump)
    return len(clients)


@contextmanager
def _one_moment() -> Iterator[None]:
    """Not `atomic`, which on SQLite would hold up every writer."""
    begin = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if connection.vendor == "postgresql" else "BEGIN DEFERRED"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
