"""Reads Internet mail: .eml files, and what a mailbox or an IMAP server holds."""

import base64
import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.message import Message
from email.utils import parsedate_to_datetime
from typing import Any

from memory.facts.items import Party
from remy.sources.decoding import codec_of, decode, decode_as
from remy.sources.files.file import MESSAGE_DEPTH, Contents, File, Limit, Unreadable
from remy.sources.files.html_text import html_to_text
from remy.sources.files.mail import smime
from remy.sources.files.mail.mail_to_items import items_of
from remy.sources.files.mail.parsed_mail import Attachment, Mail, headers_of
from remy.sources.files.mail.quote_headers import party_in
from remy.sources.files.outlook import winmail

MIME_DEPTH = Limit(40, "MIME parts nested more than {} deep")
MIME_PARTS = Limit(500, "more than {} MIME parts")
HEADER = Limit(50_000, "a mail header of more than {:,} characters")

BODY_TYPES = ("text/plain", "text/html")
# An address ends an entry, so "Amstutz, Reto <reto@example.com>" is one person even without its quotes.
ADDRESS_ENTRY = re.compile(r'(?:"[^"]{0,200}"|[^@]){0,200}+@[^,;]{1,400}')
IN_ANGLE_BRACKETS = re.compile(r"<([^<>]{1,900})>")
# A space and a line break that only wrap flowed text. Those after "--" or before a quote are meant.
SOFT_BREAK = re.compile(r"(?<!--) \r?\n(?!>)")
ENCODED_WORD_CHARSET = re.compile(r"(?<==\?)[\w-]{1,40}(?=\?[bq]\?)", re.IGNORECASE)
SIGNED_TYPES = ("application/pkcs7-mime", "application/x-pkcs7-mime", "multipart/signed")


class LenientPolicy(policy.Compat32):
    """Gives headers as plain text. The modern policy raises on some real ones, and loses unescaped umlauts."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        HEADER.check(len(value))
        if not value.isascii():
            value = decode(value.encode(errors="surrogateescape"))
        return " ".join(value.split())


class BoundedPart(Message):
    """Stops the parser at the limit, not after it has built the whole tree."""

    depth = 0
    parts = 0

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        self.parts += 1
        MIME_DEPTH.check(payload.depth)
        MIME_PARTS.check(self.parts)
        super().attach(payload)


def read(file: File) -> Contents:
    """Yield the contents of one mail."""
    message = _parse(file.read())
    yield from items_of(_make_mail(message), file)


def parties_in(header: str) -> tuple[Party, ...]:
    """Return the people in a From, To or Cc header who have an address."""
    parties = []
    for entry in ADDRESS_ENTRY.findall(header):
        # A name may look like an address, but only the one in the last brackets is the sender's.
        display_name, _, address_part = entry.rpartition("<")
        shown = party_in(_decode_header(display_name).replace("\\", "").lstrip(";"))
        if address := party_in(address_part).address:
            parties.append(Party(shown.name, address, shown_address=shown.address))
    return tuple(parties)


def message_id_in(header: str) -> str:
    """Return a Message-ID in its angle brackets, or "" if the header has none."""
    if match := IN_ANGLE_BRACKETS.search(header):
        return match[0]
    bare_id = header.strip("<> ")
    if not bare_id:
        return ""
    return f"<{bare_id}>"


def open_wrappers(mail: Mail, depth: int = 0) -> Mail:
    """Return the mail with the text and files of its winmail.dat or smime.p7m as its own."""
    body = mail.body
    attachments: list[Attachment] = []
    enclosed = list(mail.enclosed)
    for attachment in mail.attachments:
        inner = None
        with suppress(Exception):  # It stays an attachment, and is reported as one that cannot be read.
            inner = _read_wrapper(attachment, depth)
        if inner is None:
            attachments.append(attachment)
            continue
        if not body.strip():
            body = inner.body
        attachments += inner.attachments
        enclosed += inner.enclosed
    return replace(mail, body=body, attachments=tuple(attachments), enclosed=tuple(enclosed))


def _parse(data: bytes) -> Message:
    """Parse a mail's bytes. Raise Unreadable if they have none of a mail's headers."""
    data = data.removeprefix(codecs.BOM_UTF8).lstrip()
    message = message_from_bytes(data, BoundedPart, policy=LenientPolicy())
    if not any(name in message for name in ("from", "to", "subject")):
        raise Unreadable("not a mail: it does not start with From, To or Subject headers in UTF-8")
    return message


def _make_mail(message: Message, depth: int = 0) -> Mail:
    """Return a parsed message as a Mail, with its attachments and enclosed mails."""
    attachments = []
    enclosed = []
    for part in _leaf_parts(message):
        if not part.is_multipart() and not _is_body(part):
            name = _decode_header(part.get_filename(""))
            attachments.append(Attachment(name, part.get_content_type(), _bytes_of(part)))
        if part.get_content_type() == "message/rfc822":
            enclosed.append(_make_mail(_enclosed_message(part), depth))
    mail = Mail(
        message_id=message_id_in(message.get("message-id", "")),
        sender=_sender_of(message),
        recipients=_recipients_of(message),
        sent=_parse_date(message.get("date", "")),
        subject=_decode_header(message.get("subject", "")),
        body=_body_of(message),
        headers=headers_of(message.items()),
        attachments=tuple(attachments),
        enclosed=tuple(enclosed),
    )
    return open_wrappers(mail, depth)


def _read_wrapper(attachment: Attachment, depth: int) -> Mail | None:
    """Return the text and files in a winmail.dat or in a signature that encloses a mail, and None for any other."""
    MESSAGE_DEPTH.check(depth)
    name, media_type, data = attachment
    if data.startswith(winmail.SIGNATURE):
        return winmail.parse(data)
    is_signed_mail = name.lower() == "smime.p7m" or (not name and media_type in SIGNED_TYPES)
    if not is_signed_mail:
        return None
    if media_type != "multipart/signed":  # which is how a .msg keeps a mail with its signature beside it
        data = smime.signed_content(data)
    return _make_mail(message_from_bytes(data, BoundedPart, policy=LenientPolicy()), depth + 1)


def _sender_of(message: Message) -> Party:
    """Return the first person in the From header, who may have only a name."""
    header = message.get("from", "")
    if parties := parties_in(header):
        return parties[0]
    return party_in(_decode_header(header))


def _recipients_of(message: Message) -> tuple[Party, ...]:
    recipients: list[Party] = []
    for name in ("to", "cc"):
        for header in message.get_all(name, []):
            recipients += parties_in(header)
    return tuple(recipients)


def _children_of(part: Message) -> list[Message]:
    if not part.is_multipart():
        return []
    return [child for child in part.get_payload() if isinstance(child, Message)]


def _enclosed_message(part: Message) -> Message:
    """Return the mail inside a message/rfc822 part."""
    [message] = _children_of(part)
    # The standard forbids base64 here, so the parser has left it undecoded.
    if part.get("content-transfer-encoding", "").lower() == "base64":
        return _parse(base64.b64decode(_bytes_of(message)))
    return message


def _leaf_parts(part: Message) -> Iterator[Message]:
    """Yield the parts of a message that are not containers of other parts.

    Unlike `iter_attachments`, this finds a PDF inside an alternative. Unlike `walk`, it stays in one message.
    """
    if part.get_content_maintype() != "multipart":
        yield part
    elif not part.is_multipart():
        raise Unreadable("a mail whose parts are missing or cut off")
    else:
        for child in _children_of(part):
            yield from _leaf_parts(child)


def _is_body(part: Message) -> bool:
    is_attached = part.get_filename() or part.get_content_disposition() == "attachment"
    return part.get_content_type() in BODY_TYPES and not is_attached


def _body_of(part: Message) -> str:
    """Return the plain text of a message or of one of its parts."""
    if _is_body(part):
        if part.get_content_subtype() == "html":
            return html_to_text(_text_of(part))
        return _text_of(part)
    if part.get_content_maintype() != "multipart":
        return ""
    texts = []
    for child in _children_of(part):
        text = _body_of(child)
        if not text.strip():
            continue
        if part.get_content_subtype() == "alternative":  # Alternatives come plainest first.
            return text
        texts.append(text)
    return "\n\n".join(texts)


def _bytes_of(part: Message) -> bytes:
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes):
        return b""
    return data


def _text_of(part: Message) -> str:
    """Return a text part in the character set that it declares."""
    text = decode_as(_bytes_of(part), part.get_content_charset("ascii"))
    if str(part.get_param("delsp")).lower() == "yes":  # flowed text that is wrapped inside its words
        return SOFT_BREAK.sub("", text)
    return text


def _decode_header(header: str) -> str:
    """Return a header with its =?utf-8?…?= words decoded."""
    if "=?" not in header:
        return header
    header = ENCODED_WORD_CHARSET.sub(lambda charset: codec_of(charset[0]) or charset[0], header)
    return str(policy.default.header_factory("subject", header))


def _parse_date(header: str) -> datetime | None:
    """Return the time in a Date header, or None if it is not valid."""
    try:
        sent = parsedate_to_datetime(header)
    except ValueError:
        return None
    if "-0000" in header:  # It means UTC, but the library gives it no zone.
        return sent.replace(tzinfo=UTC)
    return sent
