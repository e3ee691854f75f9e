"""Decides what a fact keeps of whoever said it: their name, the basis that they give it, and any doubt about them."""

import re
from collections.abc import Collection

from memory.facts.fact import Basis, Request, Source
from memory.facts.items import Party
from memory.mining.attribution import AttributedBlock, Attribution
from memory.mining.fraud_signs import request_in
from memory.mining.sender_trust import Sender
from memory.mining.who_is_who import Book, Member
from memory.reading.reader import Reader
from memory.reading.statements import Voice
from memory.text.markers import NOT_STORED
from memory.text.person_and_company_names import name_of
from memory.text.word_list import names_any

NO_AUTHOR = "the CRM"  # for a contact note that names none
THIRD_PARTY = "a third party"  # in place of a name that is unknown or must not be stored

# A fact's basis, by who said it.
BASES: dict[Voice, Basis] = {
    "client": "client-stated",
    "advisor": "firm-confirmed",
    "other": "observed",
    "note": "observed",
}


def label_for_unproven_sender(source: Source) -> str:
    """Return what stands for a sender who has only claimed a name, since it must not be that name."""
    if not source.is_posing:
        return ""
    if source.doubt == "failed DMARC":
        return f"{source.sender} (unverified)"
    if source.sender == NOT_STORED:
        return THIRD_PARTY
    return source.sender


def speaker_name(part: AttributedBlock, attribution: Attribution, reader: Reader) -> str:
    """Return the name of a block's speaker, or of the item's sender if the block has none."""
    speaker = part.block.speaker
    if part.member:
        return name_of_member(part.member, speaker)
    if speaker == Party():
        speaker = attribution.item.sender
    return screened_name(speaker, attribution.book, reader)


def screened_name(party: Party, book: Book, reader: Reader) -> str:
    """Return a party's name as it may be stored. A stranger's is screened, since it can be a clinic's or a parish's."""
    name = party.name or party.address
    is_known = book.is_advisor(party) or book.knows(party)
    if is_known or not reader.is_name_excluded(name):
        return name
    return THIRD_PARTY


def name_of_member(member: Member, speaker: Party) -> str:
    """Return the name that the core system has, unless that is a couple's and only one of them speaks."""
    if member.role:
        return member.name
    speaker_words = set(name_of(speaker.name))
    if speaker_words and speaker_words < set(name_of(member.name)):
        return speaker.name
    return member.name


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
    return request_in(text, fields)
