"""Lists the kinds of file that Remy reads or advises on, and hands each file to its reader by its suffix."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime, time, timedelta, tzinfo
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from memory.facts.items import Item, ItemKind, Unread
from remy.sources.files import archives, calendar, html_text, office, plain_text, tables, teams, transcripts, word
from remy.sources.files.calendar import LOOK_BACK
from remy.sources.files.date_in_name_or_header import find_date
from remy.sources.files.file import MESSAGE_DEPTH, Contents, File, cause_of
from remy.sources.files.mail import eml, mbox, smime
from remy.sources.files.outlook import msg, winmail
from remy.sources.files.pdf_and_scans import pdf, pictures

# The name under which a run reports each kind of item.
SOURCES = {
    "email": "mail",
    "calendar": "calendar",
    "teams": "teams",
    "transcript": "teams",
    "document": "documents",
    "whatsapp": "documents",
}


class Format(NamedTuple):
    """Describes a kind of file that Remy reads."""

    kind: ItemKind
    title: str  # completes "damaged, or not …"
    read: Callable[[File], Contents]


FORMATS = {
    ".eml": Format("email", "a mail", eml.read),
    ".mbox": Format("email", "a mailbox", mbox.read),
    ".msg": Format("email", "an Outlook message", msg.read),
    ".dat": Format("email", "Outlook's winmail.dat", winmail.read),
    ".ics": Format("calendar", "a calendar", calendar.read),
    ".json": Format("teams", "a Teams chat export", teams.read),
    ".vtt": Format("transcript", "a transcript", transcripts.read),
    ".pdf": Format("document", "a PDF", pdf.read),
    ".docx": Format("document", "a Word document", word.read),
    ".odt": Format("document", "an OpenDocument text", office.read),
    ".rtf": Format("document", "an RTF document", office.read_rtf),
    ".pptx": Format("document", "a PowerPoint presentation", office.read),
    ".xlsx": Format("document", "an Excel workbook", office.read),
    ".xls": Format("document", "an Excel workbook", office.read),
    ".ods": Format("document", "an OpenDocument spreadsheet", office.read),
    ".csv": Format("document", "a table", tables.read),
    ".html": Format("document", "a web page", html_text.read),
    ".htm": Format("document", "a web page", html_text.read),
    ".zip": Format("document", "a zip archive", archives.read),
    ".p7m": Format("document", "a signed file", smime.read),
    ".txt": Format("document", "text", plain_text.read),
    ".md": Format("document", "text", plain_text.read),
    **dict.fromkeys(pictures.SUFFIXES, Format("document", "a picture", pictures.read)),
}
KINDS: dict[str, ItemKind] = {suffix: file_format.kind for suffix, file_format in FORMATS.items()}
# How to save a kind of file that Remy does not read.
ADVICE = {
    ".doc": "save it as .docx",
    ".pages": "export it as .docx",
    ".ppt": "save it as .pptx",
    ".xlsm": "save it as .xlsx",
    ".numbers": "export it as .xlsx",
    ".pst": "save the mails as .msg, or export them as .mbox",
    ".7z": "unpack it first",
    ".rar": "unpack it first",
}


def source_of(path: Path) -> str:
    """Return the name of the source under which a run reports this file."""
    kind = KINDS.get(path.suffix.lower(), "document")
    return SOURCES[kind]


def refusal_of(suffix: str) -> str:
    """Return why a file with this suffix is not read, and what to do if that is known."""
    cause = "not a kind of file that Remy reads"
    if suffix in ADVICE:
        return f"{cause}: {ADVICE[suffix]}"
    return cause


def read_file(
    path: Path, *, now: datetime, look_back: timedelta = LOOK_BACK, place: str = ""
) -> Iterator[Item | Unread]:
    """Yield each item in the file, and each part that cannot be read. Times are given in the zone of `now`.

    With the `place` of one of its items, a mailbox gives only that item's message.
    """
    try:
        if not path.is_file():  # Opening a pipe would wait for ever.
            raise FileNotFoundError
        modified = datetime.fromtimestamp(path.stat().st_mtime, now.tzinfo)
        dated = _date_of(path.name, modified, now.tzinfo)
        with path.open("rb") as stream:
            yield from _read(File(path.name, stream, dated, now, look_back, place=place))
    except OSError as error:
        yield Unread(f"cannot be opened: {error.strerror or 'not a file'}")


def read_bytes(name: str, data: bytes, *, now: datetime, modified: datetime | None = None) -> Iterator[Item | Unread]:
    """Yield what `read_file` would, for content that came from a server. The suffix of `name` tells its format."""
    modified = (modified or now).astimezone(now.tzinfo)
    dated = _date_of(name, modified, now.tzinfo)
    return _read(File(name, BytesIO(data), dated, now, LOOK_BACK))


def stand_in_for(path: Path, unread: Unread, now: datetime) -> Item:
    """Return an item for a file that cannot be read, so that it is listed with the client whom its name means."""
    modified = datetime.fromtimestamp(path.lstat().st_mtime, now.tzinfo)
    dated = _date_of(path.name, modified, now.tzinfo)
    return Item("document", f"unread {path.name}", "", dated, file_name=path.name, unread=unread.cause)


def _date_of(name: str, modified: datetime, zone: tzinfo | None) -> datetime:
    """Return the start of the day in a file's name, or else the time of its last change."""
    day = find_date(name)
    if day is None:
        return modified
    return datetime.combine(day, time(), zone)


def _read(file: File) -> Iterator[Item | Unread]:
    """Read a file by its format, and in turn the files that are found inside it."""
    file_format = FORMATS.get(file.suffix)
    if file_format is None:
        yield file.unread(refusal_of(file.suffix), file.part)
        return
    try:
        MESSAGE_DEPTH.check(file.depth)
        for content in file_format.read(file):
            if isinstance(content, File):
                yield from _read(content)
            elif isinstance(content, Item):
                yield _place_in_file(content, file)
            elif content.attachment:
                yield content
            else:
                yield file.unread(content.cause, content.part)
    except Exception as error:  # Parsers raise anything on damaged input, and one file must not stop a run.
        yield file.unread(cause_of(error, file_format.title), file.part)


def _place_in_file(item: Item, file: File) -> Item:
    """Give an item its place in the file and, if it names an author of its own, the mails that brought it."""
    if file.carrier and item.sender != file.carrier.sender and not item.carriers:
        item = replace(item, carriers=file.carriers)
    return replace(item, place=file.place or item.place)
