"""`remy`, the installed name of `manage.py`."""

import json
import os
import sys
from pathlib import Path
from typing import NoReturn

WITHOUT_DATA = ("help", "--help", "-h", "version", "--version", "check", "makemigrations", "migrate", "doctor")
WITH_A_LOST_DATABASE = ("restore", "adduser")


def main() -> None:
    command = sys.argv[1] if sys.argv[1:] else "help"
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "remy.settings")
    if command == "demo" and not os.environ.get("REMY_HOME"):
        os.environ["REMY_HOME"] = str(Path("~/.remy-demo").expanduser())
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]

    import django
    from django.core.management import execute_from_command_line, get_commands
    from django.db import Error

    try:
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
    from django.core.management import execute_from_command_line

    from remy.recovery import identity, tables

    if not prepare() and command not in WITH_A_LOST_DATABASE:
        _fail(identity.LOST)
    try:
        execute_from_command_line(["remy", *sys.argv[1:]])
    finally:
        if command != "qcluster":
            tables.file_away_if_possible()


def prepare() -> bool:
    """Creates or migrates the database, and finishes what a crash left undone. False if it needs restoring."""
    from django.conf import settings
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor
    from filelock import FileLock

    from memory import service
    from remy.recovery import identity
    from remy.recovery.restore import restore

    with FileLock(settings.REMY_HOME / "locks" / ".setup"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)
            for name in ("core", "lists"):
                (settings.REMY_HOME / "inbox" / name).mkdir(parents=True, exist_ok=True)
        if identity.is_lost():
            return False
        identity.join()
        if service.has_unheard_removals():  # an older database has been put back
            restore(lambda _: None)
    service.publish_pending()
    return True


def trouble_with(error: Exception) -> str:
    """A database's own message can quote a row, so only its first words are shown."""
    if isinstance(error, OSError):
        return f"Remy cannot use {error.filename or 'its data folder'}: {error.strerror}. Nothing is half-written."
    from django.db import InterfaceError, OperationalError

    is_plain = isinstance(error, OperationalError | InterfaceError) or "database" in str(error)[:30]
    cause = str(error).strip().partition("\n")[0][:200] if is_plain else type(error).__name__
    return f"Remy cannot use its database: {cause}. Nothing is half-written."


def _fail(message: str) -> NoReturn:
    if "--json" in sys.argv:
        print(json.dumps({"error": message}))
    sys.exit(message)
