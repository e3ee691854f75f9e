"""Whose is it? This comes before everything else, and needs no model."""

from dataclasses import dataclass

from memory.facts.items import Item, Party, Passage
from memory.intake.book import Book, Member
from memory.reading.statements import Voice


@dataclass(frozen=True)
class Owners:
    clients: frozenset[str] = frozenset()
    is_guess: bool = False

    @property
    def certain(self) -> str | None:
        return next(iter(self.clients)) if len(self.clients) == 1 and not self.is_guess else None


@dataclass(frozen=True)
class Attributed:
    passage: Passage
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
        self.passages = [self._attribute(passage) for passage in item.passages]

    @property
    def clients(self) -> set[str]:
        """Everyone whom the item may concern."""
        return self.present.union(self.owners.clients, *(part.owners.clients for part in self.passages))

    def owners_of(self, quote: str, part: Attributed) -> Owners:
        """Someone who writes about one client may go on to another."""
        if part.voice == "client":
            return part.owners
        paragraphs = (line for line in part.passage.text.splitlines() if quote[:40] in " ".join(line.split()))
        named = self.book.named_in(next(paragraphs, quote))
        if named and not self._involved and len(part.owners.clients) > 1:
            return Owners(frozenset(named))
        return Owners(part.owners.clients | named, part.owners.is_guess)

    def _owners_of_item(self) -> Owners:
        item, book = self.item, self.book
        text = "\n".join(passage.text for passage in item.passages)
        title = text.partition("\n")[0] if item.kind == "document" else ""
        heading = "\n".join([item.subject, item.file_name.replace("_", " ").rpartition(".")[0], title])
        if clients := self._involved or book.named_in(heading) or book.named_in(text):
            return Owners(frozenset(clients))
        return Owners(frozenset(book.hinted_in(f"{heading}\n{text}", self._people)), is_guess=True)

    def _attribute(self, passage: Passage) -> Attributed:
        # An event's description is a note by whoever keeps the calendar.
        speaker = Party() if self.item.kind == "calendar" else passage.speaker
        if members := self.book.who(speaker):
            member = min(members, key=lambda member: member.client)
            voice: Voice = "other" if member.role in self._spokespeople else "client"
            return Attributed(passage, Owners(frozenset(member.client for member in members)), voice, member)
        if self.book.is_advisor(speaker):
            voice = "advisor" if self._involved or self.item.kind == "transcript" else "other"
        elif speaker != Party():
            voice = "other"
        else:
            sent_to_client = self.item.kind == "document" and self.book.is_advisor(self.item.sender) and self._involved
            voice = "advisor" if sent_to_client else "note"
        return Attributed(passage, self.owners, voice, None)
