"""Turns a mail into items, whichever format it came in."""

import mimetypes
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from memory.facts.items import Item, Party
from remy.sources.files import limits
from remy.sources.files.boilerplate import compile_any
from remy.sources.files.file import Contents, File, content_id
from remy.sources.files.lines import one_line
from remy.sources.files.mail.replies import SUBJECT_TAGS, blocks_in
from remy.sources.files.mail.signed import ENCRYPTED
from remy.sources.files.pages import pictures

# The subject of an out-of-office reply or a bounce.
AUTOMATIC_SUBJECT = compile_any(
    rf"{SUBJECT_TAGS}"
    r"(?:automatic reply|auto(?:matic)?[ -]?(?:reply|response)|out of (?:the )?office(?: auto ?reply| reply)?"
    r"|automatische antwort|abwesenheitsnotiz|abwesend|réponse automatique|absente?(?: du bureau)?|absence du bureau"
    r"|risposta automatica|fuori (?:sede|ufficio)|undeliverable|unzustellbar|non remis|non recapitabile) ?(?::|$)"
)
AUTOMATIC_HEADERS = {"x-autoreply", "x-autorespond", "x-failed-recipients"}
AUTHENTICATION_RESULTS = "authentication-results"  # the header, also as gateways rename it: ARC-…, X-Original-…
DMARC_FAILED = re.compile(r"(?<![\w.-])dmarc\s*=\s*(?:fail|reject|quarantine)\b", re.IGNORECASE)
REPLY_HEADERS = {"in-reply-to", "references"}
# Attachments that a mail does not list: logos, signatures, business cards, invitations, and the scraps into which
# Exchange cuts a mail from an iPhone.
UNLISTED_NAME = compile_any(r"(?:image\d*|outlook-\w+|logo\w*)\.\w+", r".*\.(?:p7s|asc|sig|vcf|ics)", r"ATT\d+\.\w+")
# Attachments that are not read: pictures that show no page, signatures, business cards and those scraps.
UNREAD_NAME = compile_any(
    r".*\.(?:png|jpe?g|gif|bmp|tiff?|heic|svg|webp|emz|wmz|p7s|asc|sig|vcf)", r"ATT\d+\.(?:txt|html?)"
)


class Attachment(NamedTuple):
    """Holds a file that is attached to a mail."""

    name: str
    media_type: str
    data: bytes


@dataclass(frozen=True)
class Mail:
    """Holds a parsed mail, in the same form for every format."""

    message_id: str
    sender: Party
    recipients: tuple[Party, ...]
    sent: datetime | None
    subject: str
    body: str
    headers: Mapping[str, str]  # with names in lower case
    attachments: tuple[Attachment, ...] = ()
    enclosed: tuple["Mail", ...] = ()  # the mails that are attached to it


def headers_of(lines: Iterable[tuple[str, object]]) -> dict[str, str]:
    """Return a mail's headers by their names in lower case.

    Every server's verdict is kept, so that one which the sender wrote cannot hide the bank's own.
    """
    headers: dict[str, str] = {}
    for name, value in lines:
        key = name.lower()
        if AUTHENTICATION_RESULTS in key and key in headers:
            headers[key] += f"; {value}"
        else:
            headers[key] = str(value)
    return headers


def items_of(mail: Mail, file: File) -> Contents:
    """Yield a personal mail as an item, and then what is attached to it. Of other mail, yield only invitations."""
    if not _is_personal(mail):
        yield from _invitations_in(mail, file)
        return
    item = _make_item(mail, file)
    for enclosed in _inlined_mails(mail):
        forwarded = _make_item(enclosed, replace(file, dated=item.at))
        item = _append_forwarded(item, forwarded)
    yield item
    yield from _attached_contents(mail, item, file)


def _append_forwarded(item: Item, forwarded: Item) -> Item:
    """Return the item with the forwarded mail's words after its own, dated if they are from another day."""
    blocks = list(item.blocks)
    for block in forwarded.blocks:
        if not block.said_on and forwarded.at.date() != item.at.date():
            block = replace(block, said_on=forwarded.at.date())
        blocks.append(block)
    return replace(item, blocks=tuple(blocks))


def _invitations_in(mail: Mail, file: File) -> Contents:
    """Yield the events in a mail that a calendar program sent for a person, and marked as automatic.

    The mail's text is the program's, but the event is the person's.
    """
    events = tuple(attachment for attachment in mail.attachments if _is_calendar(attachment))
    headers = dict(mail.headers)
    headers.pop("auto-submitted", None)
    invitation = replace(mail, body="", headers=headers, attachments=events, enclosed=())
    if events and _is_personal(invitation):
        yield from _attached_contents(invitation, _make_item(invitation, file), file)


def _is_calendar(attachment: Attachment) -> bool:
    return attachment.media_type == "text/calendar" or attachment.name.lower().endswith(".ics")


def _make_item(mail: Mail, file: File) -> Item:
    """Return the mail itself as an item, without what is attached to it."""
    at = file.to_bank_zone(mail.sent or file.dated)
    subject = one_line(mail.subject)
    sender = replace(mail.sender, failed_dmarc=_failed_dmarc(mail))
    file_name = "" if mail.message_id else file.name
    return Item(
        kind="email",
        identity=mail.message_id or _identify_by_content(mail, subject, at),
        ref=mail.message_id,
        at=at,
        subject=subject,
        file_name=file_name,
        sender=sender,
        parties=tuple(dict.fromkeys(mail.recipients)),
        carriers=file.carriers,
        blocks=blocks_in(mail.body, sender, subject, at.date()),
        attachments=_listed_names(mail.attachments),
    )


def _identify_by_content(mail: Mail, subject: str, at: datetime) -> str:
    """Return an identity for a mail without a Message-ID."""
    # A time that comes from the file is left out, because two copies must agree.
    timestamp = at.timestamp() if mail.sent else None
    words = [mail.sender.address, str(timestamp), subject, *mail.body.split()]
    return content_id(" ".join(words).encode(errors="replace"))


def _listed_names(attachments: Iterable[Attachment]) -> tuple[str, ...]:
    names = []
    for attachment in attachments:
        if attachment.name and not UNLISTED_NAME.fullmatch(attachment.name):
            names.append(attachment.name)
    return tuple(names)


def _failed_dmarc(mail: Mail) -> bool:
    """Return whether any server found that the mail is not from the sender's domain."""
    return any(AUTHENTICATION_RESULTS in name and DMARC_FAILED.search(value) for name, value in mail.headers.items())


def _is_inlined(enclosed: Mail) -> bool:
    """Return whether an enclosed mail counts as an inline forward: without an id, its copies cannot be told apart."""
    return not enclosed.message_id and _is_personal(enclosed)


def _inlined_mails(mail: Mail) -> Iterator[Mail]:
    """Yield the enclosed mails that count as inline forwards, at any depth."""
    for enclosed in mail.enclosed:
        if _is_inlined(enclosed):
            yield enclosed
            yield from _inlined_mails(enclosed)


def _attached_contents(mail: Mail, carrier: Item, file: File) -> Contents:
    """Yield a mail's attachments, as files to read or as unread parts, and the contents of its enclosed mails."""
    limits.MESSAGE_DEPTH.check(file.depth)
    for attachment in mail.attachments:
        attachment = _with_suffix(attachment)
        attached_file = file.attachment(attachment.name, attachment.data, carrier)
        if _is_encrypted(attachment):
            yield attached_file.unread(ENCRYPTED, attached_file.part)
        elif _is_a_photo_or_scan(attachment) or not _is_decoration(attachment):
            yield attached_file

    inner_file = replace(file, dated=carrier.at, carrier=carrier, depth=file.depth + 1)
    for enclosed in mail.enclosed:
        if _is_inlined(enclosed):
            yield from _attached_contents(enclosed, carrier, inner_file)
        else:
            yield from items_of(enclosed, inner_file)


def _with_suffix(attachment: Attachment) -> Attachment:
    """Give an attachment whose name has no suffix the one of its media type."""
    if "." in attachment.name:
        return attachment
    stem = attachment.name or "attachment"
    suffix = mimetypes.guess_extension(attachment.media_type) or ""
    return attachment._replace(name=stem + suffix)


def _is_encrypted(attachment: Attachment) -> bool:
    return attachment.media_type == "application/pgp-encrypted"


def _is_a_photo_or_scan(attachment: Attachment) -> bool:
    """Return whether a picture may hold a document, and is not a logo or a banner."""
    name, media_type, data = attachment
    is_a_picture = media_type.startswith("image/") or name.lower().endswith(pictures.SUFFIXES)
    return is_a_picture and pictures.may_be_a_page(name, data)


def _is_decoration(attachment: Attachment) -> bool:
    """Return whether the attachment is a picture, a digital signature or the like, which has no text to read."""
    if attachment.media_type.startswith("image/") or attachment.media_type.endswith("-signature"):
        return True
    return bool(UNREAD_NAME.fullmatch(attachment.name))


def _is_personal(mail: Mail) -> bool:
    """Return whether a person wrote and sent the mail: it is no newsletter, automatic reply, bounce or draft."""
    return not (_is_automatic(mail) or _is_draft(mail) or _is_newsletter(mail))


def _is_automatic(mail: Mail) -> bool:
    return (
        _header(mail, "auto-submitted") not in ("", "no")
        or _header(mail, "precedence") == "auto_reply"
        or _header(mail, "content-type") == "multipart/report"
        or not AUTOMATIC_HEADERS.isdisjoint(mail.headers)
        or bool(AUTOMATIC_SUBJECT.match(mail.subject))
        or mail.sender.address.startswith(("mailer-daemon@", "postmaster@"))
    )


def _is_draft(mail: Mail) -> bool:
    return (
        _header(mail, "x-unsent") == "1"
        or bool(_header(mail, "x-mozilla-draft-info"))
        or "draft" in _header(mail, "x-gmail-labels").split(",")
    )


def _is_newsletter(mail: Mail) -> bool:
    """Return whether the mail was sent in bulk, and not to a list that its readers can write to."""
    is_bulk = "list-id" in mail.headers or _header(mail, "precedence") in ("bulk", "list", "junk")
    # Some firms' servers offer to unsubscribe in every mail, also in a person's reply.
    if "list-unsubscribe" in mail.headers and REPLY_HEADERS.isdisjoint(mail.headers):
        is_bulk = True
    return is_bulk and "mailto:" not in _header(mail, "list-post")


def _header(mail: Mail, name: str) -> str:
    """Return a header's value in lower case, without its parameters."""
    return mail.headers.get(name, "").partition(";")[0].strip().lower()
