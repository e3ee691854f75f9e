"""Turns an attributed item into the numbered passages that a reader gets."""

from datetime import date
from functools import partial

from memory.facts.items import Item
from memory.mining.attribution import AttributedBlock, Attribution
from memory.mining.said_by import name_of_member
from memory.reading.passages import passages_of
from memory.reading.statements import Correspondence, Passage


def correspondence_of(attribution: Attribution, today: date) -> Correspondence:
    """Return the item as numbered passages, each with its speaker, date and role."""
    item = attribution.item
    passages: list[Passage] = []
    for number, part in enumerate(attribution.blocks):
        passages += passages_of(_block_as_passage(part, number, item, today))
    book = attribution.book
    client_names = tuple(book.names[client] for client in sorted(attribution.clients))
    return Correspondence(tuple(passages), item.subject, book.advisor.get_full_name(), client_names)


def _block_as_passage(part: AttributedBlock, number: int, item: Item, today: date) -> Passage:
    """Return a whole block as one passage, dated no later than its item or today."""
    block = part.block
    speaker = block.speaker.name
    if part.member:
        speaker = name_of_member(part.member, block.speaker)
    said_on = min(block.said_on or today, item.at.date(), today)
    make_passage = partial(Passage, text=block.text, voice=part.voice, said_on=said_on, speaker=speaker, block=number)
    if block.quoted:
        return make_passage(role="quoted")
    if item.kind == "transcript":
        return make_passage(role="turn")
    return make_passage(role="text")
