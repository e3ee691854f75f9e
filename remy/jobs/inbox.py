"""Mines the files in an advisor's inbox that are new or have changed."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from memory.check.matching import ReaderUnavailable
from memory.facts.items import Item, Unread
from memory.text.strings import digest
from memory.uploads import is_an_upload
from remy.jobs.mining import Lot, Miner
from remy.models import SeenFile
from remy.originals.pointers import Origin, files_by_origin, index_file
from remy.sources.files import read_file
from remy.sources.inbox import files_in, inbox_of, origin_of, source_of


class Visit(NamedTuple):
    path: Path
    seen: SeenFile
    lot: Lot


class InboxRun:
    def __init__(self, miner: Miner) -> None:
        self.miner, self.work, self.advisor = miner, miner.work, miner.work.advisor
        self._book_now = miner.book.fingerprint
        self._opened: list[Visit] = []
        self._new_uploads: dict[Path, list[Item]] = {}

    def run(self) -> None:
        # Calendars are read in one step, since one may cancel what another announces.
        self._read(sorted(self._visits(), key=lambda visit: visit.seen.source != "calendar"))
        self._flush()
        self._point_to_old_files()

    def _point_to_old_files(self) -> None:
        """Give pointers to the files that an earlier release has mined, for as long as the step has time left."""
        old = set(SeenFile.objects.filter(advisor=self.advisor, has_pointers=False).values_list("origin", flat=True))
        if not old:
            return
        for origin, path in files_by_origin(self.advisor).items():
            if self.work.is_time_up:
                return
            if origin in old:
                deque(index_file(self.advisor, origin, path, self.work.now), maxlen=0)

    def _read(self, visits: list[Visit]) -> None:
        for n, visit in enumerate(visits, 1):
            self.work.report(f"Reading file {n} of {len(visits)}")
            for found in read_file(visit.path, now=self.work.now):
                if visit.seen.source != "calendar" and self.miner.must_stop():
                    return
                if isinstance(found, Unread):
                    self._name_unread(visit, found)
                    if found.attachment:
                        self.miner.take(visit.lot, found.attachment, Origin(visit.seen.origin))
                else:
                    self.miner.take(visit.lot, found, Origin(visit.seen.origin))
                    self._new_uploads.get(visit.path, []).append(found)
                if self.miner.is_full:
                    self._flush()
            self._opened.append(visit)

    def _visits(self) -> Iterator[Visit]:
        folder, unlisted, statuses = inbox_of(self.advisor), list[OSError](), self.miner.statuses
        known = {seen.origin: seen for seen in SeenFile.objects.filter(advisor=self.advisor).values_list(named=True)}
        for name in {seen.source for seen in known.values()}:
            statuses[name].supplied = True
        for path in files_in(folder, unlisted):
            origin, status = origin_of(path, folder), statuses[source_of(path)]
            seen, stamp = known.get(origin), self._stamp(path, status.name)
            status.supplied = True
            if seen and seen.stamp == stamp and seen.book in ("", self._book_now):
                status.problems += filter(None, [seen.problem])
                status.usable |= not seen.problem
            elif self.miner.wants(status.name):
                unseen = SeenFile(advisor=self.advisor, origin=origin, source=status.name, stamp=stamp)
                if not seen and is_an_upload(path):
                    self._new_uploads[path] = []
                yield Visit(path, unseen, self.miner.lot(origin, status, self.work.now))
        for error in unlisted:
            never_there = isinstance(error, FileNotFoundError) and not known
            expected = [status for status in statuses.values() if status.supplied] or [statuses["mail"]]
            for status in [] if never_there else expected:
                status.problems.append(f"A folder of the inbox cannot be read: {error.strerror}.")

    def _stamp(self, path: Path, source: str) -> str:
        stat = path.stat() if path.exists() else path.lstat()
        # A series has new occurrences as the days pass, and any file may speak of a field that the bank adds.
        day = self.work.today if source == "calendar" else ""
        return digest(stat.st_size, stat.st_mtime_ns, stat.st_mode, day, *self.work.rules.schema.taught)

    def _flush(self) -> None:
        self.miner.flush()
        for visit in self._opened:
            if visit.lot.complete or self.miner.is_for_a_monitor:
                visit.lot.status.usable |= not visit.seen.problem
        finished = [visit for visit in self._opened if visit.lot.complete and self._may_stay(visit)]
        self._opened = []
        for _, seen, lot in finished:
            seen.has_pointers = True
            seen.book = self._book_now if lot.concerns_strangers else ""
            if seen.source == "calendar" and not seen.problem:
                self.miner.drop_vanished(lot)
        SeenFile.objects.bulk_create(
            [visit.seen for visit in finished],
            update_conflicts=True,
            unique_fields=["advisor", "origin"],
            update_fields=["stamp", "book", "problem", "has_pointers"],
        )

    def _may_stay(self, visit: Visit) -> bool:
        """Delete a new upload that is mined and has an excluded passage. Return whether the file counts as seen."""
        if visit.path not in self._new_uploads:
            return True
        reader = self.work.reader
        try:
            name = reader.redact_file_name(visit.path.name)
            if name == visit.path.name and not any(map(self._has_excluded, self._new_uploads.pop(visit.path))):
                return True
            visit.path.unlink(missing_ok=True)
        except ReaderUnavailable as error:
            visit.lot.put_off(str(error))
        except OSError as error:
            visit.lot.put_off(f"an upload that must not be kept cannot be deleted ({error.strerror})")
        else:
            visit.lot.status.usable = True
            visit.lot.status.notes.append(f"{name} was read and then deleted: it had something that is never stored.")
        return False

    def _has_excluded(self, item: Item) -> bool:
        """Screen all of an item, since mining passes over quoted text and whatever concerns no client."""
        if item.identity in self.miner.progress.screened:  # a language model can flag what the screen lets pass
            return True
        reader = self.work.reader
        if any(reader.redact_file_name(name) != name for name in item.attachments):
            return True
        text = "\n".join(block.text for block in item.blocks)
        return reader.redact_title(item.subject) != item.subject or reader.redact(text) != text

    def _name_unread(self, visit: Visit, unread: Unread) -> None:
        try:
            name = ", ".join(map(self.work.reader.redact_file_name, filter(None, [visit.path.name, unread.part])))
        except ReaderUnavailable:  # a name that cannot be screened cannot be kept
            name, visit.lot.complete = f"A {visit.path.suffix} file", False
        problem = f"{name} is unread: {unread.cause}."
        visit.lot.status.problems.append(problem)
        # A file is named until someone mends or removes it. An attachment is listed with its mail's client instead.
        if not unread.attachment:
            visit.seen.problem = problem
