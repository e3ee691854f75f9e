"""Internet mail: .eml files, and what a mailbox or an IMAP server holds."""

import base64
import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.message import Message
from email.utils import parsedate_to_datetime
from typing import Any

from memory.facts.items import Party
from remy.sources.decoding import decode
from remy.sources.files import limits
from remy.sources.files.file import File, Found
from remy.sources.files.mail.html_text import html_to_text
from remy.sources.files.mail.items import Attachment, Mail, headers_of, items_of
from remy.sources.files.mail.quote_headers import party_in

BODY_TYPES = ("text/plain", "text/html")
# An address ends an entry, so "Amstutz, Reto <reto@example.com>" is one person even without its quotes.
ENTRY = re.compile(r'(?:"[^"]{0,200}"|[^@]){0,200}+@[^,;]{1,400}')
ANGLED = re.compile(r"<([^<>]{1,900})>")


class LenientPolicy(policy.Compat32):
    """Headers as plain text. The modern policy raises on some real ones, and loses unescaped umlauts."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        limits.HEADER.check(len(value))
        return " ".join((value if value.isascii() else decode(value.encode(errors="surrogateescape"))).split())


class BoundedPart(Message):
    """Stops the parser at the limit, not after it has built the whole tree."""

    depth = 0
    parts = 0

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        self.parts += 1
        limits.MIME_DEPTH.check(payload.depth)
        limits.MIME_PARTS.check(self.parts)
        super().attach(payload)


def read(file: File) -> Found:
    yield from items_of(_mail(_parse(file.read())), file)


def parties_in(header: str) -> tuple[Party, ...]:
    found = []
    for entry in ENTRY.findall(header):
        name, angle, address = entry.rpartition("<")  # a name may look like an address, but is not the sender's
        party = party_in(_words(name if angle else "").replace("\\", "").lstrip(";"))
        found.append(Party(party.name, party_in(address).address, shown_address=party.address))
    return tuple(party for party in found if party.address)


def message_id_in(header: str) -> str:
    bare = match[1] if (match := ANGLED.search(header)) else header.strip("<> ")
    return f"<{bare}>" if bare else ""


def _parse(data: bytes) -> Message:
    message = message_from_bytes(data.removeprefix(codecs.BOM_UTF8).lstrip(), BoundedPart, policy=LenientPolicy())
    if not any(name in message for name in ("from", "to", "subject")):
        raise limits.Unreadable("not a mail: it does not start with From, To or Subject headers in UTF-8")
    return message


def _mail(message: Message) -> Mail:
    leaves = list(_leaves(message))
    sender = message.get("from", "")
    return Mail(
        message_id=message_id_in(message.get("message-id", "")),
        sender=(*parties_in(sender), party_in(_words(sender)))[0],
        recipients=tuple(
            party for name in ("to", "cc") for to in message.get_all(name, []) for party in parties_in(to)
        ),
        sent=_date(message.get("date", "")),
        subject=_words(message.get("subject", "")),
        body=_body(message),
        headers=headers_of(message.items()),
        attachments=tuple(
            Attachment(_words(part.get_filename("")), part.get_content_type(), _bytes(part))
            for part in leaves
            if not (part.is_multipart() or _is_body(part))
        ),
        enclosed=tuple(_mail(_enclosed(part)) for part in leaves if part.get_content_type() == "message/rfc822"),
    )


def _children(part: Message) -> list[Message]:
    return [child for child in part.get_payload() if isinstance(child, Message)] if part.is_multipart() else []


def _enclosed(part: Message) -> Message:
    [message] = _children(part)
    # The standard forbids base64 here, so the parser has left it undecoded.
    encoded = part.get("content-transfer-encoding", "").lower() == "base64"
    return _parse(base64.b64decode(_bytes(message))) if encoded else message


def _leaves(part: Message) -> Iterator[Message]:
    """Unlike `iter_attachments`, this finds a PDF inside an alternative. Unlike `walk`, it stays in one message."""
    if part.get_content_maintype() != "multipart":
        yield part
    elif not part.is_multipart():
        raise limits.Unreadable("a mail whose parts are missing or cut off")
    else:
        for child in _children(part):
            yield from _leaves(child)


def _is_body(part: Message) -> bool:
    attached = part.get_filename() or part.get_content_disposition() == "attachment"
    return part.get_content_type() in BODY_TYPES and not attached


def _body(part: Message) -> str:
    if _is_body(part):
        return html_to_text(_text(part)) if part.get_content_subtype() == "html" else _text(part)
    if part.get_content_maintype() != "multipart":
        return ""
    texts = filter(str.strip, map(_body, _children(part)))
    # Alternatives come plainest first.
    return next(texts, "") if part.get_content_subtype() == "alternative" else "\n\n".join(texts)


def _bytes(part: Message) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _text(part: Message) -> str:
    charset = "ascii"
    with suppress(LookupError):
        charset = codecs.lookup(part.get_content_charset("ascii")).name
    # These two are what programs declare when they do not know.
    text = decode(_bytes(part)) if charset in ("ascii", "iso8859-1") else _bytes(part).decode(charset, "replace")
    if str(part.get_param("delsp")).lower() == "yes":  # flowed text that is wrapped inside its words
        return re.sub(r"(?<!--) \r?\n(?!>)", "", text)
    return text


def _words(header: str) -> str:
    """A header with its =?utf-8?…?= words decoded."""
    return str(policy.default.header_factory("subject", header)) if "=?" in header else header


def _date(header: str) -> datetime | None:
    try:
        sent = parsedate_to_datetime(header)
    except ValueError:
        return None
    return sent.replace(tzinfo=UTC) if "-0000" in header else sent
