"""Outlook's .msg files: a mail, or an appointment that was dragged out of the calendar."""

from __future__ import annotations

import struct
from email.parser import HeaderParser
from io import BytesIO
from typing import TYPE_CHECKING

from memory.facts.items import Item, Party
from remy.sources.files import limits
from remy.sources.files.calendar import notes_in
from remy.sources.files.file import File, Found, digest
from remy.sources.files.mail.html_text import html_to_text
from remy.sources.files.mail.items import Attachment, Mail, headers_of, items_of
from remy.sources.files.mail.mime import message_id_in, parties_in
from remy.sources.files.mail.quote_headers import party_in

if TYPE_CHECKING:
    from oxmsg.properties import Properties
    from oxmsg.storage import Storage

# Property ids of [MS-OXPROPS]. oxmsg's own Message class reaches neither these nor an attached message.
CLASS, SUBJECT, SUBMITTED, HEADERS = 0x001A, 0x0037, 0x0039, 0x007D
FLAGS, BODY, RTF, HTML, MESSAGE_ID = 0x0E07, 0x1000, 0x1009, 0x1013, 0x1035
SENDER_NAMES, SENDER_ADDRESSES = (0x0042, 0x0C1A), (0x5D02, 0x0065, 0x5D01, 0x0C1F)
RECIPIENT_NAMES, RECIPIENT_ADDRESSES, RECIPIENT_TYPE, BCC = (0x3001,), (0x39FE, 0x3003), 0x0C15, 3
FILE_DATA, FILE_NAMES, MEDIA_TYPE = 0x3701, (0x3707, 0x3704), 0x370E
UNSENT = 0x8
ENCLOSED_MESSAGE = "__substg1.0_3701000D"
TOP_HEADER, ENCLOSED_HEADER, CHILD_HEADER = 32, 24, 8  # bytes before the properties of each kind of storage
# An appointment's properties get their ids from a table in each file.
NAMES_STORAGE, NAMES_STREAM = "__nameid_version1.0", "__substg1.0_00030102"
START, END, UID = 0x820D, 0x820E, 0x0023


def read(file: File) -> Found:
    from olefile import OleFileIO  # type: ignore[import-untyped]
    from oxmsg.storage import Storage

    data = file.read()
    with OleFileIO(BytesIO(data)) as ole:
        limits.UNZIPPED_SIZE.check(sum(entry.size for entry in ole.direntries if entry))  # streams can overlap
        storage = Storage.from_ole(ole)
    properties = _properties(storage, TOP_HEADER)
    kind = _text(properties, CLASS).lower()
    if kind.startswith("ipm.appointment"):
        yield _appointment(storage, file, digest(data))
    elif not kind.startswith(("ipm.note", "ipm.schedule", "ipm.post", "report.")):
        raise limits.Unreadable("an Outlook item that is neither a mail nor an appointment")
    elif mail := _mail(storage, TOP_HEADER):
        yield from items_of(mail, file)


def _mail(storage: Storage, header: int) -> Mail | None:
    """None for a draft, a delivery report or an out-of-office reply."""
    properties = _properties(storage, header)
    sent = properties.date_prop_value(SUBMITTED)
    # Export tools leave the flag set on mail that was sent long ago.
    draft = (properties.int_prop_value(FLAGS) or 0) & UNSENT and not sent
    if draft or _text(properties, CLASS).lower().startswith(("report.", "ipm.note.rules")):
        return None
    headers = headers_of(HeaderParser().parsestr(_text(properties, HEADERS)).items())
    attachments, enclosed = [], []
    for child in storage.iter_attachment_storages():
        attached = _properties(child, CHILD_HEADER)
        enclosed += [_mail(inner, ENCLOSED_HEADER) for inner in child.storages if inner.name == ENCLOSED_MESSAGE]
        if data := attached.binary_prop_value(FILE_DATA):
            attachments.append(Attachment(_text(attached, *FILE_NAMES), _text(attached, MEDIA_TYPE), data))
    return Mail(
        message_id=message_id_in(_text(properties, MESSAGE_ID) or headers.get("message-id", "")),
        sender=(*parties_in(headers.get("from", "")), _party(properties, SENDER_NAMES, SENDER_ADDRESSES))[0],
        recipients=_recipients(storage),
        sent=sent,
        subject=_text(properties, SUBJECT),
        body=_body(properties),
        headers=headers,
        attachments=tuple(attachments),
        enclosed=tuple(filter(None, enclosed)),
    )


def _appointment(storage: Storage, file: File, fingerprint: str) -> Item:
    properties = _properties(storage, TOP_HEADER)
    ids = _named_ids(storage)
    start, end = (properties.date_prop_value(ids.get(name, 0)) for name in (START, END))
    if not start:
        raise limits.Unreadable("an appointment without a start")
    # With the UID, it is the same event as in a calendar export.
    uid = (properties.binary_prop_value(ids.get(UID, 0)) or b"").hex().upper()
    organizer = _party(properties, SENDER_NAMES, SENDER_ADDRESSES)
    return Item(
        kind="calendar",
        identity=uid or fingerprint,
        ref=uid,
        at=file.local(start),
        ends=file.local(end or start),
        subject=_text(properties, SUBJECT),
        file_name="" if uid else file.name,
        sender=organizer,
        parties=tuple(party for party in _recipients(storage) if party != organizer),
        blocks=notes_in(_body(properties), organizer),
    )


def _named_ids(storage: Storage) -> dict[int, int]:
    names = next(child for child in storage.storages if child.name == NAMES_STORAGE)
    table = next(stream.bytes_ for stream in names.streams if stream.name == NAMES_STREAM)
    return {name: 0x8000 + index for name, kind, index in struct.iter_unpack("<IHH", table) if not kind & 1}


def _properties(storage: Storage, header: int) -> Properties:
    from oxmsg.properties import Properties

    return Properties(storage, header)


def _text(properties: Properties, *ids: int) -> str:
    """The first of these properties that has a value."""
    return next(filter(None, map(properties.str_prop_value, ids)), "").strip("\0 \r\n")


def _party(properties: Properties, names: tuple[int, ...], addresses: tuple[int, ...]) -> Party:
    # Within Exchange, an "address" may be a directory path.
    found = (party_in(_text(properties, address)).address for address in addresses)
    return Party(party_in(_text(properties, *names)).name, next(filter(None, found), ""))


def _recipients(storage: Storage) -> tuple[Party, ...]:
    rows = (_properties(child, CHILD_HEADER) for child in storage.iter_recipient_storages())
    return tuple(
        _party(row, RECIPIENT_NAMES, RECIPIENT_ADDRESSES) for row in rows if row.int_prop_value(RECIPIENT_TYPE) != BCC
    )


def _body(properties: Properties) -> str:
    if text := _text(properties, BODY):
        return text
    if html := properties.binary_prop_value(HTML):
        return html_to_text(html.decode(properties.body_encoding, "replace"))
    if properties.str_prop_value(BODY) is None and properties.binary_prop_value(RTF):
        raise limits.Unreadable("its text is stored only as RTF: save the mail as .eml")
    return html_to_text(_text(properties, HTML))
