"""Mines the files in an advisor's inbox that are new or have changed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from memory.check.matching import ReaderUnavailable
from memory.facts.items import Item, Unread
from memory.facts.text import digest
from memory.intake import appointments
from memory.intake.attribution import Attribution
from memory.intake.book import Book
from memory.intake.mining import Progress, mine
from remy.jobs.work import Work
from remy.models import SeenFile
from remy.sources.formats import read_file
from remy.sources.inbox import SOURCES, files_in, inbox_of, source_of
from remy.sources.status import SourceStatus

BATCH = 150  # items held in memory at once


@dataclass
class Visit:
    path: Path
    seen: SeenFile
    reaches_back_to: datetime  # the start of its earliest event, or now
    complete: bool = True
    appointments: set[int] = field(default_factory=set)


class InboxRun:
    def __init__(self, work: Work) -> None:
        self.work, self.advisor, self.reader, self.now = work, work.advisor, work.reader, work.now
        self.book, self.progress = Book(self.advisor), Progress()
        self.statuses = {name: SourceStatus(name) for name in SOURCES.values()}
        self._book_now = self.book.fingerprint
        self._batch: list[tuple[Visit, Attribution]] = []
        self._opened: list[Visit] = []
        self._cancellations: list[tuple[Attribution, str]] = []

    def run(self) -> None:
        # Calendars are read in one step, since one may cancel what another announces.
        self._read(sorted(self._visits(), key=lambda visit: visit.seen.source != "calendar"))
        self._flush()
        try:
            for whose, origin in self._cancellations:  # again, since one may have been read before its event
                appointments.note(whose, origin, self.reader)
            self.progress.tally += appointments.record_past(self.advisor, self.reader, self.now)
        except ReaderUnavailable as error:
            self.statuses["calendar"].problems.append(f"Past meetings wait for the next run: {error}.")
        for kind, count in self.progress.read.items():
            status = self.statuses[SOURCES[kind]]
            status.read, status.supplied, status.usable = status.read + count, True, True
        self.work.sources += self.statuses.values()
        self.work.items_read += self.progress.read.total()
        self.work.tally += self.progress.tally

    def _read(self, visits: list[Visit]) -> None:
        for n, visit in enumerate(visits, 1):
            self.work.report(f"Reading file {n} of {len(visits)}")
            for found in read_file(visit.path, now=self.now):
                # A step ends only after it has got somewhere. The mining log tells the next one where that is.
                if self.progress.read and self.work.is_time_up and visit.seen.source != "calendar":
                    self.work.has_more = True
                    return
                if isinstance(found, Unread):
                    self._name_unread(visit, found)
                else:
                    self._take(visit, found)
            self._opened.append(visit)

    def _visits(self) -> Iterator[Visit]:
        folder, unlisted = inbox_of(self.advisor), list[OSError]()
        known = {seen.origin: seen for seen in SeenFile.objects.filter(advisor=self.advisor)}
        for name in {seen.source for seen in known.values()}:
            self.statuses[name].supplied = True
        for path in files_in(folder, unlisted):
            origin, status = digest(path.relative_to(folder)), self.statuses[source_of(path)]
            seen, stamp = known.get(origin), self._stamp(path)
            status.supplied = True
            if seen and seen.stamp == stamp and seen.book in ("", self._book_now):
                status.problems += filter(None, [seen.problem])
                status.usable |= not seen.problem
            else:
                yield Visit(
                    path, SeenFile(advisor=self.advisor, origin=origin, source=status.name, stamp=stamp), self.now
                )
        for error in unlisted:
            never_there = isinstance(error, FileNotFoundError) and not known
            expected = [status for status in self.statuses.values() if status.supplied] or [self.statuses["mail"]]
            for status in [] if never_there else expected:
                status.problems.append(f"A folder of the inbox cannot be read: {error.strerror}.")

    def _stamp(self, path: Path) -> str:
        stat = path.stat() if path.exists() else path.lstat()
        # A series has new occurrences as the days pass, and any file may speak of a field that the bank adds.
        day = self.now.date() if source_of(path) == "calendar" else ""
        return digest(stat.st_size, stat.st_mtime_ns, stat.st_mode, day, *self.reader.rules.schema.taught)

    def _take(self, visit: Visit, item: Item) -> None:
        whose = Attribution(item, self.book, self.reader.rules.schema.spokespeople)
        if not whose.present:
            visit.seen.book = self._book_now
        if item.kind == "calendar":
            visit.reaches_back_to = min(visit.reaches_back_to, item.at)
            self._cancellations += [(whose, visit.seen.origin)] if item.cancelled else []
            try:
                visit.appointments.update(appointments.note(whose, visit.seen.origin, self.reader))
            except ReaderUnavailable as error:
                return self._put_off(visit, str(error))
        self._batch.append((visit, whose))
        if len(self._batch) >= BATCH:
            self._flush()
        return None

    def _flush(self) -> None:
        waiting = mine([whose for _, whose in self._batch], self.book, self.reader, self.now.date(), self.progress)
        for visit, whose in self._batch:
            if whose.item in waiting:
                self._put_off(visit, waiting[whose.item])
        finished = [visit for visit in self._opened if visit.complete]
        for visit in finished:
            self.statuses[visit.seen.source].usable |= not visit.seen.problem
            if visit.seen.source == "calendar" and not visit.seen.problem:
                appointments.drop_vanished(self.advisor, visit.seen.origin, visit.appointments, visit.reaches_back_to)
        SeenFile.objects.bulk_create(
            [visit.seen for visit in finished],
            update_conflicts=True,
            unique_fields=["advisor", "origin"],
            update_fields=["stamp", "book", "problem"],
        )
        self._batch, self._opened = [], []

    def _put_off(self, visit: Visit, cause: str) -> None:
        visit.complete = False
        self.statuses[visit.seen.source].problems.append(f"Some items wait for the next run: {cause}.")

    def _name_unread(self, visit: Visit, unread: Unread) -> None:
        try:
            name = ", ".join(map(self.reader.redact_file_name, filter(None, [visit.path.name, unread.part])))
        except ReaderUnavailable:  # a name that cannot be screened cannot be kept
            name, visit.complete = f"A {visit.path.suffix} file", False
        problem = f"{name} is unread: {unread.cause}."
        self.statuses[visit.seen.source].problems.append(problem)
        # A whole file is named until someone mends or removes it. Nobody can do that for one attachment in a mailbox.
        if not unread.part or visit.seen.source == "calendar":
            visit.seen.problem = problem
