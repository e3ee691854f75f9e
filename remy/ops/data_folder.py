"""Creates the data folder on first use, and keeps it so that only the account that runs Remy can read it."""

import os
import secrets
import stat
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from filelock import FileLock

OTHER_ACCOUNTS = stat.S_IRWXG | stat.S_IRWXO  # the permission bits of the group and of everyone else


def secret_key(home: Path) -> str:
    """Return the key that signs sessions, and make it on first use. It is outside `kb/`, which has no credentials."""
    path = home / "secret-key"
    if not path.exists():
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(home / "locks" / ".setup"):
            if not path.exists():
                draft = path.with_suffix(".new")
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(48))
                draft.replace(path)
    return path.read_text()


def create_inbox_folders() -> None:
    """Create the folders to which the bank delivers its exports and its sanctions lists."""
    for name in ("core", "lists"):
        (settings.REMY_HOME / "inbox" / name).mkdir(parents=True, exist_ok=True)


def keep_private() -> None:
    """Close the data to other accounts, and whatever this process writes too. `remy doctor` names what stays open."""
    os.umask(OTHER_ACCOUNTS)
    for path in open_to_others():
        with suppress(OSError):
            mode = path.stat().st_mode
            if not _is_everyones_folder(path, mode):
                path.chmod(stat.S_IMODE(mode) & ~OTHER_ACCOUNTS)


def open_to_others() -> list[Path]:
    """Return those places with Remy's data on which another account has any right."""
    found = []
    for path in _places_with_data():
        with suppress(OSError):  # it does not exist yet
            if path.stat().st_mode & OTHER_ACCOUNTS:
                found.append(path)
    return found


def _places_with_data() -> list[Path]:
    """Return the data folder, its main parts and the database's files.

    The folder alone is not enough: it may be another account's, and a part of it may be a link to elsewhere.
    """
    home = settings.REMY_HOME
    places = [home, home / "kb", home / "set-aside", home / "secret-key", home / "secrets"]
    if not (home / "inbox").is_symlink():  # else it is the bank's own folder, which other accounts deliver to
        places.append(home / "inbox")
    database = settings.DATABASES["default"]
    if database["ENGINE"] == "django.db.backends.sqlite3":
        places += [Path(f"{database['NAME']}{suffix}") for suffix in ("", "-wal", "-shm")]
    return places


def _is_everyones_folder(path: Path, mode: int) -> bool:
    """Return whether closing it would lock other programs out, as with /tmp."""
    return bool(mode & stat.S_ISVTX) or path == Path(path.anchor)
