"""Reads the files in a zip archive. They are unpacked in memory, one at a time, and never written to disk."""

import unicodedata
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, time
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZipFile, ZipInfo

from memory.facts.items import Unread
from remy.sources.decoding import text_in
from remy.sources.files import whatsapp
from remy.sources.files.date_in_name_or_header import find_date
from remy.sources.files.file import FILE_SIZE, LOCKED, MB, Contents, File, Limit, Unreadable, cause_of
from remy.sources.inbox import LITTER

UNZIPPED_SIZE = Limit(100 * MB, "larger than 100 MB when unpacked")
ARCHIVE_FILES = Limit(500, "more than {} files in the archive")

# Bits of an entry's flags.
IS_ENCRYPTED = 0x1
HAS_UTF8_NAME = 0x800
NO_DATE = 1980  # the year that an entry has if the program gave it none


def read(file: File) -> Contents:
    """Yield each file in the archive. One that cannot be unpacked is reported, and spoils no other."""
    if file.is_from_an_archive:  # Each level would multiply the limits.
        raise Unreadable("an archive within an archive: unpack it first")
    with ZipFile(BytesIO(file.read())) as archive:
        entries = [entry for entry in archive.infolist() if _is_content(entry)]
        if not entries:
            raise Unreadable("the archive is empty")
        ARCHIVE_FILES.check(len(entries))
        UNZIPPED_SIZE.check(sum(entry.file_size for entry in entries))
        if all(entry.flag_bits & IS_ENCRYPTED for entry in entries):
            raise Unreadable(LOCKED)
        chat_files = _files_sent_in_chats(archive, entries)
        for entry in entries:
            if PurePosixPath(_path_of(entry)).name not in chat_files:
                yield _read_entry(archive, entry, file)


def check_package(data: bytes) -> None:
    """Raise Unreadable if an Office file, which is a zip archive, or one of its XML parts would unpack to too much."""
    with ZipFile(BytesIO(data)) as archive:
        entries = archive.infolist()
    UNZIPPED_SIZE.check(sum(entry.file_size for entry in entries))
    FILE_SIZE.check(max(entry.file_size for entry in entries if entry.filename.endswith(".xml")))


def _is_content(entry: ZipInfo) -> bool:
    """Return whether the entry is a file, and not one that a system leaves behind."""
    name = PurePosixPath(_path_of(entry)).name
    return not entry.is_dir() and not name.lower().startswith(LITTER)


def _path_of(entry: ZipInfo) -> str:
    """Return an entry's path within the archive."""
    path = entry.filename
    if not entry.flag_bits & HAS_UTF8_NAME:
        with suppress(UnicodeError):  # A Mac writes UTF-8 without saying so.
            path = path.encode("cp437").decode()
    return unicodedata.normalize("NFC", path).replace("\\", "/")


def _read_entry(archive: ZipFile, entry: ZipInfo, file: File) -> File | Unread:
    """Return an entry as a file, which is named with the archive's name and its own path."""
    path = _path_of(entry)
    member = replace(
        file,
        name=f"{file.name}/{path}",
        dated=_date_of(entry, file),
        part=f"{file.part}/{path}".removeprefix("/"),
        depth=file.depth + 1,
        is_from_an_archive=True,
    )
    try:
        return replace(member, stream=BytesIO(_unpack(archive, entry)))
    except Exception as error:
        return member.unread(cause_of(error, "packed in a way that Remy can unpack"), member.part)


def _unpack(archive: ZipFile, entry: ZipInfo) -> bytes:
    """Return an entry's bytes, and never more than the archive has declared."""
    if entry.flag_bits & IS_ENCRYPTED:
        raise Unreadable(LOCKED)
    FILE_SIZE.check(entry.file_size)
    with archive.open(entry) as stream:
        return stream.read(entry.file_size)


def _date_of(entry: ZipInfo, file: File) -> datetime:
    """Return the day of the mail that brought the entry, or else the day in its name, or else its last change."""
    if file.carrier:
        return file.dated
    day = find_date(PurePosixPath(entry.filename).name) or find_date(file.name)
    if day:
        return datetime.combine(day, time(), file.now.tzinfo)
    if entry.date_time[0] > NO_DATE:
        with suppress(ValueError):
            return datetime(*entry.date_time, tzinfo=file.now.tzinfo)
    return file.dated


def _files_sent_in_chats(archive: ZipFile, entries: list[ZipInfo]) -> set[str]:
    """Return the names of the files that came with a WhatsApp export. Read alone, they would pass for the advisor's."""
    names: set[str] = set()
    for entry in entries:
        if not entry.filename.lower().endswith(".txt"):
            continue
        try:
            messages = whatsapp.messages_in(text_in(_unpack(archive, entry)), entry.filename)
        except whatsapp.UnknownLayout:
            raise  # Nothing tells who sent the other files.
        except Exception:
            continue
        names.update(message.attachment for message in messages)
    return names
