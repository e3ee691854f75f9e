"""One step's mining for an advisor. The inbox and the live sources hand it their items in the same way."""

from dataclasses import dataclass, field
from datetime import datetime

from memory import service
from memory.access import mined_for
from memory.check.matching import ReaderUnavailable
from memory.facts.items import Item
from memory.intake import appointments
from memory.intake.attribution import Attribution
from memory.intake.book import Book
from memory.intake.mining import Progress, mine
from remy.jobs.work import Work
from remy.models import Pointer
from remy.originals.pointers import Origin, keep_pointers
from remy.sources.inbox import SOURCES
from remy.sources.status import SourceStatus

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

    def put_off(self, cause: str) -> None:
        self.complete = False
        self.status.problems.append(f"Some items wait for the next run: {cause}.")


class Miner:
    def __init__(self, work: Work) -> None:
        self.work, self.book, self.progress = work, Book(work.advisor, mined_for(work.advisor)), Progress()
        self.statuses = {name: SourceStatus(name) for name in SOURCES.values()}
        self._held: list[tuple[Lot, Attribution]] = []
        self._pointers: list[Pointer] = []
        self._cancellations: list[tuple[Attribution, str]] = []

    @property
    def is_full(self) -> bool:
        return len(self._held) >= max(BATCH, HELD_PER_CLIENT * len(self.book.names))

    def must_stop(self) -> bool:
        """A step ends only after it has got somewhere. The mining log and the cursors tell the next one where."""
        self.work.has_more |= bool(self.progress.read) and self.work.is_time_up
        return self.work.has_more

    def take(self, lot: Lot, item: Item, origin: Origin) -> None:
        whose = Attribution(item, self.book, self.work.rules.schema.spokespeople)
        lot.concerns_strangers |= not whose.present
        if whose.clients:
            self._pointers.append(origin.pointer_to(item, self.work.advisor))
        if item.kind == "calendar":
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
            waiting = mine([whose for _, whose in batch], self.book, self.work.reader, self.work.today, self.progress)
            for lot, whose in batch:
                if whose.item in waiting:
                    lot.put_off(waiting[whose.item])

    def drop_vanished(self, lot: Lot) -> None:
        appointments.drop_vanished(self.work.advisor, lot.origin, lot.appointments, lot.reaches_back_to)

    def finish(self) -> None:
        work = self.work
        try:
            for whose, origin in self._cancellations:  # again, since one may have been read before its event
                appointments.note(whose, origin, work.reader)
            if not work.has_more:  # a later step may yet bring a cancellation
                work.tally += appointments.record_past(work.advisor, work.reader, work.now)
        except ReaderUnavailable as error:
            self.statuses["calendar"].problems.append(f"Past meetings wait for the next run: {error}.")
        service.pass_on_unfiled(work.advisor.pk)
        for kind, count in self.progress.read.items():
            status = self.statuses[SOURCES[kind]]
            status.read, status.supplied, status.usable = status.read + count, True, True
        work.sources += self.statuses.values()
        work.items_read += self.progress.read.total()
        work.tally += self.progress.tally
