"""Turns a mail into items, whichever format it came in."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from memory.facts.items import Item
from remy.sources.files.file import MESSAGE_DEPTH, Contents, File, content_id
from remy.sources.files.mail.attachments import (
    is_a_photo_or_scan,
    is_calendar,
    is_decoration,
    is_encrypted,
    listed_names,
    with_suffix,
)
from remy.sources.files.mail.automatic_mail import is_personal
from remy.sources.files.mail.parsed_mail import Mail
from remy.sources.files.mail.quoted_and_forwarded import blocks_in
from remy.sources.files.mail.sender_and_dmarc import sender_of
from remy.sources.files.mail.smime import ENCRYPTED
from remy.sources.files.unwrapping_lines import one_line


def items_of(mail: Mail, file: File) -> Contents:
    """Yield a personal mail as an item, and then what is attached to it. Of other mail, yield only invitations."""
    if not is_personal(mail):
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
    events = tuple(attachment for attachment in mail.attachments if is_calendar(attachment))
    headers = dict(mail.headers)
    headers.pop("auto-submitted", None)
    invitation = replace(mail, body="", headers=headers, attachments=events, enclosed=())
    if events and is_personal(invitation):
        yield from _attached_contents(invitation, _make_item(invitation, file), file)


def _make_item(mail: Mail, file: File) -> Item:
    """Return the mail itself as an item, without what is attached to it."""
    at = file.to_bank_zone(mail.sent or file.dated)
    subject = one_line(mail.subject)
    sender = sender_of(mail)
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
        attachments=listed_names(mail.attachments),
    )


def _identify_by_content(mail: Mail, subject: str, at: datetime) -> str:
    """Return an identity for a mail without a Message-ID."""
    # A time that comes from the file is left out, because two copies must agree.
    timestamp = at.timestamp() if mail.sent else None
    words = [mail.sender.address, str(timestamp), subject, *mail.body.split()]
    return content_id(" ".join(words).encode(errors="replace"))


def _is_inlined(enclosed: Mail) -> bool:
    """Return whether an enclosed mail counts as an inline forward: without an id, its copies cannot be told apart."""
    return not enclosed.message_id and is_personal(enclosed)


def _inlined_mails(mail: Mail) -> Iterator[Mail]:
    """Yield the enclosed mails that count as inline forwards, at any depth."""
    for enclosed in mail.enclosed:
        if _is_inlined(enclosed):
            yield enclosed
            yield from _inlined_mails(enclosed)


def _attached_contents(mail: Mail, carrier: Item, file: File) -> Contents:
    """Yield a mail's attachments, as files to read or as unread parts, and the contents of its enclosed mails."""
    MESSAGE_DEPTH.check(file.depth)
    for attachment in mail.attachments:
        attachment = with_suffix(attachment)
        attached_file = file.attachment(attachment.name, attachment.data, carrier)
        if is_encrypted(attachment):
            yield attached_file.unread(ENCRYPTED, attached_file.part)
        elif is_a_photo_or_scan(attachment) or not is_decoration(attachment):
            yield attached_file

    inner_file = replace(file, dated=carrier.at, carrier=carrier, depth=file.depth + 1)
    for enclosed in mail.enclosed:
        if _is_inlined(enclosed):
            yield from _attached_contents(enclosed, carrier, inner_file)
        else:
            yield from items_of(enclosed, inner_file)
