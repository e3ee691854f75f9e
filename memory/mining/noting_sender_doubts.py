"""Puts on a source what is in doubt about its sender, so that every card, page and brief can show it."""

import re
from collections.abc import Collection

from memory.facts.fact import Request, Source
from memory.mining.attribution import Attribution
from memory.mining.fraud_signs import asks_for_money, changes_contact_details
from memory.mining.sender_trust import Sender
from memory.reading.reader import Reader
from memory.text.strings import NOT_STORED
from memory.text.word_list import names_any

# A fact in one of these fields shows what a mail asks for, even where its words do not.
PAYMENT_FIELD = "payment-instructions"
CONTACT_FIELDS = frozenset({"address", "email"})


def with_doubt(
    source: Source, sender: Sender, attribution: Attribution, reader: Reader, fields: Collection[str]
) -> Source:
    """Return the source as coming from this sender. `fields` are those in which a reader has found something."""
    concerns = _suspect_request(sender, attribution, fields)
    if concerns and sender.strange_reply_address:
        sender = Sender("reply address", sender.strange_reply_address, sender.members, resembles=sender.address)
    if not sender.doubt:
        return source.as_from_a_known_sender()
    return source.but(
        doubt=sender.doubt,
        sender=_screened_address(sender, attribution, reader),
        poses_as=min((member.name for member in sender.members), default=""),
        resembles=sender.resembles,
        concerns=concerns,
    )


def _screened_address(sender: Sender, attribution: Attribution, reader: Reader) -> str:
    """Return the address, unless it is that of a clinic, a parish or the like."""
    if sender.doubt in ("colleague", "failed DMARC", "look-alike"):
        return sender.address
    address_as_words = re.sub(r"[\W\d_]", " ", sender.address)
    if names_any(address_as_words, reader.rules.excluded_words):
        return NOT_STORED
    name = attribution.item.sender.name
    if sender.address and not sender.members and reader.is_name_excluded(name):
        return NOT_STORED
    return sender.address


def _suspect_request(sender: Sender, attribution: Attribution, fields: Collection[str]) -> Request:
    """Return what a sender asks for, of the things that a fraud would, unless nothing about the mail is in doubt."""
    if sender.is_trusted and not sender.strange_reply_address:
        return ""
    texts = [part.block.text for part in attribution.new_blocks if part.sender == sender]
    text = "\n".join([attribution.item.subject, *texts])
    wants_money = PAYMENT_FIELD in fields or asks_for_money(text)
    wants_new_contact = not CONTACT_FIELDS.isdisjoint(fields) or changes_contact_details(text)
    if wants_money and wants_new_contact:
        return "money and contact details"
    if wants_new_contact:
        return "contact details"
    if wants_money:
        return "money"
    return ""
