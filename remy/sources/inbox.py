"""Lists the folder in which an advisor's mail, calendars and documents arrive. Remy's runs only read it."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

from memory.text.digests_and_ids import digest

if TYPE_CHECKING:  # The readers of files import this module, and need no database.
    from django.contrib.auth.models import User


LITTER = (".", "~$", "thumbs.db", "desktop.ini")  # how the names of hidden, lock and system files begin


def inbox_of(advisor: "User") -> Path:
    """Return the advisor's inbox folder."""
    return Path(settings.REMY_HOME, "inbox", advisor.get_username())


def origin_of(path: Path, inbox: Path) -> str:
    """Return what Remy keeps of a file's path, which could say too much."""
    return digest(path.relative_to(inbox))


def files_in(folder: Path, unlisted: list[OSError]) -> Iterator[Path]:
    """Yield the files in and below a folder. Add the error of each folder that cannot be listed to `unlisted`."""
    for parent, folders, names in os.walk(folder, onerror=unlisted.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if not name.lower().startswith(LITTER):
                yield Path(parent, name)
