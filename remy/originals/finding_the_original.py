"""Finds the original of a source in its owner's inbox and live sources, and reads it. Only pointers are kept."""

import mmap
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from django.utils import timezone

from cards.models import Message
from memory.facts.fact import UNREAD
from memory.facts.items import Block, Item, Party, Unread
from memory.mining.attribution import Attribution
from memory.mining.item_as_passages import correspondence_of
from memory.mining.who_is_who import Book
from memory.queries.reused_ids import current_id
from memory.text.digests_and_ids import digest
from memory.text.markers import screened_name
from policies.loading import rulebook
from remy.accounts.users import mailbox_of
from remy.jobs.mine_crm_notes import open_notes
from remy.models import Connection, Pointer, SeenFile
from remy.originals.cited_source import CitedSource
from remy.originals.finding_quotes import QuoteFinder
from remy.originals.pointers import Location, files_by_origin, index_file, keep_pointers, pointers_to
from remy.sources.connectors.interface import ItemSource, Wanted
from remy.sources.core.crm_notes import NOTES, core_id_in
from remy.sources.core.export_table import TableError
from remy.sources.core.finding_files import find_exports
from remy.sources.files.accepted_formats import KINDS, read_file
from remy.sources.files.mail.mbox import MAILBOX_SIZE
from remy.sources.run_report import Outage

PATIENCE = 20  # seconds of searching, after which the page says that it has not looked everywhere
MOST_POINTERS = 200  # a series, or the mails without an id in one mailbox, share one name
GONE = "The original is no longer in your inbox or mailbox. It may have been deleted, renamed or archived."
UNFINISHED = "Remy has not found the original yet, and has not looked everywhere. Reload the page to search on."
# What the page says for the kinds of source that have no original.
WITHOUT_AN_ORIGINAL = {
    "core": "This comes from one of the bank's systems. Remy keeps its value, and has no original to show.",
    "chat": "This was entered by hand, so there is no original.",
    "web": "This comes from the web. Remy keeps the finding and its link, and never the page.",
    "list": "This comes from a sanctions or PEP list. Remy keeps the entry that matched.",
}
PROPOSED = "Another tool proposed this. Remy keeps what it sent, and has no original to show."


class SourceFit(NamedTuple):
    """Measures how well an item of the right name fits the source. The better one compares higher."""

    is_proven: bool  # It has the quoted words, or else the source's identity or day.
    concerns_the_client: bool
    nearness: timedelta  # minus the distance between its day and the source's


class PossibleOriginal(NamedTuple):
    """Holds an item that may be the original, and where it was found."""

    fit: SourceFit
    attribution: Attribution
    origin: Location


class OriginalSearch:
    """Looks for one original: where the pointers say, then in files without pointers, then at the live sources."""

    def __init__(self, citation: CitedSource) -> None:
        self._citation = citation
        self._source = citation.source
        self._owner = citation.owner
        self._book = Book(citation.owner)
        self._now = timezone.localtime()
        mailbox = mailbox_of(self._owner)
        self._wanted = Wanted(mailbox, self._source.kind, self._source.ref, self._source.date, self._now)
        self._deadline = time.monotonic() + PATIENCE
        self._best: PossibleOriginal | None = None
        self._problems: dict[int, str] = {}  # by connection
        self._is_unfinished = False

    def run(self) -> Attribution | None:
        """Return the item with its speakers, or None. `why_not` then says why."""
        if self._source.kind == "chat":
            return self._read_chat_message()
        if self._source.kind == "note":
            return self._read_crm_note()
        for stage in (self._follow_pointers, self._search_inbox, self._search_connections):
            stage()
            if self._best:
                attribution = self._best.attribution
                keep_pointers([self._best.origin.pointer_to(attribution.item, self._owner)])
                return attribution
        return None

    @property
    def why_not(self) -> str:
        """Return a sentence on why the search found nothing."""
        if self._source.kind == "chat":
            return "The chat message is a colleague's, or is no longer kept."
        if self._source.kind == "note":
            return "The CRM's export no longer has this note, or cannot be read just now. Open it in the CRM."
        cause = self._citation.fact.cells.get(UNREAD)
        if cause:
            if not self._source.ref.startswith("<"):
                return f"This file is unread: {cause}."
            return f"This attachment is unread: {cause}. Open it in your mail program."
        if self._problems:
            return f"The original cannot be read just now: {'; '.join(self._problems.values())}."
        if self._is_unfinished:
            return UNFINISHED
        pointers = pointers_to(self._source)
        pointer = pointers.filter(day=self._source.date).select_related("advisor").first()
        if pointer and not pointers.filter(advisor=self._owner).exists():
            return f"The original is in the mailbox of {pointer.advisor.get_full_name()}, who alone can open it."
        return GONE

    def _read_chat_message(self) -> Attribution | None:
        """Return the owner's chat message as an item, if it is still kept."""
        message = Message.objects.filter(user=self._owner, pk=self._source.ref.removeprefix("chat ")).first()
        if message is None:
            return None
        author = Party(self._owner.get_full_name(), self._owner.email.lower())
        at = timezone.localtime(message.at)
        note = Item("teams", message.id, message.id, at, sender=author, blocks=(Block(Party(), message.text),))
        return self._attribute(note)

    def _read_crm_note(self) -> Attribution | None:
        """Return the note of the source's day that fits best, if it is on one of the owner's clients."""
        rules = rulebook()
        file = find_exports(rules)[0].get(NOTES)
        core_id = core_id_in(self._source.ref)
        client_id = current_id(core_id)
        if file is None or client_id not in self._book.names:
            return None
        try:
            notes = open_notes(file, rules).read({core_id: client_id})
        except TableError:
            return None
        of_the_day = [self._attribute(note) for note in notes if self._source.ref.endswith(f" {note.identity}")]

        def rank(attribution: Attribution) -> tuple[SourceFit, bool, bool]:
            note = attribution.item
            fact = self._citation.fact
            return (
                self._fit_of(attribution),
                note.sender.name == fact.said_by,
                note.channel == fact.cells.get("channel"),
            )

        return max(of_the_day, key=rank, default=None)

    def _follow_pointers(self) -> None:
        """Look where the owner's pointers say, those nearest to the source's day first."""
        pointers = list(pointers_to(self._source).filter(advisor=self._owner).select_related("connection"))
        pointers.sort(key=lambda pointer: (abs(pointer.day - self._source.date), pointer.connection_id or 0))
        files = {}
        if any(not pointer.connection_id for pointer in pointers):
            files = files_by_origin(self._owner)
        visited = set()
        for pointer in pointers[:MOST_POINTERS]:
            location = (pointer.connection_id, pointer.origin, pointer.place)
            if location in visited:
                continue
            visited.add(location)
            if self._is_out_of_time() or self._follow(pointer, files):
                return
        # A mail program that compacts a mailbox moves its messages, so read each mailbox whole.
        mailboxes = {pointer.origin for pointer in pointers if pointer.place and pointer.origin in files}
        for origin in mailboxes:
            if not self._best:
                self._consider(self._read(files[origin]), Location(origin))

    def _follow(self, pointer: Pointer, files: dict[str, Path]) -> bool:
        """Read the place that a pointer names, and return whether the original is found beyond doubt."""
        if pointer.connection:
            return self._search_connection(
                pointer.connection, replace(self._wanted, place=pointer.place), only_part=pointer.origin
            )
        if pointer.origin not in files:
            return False
        return self._consider(self._read(files[pointer.origin], pointer.place), Location(pointer.origin))

    def _read(self, path: Path, place: str = "") -> Iterator[Item | Unread]:
        return read_file(path, now=self._now, place=place)

    def _search_inbox(self) -> None:
        """Read the files that an earlier release has mined, or that have been moved since the last refresh."""
        indexed = SeenFile.objects.filter(advisor=self._owner, has_pointers=True)
        files = files_by_origin(self._owner)
        for origin in indexed.values_list("origin", flat=True):
            files.pop(origin, None)
        unlikely = []
        for origin, path in files.items():
            if not self._may_hold_it(path):
                continue
            if not self._is_likely(path):
                unlikely.append(origin)
            elif self._consider(index_file(self._owner, origin, path, self._now), Location(origin)):
                return
        for origin in unlikely:
            if self._best or self._is_out_of_time():
                return
            self._consider(index_file(self._owner, origin, files[origin], self._now), Location(origin))

    def _may_hold_it(self, path: Path) -> bool:
        """Return whether a file of this kind and name could hold the original."""
        kind = KINDS.get(path.suffix.lower())
        if kind in ("document", "transcript"):
            return self._has_its_name(path)
        return kind in ("email", self._source.kind)  # a mail can bring anything

    def _has_its_name(self, path: Path) -> bool:
        """Return whether the source names the file. It may also name a file within it, or a day of a chat."""
        return path.stem in self._source.ref or screened_name(path.name) in self._source.ref

    def _is_likely(self, path: Path) -> bool:
        """Return whether the file has the source's name, or its id somewhere in its bytes. Nothing is parsed."""
        if self._has_its_name(path):
            return True
        identifier = self._wanted.message_id or self._source.ref
        spellings = [identifier.encode(encoding, errors="replace") for encoding in ("utf-8", "utf-16-le")]
        try:
            if not path.is_file() or path.stat().st_size > MAILBOX_SIZE.most:
                return False
            with path.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content:
                return any(content.find(spelling) >= 0 for spelling in spellings)
        except (OSError, ValueError):  # it is empty, or cannot be opened
            return False

    def _search_connections(self) -> None:
        """Ask each of the owner's live sources in turn."""
        for connection in Connection.of_items(self._owner):
            if self._is_out_of_time() or self._search_connection(connection, self._wanted):
                return

    def _search_connection(self, connection: Connection, wanted: Wanted, only_part: str = "") -> bool:
        """Ask a live source, or only one of its parts, and return whether the original is found beyond doubt."""
        if connection.pk in self._problems:
            return False
        if connection.paused:
            self._problems[connection.pk] = f"the {connection.kind} connection is paused"
            return False
        with closing(connection.open()) as source:
            assert isinstance(source, ItemSource)
            for name, part in source.parts().items():
                if only_part and name != only_part:
                    continue
                try:
                    found = self._until_out_of_time(part.find(wanted))
                    if self._consider(found, Location(name, connection)):
                        return True
                except Outage as outage:
                    self._problems[connection.pk] = str(outage)
        return False

    def _until_out_of_time(self, found: Iterable[Item | Unread]) -> Iterator[Item | Unread]:
        for item in found:
            yield item
            if self._is_out_of_time():
                return

    def _is_out_of_time(self) -> bool:
        """Return whether the deadline has passed, and note it for `why_not`."""
        self._is_unfinished = time.monotonic() > self._deadline
        return self._is_unfinished

    def _consider(self, found: Iterable[Item | Unread], origin: Location) -> bool:
        """Keep the item that fits best, and return whether no other could fit better."""
        for item in found:
            if not isinstance(item, Item) or item.kind != self._source.kind or self._source.ref not in item.refs:
                continue
            attribution = self._attribute(item)
            fit = self._fit_of(attribution)
            has_an_id = bool(item.ref) and item.kind not in ("teams", "whatsapp")  # unique only within a chat
            # A file of that name may have been edited since. A mail without an id is known by its words alone.
            may_be_edited = fit.concerns_the_client and item.kind != "email"
            if not (fit.is_proven or has_an_id or may_be_edited):
                continue
            if self._best is None or fit > self._best.fit:
                self._best = PossibleOriginal(fit, attribution, origin)
            is_one_of_a_series = item.kind == "calendar" and item.identity != item.ref
            if is_one_of_a_series and fit.nearness:
                continue
            if fit.is_proven and (has_an_id or fit.concerns_the_client):
                return True
        return False

    def _fit_of(self, attribution: Attribution) -> SourceFit:
        """Return how well the item fits the source."""
        item = attribution.item
        distance = abs(item.at.date() - self._source.date)
        if self._source.quote:
            passages = correspondence_of(attribution, self._now.date()).passages
            is_proven = bool(QuoteFinder([passage.text for passage in passages]).find(self._source.quote))
        else:
            fact_registers_item = self._citation.fact.key == digest(item.kind, item.identity)[:16]
            is_proven = fact_registers_item or (bool(item.ref) and not distance)
        concerns_the_client = not attribution.clients.isdisjoint(self._citation.client_ids)
        return SourceFit(is_proven, concerns_the_client, -distance)

    def _attribute(self, item: Item) -> Attribution:
        return Attribution(item, self._book, rulebook().schema.spokespeople)


def explain_owner_only(owner: str) -> str:
    """Say why somebody who is not the client's own advisor is shown no original."""
    return f"Remy keeps no copy of the original. It stays in the advisor's own mailbox, and only {owner} can open it."
