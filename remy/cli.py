"""Runs the `remy` command, which is the installed name of `manage.py`."""

import json
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import NoReturn

# These commands run without the data being prepared first.
WITHOUT_DATA = ("help", "--help", "-h", "version", "--version", "check", "makemigrations", "migrate", "doctor")
# These run even if the database needs a restore.
WITH_A_LOST_DATABASE = ("restore", "adduser")
# These give way to the web server, when both want the same core.
LOW_PRIORITY = ("qcluster", "refresh", "reread", "monitor")


def main() -> None:
    """Run the command that the arguments name, and word a failure of the disk or the database plainly."""
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "remy.settings")
    if command == "demo" and not os.environ.get("REMY_HOME"):
        os.environ["REMY_HOME"] = str(Path("~/.remy-demo").expanduser())
    if command in LOW_PRIORITY:
        os.nice(10)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]

    import django
    from django.core.management import execute_from_command_line, get_commands
    from django.db import Error

    from remy.ops.data_folder import keep_private
    from remy.ops.disk_and_database_errors import trouble_with

    try:
        keep_private()
        django.setup()
        if command in WITHOUT_DATA:
            return execute_from_command_line(["remy", *sys.argv[1:]])
        if command not in get_commands():
            print(f"There is no command “{command}”. See: remy help", file=sys.stderr)
            sys.exit(2)
        return _run(command)
    except BrokenPipeError:
        os._exit(1)
    except (OSError, Error) as error:
        _fail(trouble_with(error))


def _run(command: str) -> None:
    """Prepare the data, run the command, and then copy the changed settings to the knowledge base."""
    from django.core.management import execute_from_command_line

    from remy.ops import backup_rows

    if command == "serve":
        print("Starting Remy. The first time, that takes a moment.", flush=True)
    obstacle = prepare(may_restore=command != "restore")
    if obstacle and command not in WITH_A_LOST_DATABASE:
        _fail(obstacle)
    try:
        execute_from_command_line(["remy", *sys.argv[1:]])
    finally:
        if command != "qcluster":
            backup_rows.file_away_if_possible()


def prepare(*, may_restore: bool = True) -> str:
    """Create or migrate the database, and finish what a crash left undone. Return why it needs a restore, if so."""
    from django.conf import settings
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor
    from filelock import FileLock

    from memory import service
    from remy.ops.restore import bring_level

    with FileLock(settings.REMY_HOME / "locks" / ".setup"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            _migrate()
            for name in ("core", "lists"):
                (settings.REMY_HOME / "inbox" / name).mkdir(parents=True, exist_ok=True)
        obstacle = bring_level(may_restore=may_restore)
        if obstacle:
            return obstacle
    service.publish_pending()
    return ""


def _migrate() -> None:
    """Migrate the database, on SQLite in one transaction.

    Django can commit a migration before it records it, and a crash in between would fail every later start.
    """
    from django.core.management import call_command
    from django.db import connection, transaction

    with ExitStack() as stack:
        if connection.vendor == "sqlite":  # PostgreSQL will not alter a table whose rows the transaction has changed
            stack.enter_context(connection.constraint_checks_disabled())
            stack.enter_context(transaction.atomic())
        call_command("migrate", verbosity=0, skip_checks=True)


def _fail(message: str) -> NoReturn:
    """Exit with status 1 and this message, which is also printed as JSON if that was asked for."""
    if "--json" in sys.argv:
        print(json.dumps({"error": message}))
    sys.exit(message)
