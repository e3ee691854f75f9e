"""The sweep finishes each purge and erasure: in the ledger, the files and the database's free space."""

import json
import logging
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.backends.utils import CursorWrapper

from memory.access import Refused
from memory.models import Client, Removal
from memory.service.removals.carry_out import carry_out
from memory.service.transaction import catch_up, each_locked
from memory.store.ledger_files import certificates_folder, decision_files
from memory.store.publish import remove_files_of
from policies import files
from policies.loading import rulebook

logger = logging.getLogger(__name__)
UNFILED_CARDS = "cards.jsonl.gz"  # the copy in kb/.remy/ of the cards that wait outside the folders
PATIENCE = 50  # how long to wait for PostgreSQL's older transactions, in tenths of a second
# Whether no transaction, reader or replication slot is left that began before the transaction `now`.
NOTHING_OLDER = """
    SELECT pg_snapshot_xmin(pg_current_snapshot()) > %(now)s::xid8 AND NOT EXISTS (
        SELECT FROM (
            SELECT backend_xmin FROM pg_stat_activity WHERE datname IS NULL OR datname = current_database()
            UNION SELECT s.xmin FROM pg_replication_slots s
        ) AS readers (oldest) WHERE age(oldest) >= age(%(now)s::xid8::xid)
    )
"""


def sweep() -> bool:
    """Finish each certified removal: in the ledger, the other folders, the files and the database's free space.

    Return whether nothing is left to do. What fails now is tried again by the next command or run.
    """
    certified = Removal.objects.exclude(done_at=None).order_by("done_at")
    unswept = list(certified.filter(swept=False))
    try:
        if not unswept:
            _delete_former_database()  # An earlier release left it behind, even after a removal.
            return True
        _write_certificates()
        for removal in unswept:
            carry_out(removal, removal.approved_by or removal.requested_by)
            if removal.kind == Removal.Kind.ERASURE:
                _delete_files_of_erased_client(removal.client)
        (files.own_folder() / UNFILED_CARDS).unlink(missing_ok=True)  # It is written anew within a minute.
        for client in each_locked(Client.objects.filter(rewritten=True)):
            catch_up(client, rulebook().schema)
        if not _compact() or Client.objects.filter(rewritten=True).exists():
            return False
        _delete_former_database()
    except (OSError, DatabaseError, Refused):
        logger.exception("A purge or erasure could not be finished.")
        return False
    unswept_ids = [removal.pk for removal in unswept]
    return bool(certified.filter(pk__in=unswept_ids).update(swept=True))


def _write_certificates() -> None:
    """Write the ledger's file for each certified removal that has none."""
    for certificate in Removal.objects.exclude(done_at=None).order_by("done_at").values(*Removal.CERTIFIED):
        path = certificates_folder() / f"{certificate['id']}.json"
        if not path.exists():
            files.replace(path, json.dumps(certificate, default=str) + "\n")


def _delete_files_of_erased_client(client_id: str) -> None:
    remove_files_of(client_id)
    for path in decision_files(client_id):
        path.unlink(missing_ok=True)


def _compact() -> bool:
    """Write the database's files afresh, and return whether that was possible.

    Until then, deleted rows linger in free pages and in SQLite's write-ahead log.
    """
    if connection.in_atomic_block:
        return False
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            tables = connection.introspection.django_table_names(only_existing=True)
            # The planner's statistics quote sample values.
            return _vacuum(cursor, tables) and _vacuum(cursor, ["pg_statistic"])
        cursor.execute("VACUUM")
        is_blocked, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_blocked


def _vacuum(cursor: CursorWrapper, tables: list[str]) -> bool:
    """Rewrite PostgreSQL's tables once all older transactions have ended. Return False if they take too long.

    PostgreSQL copies a deleted row along for as long as any older transaction could still see it.
    """
    [now] = cursor.execute("SELECT pg_current_xact_id()::text").fetchone()
    quoted_tables = ", ".join(map(connection.ops.quote_name, tables))
    for _ in range(PATIENCE):
        [is_nothing_older] = cursor.execute(NOTHING_OLDER, {"now": now}).fetchone()
        if is_nothing_older:
            cursor.execute(f"VACUUM (FULL, ANALYZE) {quoted_tables}")
            return True
        time.sleep(0.1)
    return False


def _delete_former_database() -> None:
    """Delete `remy.sqlite3` if it is not in use and has missed a purge or an erasure.

    A move to another database leaves that file behind, and until then it is a way back.
    """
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
