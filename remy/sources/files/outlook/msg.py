"""Reads Outlook's .msg files: a mail, or an appointment that was dragged out of the calendar.

oxmsg's own Message class reaches neither most properties nor an attached message, so its storages are read directly.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator
from email.parser import HeaderParser
from io import BytesIO
from typing import TYPE_CHECKING

from memory.facts.items import Item, Party
from remy.sources.files.archives import UNZIPPED_SIZE
from remy.sources.files.calendar import notes_in
from remy.sources.files.file import Contents, File, Unreadable, content_id
from remy.sources.files.html_text import html_to_text
from remy.sources.files.mail.eml import message_id_in, open_wrappers, parties_in
from remy.sources.files.mail.mail_to_items import items_of
from remy.sources.files.mail.parsed_mail import Attachment, Mail, headers_of
from remy.sources.files.mail.quote_headers import party_in
from remy.sources.files.outlook import mapi
from remy.sources.files.outlook.recurring_appointments import occurrences_of

if TYPE_CHECKING:
    from oxmsg.properties import Properties
    from oxmsg.storage import Storage

BCC = 3  # a value of mapi.RECIPIENT_TYPE
UNSENT = 0x8  # a bit of mapi.FLAGS
MAIL_CLASSES = ("ipm.note", "ipm.schedule", "ipm.post", "report.")
AUTOMATIC_CLASSES = ("report.", "ipm.note.rules")  # delivery reports and out-of-office replies
ENCLOSED_MESSAGE = "__substg1.0_3701000D"  # the name of an attached mail's storage

# How many bytes stand before the properties in each kind of storage.
TOP_OFFSET = 32
ENCLOSED_OFFSET = 24
CHILD_OFFSET = 8  # of an attachment or a recipient

# An appointment's properties have numeric names, and get their ids from a table in each file.
NAMES_STORAGE = "__nameid_version1.0"
NAMES_STREAM = "__substg1.0_00030102"
START = 0x820D
END = 0x820E
PATTERN = 0x8216
ZONE_OF_SERIES = 0x8260
UID = 0x0023


def read(file: File) -> Contents:
    """Yield the contents of a mail, or an item for each date of an appointment."""
    from olefile import OleFileIO  # type: ignore[import-untyped]
    from oxmsg.storage import Storage

    data = file.read()
    with OleFileIO(BytesIO(data)) as ole:
        UNZIPPED_SIZE.check(sum(entry.size for entry in ole.direntries if entry))  # Streams can overlap.
        storage = Storage.from_ole(ole)
    message_class = _text_of(_read_properties(storage, TOP_OFFSET), mapi.MESSAGE_CLASS).lower()
    if message_class.startswith("ipm.appointment"):
        yield from _read_appointment(storage, file, content_id(data))
        return
    if not message_class.startswith(MAIL_CLASSES):
        raise Unreadable("an Outlook item that is neither a mail nor an appointment")
    if mail := _read_mail(storage, TOP_OFFSET):
        yield from items_of(mail, file)


def _read_mail(storage: Storage, offset: int) -> Mail | None:
    """Return the mail in a storage, or None for a draft, a delivery report or an out-of-office reply."""
    properties = _read_properties(storage, offset)
    sent = properties.date_prop_value(mapi.SUBMIT_TIME)
    flags = properties.int_prop_value(mapi.FLAGS) or 0
    # Export tools leave the flag set on mail that was sent long ago.
    is_draft = bool(flags & UNSENT) and not sent
    if is_draft or _text_of(properties, mapi.MESSAGE_CLASS).lower().startswith(AUTOMATIC_CLASSES):
        return None

    headers = headers_of(HeaderParser().parsestr(_text_of(properties, mapi.HEADERS)).items())
    if senders := parties_in(headers.get("from", "")):
        sender = senders[0]
    else:
        sender = _make_party(properties, mapi.SENDER_NAMES, mapi.SENDER_ADDRESSES)
    attachments, enclosed = _read_attachments(storage)
    mail = Mail(
        message_id=message_id_in(_text_of(properties, mapi.MESSAGE_ID) or headers.get("message-id", "")),
        sender=sender,
        recipients=_recipients_of(storage),
        sent=sent,
        subject=_text_of(properties, mapi.SUBJECT),
        body=_body_of(properties),
        headers=headers,
        attachments=tuple(attachments),
        enclosed=tuple(enclosed),
    )
    return open_wrappers(mail)


def _read_attachments(storage: Storage) -> tuple[list[Attachment], list[Mail]]:
    """Return the files and the mails that are attached to a mail."""
    attachments = []
    enclosed = []
    for child in storage.iter_attachment_storages():
        for inner in child.storages:
            if inner.name != ENCLOSED_MESSAGE:
                continue
            if mail := _read_mail(inner, ENCLOSED_OFFSET):
                enclosed.append(mail)
        properties = _read_properties(child, CHILD_OFFSET)
        if data := properties.binary_prop_value(mapi.FILE_DATA):
            attachments.append(
                Attachment(_text_of(properties, *mapi.FILE_NAMES), _text_of(properties, mapi.MEDIA_TYPE), data)
            )
    return attachments, enclosed


def _read_appointment(storage: Storage, file: File, fallback_identity: str) -> Iterator[Item]:
    """Yield an appointment as a calendar item, or each occurrence of a series."""
    properties = _read_properties(storage, TOP_OFFSET)
    id_by_name = _read_named_ids(storage)
    start = properties.date_prop_value(id_by_name.get(START, 0))
    end = properties.date_prop_value(id_by_name.get(END, 0))
    if not start:
        raise Unreadable("an appointment without a start")
    # With the UID, it is the same event as in a calendar export.
    uid_bytes = properties.binary_prop_value(id_by_name.get(UID, 0)) or b""
    uid = uid_bytes.hex().upper()
    organizer = _make_party(properties, mapi.SENDER_NAMES, mapi.SENDER_ADDRESSES)
    file_name = "" if uid else file.name
    item = Item(
        kind="calendar",
        identity=uid or fallback_identity,
        ref=uid,
        at=file.to_bank_zone(start),
        ends=file.to_bank_zone(end or start),
        subject=_text_of(properties, mapi.SUBJECT),
        file_name=file_name,
        sender=organizer,
        parties=tuple(party for party in _recipients_of(storage) if party != organizer),
        blocks=notes_in(_body_of(properties), organizer),
    )
    pattern = properties.binary_prop_value(id_by_name.get(PATTERN, 0))
    if not pattern:
        yield item
        return
    zone = properties.binary_prop_value(id_by_name.get(ZONE_OF_SERIES, 0)) or b""
    yield from occurrences_of(item, pattern, zone, file)


def _read_named_ids(storage: Storage) -> dict[int, int]:
    """Return the id that this file gives to each property with a numeric name."""
    names = next(child for child in storage.storages if child.name == NAMES_STORAGE)
    table = next(stream.bytes_ for stream in names.streams if stream.name == NAMES_STREAM)
    id_by_name = {}
    for name, kind, index in struct.iter_unpack("<IHH", table):
        has_text_name = kind & 1
        if not has_text_name:
            id_by_name[name] = mapi.FIRST_NAMED_ID + index
    return id_by_name


def _read_properties(storage: Storage, offset: int) -> Properties:
    from oxmsg.properties import Properties

    return Properties(storage, offset)


def _text_of(properties: Properties, *property_ids: int) -> str:
    """Return the text of the first of these properties that has a value."""
    for property_id in property_ids:
        if text := properties.str_prop_value(property_id):
            return text.strip("\0 \r\n")
    return ""


def _make_party(properties: Properties, name_ids: tuple[int, ...], address_ids: tuple[int, ...]) -> Party:
    """Return a person with their first real mail address. Within Exchange, an "address" may be a directory path."""
    name = party_in(_text_of(properties, *name_ids)).name
    for address_id in address_ids:
        if address := party_in(_text_of(properties, address_id)).address:
            return Party(name, address)
    return Party(name)


def _recipients_of(storage: Storage) -> tuple[Party, ...]:
    """Return the recipients, without those of blind copies."""
    recipients = []
    for child in storage.iter_recipient_storages():
        properties = _read_properties(child, CHILD_OFFSET)
        if properties.int_prop_value(mapi.RECIPIENT_TYPE) != BCC:
            recipients.append(_make_party(properties, mapi.RECIPIENT_NAMES, mapi.RECIPIENT_ADDRESSES))
    return tuple(recipients)


def _body_of(properties: Properties) -> str:
    """Return the plain body, or else the text of the HTML body, which may be bytes or text, or of the RTF body."""
    if text := _text_of(properties, mapi.PLAIN_BODY):
        return text
    if html := properties.binary_prop_value(mapi.HTML_BODY):
        return html_to_text(html.decode(properties.body_encoding, "replace"))
    if html_text := _text_of(properties, mapi.HTML_BODY):
        return html_to_text(html_text)
    if rtf := properties.binary_prop_value(mapi.RTF_BODY):
        return mapi.text_of_rtf_body(rtf)
    return ""
