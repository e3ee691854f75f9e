"""Finds the steps of a command from outside the product, and stops the process at one of them."""

import os
import resource
import signal
import sys
from contextlib import contextmanager
from itertools import count
from pathlib import Path

FILE_EVENTS = ("open", "os.mkdir", "os.rename", "os.remove", "os.rmdir", "os.truncate", "shutil.move")
READS = ("SELECT", "PRAGMA", "read")
STEP = "step: "


@contextmanager
def at_each_step(home, act):
    """Before each SQL statement, COMMIT included, and each operation on a file of the knowledge base.

    Reads are left out: a kill before one leaves what a kill before the next write does.
    """
    from django.db.backends.signals import connection_created

    def step(name, path=None):
        if not name.startswith(READS):
            act(name, path)

    def on_connection(connection, **_):
        connection.connection.set_trace_callback(lambda sql: step(" ".join(sql.split()[:3])))

    def on_event(event, args):
        if event in FILE_EVENTS and str(args[0]).startswith(str(home / "kb")):
            if event == "open":
                event = "append" if args[2] & os.O_APPEND else "write" if args[2] & os.O_CREAT else "read"
            step(f"{event} {Path(args[0]).name}", Path(args[0]))

    connection_created.connect(on_connection)
    sys.addaudithook(on_event)
    yield


def naming_steps(home):
    return at_each_step(home, lambda name, _: print(STEP + name, file=sys.stderr))


def steps_in(outcome):
    return [line.removeprefix(STEP) for line in outcome.err.splitlines() if line.startswith(STEP)]


def killed_before(home, number, among=""):
    steps = count()

    def kill(name, path):
        if among in name and next(steps) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    return at_each_step(home, kill)


def killed_within(home, number):
    """The kernel lets twenty bytes through, and then ends the process with a signal that it does not handle."""
    steps = count()

    def tear(name, path):
        if next(steps) == number:
            size = path.stat().st_size if path.exists() else 0
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (size + 20, size + 20))

    return at_each_step(home, tear)
