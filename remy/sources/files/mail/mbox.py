"""A mailbox, one message in memory at a time."""

import codecs
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from typing import IO

from memory.facts.items import Item, Unread
from remy.sources.files import limits
from remy.sources.files.file import File, Found, cause_of
from remy.sources.files.mail import mime

# With its time of day, since not every program escapes a sentence that starts with "From".
SEPARATOR = re.compile(rb"From \S{0,300} .{0,20}[A-Z][a-z]{2} +\d\d? +(?:\d{4} )?\d\d?:\d\d")
ESCAPED = re.compile(rb">+From ")


def read(file: File) -> Found:
    limits.MAILBOX_SIZE.check(file.stream.seek(0, os.SEEK_END))
    is_attached = file.depth > 0
    wants_one = bool(file.place) and not is_attached
    file.stream.seek(int(file.place) if wants_one else 0)
    for number, (start, data) in enumerate(_messages(file.stream), 1):
        place = file.place if is_attached else str(start)
        message = replace(file, stream=BytesIO(data), part=file.locate(f"message {number}"), place=place)
        try:
            for found in mime.read(message):
                yield replace(found, place=place) if isinstance(found, Item) else found
        except Exception as error:  # one damaged message must not hide the rest
            yield Unread(cause_of(error, "a mail"), message.part)
        if wants_one:
            return


def _messages(stream: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """Yield each message from the stream's position on, with the position of its "From" line."""
    start = stream.tell()
    lines = iter(lambda: stream.readline(limits.MB), b"")
    first = next((line for line in lines if line.strip()), None)
    if first is None:
        return
    if not first.removeprefix(codecs.BOM_UTF8).startswith(b"From "):
        raise limits.Unreadable('not a mailbox: it does not start with a "From" line')
    message = bytearray()
    for line in lines:
        if SEPARATOR.match(line):
            yield start, bytes(message)
            start = stream.tell() - len(line)
            message.clear()
        elif len(message) <= limits.FILE_SIZE.most:  # a line past the limit is enough to have it refused
            message += line[1:] if ESCAPED.match(line) else line
    yield start, bytes(message)
