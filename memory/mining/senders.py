"""How far a sender is to be believed. Only an address on file, in a mail that did not fail DMARC, is known."""

from dataclasses import dataclass, replace

from memory.facts.fact import POSING, Doubt
from memory.facts.items import Item, Party
from memory.mining.directory import Book, Member


@dataclass(frozen=True)
class Sender:
    """Whoever vouches for some words."""

    doubt: Doubt = ""
    address: str = ""  # from which the words really came
    members: frozenset[Member] = frozenset()  # who they are or claim to be
    resembles: str = ""

    @property
    def is_posing(self) -> bool:
        return self.doubt in POSING

    @property
    def is_trusted(self) -> bool:
        """Whether what they send on is taken to be unaltered."""
        return self.doubt in ("", "colleague")

    @property
    def clients(self) -> set[str]:
        return {member.client for member in self.members}


def sender_of(speaker: Party, item: Item, book: Book) -> Sender:
    """Judge one speaker of an item. Words that were sent on are worth no more than whoever sent them on."""
    if item.kind == "transcript":  # its speakers were in a call with the advisor
        return Sender(members=frozenset(book.who(speaker)))
    carriers = [*item.carriers]
    if speaker == Party():
        speaker = item.sender
    elif speaker != item.sender:
        carriers.append(item.sender)

    author = _judge(speaker, book)
    for party in carriers:
        carrier = _judge(party, book)
        if carrier.is_posing:
            return replace(carrier, members=author.members or carrier.members)
        is_another_clients = author.clients and carrier.clients and author.clients.isdisjoint(carrier.clients)
        if is_another_clients or not carrier.is_trusted:
            doubt: Doubt = "forwarded" if author.members or book.is_advisor(speaker) else "unknown"
            return Sender(doubt, carrier.address, author.members)
    return author


def _judge(party: Party, book: Book) -> Sender:
    address = party.address
    if party.failed_dmarc and book.is_familiar(address):
        return Sender("failed DMARC", address, frozenset(book.at_address(address)))
    if party == Party() or book.is_advisor(party):
        return Sender(address=address)

    members = frozenset(book.who(party))
    if not address:
        return Sender("name only" if members else "colleague", members=members)
    if book.at_address(address) or book.is_confirmed(address):
        return Sender(address=address, members=members)
    if book.is_colleague(address):
        return Sender("colleague", address)
    if book.is_on_file_elsewhere(address):
        return Sender("unknown", address)

    if genuine := book.imitated_by(party):
        return Sender("look-alike", address, members or frozenset(book.at_address(genuine)), genuine)
    if genuine := book.domain_imitated_by(address):
        return Sender("look-alike", address, members, genuine)
    if members := members or frozenset(book.spelled_by(party)):
        return Sender("not on file", address, members)
    return Sender("unknown", address)
