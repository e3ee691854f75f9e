"""Reads an advisor's old sources again with today's reader. It moves no cursor and marks no file."""

from contextlib import closing
from datetime import date, timedelta
from itertools import islice

from memory import service
from memory.check.judge import ReaderUnavailable
from memory.facts.items import Item, Unread
from memory.mining.after_a_handover import mined_for
from memory.mining.attribution import Attribution
from memory.mining.pipeline import Progress
from memory.mining.rereading import HELD_BACK, reread
from memory.mining.who_is_who import Book
from remy.accounts.users import mailbox_of
from remy.jobs.job_step import Work
from remy.jobs.mine_crm_notes import notes_on, open_notes
from remy.jobs.mining_batches import BATCH, report_progress
from remy.models import Connection, Pointer
from remy.originals.pointers import Location, keep_pointers
from remy.sources.connectors.interface import FetchRequest, ItemSource, SourcePart
from remy.sources.core.crm_notes import NOTES
from remy.sources.core.export_table import TableError
from remy.sources.core.finding_files import find_exports
from remy.sources.files.accepted_formats import SOURCES, read_file, source_of
from remy.sources.files.calendar import LOOK_BACK
from remy.sources.inbox import files_in, inbox_of, origin_of
from remy.sources.run_report import Outage, SourceStatus


class Reread:
    """One reread of an advisor's items from a given day on."""

    def __init__(self, work: Work, since: date) -> None:
        self._work = work
        self._since = since
        self._book = Book(work.advisor, mined_for(work.advisor))
        self._progress = Progress()
        self._statuses = {name: SourceStatus(name) for name in SOURCES.values()}
        self._held: list[Attribution] = []
        self._pointers: list[Pointer] = []

    def run(self) -> None:
        """Read the inbox and the live sources, and leave the counts and problems in the work."""
        self._read_notes()
        self._read_inbox()
        for connection in Connection.of_items(self._work.advisor):
            self._read_connection(connection)
        self._flush()
        service.pass_on_unfiled(self._work.advisor.pk)
        report_progress(self._work, self._progress, self._statuses)
        count = self._work.tally[HELD_BACK]
        if count:
            note = f"Statements held back, since they could repeat what was purged or erased: {count}."
            self._work.sources.append(SourceStatus("removals", supplied=True, usable=True, notes=[note]))

    def _read_notes(self) -> None:
        """Read the CRM's contact notes, if the bank supplies any."""
        work = self._work
        files, _ = find_exports(work.rules)
        file = files.get(NOTES)
        if file is None:
            return
        status = SourceStatus(NOTES, supplied=True)
        work.sources.append(status)
        book = Book(work.advisor)
        notes = (note for note in notes_on(book, open_notes(file, work.rules)) if note.at.date() >= self._since)
        progress = Progress()
        try:
            while batch := list(islice(notes, BATCH)):
                attributions = [Attribution(note, book, work.rules.schema.spokespeople) for note in batch]
                for cause in reread(attributions, book, work.reader, work.today, progress).values():
                    status.problems.append(f"Some notes were not read again: {cause}.")
            status.usable = True
        except TableError as error:
            status.problems.append(str(error))
        status.read = progress.read.total()
        work.items_read += status.read
        work.tally += progress.tally

    def _read_inbox(self) -> None:
        """Read every file in the inbox, whether or not a refresh has seen it."""
        folder = inbox_of(self._work.advisor)
        unlisted: list[OSError] = []
        paths = list(files_in(folder, unlisted))
        look_back = min(self._work.today - self._since + timedelta(days=1), LOOK_BACK)
        for number, path in enumerate(paths, 1):
            self._work.report(f"Reading file {number} of {len(paths)}")
            status = self._statuses[source_of(path)]
            status.supplied = True
            origin = Location(origin_of(path, folder))
            for found in read_file(path, now=self._work.now, look_back=look_back):
                if isinstance(found, Item):
                    status.usable = True
                    self._add(found, origin)
                elif not found.part:  # the refresh has named an unreadable attachment, and nobody can mend it
                    self._name_unread(status, path.name, found)
        for error in unlisted:
            if not isinstance(error, FileNotFoundError):
                self._statuses["mail"].problems.append(f"A folder of the inbox cannot be read: {error.strerror}.")

    def _read_connection(self, connection: Connection) -> None:
        """Read each part of a live source, and report one that is paused or out."""
        with closing(connection.open()) as source:
            assert isinstance(source, ItemSource)
            for name, part in source.parts().items():
                title = f"{connection.kind} ({name})"
                status = self._statuses[part.reads]
                status.supplied = True
                if connection.paused:
                    status.problems.append(f"{title} is paused.")
                    continue
                try:
                    self._read_part(part, Location(name, connection), title)
                except Outage as outage:
                    status.problems.append(f"{title}: {outage}.")

    def _read_part(self, part: SourcePart, origin: Location, title: str) -> None:
        """Fetch a part of a live source from the first day on, without its cursor."""
        work = self._work
        status = self._statuses[part.reads]
        work.report(f"Fetching from {title}")
        for batch in part.fetch(FetchRequest(mailbox_of(work.advisor), {}, self._since, work.now)):
            status.usable = True
            status.problems += [f"{title}: {problem}" for problem in batch.problems]
            for found in batch.found:
                if isinstance(found, Item):
                    self._add(found, origin)

    def _add(self, item: Item, origin: Location) -> None:
        """Hold an item for the next batch, if it is recent enough and concerns a client."""
        if item.at.date() < self._since:
            return
        attribution = Attribution(item, self._book, self._work.rules.schema.spokespeople)
        if not attribution.clients:
            return
        self._pointers.append(origin.pointer_to(item, self._work.advisor))
        self._held.append(attribution)
        if len(self._held) >= BATCH:
            self._flush()

    def _flush(self) -> None:
        """Reread the held items, and report those that failed."""
        work = self._work
        failures = reread(self._held, self._book, work.reader, work.today, self._progress)
        for item, cause in failures.items():
            self._statuses[SOURCES[item.kind]].problems.append(f"Some items were not read again: {cause}.")
        keep_pointers(self._pointers)
        self._held = []
        self._pointers = []

    def _name_unread(self, status: SourceStatus, file_name: str, unread: Unread) -> None:
        """Report a file that could not be read, by its screened name."""
        try:
            name = self._work.reader.redact_file_name(file_name)
        except ReaderUnavailable:  # a name that cannot be screened cannot be shown
            name = "A file"
        status.problems.append(f"{name} is unread: {unread.cause}.")
