"""Judges how far a sender is to be believed. Only an address on file, in a mail that did not fail DMARC, is known."""

from dataclasses import dataclass, replace

from memory.facts.fact import POSING, Doubt
from memory.facts.items import Item, Party
from memory.mining.who_is_who import Book, Member, clients_among
from memory.text.mail_addresses import domain_of, is_at_a_provider


@dataclass(frozen=True)
class Sender:
    """Whoever vouches for some words, and what is in doubt about them."""

    doubt: Doubt = ""
    address: str = ""  # from which the words really came
    members: frozenset[Member] = frozenset()  # who they are or claim to be
    resembles: str = ""  # the address on file that theirs looks like
    strange_reply_address: str = ""  # where a reply would go, if they are trusted and that address is not

    @property
    def is_posing(self) -> bool:
        """Return whether they claim to be somebody whom the bank knows, and nothing bears that out."""
        return self.doubt in POSING

    @property
    def is_trusted(self) -> bool:
        """Return whether what they send on is taken to be unaltered."""
        return self.doubt in ("", "colleague")

    @property
    def clients(self) -> set[str]:
        """Return the clients to whose households they belong, or claim to."""
        return clients_among(self.members)


def judge_sender(speaker: Party, item: Item, book: Book) -> Sender:
    """Judge one speaker of an item. Words that were sent on are worth no more than whoever sent them on."""
    if item.kind == "transcript":
        return _judge_speaker_in_a_call(speaker, item, book)
    if item.kind == "note":  # Only the bank's staff write in the CRM, whatever their names.
        return Sender() if book.is_advisor(item.sender) else Sender("colleague")
    carriers = list(item.carriers)
    if speaker == Party():
        speaker = item.sender
    elif speaker != item.sender:
        carriers.append(item.sender)

    author = _judge_party(speaker, book)
    if item.kind == "whatsapp" and author.doubt == "colleague":  # Unlike in Teams, anyone can be behind a name.
        author = Sender("name only")
    for party in carriers:
        carrier = _judge_party(party, book)
        if carrier.is_posing:
            return replace(carrier, members=author.members or carrier.members)
        is_another_clients = author.clients and carrier.clients and author.clients.isdisjoint(carrier.clients)
        if is_another_clients or not carrier.is_trusted:
            if author.members or book.is_advisor(speaker):
                return Sender("forwarded", carrier.address, author.members)
            return Sender("unknown", carrier.address)
    return author


def _judge_speaker_in_a_call(speaker: Party, item: Item, book: Book) -> Sender:
    """Judge a speaker of a transcript. Anyone can join a call under any name, so something has to bear that out."""
    if speaker.address or speaker == Party() or book.is_advisor(speaker):
        return _judge_party(speaker, book)
    members = frozenset(book.who(speaker))
    invited = [party.address for party in item.parties if party.address]
    if invited:
        is_borne_out = any(not members.isdisjoint(book.at_address(address)) for address in invited)
    else:  # A file has no invitation. The advisor has heard who spoke, if they were in the call.
        is_borne_out = any(map(book.is_advisor, item.parties))
    if is_borne_out:
        return Sender(members=members)
    return Sender("name only", members=members)


def _judge_party(party: Party, book: Book) -> Sender:
    """Judge one name and address against the book, whoever has sent the words on."""
    address = party.address
    if party.failed_dmarc and book.is_familiar(address):
        return Sender("failed DMARC", address, frozenset(book.at_address(address)))
    if party == Party() or book.is_advisor(party):
        return Sender(address=address)

    members = frozenset(book.who(party))
    if not address:
        if members:
            return Sender("name only", members=members)
        return Sender("colleague")
    if book.at_address(address) or book.is_confirmed(address):
        return Sender("", address, members, strange_reply_address=_strange_reply_address(party, book))
    if book.is_colleague(address):
        return Sender("colleague", address, strange_reply_address=_strange_reply_address(party, book))
    if book.is_on_file_elsewhere(address):
        return Sender("unknown", address)

    genuine = book.imitated_by(party)
    if genuine:
        return Sender("look-alike", address, members or frozenset(book.at_address(genuine)), genuine)
    genuine = book.domain_imitated_by(address)
    if genuine:
        return Sender("look-alike", address, members, genuine)
    claimed = members or frozenset(book.suggested_by(party))
    if claimed:
        return Sender("not on file", address, claimed)
    return Sender("unknown", address)


def _strange_reply_address(party: Party, book: Book) -> str:
    """Return an address for replies that is neither on file nor at the sender's own domain, if the mail names one."""
    for address in party.reply_to:
        is_at_own_domain = domain_of(address) == domain_of(party.address) and not is_at_a_provider(address)
        if not (is_at_own_domain or book.is_familiar(address)):
            return address
    return ""
