"""A mail as items, whichever format it came in."""

import mimetypes
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from memory.facts.items import Item, Party
from remy.sources.files import limits
from remy.sources.files.boilerplate import any_of
from remy.sources.files.file import File, Found, digest
from remy.sources.files.lines import one_line
from remy.sources.files.mail.replies import TAG, blocks_in

AUTOMATIC_SUBJECT = any_of(
    rf"{TAG}(?:automatic reply|auto(?:matic)?[ -]?(?:reply|response)|out of (?:the )?office(?: auto ?reply| reply)?"
    r"|automatische antwort|abwesenheitsnotiz|abwesend|réponse automatique|absente?(?: du bureau)?|absence du bureau"
    r"|risposta automatica|fuori (?:sede|ufficio)|undeliverable|unzustellbar|non remis|non recapitabile) ?(?::|$)"
)
AUTOMATIC_HEADERS = {"x-autoreply", "x-autorespond", "x-failed-recipients"}
VERDICTS = "authentication-results"  # the header, also as gateways rename it: ARC-…, X-Original-…
DMARC_FAILED = re.compile(r"(?<![\w.-])dmarc\s*=\s*(?:fail|reject|quarantine)\b", re.IGNORECASE)
ICS = any_of(r"\.ics$")
LIST_HEADERS = {"list-unsubscribe", "list-id"}
# Pictures, signatures, business cards, and the scraps into which Exchange cuts a mail from an iPhone.
ORNAMENT = any_of(r"(?:image\d*|outlook-\w+|logo\w*)\.\w+", r".*\.(?:p7s|asc|sig|vcf|ics)", r"ATT\d+\.\w+")
DECORATION = any_of(r".*\.(?:png|jpe?g|gif|bmp|tiff?|heic|svg|webp|emz|wmz|p7s|asc|sig|vcf)", r"ATT\d+\.(?:txt|html?)")
SMALLEST_PHOTO = 100_000  # bytes


class Attachment(NamedTuple):
    name: str
    media_type: str
    data: bytes


@dataclass(frozen=True)
class Mail:
    message_id: str
    sender: Party
    recipients: tuple[Party, ...]
    sent: datetime | None
    subject: str
    body: str
    headers: Mapping[str, str]  # with names in lower case
    attachments: tuple[Attachment, ...] = ()
    enclosed: tuple["Mail", ...] = ()


def headers_of(lines: Iterable[tuple[str, object]]) -> dict[str, str]:
    """Return a mail's headers by their names in lower case.

    Every server's verdict is kept, so that one which the sender wrote cannot hide the bank's own.
    """
    headers: dict[str, str] = {}
    for name, value in lines:
        key = name.lower()
        if VERDICTS in key and key in headers:
            headers[key] += f"; {value}"
        else:
            headers[key] = str(value)
    return headers


def items_of(mail: Mail, file: File) -> Found:
    if not _is_personal(mail):
        yield from _invitations(mail, file)
        return
    item = _item(mail, file)
    # Without an id, an enclosed mail could not be told from its other copies: it counts as an inline forward.
    forwarded = (_item(inner, replace(file, dated=item.at)) for inner in _without_id(mail))
    for inner in forwarded:
        day = inner.at.date() if inner.at.date() != item.at.date() else None
        blocks = (replace(block, said_on=block.said_on or day) for block in inner.blocks)
        item = replace(item, blocks=(*item.blocks, *blocks))
    yield item
    yield from _contents(mail, item, file)


def _invitations(mail: Mail, file: File) -> Found:
    """A calendar program marks what it sends for a person as automatic. The text is its own, the event is not."""
    events = tuple(part for part in mail.attachments if part.media_type == "text/calendar" or ICS.search(part.name))
    headers = {name: value for name, value in mail.headers.items() if name != "auto-submitted"}
    invitation = replace(mail, body="", headers=headers, attachments=events, enclosed=())
    if events and _is_personal(invitation):
        yield from _contents(invitation, _item(invitation, file), file)


def _item(mail: Mail, file: File) -> Item:
    at = file.local(mail.sent or file.dated)
    subject = one_line(mail.subject)
    # Not `at`, which may come from the file: two copies must agree.
    fingerprint = [mail.sender.address, str(mail.sent and at.timestamp()), subject, *mail.body.split()]
    sender = replace(mail.sender, failed_dmarc=_failed_dmarc(mail))
    return Item(
        kind="email",
        identity=mail.message_id or digest(" ".join(fingerprint).encode(errors="replace")),
        ref=mail.message_id,
        at=at,
        subject=subject,
        file_name="" if mail.message_id else file.name,
        sender=sender,
        parties=tuple(dict.fromkeys(mail.recipients)),
        carriers=file.carriers,
        blocks=blocks_in(mail.body, sender, subject, at.date()),
        attachments=tuple(part.name for part in mail.attachments if part.name and not ORNAMENT.fullmatch(part.name)),
    )


def _failed_dmarc(mail: Mail) -> bool:
    return any(VERDICTS in name and DMARC_FAILED.search(value) for name, value in mail.headers.items())


def _without_id(mail: Mail) -> Iterator[Mail]:
    for inner in mail.enclosed:
        if not inner.message_id and _is_personal(inner):
            yield inner
            yield from _without_id(inner)


def _is_a_photo_or_scan(name: str, media_type: str, data: bytes) -> bool:
    """Return whether a picture may hold a document, and is not a logo or a banner."""
    if ORNAMENT.fullmatch(name):
        return False
    if media_type == "image/tiff" or name.lower().endswith((".tif", ".tiff")):
        return True
    return (media_type.startswith("image/") or bool(DECORATION.fullmatch(name))) and len(data) >= SMALLEST_PHOTO


def _contents(mail: Mail, carrier: Item, file: File) -> Found:
    limits.MESSAGE_DEPTH.check(file.depth)
    for name, media_type, data in mail.attachments:
        if "." not in name:
            name = (name or "attachment") + (mimetypes.guess_extension(media_type) or "")
        if name.lower().endswith(".p7m") or media_type == "application/pgp-encrypted":
            sealed = file.attachment(name, data, carrier)
            yield sealed.unread("the mail is encrypted, or sealed by its signature", sealed.part)
        elif _is_a_photo_or_scan(name, media_type, data):
            picture = file.attachment(name, data, carrier)
            yield picture.unread("a photo or scan, whose text Remy cannot read", picture.part)
        elif not (media_type.startswith("image/") or media_type.endswith("-signature") or DECORATION.fullmatch(name)):
            yield file.attachment(name, data, carrier)
    within = replace(file, dated=carrier.at, carrier=carrier, depth=file.depth + 1)
    for inner in mail.enclosed:
        inlined = _is_personal(inner) and not inner.message_id
        yield from _contents(inner, carrier, within) if inlined else items_of(inner, within)


def _is_personal(mail: Mail) -> bool:
    """Whether a person wrote and sent it: no newsletter, automatic reply, bounce or draft."""

    def header(name: str) -> str:
        return mail.headers.get(name, "").partition(";")[0].strip().lower()

    automatic = (
        header("auto-submitted") not in ("", "no")
        or header("precedence") == "auto_reply"
        or header("content-type") == "multipart/report"
        or AUTOMATIC_HEADERS & mail.headers.keys()
        or AUTOMATIC_SUBJECT.match(mail.subject)
        or mail.sender.address.startswith(("mailer-daemon@", "postmaster@"))
    )
    draft = (
        header("x-unsent") == "1" or header("x-mozilla-draft-info") or "draft" in header("x-gmail-labels").split(",")
    )
    bulk = LIST_HEADERS & mail.headers.keys() or header("precedence") in ("bulk", "list", "junk")
    discussion = "mailto:" in header("list-post")  # a list that its readers can write to
    return not (automatic or draft or (bulk and not discussion))
