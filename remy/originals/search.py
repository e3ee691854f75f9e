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
from memory.facts.quotes import QuoteFinder
from memory.mining.attribution import Attribution
from memory.mining.candidates import correspondence_of
from memory.mining.directory import Book
from memory.text.strings import digest, screened_name
from policies.loading import rulebook
from remy.accounts.roles import mailbox_of
from remy.models import Connection, Pointer, SeenFile
from remy.originals.citation import Subject
from remy.originals.pointers import Origin, files_by_origin, index_file, keep_pointers, pointers_to
from remy.sources.connectors.interface import ItemSource, Wanted
from remy.sources.files import KINDS, limits, read_file
from remy.sources.status import Outage

PATIENCE = 20  # seconds of searching, after which the page says that it has not looked everywhere
MOST_POINTERS = 200  # a series, or the mails without an id in one mailbox, share one name
GONE = "The original is no longer in your inbox or mailbox. It may have been deleted, renamed or archived."
UNFINISHED = "Remy has not found the original yet, and has not looked everywhere. Reload the page to search on."


class Fit(NamedTuple):
    """How well an item of the right name fits the source. The better one compares higher."""

    is_proven: bool
    concerns_the_client: bool
    nearness: timedelta  # of its day, and never above zero


class Search:
    """Looks for one original: where the pointers say, then in files without pointers, then at the live sources."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._source = subject.source
        self._owner = subject.owner
        self._book = Book(subject.owner)
        self._now = timezone.localtime()
        mailbox = mailbox_of(self._owner)
        self._wanted = Wanted(mailbox, self._source.kind, self._source.ref, self._source.date, self._now)
        self._deadline = time.monotonic() + PATIENCE
        self._best: tuple[Fit, Attribution, Origin] | None = None
        self._problems: dict[int, str] = {}  # by connection
        self._is_unfinished = False

    def run(self) -> Attribution | None:
        """Return the item with its speakers, or None. `why_not` then says why."""
        if self._source.kind == "chat":
            return self._chat_message()
        for stage in (self._follow_pointers, self._search_inbox, self._search_connections):
            stage()
            if self._best:
                _, whose, origin = self._best
                keep_pointers([origin.pointer_to(whose.item, self._owner)])
                return whose
        return None

    @property
    def why_not(self) -> str:
        if self._source.kind == "chat":
            return "The chat message is a colleague's, or is no longer kept."
        if cause := self._subject.fact.cells.get(UNREAD):
            return f"This attachment is unread: {cause}. Open it in your mail program."
        if self._problems:
            return f"The original cannot be read just now: {'; '.join(self._problems.values())}."
        if self._is_unfinished:
            return UNFINISHED
        ours = pointers_to(self._source).filter(advisor=self._owner)
        theirs = pointers_to(self._source).filter(day=self._source.date).select_related("advisor").first()
        if theirs and not ours.exists():
            return f"The original is in the mailbox of {theirs.advisor.get_full_name()}, who alone can open it."
        return GONE

    def _chat_message(self) -> Attribution | None:
        message = Message.objects.filter(user=self._owner, pk=self._source.ref.removeprefix("chat ")).first()
        if message is None:
            return None
        author = Party(self._owner.get_full_name(), self._owner.email.lower())
        at = timezone.localtime(message.at)
        note = Item("teams", message.id, message.id, at, sender=author, blocks=(Block(Party(), message.text),))
        return self._attributed(note)

    def _follow_pointers(self) -> None:
        pointers = list(pointers_to(self._source).filter(advisor=self._owner).select_related("connection"))
        pointers.sort(key=lambda pointer: (abs(pointer.day - self._source.date), pointer.connection_id or 0))
        places = {(one.connection_id, one.origin, one.place): one for one in reversed(pointers[:MOST_POINTERS])}
        files = files_by_origin(self._owner) if any(not one.connection_id for one in pointers) else {}
        for pointer in sorted(places.values(), key=pointers.index):
            if self._is_out_of_time() or self._follow(pointer, files):
                return
        # A mail program that compacts a mailbox moves its messages.
        for origin in {one.origin for one in pointers if one.place and one.origin in files}:
            if not self._best:
                self._try(self._read(files[origin]), Origin(origin))

    def _follow(self, pointer: Pointer, files: dict[str, Path]) -> bool:
        if pointer.connection:
            return self._ask(pointer.connection, replace(self._wanted, place=pointer.place), only=pointer.origin)
        if pointer.origin not in files:
            return False
        return self._try(self._read(files[pointer.origin], pointer.place), Origin(pointer.origin))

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
            elif self._try(index_file(self._owner, origin, path, self._now), Origin(origin)):
                return
        for origin in unlikely:
            if self._best or self._is_out_of_time():
                return
            self._try(index_file(self._owner, origin, files[origin], self._now), Origin(origin))

    def _may_hold_it(self, path: Path) -> bool:
        kind = KINDS.get(path.suffix.lower())
        if kind in ("document", "transcript"):
            return self._has_its_name(path)
        return kind in ("email", self._source.kind)  # a mail can bring anything

    def _has_its_name(self, path: Path) -> bool:
        return self._source.ref in (path.name, screened_name(path.name))

    def _is_likely(self, path: Path) -> bool:
        """Return whether the file has the source's name, or its id somewhere in its bytes. Nothing is parsed."""
        if self._has_its_name(path):
            return True
        identifier = self._wanted.message_id or self._source.ref
        spellings = [identifier.encode(encoding, errors="replace") for encoding in ("utf-8", "utf-16-le")]
        try:
            if not path.is_file() or path.stat().st_size > limits.MAILBOX_SIZE.most:
                return False
            with path.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content:
                return any(content.find(spelling) >= 0 for spelling in spellings)
        except (OSError, ValueError):  # it is empty, or cannot be opened
            return False

    def _search_connections(self) -> None:
        for connection in Connection.of_items(self._owner):
            if self._is_out_of_time() or self._ask(connection, self._wanted):
                return

    def _ask(self, connection: Connection, wanted: Wanted, only: str = "") -> bool:
        """Ask a live source, or only one of its parts, and return whether the original is found beyond doubt."""
        if connection.pk in self._problems:
            return False
        if connection.paused:
            self._problems[connection.pk] = f"the {connection.kind} connection is paused"
            return False
        with closing(connection.open()) as source:
            assert isinstance(source, ItemSource)
            for name, part in source.parts().items():
                try:
                    if only in ("", name) and self._try(self._in_time(part.find(wanted)), Origin(name, connection)):
                        return True
                except Outage as outage:
                    self._problems[connection.pk] = str(outage)
        return False

    def _in_time(self, found: Iterable[Item | Unread]) -> Iterator[Item | Unread]:
        for one in found:
            yield one
            if self._is_out_of_time():
                return

    def _is_out_of_time(self) -> bool:
        self._is_unfinished = time.monotonic() > self._deadline
        return self._is_unfinished

    def _try(self, found: Iterable[Item | Unread], origin: Origin) -> bool:
        """Keep the item that fits best, and return whether no other could fit better."""
        for item in found:
            if not isinstance(item, Item) or item.kind != self._source.kind or self._source.ref not in item.refs:
                continue
            whose = self._attributed(item)
            fit = self._fit_of(whose)
            has_an_id = bool(item.ref) and item.kind != "teams"  # a Teams id is unique only within its chat
            # A file of that name may have been edited since. A mail without an id is known by its words alone.
            may_be_edited = fit.concerns_the_client and item.kind != "email"
            if not (fit.is_proven or has_an_id or may_be_edited):
                continue
            if self._best is None or fit > self._best[0]:
                self._best = (fit, whose, origin)
            is_one_of_a_series = item.kind == "calendar" and item.identity != item.ref
            if is_one_of_a_series and fit.nearness:
                continue
            if fit.is_proven and (has_an_id or fit.concerns_the_client):
                return True
        return False

    def _fit_of(self, whose: Attribution) -> Fit:
        item = whose.item
        distance = abs(item.at.date() - self._source.date)
        if self._source.quote:
            passages = correspondence_of(whose, self._now.date()).passages
            is_proven = bool(QuoteFinder([passage.text for passage in passages]).find(self._source.quote))
        else:
            is_its_row = self._subject.fact.key == digest(item.kind, item.identity)[:16]
            is_proven = is_its_row or (bool(item.ref) and not distance)
        return Fit(is_proven, not whose.clients.isdisjoint(self._subject.client_ids), -distance)

    def _attributed(self, item: Item) -> Attribution:
        return Attribution(item, self._book, rulebook().schema.spokespeople)
