"""`remy`, the installed name of `manage.py`."""

import os
import sys
from pathlib import Path

WITHOUT_DATA = ("help", "--help", "-h", "version", "--version", "check", "makemigrations", "migrate")


def main() -> None:
    command = sys.argv[1] if sys.argv[1:] else "help"
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "remy.settings")
    if command == "demo" and not os.environ.get("REMY_HOME"):
        os.environ["REMY_HOME"] = str(Path("~/.remy-demo").expanduser())
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]

    import django
    from django.core.management import execute_from_command_line, get_commands

    try:
        django.setup()
    except OSError as error:
        sys.exit(f"Remy cannot use its data folder: {error}")
    if command not in WITHOUT_DATA:
        if command not in get_commands():
            print(f"There is no command “{command}”. See: remy help", file=sys.stderr)
            sys.exit(2)
        prepare()
    execute_from_command_line(["remy", *sys.argv[1:]])


def prepare() -> None:
    """Creates or migrates the database, and finishes any write that a crash left unpublished."""
    from django.conf import settings
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor
    from filelock import FileLock

    from memory import service

    with FileLock(settings.REMY_HOME / "locks" / ".setup"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)
            for name in ("core", "lists"):
                (settings.REMY_HOME / "inbox" / name).mkdir(parents=True, exist_ok=True)
    service.publish_pending()
