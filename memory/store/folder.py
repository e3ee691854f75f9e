"""This module knows where a client's files are, and locks them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files import locks

from memory.models import Client
from memory.text.digests_and_ids import digest
from policies.rules.schema import LOG_PAGE

JOURNAL = ".journal.jsonl"
LOG = f"{LOG_PAGE}.md"


def homes_folder() -> Path:
    """Return the folder that holds each advisor's home."""
    return Path(settings.REMY_HOME, "kb", "home")


def folder_of(client: Client, username: str = "") -> Path:
    """Return the client's folder in the home of that user, or else of their advisor."""
    username = username or client.advisor.get_username()
    return homes_folder() / username / "clients" / client.id


def set_aside_folder() -> Path:
    """Return the folder that keeps, by client, the files that Remy took out of their folders."""
    return Path(settings.REMY_HOME, "set-aside")


def lock_file(client_id: str) -> Path:
    """Return the file by which a client is locked. It is outside their folder, since the folder can move."""
    return Path(settings.REMY_HOME, "locks", f"client-{digest(client_id)[:24]}")


@contextmanager
def lock(client_id: str) -> Iterator[None]:
    """Hold the lock on a client's rows and folder, across threads and processes.

    Every write takes it. A `FileLock` would add a tenth to an answer's time, and waits by polling.
    """
    path = lock_file(client_id)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab", buffering=0) as file:
        locks.lock(file, locks.LOCK_EX)
        try:
            yield
        finally:
            locks.unlock(file)


def read_text(path: Path) -> str | None:
    """Return a file's text with its line ends as they are, or None if there is no such file."""
    if not path.is_file():
        return None
    return path.read_bytes().decode(errors="replace")
