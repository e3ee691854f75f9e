"""Reads and deletes the files that advisors have uploaded.

Unlike the rest of the inbox they are Remy's, so purges and erasures reach them.
"""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from memory.facts.fact import Source
from memory.facts.items import Item
from memory.models import Client
from memory.text.digests_and_ids import digest

FOLDER = "uploads"  # in each advisor's inbox
UPLOADS_TO_SEE = "uploads to see to"  # in a run's tally: those that are damaged, or new and match no client
UPLOADS_DROPPED = "uploads dropped"  # likewise: those that match no client, and had to be deleted
LARGEST_RAW = 2**20  # bytes; a larger file is searched only in the words that its reader finds


@dataclass
class Upload:
    """An upload is one file, with all the words that a removal must search."""

    path: Path
    lines: list[str] = field(default_factory=list)  # what people wrote in it
    labels: list[str] = field(default_factory=list)  # its name, and the names and addresses of its parties
    raw: list[str] = field(default_factory=list)  # a text file as it is, with the signatures that reading drops
    refs: set[tuple[str, str]] = field(default_factory=set)  # the kind and reference by which facts cite it

    @property
    def advisor(self) -> str:
        """The user name of the advisor in whose inbox the file lies."""
        return self.path.parent.parent.name

    @property
    def id(self) -> str:
        """An id that names nobody. A later file of the same name has another."""
        with self.path.open("rb") as file:
            content = hashlib.file_digest(file, "sha256").hexdigest()
        return f"{_place_of(self.path)} {content[:16]}"

    @property
    def texts(self) -> list[str]:
        """Every text of the file, each once."""
        return list(dict.fromkeys([*self.lines, *self.labels, *self.raw]))

    def is_among(self, sources: Iterable[Source], client: Client) -> bool:
        """Return whether one of a client's sources is this file. A bare name counts only for the client's advisor."""
        for source in sources:
            if (source.kind, source.ref) not in self.refs:
                continue
            is_a_message_id = source.ref.startswith("<")
            if is_a_message_id or self.advisor == client.advisor.get_username():
                return True
        return False


def read_uploads() -> Iterator[Upload]:
    """Yield every advisor's uploads, with their words."""
    read_file = import_string(settings.REMY_FILE_READER)
    for path in _paths():
        upload = Upload(path, labels=[path.name])
        for item in read_file(path, now=timezone.localtime()):
            if isinstance(item, Item):
                upload.lines += _lines_of(item)
                upload.labels += [item.file_name, *item.attachments]
                for party in (item.sender, *item.parties):
                    upload.labels.append(f"{party.name} {party.address}")
                for ref in item.refs:
                    upload.refs.add((item.kind, ref))
        with suppress(OSError, UnicodeDecodeError):
            if path.stat().st_size <= LARGEST_RAW:
                upload.raw = path.read_text(encoding="utf-8").splitlines()
        yield upload


def _lines_of(item: Item) -> list[str]:
    """Return an item's subject and each line of its text, the quoted ones too."""
    lines = [item.subject]
    for block in item.blocks:
        lines += block.text.splitlines()
    return [line for line in lines if line.strip()]


def is_an_upload(path: Path) -> bool:
    """Return whether the file lies in an advisor's folder of uploads."""
    return path.parent.name == FOLDER and path.parents[2] == Path(settings.REMY_HOME, "inbox")


def delete_upload(upload_id: str) -> None:
    """Delete the file that has this `Upload.id`, if it is still there."""
    for path in _paths():
        if upload_id.startswith(_place_of(path)) and Upload(path).id == upload_id:
            path.unlink(missing_ok=True)


def _paths() -> list[Path]:
    return sorted(path for path in Path(settings.REMY_HOME, "inbox").glob(f"*/{FOLDER}/*") if path.is_file())


def _place_of(path: Path) -> str:
    """Return two digits that follow from the file's advisor and name.

    They are too few to confirm a guess at the name, and only save reading every file.
    """
    return digest(path.parent.parent.name, path.name)[:2]
