"""Mines what an advisor's live sources have that is new."""

from contextlib import closing
from copy import deepcopy
from datetime import timedelta
from typing import Literal

from django.conf import settings

from memory.check.judge import ReaderUnavailable
from memory.facts.items import Unread
from memory.text.digests_and_ids import digest
from remy.accounts.users import mailbox_of
from remy.jobs.mining_batches import Delivery, Miner
from remy.models import Connection, Position
from remy.originals.pointers import Location
from remy.sources.connectors.interface import FetchedBatch, FetchRequest, ItemSource, SourcePart
from remy.sources.failure_causes import cause_of_unread
from remy.sources.run_report import Outage

LOOK_BACK = timedelta(days=90)  # how much is read again when the book gains someone, or the bank a field


def read_connections(miner: Miner) -> None:
    """Mine each wanted part of the advisor's connections, such as a mail folder or a calendar."""
    for connection in Connection.of_items(miner.work.advisor):
        with closing(connection.open()) as source:
            assert isinstance(source, ItemSource)
            for name, part in source.parts().items():
                if miner.wants(part.reads):
                    LivePart(miner, connection, name, part).run()


class LivePart:
    """One part of a connection, with the advisor's position in it.

    The position has two cursors: `cursor` for what is new, and `looking_back` while older items are read again.
    """

    def __init__(self, miner: Miner, connection: Connection, name: str, part: SourcePart) -> None:
        self._miner = miner
        self._work = miner.work
        self._part = part
        self._title = f"{connection.kind} ({name})"
        self._status = miner.statuses[part.reads]
        self._position, _ = Position.objects.get_or_create(connection=connection, advisor=self._work.advisor, part=name)
        self._origin = Location(name, connection)

    def run(self) -> None:
        """Mine what is new, and then go on with any look back. An outage is reported, and loses nothing."""
        position = self._position
        self._status.supplied = True
        if position.connection.paused:
            self._status.report_openly(f"{self._title} is paused.")
            return
        if not self._miner.book.names:  # or the first round would pass over everything
            self._status.notes.append(f"{self._title} is read once the book has a client.")
            return
        if self._miner.stop_if_time_is_up():
            return
        self._look_back_if_book_changed()
        try:
            self._read_from("cursor", timedelta(days=settings.REMY_FIRST_DAYS))
            if position.looking_back is not None and self._read_from("looking_back", LOOK_BACK):
                position.looking_back = None
                position.save()
        except Outage as outage:
            self._status.report_openly(f"{self._title}: {outage}. The next run goes on from there.")
            position.connection.note_state(str(outage), advisor=self._work.advisor, part=position.part)
        else:
            position.connection.note_state(advisor=self._work.advisor, part=position.part)

    def _look_back_if_book_changed(self) -> None:
        """Start a look back if what concerned nobody may now concern somebody. A part that is unread needs none."""
        position = self._position
        fingerprint = digest(self._miner.book.fingerprint, *self._work.rules.schema.taught)
        if position.book == fingerprint:
            return
        position.book = fingerprint
        if position.cursor:
            position.looking_back = {}
        else:
            position.looking_back = None
        position.save()

    def _read_from(self, cursor_name: Literal["cursor", "looking_back"], reach: timedelta) -> bool:
        """Mine batch after batch from one of the cursors, and return whether everything up to the end was stored.

        An empty cursor starts `reach` ago. After an item that has to wait, the cursor moves no further.
        """
        work = self._work
        if self._miner.stop_if_time_is_up():
            return False
        work.report(f"Fetching from {self._title}")
        cursor = deepcopy(getattr(self._position, cursor_name))
        is_all_stored = True
        for batch in self._part.fetch(FetchRequest(mailbox_of(work.advisor), cursor, work.today - reach, work.now)):
            if not self._mine_batch(batch):
                is_all_stored = False
            self._status.usable = True
            if batch.cursor is not None and is_all_stored:
                setattr(self._position, cursor_name, deepcopy(batch.cursor))
                self._position.save()
            work.report(f"Fetching from {self._title}: read {self._miner.progress.read.total()}")
            if self._miner.stop_if_time_is_up():
                return False
        return is_all_stored

    def _mine_batch(self, batch: FetchedBatch) -> bool:
        """Mine a batch's items, and return whether all of them were stored."""
        origin = digest("live", self._position.pk)
        delivery = self._miner.start_delivery(origin, self._status, batch.covers_from or self._work.now)
        for problem in batch.problems:
            self._status.report_openly(f"{self._title}: {problem}")
        for note in batch.notes:
            sentence = f"{self._title}: {note}"
            if sentence not in self._status.notes:
                self._status.notes.append(sentence)
        for found in batch.found:
            if isinstance(found, Unread):
                self._add_unread(delivery, found)
            else:
                self._miner.add(delivery, found, self._origin)
        self._miner.flush()
        if batch.covers_from and delivery.complete:
            self._miner.drop_vanished_events(delivery, batch.covers_from)
        return delivery.complete

    def _add_unread(self, delivery: Delivery, unread: Unread) -> None:
        """Report what could not be read, by its screened name. An attachment is still listed with its client."""
        if unread.attachment:
            self._miner.add(delivery, unread.attachment, self._origin)
        try:
            name = self._work.reader.redact_file_name(unread.part) or "An item"
        except ReaderUnavailable as error:
            delivery.postpone(str(error))
            return
        problem = f"{self._title}: {name} is unread: {unread.cause}."
        self._status.report(problem, cause=cause_of_unread(problem))
        self._status.unread += 1
        if not unread.is_repeated:
            self._miner.remember_unread(delivery, unread, problem)
