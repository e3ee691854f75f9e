"""Notes where each item was found, by ids and digests alone, so that its original can be opened without a search."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from memory.facts.fact import Source
from memory.facts.items import Item
from memory.text.digests_and_ids import digest
from remy.models import Connection, Pointer, SeenFile
from remy.sources.files.accepted_formats import read_file
from remy.sources.inbox import files_in, inbox_of, origin_of

KEY_LENGTH = 32  # characters of a digest that are stored


@dataclass(frozen=True)
class Location:
    """Names where an item was found: a file of the inbox, by the digest of its path, or a part of a connection."""

    name: str
    connection: Connection | None = None

    def pointer_to(self, item: Item, advisor: User) -> Pointer:
        """Return an unsaved pointer to an item that was found here."""
        ref, screened_ref = item.refs
        connection_id = self.connection.pk if self.connection else ""
        return Pointer(
            id=digest(advisor.pk, connection_id, self.name, item.kind, ref, item.identity)[:KEY_LENGTH],
            advisor=advisor,
            key=_source_key(item.kind, ref),
            screened_key=_source_key(item.kind, screened_ref),
            day=item.at.date(),
            connection=self.connection,
            origin=self.name,
            place=item.place,
        )


def keep_pointers(pointers: Iterable[Pointer]) -> None:
    """Save the pointers. One to an item that has moved within its file or mailbox replaces the old one."""
    distinct = {pointer.id: pointer for pointer in pointers}
    Pointer.objects.bulk_create(
        distinct.values(), update_conflicts=True, unique_fields=["id"], update_fields=["day", "place"]
    )


def pointers_to(source: Source) -> QuerySet[Pointer]:
    """Return every advisor's pointers to items that go by the source's name."""
    key = _source_key(source.kind, source.ref)
    return Pointer.objects.filter(Q(key=key) | Q(screened_key=key))


def files_by_origin(advisor: User) -> dict[str, Path]:
    """List the advisor's inbox, without opening any file."""
    folder = inbox_of(advisor)
    return {origin_of(path, folder): path for path in files_in(folder, [])}


def index_file(advisor: User, origin: str, path: Path, now: datetime) -> Iterator[Item]:
    """Yield the items of a file that has no pointers yet. Once all are yielded, it has them."""
    pointers = []
    for item in read_file(path, now=now):
        if isinstance(item, Item):
            pointers.append(Location(origin).pointer_to(item, advisor))
            yield item
    keep_pointers(pointers)
    SeenFile.objects.filter(advisor=advisor, origin=origin).update(has_pointers=True)


def _source_key(kind: str, ref: str) -> str:
    """Return the digest by which pointers are looked up, so that no name is stored."""
    return digest(kind, ref)[:KEY_LENGTH]
