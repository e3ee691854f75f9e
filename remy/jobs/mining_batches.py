"""Gathers items from the inbox and the live sources, and hands them to the mining pipeline in batches."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from memory import service
from memory.access import book_of
from memory.check.judge import ReaderUnavailable
from memory.facts.fact import UNREAD
from memory.facts.items import Item, Unread
from memory.mining import appointments
from memory.mining.after_a_handover import mined_for
from memory.mining.attribution import Attribution
from memory.mining.pipeline import Progress, mine, mine_clues_only
from memory.mining.who_is_who import Book
from memory.queries.facts import UNREAD_NAMED_FOR, unread_attachments
from remy.jobs.job_step import Work
from remy.models import Pointer, UnreadItem
from remy.originals.pointers import Location, keep_pointers
from remy.sources.files.accepted_formats import SOURCES
from remy.sources.run_report import MOST_NAMED, SourceStatus

BATCH = 150  # items read at once
HELD_PER_CLIENT = 5  # a large book gathers several batches, or each item would need a write of its own


@dataclass(eq=False)
class Delivery:
    """A file, or a batch from a live source. It counts as read only once all of its items are stored."""

    origin: str
    status: SourceStatus
    reaches_back_to: datetime  # the start of its earliest event, or now
    complete: bool = True
    concerns_strangers: bool = False  # an item has no certain client, so it is read again when the book changes
    concerns_a_client: bool = False  # an item may be about someone in the book
    appointments: set[int] = field(default_factory=set)
    events: list[Item] = field(default_factory=list)

    def postpone(self, cause: str) -> None:
        """Leave the delivery for the next run, and report why."""
        self.complete = False
        self.status.report_openly(f"Some items wait for the next run: {cause}.")


class HeldItem(NamedTuple):
    """An item that waits for its batch."""

    delivery: Delivery
    attribution: Attribution


class Miner:
    """One step's mining for an advisor: `add` items, `flush` them, and `finish` once.

    A monitor names the `only` sources that it needs, and gets their clues. The refresh does the rest.
    """

    def __init__(self, work: Work, only: Collection[str] = ()) -> None:
        self.work = work
        self.book = Book(work.advisor, mined_for(work.advisor))
        self.progress = Progress()
        self.statuses = {name: SourceStatus(name) for name in SOURCES.values()}
        self._only = only
        self._held: list[HeldItem] = []
        self._pointers: list[Pointer] = []
        self._cancellations: list[HeldItem] = []

    @property
    def is_full(self) -> bool:
        """Return whether enough items are held for a flush."""
        return len(self._held) >= max(BATCH, HELD_PER_CLIENT * len(self.book.names))

    @property
    def is_for_a_monitor(self) -> bool:
        return bool(self._only)

    def wants(self, source: str) -> bool:
        """Return whether this source, such as mail, is to be read."""
        return not self._only or source in self._only

    def start_delivery(self, origin: str, status: SourceStatus, reaches_back_to: datetime) -> Delivery:
        """Return a new delivery. A monitor's is never complete, so the refresh reads it again."""
        return Delivery(origin, status, reaches_back_to, complete=not self.is_for_a_monitor)

    def stop_if_time_is_up(self) -> bool:
        """Ask for a further step if this one's time is up, and return whether this one must stop.

        A step ends only after it has got somewhere. The mining log and the cursors tell the next one where.
        """
        if self.progress.read and self.work.is_time_up:
            self.work.has_more = True
        return self.work.has_more

    def add(self, delivery: Delivery, item: Item, origin: Location) -> None:
        """Attribute an item and hold it for the next flush. An event is saved as an appointment at once."""
        if self.is_for_a_monitor and item.kind == "calendar":
            return
        item = replace(item, pictures=())  # A batch of scans would fill the memory.
        attribution = Attribution(item, self.book, self.work.rules.schema.spokespeople)
        held = HeldItem(delivery, attribution)
        if not attribution.present:
            delivery.concerns_strangers = True
        if attribution.clients:
            delivery.concerns_a_client = True
            self._pointers.append(origin.pointer_to(item, self.work.advisor))
        if item.kind == "calendar":
            delivery.events.append(item)
            delivery.reaches_back_to = min(delivery.reaches_back_to, item.at)
            if item.cancelled:
                self._cancellations.append(held)
            try:
                delivery.appointments.update(appointments.save_event(attribution, delivery.origin, self.work.reader))
            except ReaderUnavailable as error:
                delivery.postpone(str(error))
                return
        self._held.append(held)

    def remember_unread(self, delivery: Delivery, unread: Unread, remark: str) -> None:
        """Keep the remark on an unread item for later runs, unless a client's folder will list the item."""
        if unread.attachment:
            attribution = Attribution(unread.attachment, self.book, self.work.rules.schema.spokespeople)
            if attribution.present or attribution.owners.certain:
                return
        identity = {"advisor": self.work.advisor, "source": delivery.status.name, "remark": remark}
        if not UnreadItem.objects.filter(**identity).update(day=self.work.today):
            UnreadItem.objects.create(day=self.work.today, **identity)

    def flush(self) -> None:
        """Mine the held items, client by client. If time is up between two batches, the next step takes the rest."""
        keep_pointers(self._pointers)
        self._pointers = []
        queue = sorted(self._held, key=lambda held: (sorted(held.attribution.clients), held.attribution.item.at))
        self._held = []
        for start in range(0, len(queue), BATCH):
            if start > 0 and self.stop_if_time_is_up():
                for held in queue[start:]:
                    held.delivery.complete = False
                return
            self._mine_batch(queue[start : start + BATCH])

    def _mine_batch(self, batch: list[HeldItem]) -> None:
        """Mine one batch, and postpone the delivery of each item that has to wait."""
        work = self.work
        attributions = [held.attribution for held in batch]
        if self.is_for_a_monitor:
            waiting = mine_clues_only(attributions, self.book, work.reader, work.today, self.progress)
        else:
            waiting = mine(attributions, self.book, work.reader, work.today, self.progress)
        for delivery, attribution in batch:
            if attribution.item in waiting:
                delivery.postpone(waiting[attribution.item])

    def drop_vanished_events(self, delivery: Delivery, covers_from: datetime | None = None) -> None:
        """Call off or delete the appointments that a complete calendar no longer has."""
        advisor = self.work.advisor
        appointments.cancel_deleted(advisor, delivery.origin, delivery.events, covers_from)
        since = covers_from or delivery.reaches_back_to
        appointments.drop_vanished(advisor, delivery.origin, delivery.appointments, since)

    def finish(self) -> None:
        """Bring the meetings up to date, pass on cards about colleagues' clients, and report to the run."""
        try:
            self._update_meetings()
        except ReaderUnavailable as error:
            self.statuses["calendar"].report_openly(f"Past meetings wait for the next run: {error}.")
        service.pass_on_unfiled(self.work.advisor.pk)
        if not self.is_for_a_monitor:
            self._name_unread_attachments()
            self._name_remembered_items()
        report_progress(self.work, self.progress, self.statuses)

    def _update_meetings(self) -> None:
        """Apply the cancellations, withdraw the meetings that were called off, and record those that are past."""
        work = self.work
        for delivery, attribution in self._cancellations:  # again, since one may have been read before its event
            appointments.save_event(attribution, delivery.origin, work.reader)
        if work.has_more or self.is_for_a_monitor:  # a later step may yet bring a cancellation
            return
        appointments.withdraw_called_off(work.advisor, work.rules.schema, work.now)
        work.tally += appointments.record_past(work.advisor, work.reader, work.now)

    def _name_unread_attachments(self) -> None:
        """Name the attachments that could not be read, also those of earlier runs.

        Nobody can mend a mail, so the earlier ones no longer make the run partial.
        """
        problems: list[str] = []
        for status in self.statuses.values():
            problems += status.problems
        for row in unread_attachments(book_of(self.work.advisor), self.work.today)[:MOST_NAMED]:
            note = f"{row.fact.text} is unread: {row.fact.cells[UNREAD]}."
            if not any(problem.endswith(note) for problem in problems):
                self.statuses["mail"].notes.append(note)

    def _name_remembered_items(self) -> None:
        """Name the unread items of earlier runs that are in no client's folder, and drop the old ones."""
        items = UnreadItem.objects.filter(advisor=self.work.advisor)
        items.filter(day__lt=self.work.today - UNREAD_NAMED_FOR).delete()
        for item in items.order_by("-day", "-pk")[:MOST_NAMED]:
            status = self.statuses[item.source]
            if item.remark not in status.problems:
                status.notes.append(item.remark)


def report_progress(work: Work, progress: Progress, statuses: dict[str, SourceStatus]) -> None:
    """Add what was mined, and the state of each source, to the step's results."""
    for kind, count in progress.read.items():
        status = statuses[SOURCES[kind]]
        status.read += count
        status.supplied = True
        status.usable = True
    work.sources += statuses.values()
    work.items_read += progress.read.total()
    work.tally += progress.tally
