"""Says what became of each file that an advisor has added, and carries out what they do about one that gave nothing."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.contrib.auth.models import User
from django.core.files.storage import FileSystemStorage
from django.utils import timezone

from memory.access import Refused, client_of, clients_of
from memory.models import Client
from memory.stored_uploads import FOLDER
from remy.models import Pointer, SeenFile
from remy.sources.files.formats import KINDS
from remy.sources.inbox import files_in, inbox_of, origin_of

MOST_READ_LISTED = 10  # of the files that need nothing more
LONGEST_NAME = 255  # bytes that a file system takes


@dataclass(frozen=True)
class AddedFile:
    """An added file is an upload that is still in the inbox, with how reading it went."""

    path: Path
    origin: str
    added_at: datetime
    is_read: bool
    problem: str
    concerns_a_client: bool

    @property
    def matches_nobody(self) -> bool:
        return self.is_read and not self.problem and not self.concerns_a_client

    @property
    def needs_attention(self) -> bool:
        return bool(self.problem) or self.matches_nobody

    @property
    def can_be_assigned(self) -> bool:
        """Whether the advisor can say whose it is. A mail or an event is known by its addresses, not by its name."""
        return self.matches_nobody and KINDS.get(self.path.suffix.lower()) in ("document", "transcript")


def files_added_by(advisor: User) -> list[AddedFile]:
    """Return the advisor's uploads, the latest first."""
    inbox = inbox_of(advisor)
    paths = {origin_of(path, inbox): path for path in files_in(inbox / FOLDER, []) if path.is_file()}
    seen = {row.origin: row for row in SeenFile.objects.filter(advisor=advisor, origin__in=paths)}
    with_clients = set(Pointer.objects.filter(advisor=advisor, origin__in=paths).values_list("origin", flat=True))

    files = []
    for origin, path in paths.items():
        row = seen.get(origin)
        added_at = datetime.fromtimestamp(path.stat().st_mtime, timezone.get_current_timezone())
        problem = row.problem if row else ""
        was_read_without_pointers = row is not None and not row.has_pointers
        concerns_a_client = origin in with_clients or was_read_without_pointers
        files.append(AddedFile(path, origin, added_at, row is not None, problem, concerns_a_client))
    return sorted(files, key=lambda file: file.added_at, reverse=True)


def files_to_list(advisor: User) -> list[AddedFile]:
    """Return every upload that needs attention, and then the latest of the others."""
    files = files_added_by(advisor)
    troubled = [file for file in files if file.needs_attention]
    others = [file for file in files if not file.needs_attention]
    return troubled + others[:MOST_READ_LISTED]


def remove_upload(advisor: User, origin: str) -> None:
    """Delete an upload that is damaged or matches no client."""
    file = _troubled_file(advisor, origin)
    if file.concerns_a_client and clients_of(advisor).filter(advisor=advisor).exclude(hold="").exists():
        raise Refused("Part of this file is on a client's record, and one of your clients is under a legal hold.")
    file.path.unlink(missing_ok=True)
    SeenFile.objects.filter(advisor=advisor, origin=origin).delete()


def assign_upload(advisor: User, origin: str, client_id: str) -> Client:
    """Put a client's name and id into the name of an upload that matched nobody, so that the next run files it."""
    file = _troubled_file(advisor, origin)
    if not file.can_be_assigned:
        raise Refused("Only a note, document or transcript that matches no client can be filed this way.")
    client = client_of(advisor, client_id)
    storage = FileSystemStorage(file.path.parent)
    label = f"{client.name} ({client.id})".replace("/", " ")
    name = storage.get_available_name(f"{label} - {file.path.name}".lstrip(".~"))
    if len(name.encode()) > LONGEST_NAME:
        raise Refused("The file's name is too long. Remove it, and add it again with the client's name in its own.")
    file.path.rename(file.path.with_name(name))
    SeenFile.objects.filter(advisor=advisor, origin=origin).delete()
    return client


def _troubled_file(advisor: User, origin: str) -> AddedFile:
    for file in files_added_by(advisor):
        if file.origin == origin and file.needs_attention:
            return file
    raise Refused("That file is no longer waiting for you.")
