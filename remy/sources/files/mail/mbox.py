"""Reads a mailbox with one message in memory at a time."""

import codecs
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from typing import IO

from memory.facts.items import Item, Unread
from remy.sources.files.file import FILE_SIZE, MB, Contents, File, Limit, Unreadable, cause_of
from remy.sources.files.mail import eml

MAILBOX_SIZE = Limit(2048 * MB, "larger than 2 GB")

# The line that opens a message.
# It must have its time of day, since not every program escapes a sentence that starts with "From".
SEPARATOR = re.compile(rb"From \S{0,300} .{0,20}[A-Z][a-z]{2} +\d\d? +(?:\d{4} )?\d\d?:\d\d")
ESCAPED = re.compile(rb">+From ")  # a line of a body that was given a ">" so as not to open a message


def read(file: File) -> Contents:
    """Yield the contents of each message, or only of the one at the file's `place`."""
    size = file.stream.seek(0, os.SEEK_END)
    MAILBOX_SIZE.check(size)
    is_attached = file.depth > 0  # Its place is then that of the mail that brought it.
    wants_one_message = bool(file.place) and not is_attached
    first_position = int(file.place) if wants_one_message else 0
    file.stream.seek(first_position)
    for number, (position, data) in enumerate(_split_messages(file.stream), 1):
        place = file.place if is_attached else str(position)
        yield from _read_message(
            replace(file, stream=BytesIO(data), part=file.locate(f"message {number}"), place=place)
        )
        if wants_one_message:
            return


def _read_message(message: File) -> Contents:
    """Yield the contents of one message, and give its items the message's place."""
    try:
        for content in eml.read(message):
            if isinstance(content, Item):
                yield replace(content, place=message.place)
            else:
                yield content
    except Exception as error:  # One damaged message must not hide the rest.
        yield Unread(cause_of(error, "a mail"), message.part)


def _split_messages(stream: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """Yield each message from the stream's position on, with the position of its "From" line."""
    position = stream.tell()
    first_line = stream.readline(MB)
    while first_line.isspace():
        first_line = stream.readline(MB)
    if not first_line:
        return
    if not first_line.removeprefix(codecs.BOM_UTF8).startswith(b"From "):
        raise Unreadable('not a mailbox: it does not start with a "From" line')
    message = bytearray()
    while line := stream.readline(MB):
        if SEPARATOR.match(line):
            yield position, bytes(message)
            position = stream.tell() - len(line)
            message.clear()
        elif len(message) <= FILE_SIZE.most:  # A line past the limit is enough to have it refused.
            if ESCAPED.match(line):
                line = line[1:]
            message += line
    yield position, bytes(message)
