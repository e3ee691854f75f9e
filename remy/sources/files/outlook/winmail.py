"""Reads winmail.dat, in which Outlook packs a mail's text and attachments. The format is Microsoft's [MS-OXTNEF].

The file is a run of attributes, of the message and then of each attachment. Some hold a list of the properties that a
.msg file has too.
"""

import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from io import BytesIO

from memory.facts.items import Party
from remy.sources.decoding import decode_as
from remy.sources.files.file import MESSAGE_DEPTH, Contents, File, Limit
from remy.sources.files.html_text import html_to_text
from remy.sources.files.mail.mail_to_items import items_of
from remy.sources.files.mail.parsed_mail import Attachment, Mail
from remy.sources.files.mail.quote_headers import party_in
from remy.sources.files.outlook import mapi

ATTACHMENTS = Limit(500, "more than {} attachments")

SIGNATURE = b"\x78\x9f\x3e\x22"
# The ids of attributes.
CODE_PAGE = 0x9007
NEXT_ATTACHMENT = 0x9002
PROPERTY_LISTS = (0x9003, 0x9005)  # of the message, and of an attachment
PROPERTY_BY_ATTRIBUTE = {
    0x8004: mapi.SUBJECT,
    0x800C: mapi.PLAIN_BODY,
    0x800F: mapi.FILE_DATA,
    0x8010: mapi.FILE_NAMES[-1],
}
ATTRIBUTE_HEAD = "<BHHI"  # level, id, type and length
# The types of properties.
UNICODE = 0x1F
HAS_SEVERAL_VALUES = 0x1000
SIZE_BY_TYPE = {0x2: 4, 0x3: 4, 0x4: 4, 0xA: 4, 0xB: 4, 0x5: 8, 0x6: 8, 0x7: 8, 0x14: 8, 0x40: 8, 0x48: 16}
GUID_SIZE = 16
EPOCH = datetime(1601, 1, 1, tzinfo=UTC)


@dataclass
class Properties:
    """Holds the properties of a message or of an attachment, by their ids."""

    charset: str = "cp1252"
    values: dict[int, bytes | str] = field(default_factory=dict)

    def text(self, *property_ids: int) -> str:
        """Return the text of the first of these properties that has a value."""
        for property_id in property_ids:
            value = self.values.get(property_id, "")
            if isinstance(value, bytes):
                value = decode_as(value.rstrip(b"\0"), self.charset)
            if text := value.strip("\0 \r\n"):
                return text
        return ""

    def data(self, property_id: int) -> bytes:
        value = self.values.get(property_id, b"")
        if isinstance(value, str):
            return value.encode()
        return value


def read(file: File) -> Contents:
    """Yield the contents of a winmail.dat that was saved without its mail."""
    yield from items_of(parse(file.read()), file)


def parse(data: bytes, depth: int = 0) -> Mail:
    """Return what a winmail.dat holds as a mail."""
    MESSAGE_DEPTH.check(depth)
    message, *attached = _read_parts(data)
    attachments = []
    enclosed = []
    for part in attached:
        content = part.data(mapi.FILE_DATA)
        if content.startswith(SIGNATURE, GUID_SIZE):
            enclosed.append(parse(content[GUID_SIZE:], depth + 1))
        elif content:
            attachments.append(Attachment(part.text(*mapi.FILE_NAMES), part.text(mapi.MEDIA_TYPE), content))
    return Mail(
        message_id=message.text(mapi.MESSAGE_ID),
        sender=_sender_of(message),
        recipients=(),
        sent=_parse_time(message.data(mapi.SUBMIT_TIME)),
        subject=message.text(mapi.SUBJECT),
        body=_body_of(message),
        headers={},
        attachments=tuple(attachments),
        enclosed=tuple(enclosed),
    )


def _read_parts(data: bytes) -> list[Properties]:
    """Return the properties of the message, and then those of each attachment."""
    if not data.startswith(SIGNATURE):
        raise ValueError("no TNEF signature")
    stream = BytesIO(data)
    stream.seek(len(SIGNATURE) + 2)
    parts = [Properties()]
    while len(data) - stream.tell() > struct.calcsize(ATTRIBUTE_HEAD):
        _, attribute, _, length = struct.unpack(ATTRIBUTE_HEAD, _take(stream, struct.calcsize(ATTRIBUTE_HEAD)))
        value = _take(stream, length)
        stream.read(2)  # its checksum
        if attribute == CODE_PAGE:
            parts[0].charset = mapi.charset_of(value)
        elif attribute == NEXT_ATTACHMENT:
            ATTACHMENTS.check(len(parts))
            parts.append(Properties(parts[0].charset))
        elif attribute in PROPERTY_LISTS:
            parts[-1].values.update(_read_properties(BytesIO(value)))
        elif attribute in PROPERTY_BY_ATTRIBUTE:
            parts[-1].values[PROPERTY_BY_ATTRIBUTE[attribute]] = value
    return parts


def _read_properties(stream: BytesIO) -> Iterator[tuple[int, bytes | str]]:
    """Yield the id and the value of each property in a list."""
    for _ in range(_take_number(stream)):
        flagged_type, property_id = struct.unpack("<HH", _take(stream, 4))
        if property_id >= mapi.FIRST_NAMED_ID:
            _skip_name(stream)
        value_type = flagged_type & ~HAS_SEVERAL_VALUES
        fixed_size = SIZE_BY_TYPE.get(value_type)
        count = 1
        if flagged_type & HAS_SEVERAL_VALUES or not fixed_size:
            count = _take_number(stream)
        for _ in range(count):
            value = _take_padded(stream, fixed_size or _take_number(stream))
            if value_type == UNICODE:
                yield property_id, value.decode("utf-16-le", "replace")
            else:
                yield property_id, value


def _skip_name(stream: BytesIO) -> None:
    """Pass over a property's name, which is a GUID and either a number or a text."""
    _take(stream, GUID_SIZE)
    is_text = _take_number(stream)
    number_or_length = _take_number(stream)
    if is_text:
        _take_padded(stream, number_or_length)


def _take(stream: BytesIO, length: int) -> bytes:
    data = stream.read(length)
    if len(data) < length:
        raise EOFError
    return data


def _take_padded(stream: BytesIO, length: int) -> bytes:
    data = _take(stream, length)
    stream.read(-length % 4)
    return data


def _take_number(stream: BytesIO) -> int:
    return int.from_bytes(_take(stream, 4), "little")


def _sender_of(message: Properties) -> Party:
    """Return the sender with their first real mail address. Within Exchange, an "address" may be a directory path."""
    name = party_in(message.text(*mapi.SENDER_NAMES)).name
    addresses = " ".join(map(message.text, mapi.SENDER_ADDRESSES))
    return Party(name, party_in(addresses).address)


def _parse_time(value: bytes) -> datetime | None:
    if not value:
        return None
    return EPOCH + timedelta(microseconds=int.from_bytes(value, "little") // 10)


def _body_of(message: Properties) -> str:
    """Return the plain body, or else the text of the HTML body or of the RTF body."""
    if text := message.text(mapi.PLAIN_BODY):
        return text
    if html := message.data(mapi.HTML_BODY):
        return html_to_text(decode_as(html, mapi.charset_of(message.data(mapi.HTML_CODE_PAGE))))
    if rtf := message.data(mapi.RTF_BODY):
        return mapi.text_of_rtf_body(rtf)
    return ""
