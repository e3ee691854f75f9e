"""Mines what an advisor's live sources have that is new."""

from contextlib import closing
from copy import deepcopy
from datetime import timedelta

from django.conf import settings

from memory.check.matching import ReaderUnavailable
from memory.facts.items import Unread
from memory.text.strings import digest
from remy.accounts.roles import mailbox_of
from remy.jobs.mining import Miner
from remy.models import Connection, Position
from remy.originals.pointers import Origin
from remy.sources.connectors.interface import Batch, FetchRequest, ItemSource, Part
from remy.sources.status import Outage

LOOK_BACK = timedelta(days=90)  # when the book gains someone, or the bank a field


def read_connections(miner: Miner) -> None:
    for connection in Connection.of_items(miner.work.advisor):
        with closing(source := connection.open()):
            assert isinstance(source, ItemSource)
            for name, part in source.parts().items():
                if miner.wants(part.reads):
                    LivePart(miner, connection, name, part).run()


class LivePart:
    def __init__(self, miner: Miner, connection: Connection, name: str, part: Part) -> None:
        self._miner, self._work, self._part = miner, miner.work, part
        self._title, self._status = f"{connection.kind} ({name})", miner.statuses[part.reads]
        self._position, _ = Position.objects.get_or_create(connection=connection, advisor=self._work.advisor, part=name)
        self._origin = Origin(name, connection)

    def run(self) -> None:
        position, self._status.supplied = self._position, True
        if position.connection.paused:
            self._status.problems.append(f"{self._title} is paused.")
            return
        if not self._miner.book.names:  # or the first round would pass over everything
            self._status.notes.append(f"{self._title} is read once the book has a client.")
            return
        book = digest(self._miner.book.fingerprint, *self._work.rules.schema.taught)
        if position.book != book:  # what concerned nobody may now concern somebody
            position.book, position.looking_back = book, {} if position.cursor else None
            position.save()
        try:
            self._read("cursor", timedelta(settings.REMY_FIRST_DAYS))
            if position.looking_back is not None and self._read("looking_back", LOOK_BACK):
                position.looking_back = None
                position.save()
        except Outage as outage:
            self._status.problems.append(f"{self._title}: {outage}. The next run goes on from there.")

    def _read(self, cursor: str, back: timedelta) -> bool:
        """Whether it got to the end. After an item that has to wait, the cursor moves no further."""
        work, position, is_whole = self._work, self._position, True
        if self._miner.must_stop():
            return False
        work.report(f"Fetching from {self._title}")
        for page in self._part.fetch(
            FetchRequest(mailbox_of(work.advisor), deepcopy(getattr(position, cursor)), work.today - back, work.now)
        ):
            is_whole &= self._store(page)
            self._status.usable = True
            if page.cursor is not None and is_whole:
                setattr(position, cursor, deepcopy(page.cursor))
                position.save()
            work.report(f"Fetching from {self._title}: read {self._miner.progress.read.total()}")
            if self._miner.must_stop():
                return False
        return is_whole

    def _store(self, page: Batch) -> bool:
        lot = self._miner.lot(digest("live", self._position.pk), self._status, page.covers_from or self._work.now)
        self._status.problems += (f"{self._title}: {problem}" for problem in page.problems)
        for found in page.found:
            if not isinstance(found, Unread):
                self._miner.take(lot, found, self._origin)
                continue
            if found.attachment:
                self._miner.take(lot, found.attachment, self._origin)
            try:
                name = self._work.reader.redact_file_name(found.part) or "An item"
                self._status.problems.append(f"{self._title}: {name} is unread: {found.cause}.")
            except ReaderUnavailable as error:
                lot.put_off(str(error))
        self._miner.flush()
        if page.covers_from and lot.complete:
            self._miner.drop_vanished(lot, page.covers_from)
        return lot.complete
