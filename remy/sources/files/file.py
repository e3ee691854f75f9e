"""What every reader is given, and what it gives back."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from io import BytesIO
from json import JSONDecodeError
from pathlib import PurePath
from typing import IO, Self

from memory.facts.items import Block, Item, ItemKind, Party, Unread
from remy.sources.files import limits


@dataclass(frozen=True)
class File:
    """A file on disk, or one found inside another: an attachment, a message of a mailbox."""

    name: str
    stream: IO[bytes]
    dated: datetime  # for content that has no date of its own
    now: datetime
    look_back: timedelta
    part: str = ""  # where it lies within the file on disk
    carrier: Item | None = None  # the mail that it is attached to
    depth: int = 0
    place: str = ""  # of a message and its attachments: where it starts in the mailbox on disk

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @property
    def carriers(self) -> tuple[Party, ...]:
        """Return the senders of the mails in which it came, the outermost first."""
        if self.carrier is None:
            return ()
        return (*self.carrier.carriers, self.carrier.sender)

    def read(self) -> bytes:
        data = self.stream.read(limits.FILE_SIZE.most + 1)
        limits.FILE_SIZE.check(len(data))
        if not data.strip():
            raise limits.Unreadable("the file is empty")
        return data

    def local(self, moment: datetime) -> datetime:
        """The moment in the bank's zone, which is also the zone of a time that names none."""
        return moment.astimezone(self.now.tzinfo) if moment.tzinfo else moment.replace(tzinfo=self.now.tzinfo)

    def locate(self, part: str) -> str:
        return f"{self.part}, {part}" if self.part else part

    def attachment(self, name: str, data: bytes, carrier: Item) -> Self:
        return replace(
            self,
            name=name,
            stream=BytesIO(data),
            dated=carrier.at,
            part=self.locate(name),
            carrier=carrier,
            depth=self.depth + 1,
        )

    def unread(self, cause: str, part: str) -> Unread:
        """Say that a part of this file could not be read, so that it can be listed with its mail's client."""
        if self.carrier is None:
            return Unread(cause, part)
        # The mail and the name tell it from others, since its bytes may be unreadable too.
        stand_in = self.as_item("document", f"{self.carrier.identity} {self.name}".encode(errors="replace"), ())
        return Unread(cause, part, replace(stand_in, unread=cause, place=self.place))

    def as_item(self, kind: ItemKind, data: bytes, blocks: tuple[Block, ...]) -> Item:
        """The whole file as one item. An attachment is a document from whoever sent the mail."""
        if self.carrier:
            return replace(
                self.carrier, kind="document", identity=digest(data), subject="", file_name=self.name, blocks=blocks
            )
        speakers = dict.fromkeys(block.speaker for block in blocks if block.speaker.name)
        return Item(kind, digest(data), "", self.dated, file_name=self.name, parties=tuple(speakers), blocks=blocks)


# A reader hands back the files that it finds inside its own, so that no format needs to know another.
Found = Iterator[Item | Unread | File]


def digest(data: bytes) -> str:
    return f"sha256:{hashlib.sha256(data).hexdigest()}"


def cause_of(error: Exception, expected: str) -> str:
    """Why reading failed, in our own words: a library's message may quote the content."""
    match error:
        case limits.Unreadable():
            return str(error)
        case UnicodeError():
            return "not text in UTF-8, Windows-1252, or UTF-16 with a byte order mark"
        case JSONDecodeError():
            return f"not valid JSON at line {error.lineno}, column {error.colno}"
        case RecursionError():
            return "nested too deeply"
        case _:
            return f"damaged, or not {expected}"
