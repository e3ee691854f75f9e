"""Defines a mail as every format's parser hands it on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from memory.facts.items import Party

AUTHENTICATION_RESULTS = "authentication-results"  # the header, also as gateways rename it: ARC-…, X-Original-…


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
