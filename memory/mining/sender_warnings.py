"""Puts on a source what is in doubt about its sender, so that every card, page and brief can show it."""

import re
from collections.abc import Collection

from memory.facts.fact import Request, Source
from memory.mining.attribution import Attribution
from memory.mining.fraud_signs import asks_for_money, changes_contact_details
from memory.mining.senders import Sender
from memory.reading.reader import Reader
from memory.text.strings import NOT_STORED
from memory.text.word_list import names_any

PAYMENTS = "payment-instructions"
CONTACT_FIELDS = ("address", "email")


def with_doubt(source: Source, sender: Sender, whose: Attribution, reader: Reader, fields: Collection[str]) -> Source:
    """Return the source as coming from this sender. `fields` are those in which a reader has found something."""
    if not sender.doubt:
        return source.as_from_a_known_sender()
    names = sorted(member.name for member in sender.members)
    return source.but(
        doubt=sender.doubt,
        sender=_screened(sender, whose, reader),
        poses_as=names[0] if names else "",
        resembles=sender.resembles,
        concerns="" if sender.is_trusted else _request_of(sender, whose, fields),
    )


def _screened(sender: Sender, whose: Attribution, reader: Reader) -> str:
    """Return the address, unless it is that of a clinic, a parish or the like."""
    if sender.doubt in ("colleague", "failed DMARC", "look-alike"):
        return sender.address
    if names_any(re.sub(r"[\W\d_]", " ", sender.address), reader.rules.excluded_words):
        return NOT_STORED
    name = whose.item.sender.name
    if sender.address and not sender.members and reader.is_name_excluded(name):
        return NOT_STORED
    return sender.address


def _request_of(sender: Sender, whose: Attribution, fields: Collection[str]) -> Request:
    texts = [whose.item.subject]
    texts += [part.block.text for part in whose.blocks if part.sender == sender and not part.block.quoted]
    text = "\n".join(texts)
    wants_money = PAYMENTS in fields or asks_for_money(text)
    if any(field in fields for field in CONTACT_FIELDS) or changes_contact_details(text):
        return "money and contact details" if wants_money else "contact details"
    return "money" if wants_money else ""
