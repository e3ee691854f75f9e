"""The folder in which an advisor's mail, calendars and documents arrive. Remy's runs only read it."""

import os
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User

from memory.text.strings import digest
from remy.sources.files import KINDS

SOURCES = {"email": "mail", "calendar": "calendar", "teams": "teams", "transcript": "teams", "document": "documents"}
LITTER = (".", "~$", "thumbs.db", "desktop.ini")


def inbox_of(advisor: User) -> Path:
    return Path(settings.REMY_HOME, "inbox", advisor.get_username())


def origin_of(path: Path, inbox: Path) -> str:
    """Return what Remy keeps of a file's path, which could say too much."""
    return digest(path.relative_to(inbox))


def source_of(path: Path) -> str:
    return SOURCES[KINDS.get(path.suffix.lower(), "document")]


def files_in(folder: Path, unlisted: list[OSError]) -> Iterator[Path]:
    """Folders that cannot be listed are added to `unlisted`."""
    for parent, folders, names in os.walk(folder, onerror=unlisted.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.lower().startswith(LITTER))
