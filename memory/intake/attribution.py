"""Whose is it? This comes before everything else, and needs no model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from memory.facts.items import Block, Item, Party
from memory.facts.people import people_in
from memory.facts.text import fold
from memory.intake.book import Book, Member, name_of
from memory.reading.statements import Voice

PARENTS = (
    r"my (?:mother|father)|mum|dad|meine mutter|mein vater|mein(?:e[rm]|en) (?:mutter|vater)|mami|papi?|papa|maman"
    r"|ma mere|mon pere|mamma|mia madre|mio padre"
)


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
    member: Member | None  # the speaker, if the book knows them


class Attribution:
    def __init__(self, item: Item, book: Book, spokespeople: tuple[str, ...]) -> None:
        self.item, self.book, self._spokespeople = item, book, spokespeople
        self._people = (item.sender, *item.parties)
        parties = [{member.client for member in book.who(party)} for party in self._people]
        # Those who took part beyond doubt, as against those who share an address or a name.
        self.present = {client for clients in parties if len(clients) == 1 for client in clients}
        self._involved = self.present or set().union(*parties)
        self.owners = self._owners_of_item()
        self.blocks = [self._attribute(block) for block in item.blocks]

    @property
    def clients(self) -> set[str]:
        """Everyone whom the item may concern."""
        spoken = (part.owners.clients for part in self.blocks if not part.block.quoted)
        return self.present.union(self.owners.clients, *spoken)

    def owners_of(self, part: Attributed, said: str, before: Sequence[str] = (), above: Sequence[str] = ()) -> Owners:
        """Return whom a statement is about: whom it names, or else whom the text before it named last.

        `before` holds the sentences that lead up to it in its passage and `above` the passages, the nearest first.
        """
        if part.voice == "client":
            return part.owners
        if len(part.owners.clients) > 1 and not part.owners.is_guess:
            for text in (said, *before, *above):
                if named := self.book.named_in(text) or self.book.hinted_in(text, self._people) & part.owners.clients:
                    return Owners(frozenset(named))
        named = self.book.named_in(" ".join([said, *before]))
        return Owners(part.owners.clients | named, part.owners.is_guess)

    def _owners_of_item(self) -> Owners:
        item, book = self.item, self.book
        text = item.new_text
        title = text.partition("\n")[0] if item.kind == "document" else ""
        heading = "\n".join([item.subject, item.file_name.replace("_", " ").rpartition(".")[0], title])
        if clients := self._involved or book.named_in(heading) or book.named_in(text):
            return Owners(frozenset(clients))
        return Owners(frozenset(book.hinted_in(f"{heading}\n{text}", self._people)), is_guess=True)

    def _attribute(self, block: Block) -> Attributed:
        # An event's description is a note by whoever keeps the calendar.
        speaker = Party() if self.item.kind == "calendar" else block.speaker
        if members := self.book.who(speaker):
            member = min(members, key=lambda member: member.client)
            voice: Voice = "other" if self._speaks_for_the_client(member, block) else "client"
            return Attributed(block, Owners(frozenset(member.client for member in members)), voice, member)
        if self.book.is_advisor(speaker):
            voice = "advisor" if self._involved or self.item.kind == "transcript" else "note"
        elif speaker != Party():
            voice = "other"
        else:
            sent_to_client = self.item.kind == "document" and self.book.is_advisor(self.item.sender) and self._involved
            voice = "advisor" if sent_to_client else "note"
        return Attributed(block, self.owners, voice, None)

    def _speaks_for_the_client(self, member: Member, block: Block) -> bool:
        """Return whether a member of the household reports on the client, as an assistant always does."""
        if member.role in self._spokespeople:
            return True
        holders = [name_of(holder) for holder in people_in(self.book.names[member.client])]
        if not member.role or name_of(member.name) in holders or self.item.kind == "transcript":
            return False
        given_names = "|".join(re.escape(name[0]) for name in holders if name)
        return bool(re.search(rf"\b(?:{given_names}|{PARENTS})\b", fold(block.text)))
