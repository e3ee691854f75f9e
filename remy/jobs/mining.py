"""One step's mining for an advisor. The inbox and the live sources hand it their items in the same way."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime

from memory import service
from memory.access import book_of, mined_for
from memory.check.matching import ReaderUnavailable
from memory.facts.fact import UNREAD
from memory.facts.items import Item
from memory.mining import appointments
from memory.mining.attribution import Attribution
from memory.mining.directory import Book
from memory.mining.noting import note_clues
from memory.mining.pipeline import Progress, mine
from memory.queries.facts import unread_attachments
from remy.jobs.context import Work
from remy.models import Pointer
from remy.originals.pointers import Origin, keep_pointers
from remy.sources.inbox import SOURCES
from remy.sources.status import MOST_NAMED, SourceStatus

BATCH = 150  # items read at once
HELD_PER_CLIENT = 5  # a large book gathers several batches, or each item would need a write of its own


@dataclass(eq=False)
class Lot:
    """A file, or a page of a live source: what counts as read only once all of it is stored."""

    origin: str
    status: SourceStatus
    reaches_back_to: datetime  # the start of its earliest event, or now
    complete: bool = True
    concerns_strangers: bool = False
    appointments: set[int] = field(default_factory=set)
    events: list[Item] = field(default_factory=list)

    def put_off(self, cause: str) -> None:
        self.complete = False
        self.status.problems.append(f"Some items wait for the next run: {cause}.")


class Miner:
    def __init__(self, work: Work, only: Collection[str] = ()) -> None:
        """A monitor names the `only` sources that it needs, and gets their clues. The refresh does the rest."""
        self._only = only
        self.work, self.book, self.progress = work, Book(work.advisor, mined_for(work.advisor)), Progress()
        self.statuses = {name: SourceStatus(name) for name in SOURCES.values()}
        self._held: list[tuple[Lot, Attribution]] = []
        self._pointers: list[Pointer] = []
        self._cancellations: list[tuple[Attribution, str]] = []

    @property
    def is_full(self) -> bool:
        return len(self._held) >= max(BATCH, HELD_PER_CLIENT * len(self.book.names))

    @property
    def is_for_a_monitor(self) -> bool:
        return bool(self._only)

    def wants(self, source: str) -> bool:
        return not self._only or source in self._only

    def lot(self, origin: str, status: SourceStatus, reaches_back_to: datetime) -> Lot:
        """Return a new lot. A monitor's is never complete, so the refresh reads it again."""
        return Lot(origin, status, reaches_back_to, complete=not self.is_for_a_monitor)

    def must_stop(self) -> bool:
        """A step ends only after it has got somewhere. The mining log and the cursors tell the next one where."""
        self.work.has_more |= bool(self.progress.read) and self.work.is_time_up
        return self.work.has_more

    def take(self, lot: Lot, item: Item, origin: Origin) -> None:
        if self.is_for_a_monitor and item.kind == "calendar":
            return None
        whose = Attribution(item, self.book, self.work.rules.schema.spokespeople)
        lot.concerns_strangers |= not whose.present
        if whose.clients:
            self._pointers.append(origin.pointer_to(item, self.work.advisor))
        if item.kind == "calendar":
            lot.events.append(item)
            lot.reaches_back_to = min(lot.reaches_back_to, item.at)
            self._cancellations += [(whose, lot.origin)] if item.cancelled else []
            try:
                lot.appointments.update(appointments.note(whose, lot.origin, self.work.reader))
            except ReaderUnavailable as error:
                return lot.put_off(str(error))
        self._held.append((lot, whose))
        return None

    def flush(self) -> None:
        """Client by client. If time is up between two batches, the next step takes the rest."""
        keep_pointers(self._pointers)
        self._pointers = []
        held, self._held = sorted(self._held, key=lambda one: (sorted(one[1].clients), one[1].item.at)), []
        for start in range(0, len(held), BATCH):
            if start and self.must_stop():
                for lot, _ in held[start:]:
                    lot.complete = False
                return
            batch = held[start : start + BATCH]
            read = note_clues if self.is_for_a_monitor else mine
            waiting = read([whose for _, whose in batch], self.book, self.work.reader, self.work.today, self.progress)
            for lot, whose in batch:
                if whose.item in waiting:
                    lot.put_off(waiting[whose.item])

    def drop_vanished(self, lot: Lot, covers_from: datetime | None = None) -> None:
        appointments.cancel_deleted(self.work.advisor, lot.origin, lot.events, covers_from)
        appointments.drop_vanished(self.work.advisor, lot.origin, lot.appointments, covers_from or lot.reaches_back_to)

    def finish(self) -> None:
        work = self.work
        try:
            for whose, origin in self._cancellations:  # again, since one may have been read before its event
                appointments.note(whose, origin, work.reader)
            if not (work.has_more or self.is_for_a_monitor):  # a later step may yet bring a cancellation
                appointments.withdraw_called_off(work.advisor, work.rules.schema, work.now)
                work.tally += appointments.record_past(work.advisor, work.reader, work.now)
        except ReaderUnavailable as error:
            self.statuses["calendar"].problems.append(f"Past meetings wait for the next run: {error}.")
        service.pass_on_unfiled(work.advisor.pk)
        for kind, count in self.progress.read.items():
            status = self.statuses[SOURCES[kind]]
            status.read, status.supplied, status.usable = status.read + count, True, True
        if not self.is_for_a_monitor:
            self._name_unread_attachments()
        work.sources += self.statuses.values()
        work.items_read += self.progress.read.total()
        work.tally += self.progress.tally

    def _name_unread_attachments(self) -> None:
        """Name those of earlier runs too. Nobody can mend a mail, so they no longer make the run partial."""
        status = self.statuses["mail"]
        for row in unread_attachments(book_of(self.work.advisor), self.work.today)[:MOST_NAMED]:
            note = f"{row.fact.text} is unread: {row.fact.cells[UNREAD]}."
            if not any(problem.endswith(note) for problem in status.problems):
                status.notes.append(note)
