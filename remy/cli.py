"""Runs the `remy` command, which is the installed name of `manage.py`."""

import json
import os
import sys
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

    from remy.ops import settings_copy
    from remy.ops.migrate_at_start import prepare

    if command == "serve":
        print("Starting Remy. The first time, that takes a moment.", flush=True)
    obstacle = prepare(may_restore=command != "restore")
    if obstacle and command not in WITH_A_LOST_DATABASE:
        _fail(obstacle)
    try:
        execute_from_command_line(["remy", *sys.argv[1:]])
    finally:
        if command != "qcluster":
            settings_copy.file_away_if_possible()


def _fail(message: str) -> NoReturn:
    """Exit with status 1 and this message, which is also printed as JSON if that was asked for."""
    if "--json" in sys.argv:
        print(json.dumps({"error": message}))
    sys.exit(message)
