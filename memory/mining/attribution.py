"""Decides who said each part of an item, and which client the item and each statement are about. It needs no model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from memory.facts.fact import HANDLING_RULE, Fact
from memory.facts.items import Block, Item, Party
from memory.mining import passing_mentions
from memory.mining.fraud_signs import asks_for_money, changes_contact_details
from memory.mining.sender_trust import Sender, judge_sender
from memory.mining.whatsapp_speakers import with_full_names
from memory.mining.who_is_who import CLIENT_ROLE, Book, Member, clients_among
from memory.reading.statements import Correspondence, Excerpt, Statement, Voice
from memory.text.folding import fold
from memory.text.person_and_company_names import ENTITIES, holders_of, name_of, words_of
from memory.text.sentences import sentences_in

# What a child calls a parent, in English, German, French and Italian.
PARENTS = (
    r"my (?:mother|father)|mum|dad|meine mutter|mein vater|mein(?:e[rm]|en) (?:mutter|vater)|mami|papi?|papa|maman"
    r"|ma mere|mon pere|mamma|mia madre|mio padre"
)
OPENING_SENTENCES = 2  # in which a text without a heading says whom it is about
OPENING_CHARACTERS = 2000  # the most in which those sentences are looked for

NAMED_WITHIN = 30  # passages: how far above a statement its client may have been named


@dataclass(frozen=True)
class Owners:
    """The clients whom some words may be about. If there are several, or it is a guess, the advisor is asked."""

    clients: frozenset[str] = frozenset()
    is_guess: bool = False

    @property
    def certain(self) -> str | None:
        """Return the client's id, if there is just one and that is no guess."""
        if self.is_guess or len(self.clients) != 1:
            return None
        [client] = self.clients
        return client


@dataclass(frozen=True)
class AttributedBlock:
    """One speaker's words, with whom they may be about and how far they are to be believed."""

    block: Block
    owners: Owners
    voice: Voice
    member: Member | None  # the speaker, or whom they claim to be, if the book has that person
    sender: Sender


class Attribution:
    """An item as seen from one advisor's book.

    `present` has the clients who took part beyond doubt, `owners` those whom the item as a whole is about, and
    `blocks` the same for each speaker. `spokespeople` are the roles that speak for a client, such as an assistant.
    """

    def __init__(self, item: Item, book: Book, spokespeople: tuple[str, ...]) -> None:
        item = with_full_names(item, book)
        self.item = item
        self.book = book
        self.sender = judge_sender(item.sender, item, book)
        self._spokespeople = spokespeople
        self._people = (item.sender, *item.parties)
        self._named_in = cache(self._find_named_clients)
        self._heading = _heading_of(item)
        self._text = self._text_for_this_book()
        self._heading_and_text = f"{self._heading}\n{self._text}"
        self._opening = _opening_of(self._text)

        self.present, self._involved = self._find_participants()
        self._is_of_another_book = self._belongs_to_another_book()
        self._may_be_of_another_book = self._is_shared_with_another_book()
        is_unproven = self.sender.is_posing and (item.kind != "calendar" or bool(item.carriers))
        if self._is_of_another_book or self._may_be_of_another_book or is_unproven:
            self.present = set()
        self._is_tied_by_party_or_heading = bool(self._involved or self._named_in(self._heading))
        self.owners = self._owners_of_item()
        self.blocks = [self._attribute_block(block) for block in item.blocks]

    @property
    def new_blocks(self) -> list[AttributedBlock]:
        """Return the blocks that are not merely quoted."""
        return [part for part in self.blocks if not part.block.quoted]

    @property
    def clients(self) -> set[str]:
        """Return everyone whom the item may concern."""
        clients = self.present | self.owners.clients
        for part in self.new_blocks:
            clients |= part.owners.clients
        return clients

    @property
    def namesakes_written_to(self) -> list[str]:
        """Return the addresses of the recipients who have a name from the book, but not its address."""
        addresses = []
        for party in self.item.parties:
            if party.address and not self.book.at_address(party.address) and self.book.who(party):
                addresses.append(party.address)
        return addresses

    # Whom the item as a whole is about

    def _text_for_this_book(self) -> str:
        """Return the item's new words, without those of another book's clients."""
        texts = []
        for block in self.item.blocks:
            if not block.quoted and not self._is_foreign(block.speaker):
                texts.append(block.text)
        return "\n".join(texts)

    def _find_participants(self) -> tuple[set[str], set[str]]:
        """Return the clients who took part beyond doubt, and those who may have.

        The two differ only if nobody is beyond doubt, because several clients share an address or a name.
        """
        if self.item.client:
            return {self.item.client}, {self.item.client}
        clients_by_party = [self.sender.clients]
        for party in self.item.parties:
            clients_by_party.append(clients_among(self.book.who(party)))
        certain: set[str] = set()
        possible: set[str] = set()
        for clients in clients_by_party:
            possible |= clients
            if len(clients) == 1:
                certain |= clients
        if certain:
            return certain, certain
        meant = self._meant_by_spokesperson()
        if len(meant) == 1:
            return meant, meant
        return set(), possible

    def _meant_by_spokesperson(self) -> set[str]:
        """Return which of the clients whom the sender serves the item is about, as far as it shows that."""
        if not any(member.role for member in self.sender.members):
            return set()
        served = frozenset(self.sender.clients)
        for text in (self._heading, self._text):
            meant = self._meant_in(text, served) & served
            if meant:
                return set(meant)
        if passing_mentions.speaks_of_a_person(self._text):
            return set(served - self.book.companies)
        return set()

    def _owners_of_item(self) -> Owners:
        """Return whom the item is about: who took part, or else whom its heading names, or else its text."""
        if self._is_of_another_book:
            return Owners()
        if self._involved:
            return Owners(frozenset(self._involved), self._may_be_of_another_book)

        suggested = self._suggested_by_speakers(self.item.parties)
        if suggested:
            return Owners(suggested, is_guess=True)

        in_heading = self._named_in(self._heading)
        if in_heading:
            return Owners(in_heading | self._people_behind(in_heading, self._heading))

        imitated = self._imitated_in_a_forward()
        if imitated:
            return Owners(frozenset(imitated))

        in_text = self._named_in(self._text)
        if in_text:
            without_companions = passing_mentions.without_companions(self._text)
            is_a_subject = self._named_in(self._opening) or self._named_in(without_companions)
            is_about_an_outsider = self.book.names_an_outsider(self._heading)
            clients = in_text | self._people_behind(in_text, self._heading_and_text)
            return Owners(clients, is_guess=is_about_an_outsider or not is_a_subject)

        hinted = self.book.hinted_in(passing_mentions.without_passing_names(self._heading_and_text), self._people)
        if hinted:
            return Owners(frozenset(hinted), is_guess=True)
        return self._targets_of_a_stranger()

    def _suggested_by_speakers(self, speakers: Sequence[Party]) -> frozenset[str]:
        """Return the clients who may be behind names in a phone's contacts, such as "Rita" or "Rita Frei Mobile"."""
        if self.item.kind != "whatsapp":
            return frozenset()
        clients: set[str] = set()
        for speaker in speakers:
            if not self.book.is_advisor(speaker):
                clients |= self.book.named_in(speaker.name) or self.book.hinted_in(speaker.name, ())
        return frozenset(clients)

    def _imitated_in_a_forward(self) -> set[str]:
        """Return the clients as whom the author of a forwarded mail poses, so that the warning reaches them."""
        speakers = {block.speaker for block in self.item.blocks if not block.quoted}
        clients: set[str] = set()
        for speaker in speakers:
            sender = judge_sender(speaker, self.item, self.book)
            if sender.is_posing:
                clients |= sender.clients
        return clients

    def _targets_of_a_stranger(self) -> Owners:
        """Return whom a mail that names nobody may be aimed at, if its sender has a client's domain or surname."""
        if self.sender.is_trusted:
            return Owners()
        imitated = clients_among(self.book.at_address(self.sender.resembles))
        targets = imitated or self.book.hinted_in(self.item.sender.name, ())
        text = self._heading_and_text
        if targets and (asks_for_money(text) or changes_contact_details(text)):
            return Owners(frozenset(targets), is_guess=True)
        return Owners()

    # Whether it is another book's

    def _is_foreign(self, party: Party) -> bool:
        """Return whether this is a client outside the book, or one of their family. A lawyer can have many clients."""
        if self.book.is_familiar(party.address):
            return False
        roles = self.book.other_clients.roles_at(party.address)
        return bool(roles.difference(self._spokespeople))

    def _belongs_to_another_book(self) -> bool:
        """Return whether the item is the affair of a client outside the book."""
        item = self.item
        parties = list(item.carriers)
        if item.kind != "calendar" or not self._involved:
            parties.append(item.sender)
        if not self._involved:
            parties += item.parties
        if any(map(self._is_foreign, parties)):
            return True
        roles = self._senders_roles_elsewhere()
        if not roles or self._names_a_client_of_the_sender():
            return False
        return CLIENT_ROLE in roles or self.book.names_an_outsider(self._heading_and_text)

    def _is_shared_with_another_book(self) -> bool:
        """Return whether the sender belongs to another book too, and the item does not show that it is for this one."""
        roles = self._senders_roles_elsewhere()
        if not roles:
            return False
        return CLIENT_ROLE in roles or not self._names_a_client_of_the_sender()

    def _senders_roles_elsewhere(self) -> set[str]:
        """Return what a member of a household is outside the book: a client, say, or someone else's assistant."""
        members = self.sender.members
        if self.item.kind == "calendar" or not members:
            return set()
        if any(member.role == CLIENT_ROLE for member in members):
            return set()
        return self.book.other_clients.roles_at(self.sender.address)

    def _names_a_client_of_the_sender(self) -> bool:
        served = frozenset(self.sender.clients)
        return not served.isdisjoint(self._meant_in(self._heading_and_text, served))

    # Who speaks in each block

    def _attribute_block(self, block: Block) -> AttributedBlock:
        """Return the block with its speaker, their voice and whom their words may be about."""
        speaker = block.speaker
        if self.item.kind == "calendar":
            # An event's description is a note by whoever keeps the calendar, and as believable as its organiser.
            speaker = Party()
        sender = judge_sender(speaker, self.item, self.book)
        if self._is_of_another_book or self._is_foreign(block.speaker):
            return AttributedBlock(block, Owners(), "other", None, sender)
        suggested = self._suggested_by_speakers([speaker])
        if suggested and not sender.members:
            return AttributedBlock(block, Owners(suggested, is_guess=True), "client", None, sender)
        if speaker == Party() or not sender.members:
            return AttributedBlock(block, self.owners, self._voice_outside_households(speaker), None, sender)

        member = min(sender.members, key=lambda member: (member.client, member.name))
        owners = Owners(frozenset(sender.clients), self._may_be_of_another_book)
        if self._speaks_for_the_client(member, block):
            return AttributedBlock(block, owners, "other", member, sender)
        return AttributedBlock(block, owners, "client", member, sender)

    def _voice_outside_households(self, speaker: Party) -> Voice:
        """Return the voice of someone who is in no household. What the advisor says to no client is a note."""
        item = self.item
        if self.book.is_advisor(speaker):
            if self._involved or item.kind in ("transcript", "whatsapp"):
                return "advisor"
            return "note"
        if speaker != Party():
            return "other"
        if item.kind == "document" and self.book.is_advisor(item.sender) and self._involved:
            return "advisor"
        return "note"

    def _speaks_for_the_client(self, member: Member, block: Block) -> bool:
        """Return whether a member of the household reports on the client, as an assistant always does."""
        if member.role in self._spokespeople:
            return True
        holders = [name_of(holder) for holder in holders_of(self.book.names[member.client])]
        if not member.role or name_of(member.name) in holders or self.item.kind == "transcript":
            return False
        given_names = "|".join(re.escape(name[0]) for name in holders if name)
        return bool(re.search(rf"\b(?:{given_names}|{PARENTS})\b", fold(block.text)))

    # Whom one statement is about

    def owners_of(
        self, part: AttributedBlock, quote: str, before: Sequence[str] = (), above: Sequence[str] = ()
    ) -> Owners:
        """Return whom a statement is about: whom it names, or else whom the text before it named last.

        `before` holds the sentences that lead up to it in its passage and `above` the passages, the nearest first.
        """
        if not part.owners.clients:
            return Owners()
        owners = part.owners
        if part.voice != "client":
            owners = self._owners_by_name(part, quote, before, above)
        if not (part.member or self._is_tied_by_party_or_heading):
            owners = self._discount_passing_mention(owners, part, quote, (quote, *before, *above))
        if owners.certain:
            return self._person_or_company(owners.certain, part, quote)
        return owners

    def _owners_by_name(self, part: AttributedBlock, quote: str, before: Sequence[str], above: Sequence[str]) -> Owners:
        """Return whom someone other than the client means, by the nearest name."""
        possible = part.owners.clients
        nearby = " ".join([quote, *before])
        names_an_outsider = self.book.names_an_outsider(nearby)
        if len(possible) > 1 and not part.owners.is_guess:
            for text in (quote, *before, *above):
                meant = self._meant_in(text, possible)
                if meant:
                    return Owners(meant, names_an_outsider)
            if part.member and self.owners.certain in possible:
                return self.owners
        return Owners(possible | self._named_in(nearby), part.owners.is_guess or names_an_outsider)

    def _discount_passing_mention(
        self, owners: Owners, part: AttributedBlock, quote: str, texts: Sequence[str]
    ) -> Owners:
        """Return the owners, as a guess or as nobody if the item only mentions them in passing.

        This is for an item that nothing but its text ties to a client. `texts` go back from the statement.
        """
        is_introduced = bool(self._named_in(self._opening))
        for text in texts:
            if self._meant_in(text, owners.clients):
                is_introduced = True
                break
            if self.book.names_an_outsider(text):
                return Owners()

        is_outside_the_bank = not part.sender.is_trusted or self.book.is_confirmed(part.sender.address)
        is_a_stranger = part.voice == "other" and is_outside_the_bank
        if is_a_stranger and not (self._is_written_for_a_client or self._meant_in(self._heading, owners.clients)):
            points_to_client = bool(self._meant_in(quote, owners.clients)) or passing_mentions.speaks_of_a_person(quote)
            if passing_mentions.speaks_of_self(quote):
                if points_to_client:
                    return Owners(owners.clients, is_guess=True)
                return Owners()
            if not points_to_client:
                is_introduced = False
        return Owners(owners.clients, owners.is_guess or not is_introduced)

    @cached_property
    def _is_written_for_a_client(self) -> bool:
        return passing_mentions.is_written_for_a_client(self._text)

    def _person_or_company(self, client: str, part: AttributedBlock, quote: str) -> Owners:
        """Return whether a statement is about a person or their company, and both if it could be either."""
        if client in self.book.companies:
            return self._company_and_its_people(client, part, quote)
        companies = self.book.related_to(client)
        named = companies & self._named_in(quote)
        is_personal = passing_mentions.speaks_of_a_person(quote) or self.book.is_person_in(quote, client)
        referred_to = {company for company in companies if self._refers_to(company, quote)}
        if len(referred_to) == 1 and not (named or is_personal) and referred_to <= part.owners.clients:
            return Owners(frozenset(referred_to))
        return Owners(frozenset({client, *named}))

    def _company_and_its_people(self, company: str, part: AttributedBlock, quote: str) -> Owners:
        """Return the company, and those of the people behind it whom the statement could be about as well."""
        if passing_mentions.speaks_of_a_person(quote):
            return Owners(frozenset({company, *self.book.related_to(company)}))
        texts = [quote]
        if passing_mentions.speaks_of_self(quote):
            texts.append(part.block.speaker.name)
        is_the_subject = company in self._named_in(quote) or self._refers_to(company, quote)
        if not (is_the_subject or self.owners.certain == company):
            texts += [self._heading, self._text]
        people = self._people_behind(frozenset([company]), "\n".join(texts))
        return Owners(frozenset({company, *people}))

    # Names in a text

    def _refers_to(self, company: str, text: str) -> bool:
        """Return whether the text speaks of "the holding" or "the trust", and the company is one."""
        entity_words = ENTITIES.intersection(words_of(self.book.names[company]))
        return not entity_words.isdisjoint(words_of(text))

    def _find_named_clients(self, text: str) -> frozenset[str]:
        """Return the clients whom the text names in full, other than in passing. `_named_in` caches this."""
        return frozenset(self.book.named_in(passing_mentions.without_passing_names(text)))

    def _meant_in(self, text: str, possible: frozenset[str]) -> frozenset[str]:
        """Return the clients that the text names in full, or else those of the possible ones at whom it hints."""
        named = self._named_in(text)
        if named:
            return named
        return possible & self.book.hinted_in(passing_mentions.without_passing_names(text), self._people)

    def _people_behind(self, named: frozenset[str], text: str) -> set[str]:
        """Return the clients who stand behind one of the named companies, and whom the text mentions too."""
        people = set()
        for company in named & self.book.companies:
            for person in self.book.related_to(company):
                if self.book.is_person_in(text, person):
                    people.add(person)
        return people


def _heading_of(item: Item) -> str:
    """Return the item's subject, its file's name in words and a document's first line."""
    file_stem = item.file_name.replace("_", " ").rpartition(".")[0]
    first_line = ""
    if item.kind == "document":
        first_line = item.new_text.partition("\n")[0]
    return "\n".join([item.subject, file_stem, first_line])


def _opening_of(text: str) -> str:
    sentences = sentences_in(text[:OPENING_CHARACTERS])[:OPENING_SENTENCES]
    return " ".join(sentence.text for sentence in sentences)


def owners_of_statement(
    statement: Statement, correspondence: Correspondence, attribution: Attribution, part: AttributedBlock
) -> Owners:
    """Return whose a statement is. A reader can only choose among the clients whom the speaker may mean."""
    sentences_before, passages_above = _text_before(statement, correspondence)
    by_rules = attribution.owners_of(part, statement.quote, sentences_before, passages_above)
    possible = part.owners.clients
    by_reader = frozenset(client for client in possible if attribution.book.names[client] == statement.client)

    reader_has_a_say = part.voice != "client" and len(possible) > 1
    if not (reader_has_a_say and by_reader and by_rules.clients):
        return by_rules
    if by_rules.certain and by_rules.clients != by_reader:  # the two disagree, so the advisor is asked
        return Owners(by_rules.clients | by_reader)
    if not by_rules.clients <= possible:
        return by_rules
    return Owners(by_reader, by_rules.is_guess)


def _text_before(statement: Statement, correspondence: Correspondence) -> tuple[list[str], list[str]]:
    """Return the sentences before the statement in its passage, and the passages above. The nearest come first."""
    first = min(statement.excerpts, default=Excerpt(statement.said_in, 0, 0))
    lead_in = correspondence.passages[first.passage].text[: first.start]
    sentences_before = [sentence.text for sentence in reversed(sentences_in(lead_in))]
    above = correspondence.passages[max(0, first.passage - NAMED_WITHIN) : first.passage]
    passages_above = [passage.text for passage in reversed(above) if passage.role != "quoted"]
    return sentences_before, passages_above


def with_secrets_filed(facts: list[tuple[Owners, Fact]], book: Book) -> list[tuple[Owners, Fact]]:
    """Give a secret that could be a client's or a company's to that client, if they get all the item's other facts.

    Otherwise the brief would tell the matter, while the ban on mentioning it waited on "Whose is this?". A secret that
    could be another person's does wait.
    """
    certain = frozenset(owners.certain for owners, _ in facts if owners.certain)
    if len(certain) != 1:
        return facts
    filed = []
    for owners, fact in facts:
        is_among_owners = certain < owners.clients and not owners.is_guess
        others_are_companies = owners.clients - certain <= book.companies
        if HANDLING_RULE in fact.cells and is_among_owners and others_are_companies:
            filed.append((Owners(certain), fact))
        else:
            filed.append((owners, fact))
    return filed
