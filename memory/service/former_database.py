"""Deletes the SQLite file that a move to another database leaves behind, once a removal has passed it by."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection

from memory.models import Removal


def delete_former_database() -> None:
    """Delete `remy.sqlite3` if it is not in use and has missed a purge or an erasure. Until then it is a way back."""
    link = Path(settings.REMY_HOME, "remy.sqlite3")
    if not link.exists() or _is_in_use(link):
        return
    path = link.resolve()
    certified_ids = set(Removal.objects.exclude(done_at=None).values_list("pk", flat=True))
    if not certified_ids or certified_ids <= _removals_finished_in(path):
        return
    for suffix in ("-wal", "-shm", "-journal", ""):  # The file itself goes last, so that a crash leaves it to be found.
        Path(f"{path}{suffix}").unlink(missing_ok=True)
    link.unlink(missing_ok=True)


def _is_in_use(path: Path) -> bool:
    """Return whether this file is the database that Remy runs on, under whatever name."""
    if connection.vendor != "sqlite":
        return False
    in_use = Path(connection.settings_dict["NAME"])
    return not in_use.exists() or path.samefile(in_use)


def _removals_finished_in(path: Path) -> set[str]:
    """Return the ids of the removals whose words are gone from the file. One that cannot be read vouches for none."""
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
            rows = database.execute("SELECT id FROM memory_removal WHERE swept").fetchall()
    except sqlite3.DatabaseError:
        return set()
    return {removal_id for (removal_id,) in rows}
