"""Gives the name under which a speaker or sender is stored."""

from memory.facts.fact import Source
from memory.facts.items import Party
from memory.mining.attribution import AttributedBlock, Attribution
from memory.mining.name_words import name_of
from memory.mining.who_is_who import Book, Member
from memory.reading.reader import Reader
from memory.text.strings import NOT_STORED

NO_AUTHOR = "the CRM"  # for a contact note that names none
THIRD_PARTY = "a third party"  # in place of a name that is unknown or must not be stored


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
