"""Who said it, and whom is it about? This comes before everything else, and needs no model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from memory.facts.items import Block, Item, Party
from memory.mining import mentions
from memory.mining.directory import Book, Member
from memory.mining.fraud_signs import asks_for_money, changes_contact_details
from memory.mining.names import ENTITIES, name_of, words_of
from memory.mining.senders import Sender, sender_of
from memory.reading.statements import Voice
from memory.text.account_names import people_in
from memory.text.sentences import sentences_in
from memory.text.strings import fold

PARENTS = (
    r"my (?:mother|father)|mum|dad|meine mutter|mein vater|mein(?:e[rm]|en) (?:mutter|vater)|mami|papi?|papa|maman"
    r"|ma mere|mon pere|mamma|mia madre|mio padre"
)
OPENING = 2  # sentences in which a text without a heading says whom it is about
OPENING_AT_MOST = 2000  # characters


@dataclass(frozen=True)
class Owners:
    clients: frozenset[str] = frozenset()
    is_guess: bool = False

    @property
    def certain(self) -> str | None:
        return next(iter(self.clients)) if len(self.clients) == 1 and not self.is_guess else None


@dataclass(frozen=True)
class Attributed:
    block: Block
    owners: Owners
    voice: Voice
    member: Member | None  # the speaker, or whom they claim to be, if the book has that person
    sender: Sender


class Attribution:
    def __init__(self, item: Item, book: Book, spokespeople: tuple[str, ...]) -> None:
        self.item = item
        self.book = book
        self.sender = sender_of(item.sender, item, book)
        self._spokespeople = spokespeople
        self._people = (item.sender, *item.parties)
        self._named_in = cache(self._find_named)
        self._heading = self._heading_of_item()
        self._text = "\n".join(b.text for b in item.blocks if not (b.quoted or self._is_foreign(b.speaker)))
        self._opening = " ".join(one.text for one in sentences_in(self._text[:OPENING_AT_MOST])[:OPENING])

        parties = [self.sender.clients]
        parties += [{member.client for member in book.who(party)} for party in item.parties]
        # Those who took part beyond doubt, as against those who share an address or a name.
        self.present = {client for clients in parties if len(clients) == 1 for client in clients}
        self._involved = self.present or set().union(*parties)
        if not self.present and len(meant := self._meant_by_spokesperson()) == 1:
            self.present = meant
            self._involved = meant
        self._is_of_another_book = self._belongs_to_another_book()
        self._may_be_of_another_book = self._is_shared_with_another_book()
        is_unproven = self.sender.is_posing and (item.kind != "calendar" or bool(item.carriers))
        if self._is_of_another_book or self._may_be_of_another_book or is_unproven:
            self.present = set()
        self._is_headed = bool(self._involved or self._named_in(self._heading))
        self.owners = self._owners_of_item()
        self.blocks = [self._attribute(block) for block in item.blocks]

    @property
    def clients(self) -> set[str]:
        """Everyone whom the item may concern."""
        spoken = (part.owners.clients for part in self.blocks if not part.block.quoted)
        return self.present.union(self.owners.clients, *spoken)

    @property
    def namesakes_written_to(self) -> list[str]:
        """The addresses of the recipients who have a name from the book, but not its address."""
        strange = (party for party in self.item.parties if party.address and not self.book.at_address(party.address))
        return [party.address for party in strange if self.book.who(party)]

    @cached_property
    def _is_for_a_client(self) -> bool:
        return mentions.is_written_for_a_client(self._text)

    def owners_of(self, part: Attributed, said: str, before: Sequence[str] = (), above: Sequence[str] = ()) -> Owners:
        """Return whom a statement is about: whom it names, or else whom the text before it named last.

        `before` holds the sentences that lead up to it in its passage and `above` the passages, the nearest first.
        """
        if not part.owners.clients:
            return Owners()
        owners = part.owners
        if part.voice != "client":
            owners = self._owners_by_name(part, said, before, above)
        if not (part.member or self._is_headed):
            owners = self._unless_in_passing(owners, part, said, (said, *before, *above))
        if owners.certain:
            return self._person_or_company(owners.certain, part, said)
        return owners

    def _owners_by_name(self, part: Attributed, said: str, before: Sequence[str], above: Sequence[str]) -> Owners:
        possible = part.owners.clients
        nearby = " ".join([said, *before])
        names_an_outsider = self.book.names_an_outsider(nearby)
        if len(possible) > 1 and not part.owners.is_guess:
            for text in (said, *before, *above):
                if meant := self._meant_in(text, possible):
                    return Owners(frozenset(meant), names_an_outsider)
            if part.member and self.owners.certain in possible:
                return self.owners
        return Owners(possible | self._named_in(nearby), part.owners.is_guess or names_an_outsider)

    def _unless_in_passing(self, owners: Owners, part: Attributed, said: str, texts: Sequence[str]) -> Owners:
        """Judge a statement in an item that only its text ties to a client. `texts` go back from the statement."""
        is_introduced = bool(self._named_in(self._opening))
        for text in texts:
            if self._meant_in(text, owners.clients):
                is_introduced = True
                break
            if self.book.names_an_outsider(text):
                return Owners()

        is_an_outsider = not part.sender.is_trusted or self.book.is_confirmed(part.sender.address)
        is_a_stranger = part.voice == "other" and is_an_outsider
        if is_a_stranger and not (self._is_for_a_client or self._meant_in(self._heading, owners.clients)):
            points_to_client = bool(self._meant_in(said, owners.clients)) or mentions.speaks_of_a_person(said)
            if mentions.speaks_of_self(said):
                return Owners(owners.clients, is_guess=True) if points_to_client else Owners()
            is_introduced &= points_to_client
        return Owners(owners.clients, owners.is_guess or not is_introduced)

    def _person_or_company(self, client: str, part: Attributed, said: str) -> Owners:
        """Return both if a statement could be about a person as well as about their company."""
        book = self.book
        related = book.related_to(client)
        if client not in book.companies:
            companies = related & self._named_in(said)
            is_personal = mentions.speaks_of_a_person(said) or book.is_person_in(said, client)
            referred_to = {company for company in related if self._refers_to(company, said)}
            if len(referred_to) == 1 and not (companies or is_personal) and referred_to <= part.owners.clients:
                return Owners(frozenset(referred_to))
            return Owners(frozenset({client, *companies}))

        if mentions.speaks_of_a_person(said):
            return Owners(frozenset({client, *related}))
        where = [said]
        if mentions.speaks_of_self(said):
            where.append(part.block.speaker.name)
        is_the_subject = client in self._named_in(said) or self._refers_to(client, said)
        if not (is_the_subject or self.owners.certain == client):
            where += [self._heading, self._text]
        return Owners(frozenset({client, *self._people_behind(frozenset([client]), "\n".join(where))}))

    def _refers_to(self, company: str, text: str) -> bool:
        """Return whether the text speaks of "the holding" or "the trust", and the company is one."""
        return not ENTITIES.intersection(words_of(self.book.names[company])).isdisjoint(words_of(text))

    def _find_named(self, text: str) -> frozenset[str]:
        return frozenset(self.book.named_in(mentions.without_passing_names(text)))

    def _meant_in(self, text: str, possible: frozenset[str]) -> frozenset[str]:
        """Return the clients that the text names in full, or else those of the possible ones at whom it hints."""
        if named := self._named_in(text):
            return named
        return possible & self.book.hinted_in(mentions.without_passing_names(text), self._people)

    def _meant_by_spokesperson(self) -> set[str]:
        """Return which of the clients whom the sender serves the item is about, as far as it shows that."""
        served = frozenset(self.sender.clients)
        if not any(member.role for member in self.sender.members):
            return set()
        for text in (self._heading, self._text):
            if meant := self._meant_in(text, served) & served:
                return set(meant)
        if mentions.speaks_of_a_person(self._text):
            return set(served - self.book.companies)
        return set()

    def _is_foreign(self, party: Party) -> bool:
        """Return whether this is a client outside the book, or one of their family. A lawyer can have many clients."""
        if self.book.is_familiar(party.address):
            return False
        return bool(self.book.elsewhere.roles_at(party.address).difference(self._spokespeople))

    def _belongs_to_another_book(self) -> bool:
        item = self.item
        parties = [*item.carriers]
        if item.kind != "calendar" or not self._involved:
            parties.append(item.sender)
        if not self._involved:
            parties += item.parties
        if any(map(self._is_foreign, parties)):
            return True
        roles = self._senders_roles_elsewhere()
        if not roles or self._names_a_client_of_the_sender():
            return False
        return "" in roles or self.book.names_an_outsider(f"{self._heading}\n{self._text}")

    def _is_shared_with_another_book(self) -> bool:
        """Return whether the sender belongs to another book too, and the item does not show that it is for this one."""
        roles = self._senders_roles_elsewhere()
        return bool(roles) and ("" in roles or not self._names_a_client_of_the_sender())

    def _senders_roles_elsewhere(self) -> set[str]:
        """Return what a member of a household is outside the book: a client, say, or someone else's assistant."""
        members = self.sender.members
        if self.item.kind == "calendar" or not members or not all(member.role for member in members):
            return set()
        return self.book.elsewhere.roles_at(self.sender.address)

    def _names_a_client_of_the_sender(self) -> bool:
        served = frozenset(self.sender.clients)
        return not served.isdisjoint(self._meant_in(f"{self._heading}\n{self._text}", served))

    def _heading_of_item(self) -> str:
        item = self.item
        title = item.new_text.partition("\n")[0] if item.kind == "document" else ""
        return "\n".join([item.subject, item.file_name.replace("_", " ").rpartition(".")[0], title])

    def _owners_of_item(self) -> Owners:
        book = self.book
        if self._is_of_another_book:
            return Owners()
        if self._involved:
            return Owners(frozenset(self._involved), self._may_be_of_another_book)
        if named := self._named_in(self._heading):
            return Owners(named | self._people_behind(named, self._heading))
        if imitated := self._imitated_in_a_forward():
            return Owners(frozenset(imitated))
        whole = f"{self._heading}\n{self._text}"
        if named := self._named_in(self._text):
            is_a_subject = self._named_in(self._opening) or self._named_in(mentions.without_company_kept(self._text))
            is_anothers = book.names_an_outsider(self._heading)
            return Owners(named | self._people_behind(named, whole), is_guess=is_anothers or not is_a_subject)
        if hinted := book.hinted_in(mentions.without_passing_names(whole), self._people):
            return Owners(frozenset(hinted), is_guess=True)
        return self._targets_of_a_stranger(whole)

    def _imitated_in_a_forward(self) -> set[str]:
        """Return the clients as whom the author of a forwarded mail poses, so that the warning reaches them."""
        clients: set[str] = set()
        for speaker in {block.speaker for block in self.item.blocks if not block.quoted}:
            sender = sender_of(speaker, self.item, self.book)
            if sender.is_posing:
                clients |= sender.clients
        return clients

    def _people_behind(self, named: frozenset[str], text: str) -> set[str]:
        """Return the clients who stand behind one of the named companies, and whom the text mentions too."""
        people = set()
        for company in named & self.book.companies:
            people |= {person for person in self.book.related_to(company) if self.book.is_person_in(text, person)}
        return people

    def _targets_of_a_stranger(self, text: str) -> Owners:
        """Return whom a mail that names nobody may be aimed at, if its sender has a client's domain or surname."""
        if self.sender.is_trusted:
            return Owners()
        imitated = {member.client for member in self.book.at_address(self.sender.resembles)}
        hinted = self.book.hinted_in(self.item.sender.name, ())
        if (imitated or hinted) and (asks_for_money(text) or changes_contact_details(text)):
            return Owners(frozenset(imitated or hinted), is_guess=True)
        return Owners()

    def _attribute(self, block: Block) -> Attributed:
        item = self.item
        # An event's description is a note by whoever keeps the calendar, and as believable as its organiser.
        speaker = Party() if item.kind == "calendar" else block.speaker
        sender = sender_of(speaker, item, self.book)
        if self._is_of_another_book or self._is_foreign(block.speaker):
            return Attributed(block, Owners(), "other", None, sender)
        if speaker != Party() and sender.members:
            member = min(sender.members, key=lambda member: (member.client, member.name))
            voice: Voice = "other" if self._speaks_for_the_client(member, block) else "client"
            owners = Owners(frozenset(sender.clients), self._may_be_of_another_book)
            return Attributed(block, owners, voice, member, sender)
        if self.book.is_advisor(speaker):
            voice = "advisor" if self._involved or item.kind == "transcript" else "note"
        elif speaker != Party():
            voice = "other"
        else:
            sent_to_client = item.kind == "document" and self.book.is_advisor(item.sender) and self._involved
            voice = "advisor" if sent_to_client else "note"
        return Attributed(block, self.owners, voice, None, sender)

    def _speaks_for_the_client(self, member: Member, block: Block) -> bool:
        """Return whether a member of the household reports on the client, as an assistant always does."""
        if member.role in self._spokespeople:
            return True
        holders = [name_of(holder) for holder in people_in(self.book.names[member.client])]
        if not member.role or name_of(member.name) in holders or self.item.kind == "transcript":
            return False
        given_names = "|".join(re.escape(name[0]) for name in holders if name)
        return bool(re.search(rf"\b(?:{given_names}|{PARENTS})\b", fold(block.text)))
