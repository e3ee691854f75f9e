"""Lists the folder in which an advisor's mail, calendars and documents arrive. Remy's runs only read it."""

import os
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User

from memory.text.strings import digest
from remy.sources.files import KINDS
from remy.sources.files.file import LITTER

# The name under which a run reports each kind of item.
SOURCES = {
    "email": "mail",
    "calendar": "calendar",
    "teams": "teams",
    "transcript": "teams",
    "document": "documents",
    "whatsapp": "documents",
}


def inbox_of(advisor: User) -> Path:
    """Return the advisor's inbox folder."""
    return Path(settings.REMY_HOME, "inbox", advisor.get_username())


def origin_of(path: Path, inbox: Path) -> str:
    """Return what Remy keeps of a file's path, which could say too much."""
    return digest(path.relative_to(inbox))


def source_of(path: Path) -> str:
    """Return the name of the source under which a run reports this file."""
    kind = KINDS.get(path.suffix.lower(), "document")
    return SOURCES[kind]


def files_in(folder: Path, unlisted: list[OSError]) -> Iterator[Path]:
    """Yield the files in and below a folder. Add the error of each folder that cannot be listed to `unlisted`."""
    for parent, folders, names in os.walk(folder, onerror=unlisted.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if not name.lower().startswith(LITTER):
                yield Path(parent, name)
