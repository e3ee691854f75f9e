"""Defines the file that every reader is given, what a reader gives back, and the limits on any file."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from io import BytesIO
from json import JSONDecodeError
from pathlib import PurePath
from typing import IO, Self

from memory.facts.items import Block, Item, ItemKind, Party, Unread

MB = 1024 * 1024
LOCKED = "locked with a password"


class Unreadable(Exception):
    """A file cannot be read. The message says why. It is shown and logged, so it quotes no content."""


@dataclass(frozen=True, slots=True)
class Limit:
    """Holds a maximum, and the cause to give for a file that exceeds it."""

    most: int
    wording: str  # "{}" stands for the maximum

    @property
    def cause(self) -> str:
        return self.wording.format(self.most)

    def check(self, amount: int) -> None:
        """Raise Unreadable if the amount is over the limit."""
        if amount > self.most:
            raise Unreadable(self.cause)


# These hold for every format. A format's own limits stand beside its reader, and docs/files.md lists them all.
FILE_SIZE = Limit(25 * MB, "larger than 25 MB")
MESSAGE_DEPTH = Limit(10, "messages nested more than {} deep")
CHARACTERS = Limit(1_000_000, "more than {:,} characters of text")
LINES = Limit(50_000, "more than {:,} lines of text")


@dataclass(frozen=True)
class File:
    """Stands for a file on disk, or one found inside another: an attachment, a message of a mailbox."""

    name: str
    stream: IO[bytes]
    dated: datetime  # for content that has no date of its own
    now: datetime
    look_back: timedelta  # how far into the past a series of events is read
    part: str = ""  # where it lies within the file on disk
    carrier: Item | None = None  # the mail that it is attached to
    depth: int = 0  # how many mails it is enclosed in
    place: str = ""  # of a message and its attachments: where it starts in the mailbox on disk
    is_from_an_archive: bool = False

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
        """Return the file's bytes. Raise Unreadable if it is empty or too large."""
        data = self.stream.read(FILE_SIZE.most + 1)
        FILE_SIZE.check(len(data))
        if not data.strip():
            raise Unreadable("the file is empty")
        return data

    def to_bank_zone(self, moment: datetime) -> datetime:
        """Return the moment in the bank's zone, which is also the zone of a time that names none."""
        if moment.tzinfo is None:
            return moment.replace(tzinfo=self.now.tzinfo)
        return moment.astimezone(self.now.tzinfo)

    def locate(self, part: str) -> str:
        """Return where a part of this file lies within the file on disk, as in "message 3, deed.pdf"."""
        if not self.part:
            return part
        return f"{self.part}, {part}"

    def attachment(self, name: str, data: bytes, carrier: Item) -> Self:
        """Return a file that is attached to a mail in this one."""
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
        fingerprint = f"{self.carrier.identity} {self.name}".encode(errors="replace")
        stand_in = self.as_item("document", fingerprint, ())
        return Unread(cause, part, replace(stand_in, unread=cause, place=self.place))

    def as_item(self, kind: ItemKind, data: bytes, blocks: tuple[Block, ...]) -> Item:
        """Return the whole file as one item. An attachment is a document from whoever sent the mail."""
        identity = content_id(data)
        if self.carrier:
            return replace(
                self.carrier, kind="document", identity=identity, subject="", file_name=self.name, blocks=blocks
            )
        speakers = dict.fromkeys(block.speaker for block in blocks if block.speaker.name)
        return Item(kind, identity, "", self.dated, file_name=self.name, parties=tuple(speakers), blocks=blocks)


# A reader hands back the files that it finds inside its own, so that no format needs to know another.
Contents = Iterator[Item | Unread | File]


def content_id(data: bytes) -> str:
    """Return the identity of an item that has no id but its content."""
    return f"sha256:{hashlib.sha256(data).hexdigest()}"


def cause_of(error: Exception, expected: str) -> str:
    """Return why reading failed, in Remy's own words, because a library's message may quote the content."""
    match error:
        case Unreadable():
            return str(error)
        case UnicodeError():
            return "not text in UTF-8, Windows-1252, or UTF-16 with a byte order mark"
        case JSONDecodeError():
            return f"not valid JSON at line {error.lineno}, column {error.colno}"
        case RecursionError():
            return "nested too deeply"
        case _:
            return f"damaged, or not {expected}"


def make_document(file: File, data: bytes, paragraphs: Iterable[str]) -> Item:
    """Return the file as an item with these paragraphs. Raise Unreadable if they are all empty."""
    text = "\n".join(filter(None, paragraphs))
    if not text:
        raise Unreadable("it has no text")
    return file.as_item("document", data, (Block(Party(), text),))
