"""Mines the files in an advisor's inbox that are new or have changed."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from memory.check.judge import ReaderUnavailable
from memory.facts.items import Item, Unread
from memory.stored_uploads import UPLOADS_DROPPED, UPLOADS_TO_SEE, is_an_upload
from memory.text.digests_and_ids import digest
from remy.jobs.mining_batches import Delivery, Miner
from remy.models import SeenFile
from remy.originals.pointers import Location, files_by_origin, index_file
from remy.sources.failure_causes import cause_of_unread
from remy.sources.files.accepted_formats import KINDS, read_file, source_of, stand_in_for
from remy.sources.files.pdf_and_scans import ocr
from remy.sources.inbox import files_in, inbox_of, origin_of

LOOKED_UP_AT_ONCE = 500  # files


class InboxFile(NamedTuple):
    """A file that this step reads. `seen` is saved once all of it is stored, so that later runs skip it."""

    path: Path
    seen: SeenFile
    delivery: Delivery

    @property
    def is_calendar(self) -> bool:
        return self.seen.source == "calendar"

    @property
    def is_an_outlook_series(self) -> bool:
        """Return whether it is a .msg that gave an occurrence of a series, and so may give more as the days pass."""
        has_occurrences = any(event.identity.startswith(f"{event.ref}/") for event in self.delivery.events)
        return has_occurrences and self.path.suffix.lower() == ".msg"


class InboxRun:
    """One step's pass over an advisor's inbox."""

    def __init__(self, miner: Miner) -> None:
        self.miner = miner
        self.work = miner.work
        self.advisor = miner.work.advisor
        self._folder = inbox_of(self.advisor)
        self._book_fingerprint = miner.book.fingerprint
        self._extras = []  # They go into each file's stamp, so that the unread scans are read once OCR is installed.
        if ocr.is_installed():
            self._extras.append("ocr")
        self._awaiting_flush: list[InboxFile] = []  # read to their end
        self._items_by_new_upload: dict[Path, list[Item]] = {}

    def run(self) -> None:
        """Mine the new and changed files, until all are done or the step's time is up."""
        # Calendars come first and are read in one step, since one may cancel what another announces.
        paths = sorted(self._find_files_to_read(), key=lambda path: source_of(Path(path)) != "calendar")
        self._read_files(paths)
        self._flush()
        self._index_old_files()

    def _find_files_to_read(self) -> list[str]:
        """Return the paths of the files that are new or have changed. They are strings, which take little memory."""
        seen_sources = SeenFile.objects.filter(advisor=self.advisor).values_list("source", flat=True).distinct()
        for source in seen_sources:
            self.miner.statuses[source].supplied = True

        to_read: list[str] = []
        folder_errors: list[OSError] = []
        paths = files_in(self._folder, folder_errors)
        while batch := list(islice(paths, LOOKED_UP_AT_ONCE)):
            to_read += map(str, self._select_changed(batch))

        for error in folder_errors:
            was_never_there = isinstance(error, FileNotFoundError) and not seen_sources
            if not was_never_there:
                self._report_folder_error(error)
        return to_read

    def _select_changed(self, paths: list[Path]) -> Iterator[Path]:
        """Yield those of the files that are new or have changed. For the others, repeat what is known of them."""
        origins = [origin_of(path, self._folder) for path in paths]
        rows = SeenFile.objects.filter(advisor=self.advisor, origin__in=origins).values_list(named=True)
        seen_by_origin = {row.origin: row for row in rows}
        for path, origin in zip(paths, origins, strict=True):
            status = self.miner.statuses[source_of(path)]
            status.supplied = True
            seen = seen_by_origin.get(origin)
            if seen and seen.book in ("", self._book_fingerprint) and self._is_unchanged(path, status.name, seen.stamp):
                if seen.problem:
                    status.report(seen.problem, cause=cause_of_unread(seen.problem))
                    self._count_if_an_upload(path)
                else:
                    status.usable = True
            elif self.miner.wants(status.name):
                if not seen and is_an_upload(path):
                    self._items_by_new_upload[path] = []
                yield path

    def _is_unchanged(self, path: Path, source: str, last_stamp: str) -> bool:
        stamp = self._stamp_of(path, source)
        return last_stamp in (stamp, self._for_today_only(stamp))

    def _start_file(self, path: Path) -> InboxFile:
        """Stamp a file that is about to be read, and start its delivery."""
        origin = origin_of(path, self._folder)
        status = self.miner.statuses[source_of(path)]
        stamp = self._stamp_of(path, status.name)
        unsaved = SeenFile(advisor=self.advisor, origin=origin, source=status.name, stamp=stamp)
        return InboxFile(path, unsaved, self.miner.start_delivery(origin, status, self.work.now))

    def _report_folder_error(self, error: OSError) -> None:
        """Report a folder that cannot be read as a problem of each source that the inbox supplies, or else of mail."""
        statuses = self.miner.statuses
        supplied = [status for status in statuses.values() if status.supplied]
        for status in supplied or [statuses["mail"]]:
            status.report_openly(f"A folder of the inbox cannot be read: {error.strerror}.")

    def _stamp_of(self, path: Path, source: str) -> str:
        """Return a digest that changes when the file has to be read again."""
        stat = path.stat() if path.exists() else path.lstat()  # a broken link has only its own
        # A series has new occurrences as the days pass, and any file may speak of a field that the bank adds.
        day = self.work.today if source == "calendar" else ""
        abilities = [*self.work.rules.schema.taught, *self._extras, *sorted(KINDS)]
        return digest(stat.st_size, stat.st_mtime_ns, stat.st_mode, day, *abilities)

    def _for_today_only(self, stamp: str) -> str:
        """Return a stamp that is out of date tomorrow."""
        return digest(stamp, self.work.today)

    def _read_files(self, paths: list[str]) -> None:
        """Hand the files' items to the miner, and flush whenever it is full."""
        for number, path in enumerate(paths, 1):
            self.work.report(f"Reading file {number} of {len(paths)}")
            if not os.path.lexists(path):  # It has been moved away since the inbox was listed.
                continue
            file = self._start_file(Path(path))
            origin = Location(file.seen.origin)
            has_items = False
            for found in read_file(file.path, now=self.work.now):
                if not file.is_calendar and self.miner.stop_if_time_is_up():
                    return
                if isinstance(found, Unread):
                    self._name_unread(file, found)
                    if found.attachment:
                        self.miner.add(file.delivery, found.attachment, origin)
                    elif not found.part and not has_items and file.seen.source == "documents":
                        self.miner.add(file.delivery, stand_in_for(file.path, found, self.work.now), origin)
                else:
                    has_items = True
                    self.miner.add(file.delivery, found, origin)
                    if file.path in self._items_by_new_upload:
                        self._items_by_new_upload[file.path].append(found)
                if self.miner.is_full:
                    self._flush()
            self._awaiting_flush.append(file)

    def _flush(self) -> None:
        """Mine the held items, and mark as seen each file that is now wholly stored."""
        self.miner.flush()
        finished = []
        for file in self._awaiting_flush:
            delivery = file.delivery
            if (delivery.complete or self.miner.is_for_a_monitor) and not file.seen.problem:
                delivery.status.usable = True
            if delivery.complete and self._keep_or_delete_upload(file):
                finished.append(file)
        self._awaiting_flush = []

        for file in finished:
            file.seen.has_pointers = True
            if file.is_an_outlook_series:
                file.seen.stamp = self._for_today_only(file.seen.stamp)
            if file.delivery.concerns_strangers:
                file.seen.book = self._book_fingerprint
            if file.is_calendar and not file.seen.problem:
                self.miner.drop_vanished_events(file.delivery)
        SeenFile.objects.bulk_create(
            [file.seen for file in finished],
            update_conflicts=True,
            unique_fields=["advisor", "origin"],
            update_fields=["stamp", "book", "problem", "has_pointers"],
        )

    def _keep_or_delete_upload(self, file: InboxFile) -> bool:
        """Delete a new upload that is mined and has an excluded passage. Return whether the file counts as seen."""
        items = self._items_by_new_upload.pop(file.path, None)
        if items is None:
            return True
        status = file.delivery.status
        matches_nobody = not file.delivery.concerns_a_client and not file.seen.problem
        try:
            name = self.work.reader.redact_file_name(file.path.name)
            if name == file.path.name and not any(map(self._has_excluded, items)):
                if matches_nobody:
                    status.notes.append(f"{name} matches none of your clients, so nothing was taken from it.")
                    self._count_if_an_upload(file.path)
                return True
            file.path.unlink(missing_ok=True)
        except ReaderUnavailable as error:
            file.delivery.postpone(str(error))
        except OSError as error:
            file.delivery.postpone(f"an upload that must not be kept cannot be deleted ({error.strerror})")
        else:
            status.usable = True
            status.notes.append(f"{name} was read and then deleted: it had something that is never stored.")
            if matches_nobody:
                self.work.tally[UPLOADS_DROPPED] += 1
        return False

    def _has_excluded(self, item: Item) -> bool:
        """Return whether the screen would drop anything in the item.

        All of it is screened here, since mining passes over quoted text and whatever concerns no client.
        """
        if item.identity in self.miner.progress.screened:  # a language model can flag what the screen lets pass
            return True
        reader = self.work.reader
        if any(reader.redact_file_name(name) != name for name in item.attachments):
            return True
        text = "\n".join(block.text for block in item.blocks)
        return reader.redact_title(item.subject) != item.subject or reader.redact(text) != text

    def _name_unread(self, file: InboxFile, unread: Unread) -> None:
        """Report a file, or a part of one, that could not be read, by its screened name."""
        reader = self.work.reader
        try:
            name = reader.redact_file_name(file.path.name)
            if unread.part:
                name += f", {reader.redact_file_name(unread.part)}"
        except ReaderUnavailable:  # a name that cannot be screened cannot be kept
            name = f"A {file.path.suffix} file"
            file.delivery.complete = False
        problem = f"{name} is unread: {unread.cause}."
        file.delivery.status.report(problem, cause=cause_of_unread(problem))
        file.delivery.status.unread += 1
        # A file is named until someone mends or removes it. Nobody can mend an attachment.
        if unread.attachment:
            self.miner.remember_unread(file.delivery, unread, problem)
        else:
            if not file.seen.problem:
                self._count_if_an_upload(file.path)
            file.seen.problem = problem

    def _count_if_an_upload(self, path: Path) -> None:
        """Count an upload that is damaged or matches no client, so that Today can point the advisor to it."""
        if is_an_upload(path):
            self.work.tally[UPLOADS_TO_SEE] += 1

    def _index_old_files(self) -> None:
        """Give pointers to the files that an earlier release has mined, for as long as the step has time left."""
        old = set(SeenFile.objects.filter(advisor=self.advisor, has_pointers=False).values_list("origin", flat=True))
        if not old:
            return
        for origin, path in files_by_origin(self.advisor).items():
            if self.work.is_time_up:
                return
            if origin in old:
                for _ in index_file(self.advisor, origin, path, self.work.now):
                    pass  # the pointers are saved as the items are yielded
