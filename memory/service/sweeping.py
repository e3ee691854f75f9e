"""After a purge or an erasure is certified: the other folders, the files, the database's free space, and the ledger."""

import json
import logging
import time

from django.db import DatabaseError, connection
from django.db.backends.utils import CursorWrapper

from memory.access import Refused
from memory.models import Client, Removal
from memory.service.removing import carry_out
from memory.service.writing import catch_up, each_locked
from memory.store.ledger import certificates, decision_files
from memory.store.publisher import remove_files_of
from policies import files
from policies.loading import rulebook

logger = logging.getLogger(__name__)
UNFILED_CARDS = "cards.jsonl.gz"
PATIENCE = 50  # tenths of a second
NOTHING_OLDER = """
    SELECT pg_snapshot_xmin(pg_current_snapshot()) > %(now)s::xid8 AND NOT EXISTS (
        SELECT FROM (
            SELECT backend_xmin FROM pg_stat_activity WHERE datname IS NULL OR datname = current_database()
            UNION SELECT s.xmin FROM pg_replication_slots s
        ) AS readers (oldest) WHERE age(oldest) >= age(%(now)s::xid8::xid)
    )
"""


def sweep() -> bool:
    """Whether nothing is left to do. What fails now is tried again by the next command or run."""
    done = Removal.objects.exclude(done_at=None).order_by("done_at")
    if not (unswept := list(done.filter(swept=False))):
        return True
    try:
        for certificate in done.values(*Removal.CERTIFIED):
            if not (path := certificates() / f"{certificate['id']}.json").exists():
                files.replace(path, json.dumps(certificate, default=str) + "\n")
        for removal in unswept:
            carry_out(removal, removal.approved_by or removal.requested_by)
            if removal.kind == Removal.Kind.ERASURE:
                remove_files_of(removal.client)
                for path in decision_files(removal.client):
                    path.unlink(missing_ok=True)
        (files.own_folder() / UNFILED_CARDS).unlink(missing_ok=True)  # it is written anew within a minute
        for client in each_locked(Client.objects.filter(rewritten=True)):
            catch_up(client, rulebook().schema)
        is_clean = _compact() and not Client.objects.filter(rewritten=True).exists()
    except (OSError, DatabaseError, Refused):
        logger.exception("A purge or erasure could not be finished.")
        return False
    return is_clean and bool(done.filter(pk__in=[removal.pk for removal in unswept]).update(swept=True))


def _compact() -> bool:
    """Deleted rows linger in free pages and in SQLite's write-ahead log, until both are written afresh."""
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
    """PostgreSQL copies a deleted row along for as long as any older transaction could still see it."""
    [now] = cursor.execute("SELECT pg_current_xact_id()::text").fetchone()
    for _ in range(PATIENCE):
        if cursor.execute(NOTHING_OLDER, {"now": now}).fetchone()[0]:
            cursor.execute(f"VACUUM (FULL, ANALYZE) {', '.join(map(connection.ops.quote_name, tables))}")
            return True
        time.sleep(0.1)
    return False
