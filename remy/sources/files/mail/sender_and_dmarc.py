"""Reads from a mail's headers who sent it, where replies go, and whether it failed DMARC."""

import re
from dataclasses import replace

from memory.facts.items import Party
from memory.text.mail_addresses import addresses_in
from remy.sources.files.mail.parsed_mail import AUTHENTICATION_RESULTS, Mail

NO_SENDER = Party("Unknown sender")  # Without any, the words would pass for the advisor's own.
DMARC_FAILED = re.compile(r"(?<![\w.-])dmarc\s*=\s*(?:fail|reject|quarantine)\b", re.IGNORECASE)


def sender_of(mail: Mail) -> Party:
    """Return the sender, with what the headers say against them."""
    if mail.sender == Party():
        return NO_SENDER
    reply_to = tuple(addresses_in(mail.headers.get("reply-to", "")))
    return replace(mail.sender, failed_dmarc=_failed_dmarc(mail), reply_to=reply_to)


def _failed_dmarc(mail: Mail) -> bool:
    """Return whether any server found that the mail is not from the sender's domain."""
    return any(AUTHENTICATION_RESULTS in name and DMARC_FAILED.search(value) for name, value in mail.headers.items())
