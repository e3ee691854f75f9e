"""Files to items: mail, calendars, Teams exports, transcripts and documents. See docs/files.md."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime, time, timedelta
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple

from memory.facts.items import Item, ItemKind, Unread
from remy.sources.files import calendar, documents, limits, teams, transcripts, word
from remy.sources.files.dates import find_date
from remy.sources.files.file import File, Found, cause_of
from remy.sources.files.mail import mbox, mime, msg

__all__ = ["KINDS", "read_bytes", "read_file"]


class Format(NamedTuple):
    kind: ItemKind
    title: str
    read: Callable[[File], Found]


FORMATS = {
    ".eml": Format("email", "a mail", mime.read),
    ".mbox": Format("email", "a mailbox", mbox.read),
    ".msg": Format("email", "an Outlook message", msg.read),
    ".ics": Format("calendar", "a calendar", calendar.read),
    ".json": Format("teams", "a Teams chat export", teams.read),
    ".vtt": Format("transcript", "a transcript", transcripts.read),
    ".pdf": Format("document", "a PDF", documents.read_pdf),
    ".docx": Format("document", "a Word document", word.read),
    ".txt": Format("document", "text", documents.read_text),
    ".md": Format("document", "text", documents.read_text),
}
KINDS: dict[str, ItemKind] = {suffix: known.kind for suffix, known in FORMATS.items()}


def read_file(
    path: Path, *, now: datetime, look_back: timedelta = limits.LOOK_BACK, place: str = ""
) -> Iterator[Item | Unread]:
    """Each item in the file, and each part that cannot be read. Times are given in the zone of `now`.

    With the `place` of one of its items, a mailbox gives only that item's message.
    """
    try:
        if not path.is_file():  # opening a pipe would wait for ever
            raise FileNotFoundError
        modified = datetime.fromtimestamp(path.stat().st_mtime, now.tzinfo)
        with path.open("rb") as stream:
            yield from _read(replace(_file(path.name, stream, modified, now, look_back), place=place))
    except OSError as error:
        yield Unread(f"cannot be opened: {error.strerror or 'not a file'}")


def read_bytes(name: str, data: bytes, *, now: datetime, modified: datetime | None = None) -> Iterator[Item | Unread]:
    """The same for content that came from a server. The suffix of `name` tells its format."""
    return _read(_file(name, BytesIO(data), (modified or now).astimezone(now.tzinfo), now, limits.LOOK_BACK))


def _file(name: str, stream: IO[bytes], modified: datetime, now: datetime, look_back: timedelta) -> File:
    day = find_date(name)
    return File(name, stream, datetime.combine(day, time(), now.tzinfo) if day else modified, now, look_back)


def _read(file: File) -> Iterator[Item | Unread]:
    if not (known := FORMATS.get(file.suffix)):
        yield file.unread(f"not a kind of file that Remy reads ({', '.join(FORMATS)})", file.part)
        return
    try:
        limits.MESSAGE_DEPTH.check(file.depth)
        for found in known.read(file):
            if isinstance(found, File):
                yield from _read(found)
            elif isinstance(found, Item):
                yield _placed_in(file, found)
            else:
                yield found if found.attachment else file.unread(found.cause, found.part)
    except Exception as error:  # parsers raise anything on damaged input, and one file must not stop a run
        yield file.unread(cause_of(error, known.title), file.part)


def _placed_in(file: File, item: Item) -> Item:
    """Give an item its place in the file and, if it names an author of its own, the mails that brought it."""
    if file.carrier and item.sender != file.carrier.sender and not item.carriers:
        item = replace(item, carriers=file.carriers)
    return replace(item, place=file.place or item.place)
