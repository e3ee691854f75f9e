"""Makes the data ready before any command runs: migrates the database, and finishes what a crash left undone."""

from contextlib import ExitStack

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from memory import service
from remy.ops.data_folder import create_inbox_folders
from remy.ops.restore import restore_if_behind


def prepare(*, may_restore: bool = True) -> str:
    """Create or migrate the database, and finish what a crash left undone. Return why it needs a restore, if so."""
    with FileLock(settings.REMY_HOME / "locks" / ".setup"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            _migrate()
            create_inbox_folders()
        obstacle = restore_if_behind(may_restore=may_restore)
        if obstacle:
            return obstacle
    service.publish_pending()
    return ""


def _migrate() -> None:
    """Migrate the database, on SQLite in one transaction.

    Django can commit a migration before it records it, and a crash in between would fail every later start.
    """
    with ExitStack() as stack:
        if connection.vendor == "sqlite":  # PostgreSQL will not alter a table whose rows the transaction has changed
            stack.enter_context(connection.constraint_checks_disabled())
            stack.enter_context(transaction.atomic())
        call_command("migrate", verbosity=0, skip_checks=True)
