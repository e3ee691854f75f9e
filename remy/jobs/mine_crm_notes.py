"""Mines the CRM's contact notes on an advisor's clients, each once."""

from collections.abc import Iterator
from datetime import date
from itertools import islice

from django.contrib.auth.models import User
from django.utils import timezone

from memory.facts.items import Item
from memory.mining.attribution import Attribution
from memory.mining.pipeline import MARK_LENGTH, Progress, mine
from memory.mining.who_is_who import Book
from memory.models import Mined
from memory.queries.reused_ids import core_id_of, reused_ids
from memory.queries.table_access import journal_entries_of
from memory.queries.unchecked import all_clients
from memory.text.digests_and_ids import digest
from policies.rulebook import Rulebook
from remy.jobs.core_sync.client_master import normalise_name, users_by_name
from remy.jobs.job_step import Work
from remy.jobs.mining_batches import BATCH
from remy.models import RespeltId, StoppedId, UnopenedClient
from remy.sources.core.crm_notes import NOTES, NotesFile
from remy.sources.core.export_table import ExportFile, TableError
from remy.sources.core.finding_files import find_exports
from remy.sources.core.text_cells import loose_id
from remy.sources.run_report import SourceStatus, counted, list_briefly


def mine_notes(work: Work) -> None:
    """Mine the notes that are new, if the bank supplies any. A file that is wholly mined is not opened again."""
    files, _ = find_exports(work.rules)
    file = files.get(NOTES)
    if file is None:
        return
    status = SourceStatus(NOTES, supplied=True)
    work.sources.append(status)
    book = Book(work.advisor)
    mark = _mark_of(file, _clients_by_core_id(book) | RespeltId.by_spelling(), work.rules)
    if Mined.objects.filter(scope=book.log_scope, mark=mark).exists():
        status.usable = True
        return

    notes_file = open_notes(file, work.rules)
    try:
        _mine_in_batches(notes_on(book, notes_file), book, work, status)
    except TableError as error:
        status.report_openly(str(error))
        return
    status.usable = True
    _report_bad_dates(notes_file, status)
    _report_unknown_ids(notes_file, book, status)
    if not status.problems and not work.has_more:
        Mined.objects.get_or_create(scope=book.log_scope, mark=mark, source=NOTES)


def open_notes(file: ExportFile, rules: Rulebook) -> NotesFile:
    """Return the file of notes, in which an author who is a user goes by their full name."""
    authors = {name: user.get_full_name() for name, user in users_by_name(User.objects.all(), rules).items()}
    return NotesFile(file, rules, lambda author: authors.get(normalise_name(author), ""), RespeltId.by_spelling())


def _clients_by_core_id(book: Book) -> dict[str, str]:
    """Return the book's clients by their id in the core systems, unless that id means, or may mean, someone else."""
    reused = reused_ids()
    stopped = set(StoppedId.objects.values_list("pk", flat=True))
    clients = {}
    for client_id in sorted(book.names):
        core_id = core_id_of(client_id)
        if reused.get(core_id, core_id) == client_id and client_id not in stopped:
            clients[core_id] = client_id
    return clients


def _mark_of(file: ExportFile, clients: dict[str, str], rules: Rulebook) -> str:
    """Return a mark for the mining log that changes when the file has to be read again."""
    stat = file.path.stat()
    stamp = (file.path.name, stat.st_size, stat.st_mtime_ns)
    return digest(NOTES, stamp, clients, rules.versions["core-exports"], rules.schema.taught)[:MARK_LENGTH]


def notes_on(book: Book, notes_file: NotesFile) -> Iterator[Item]:
    """Yield the notes on the book's clients, but none from before an id passed to another person."""
    first_days: dict[str, date] = {}
    for client in all_clients().filter(pk__in=reused_ids().values()):
        opened_at = journal_entries_of(client).earliest("revision").at
        first_days[client.id] = timezone.localdate(opened_at)
    for note in notes_file.notes_of(_clients_by_core_id(book)):
        if note.at.date() >= first_days.get(note.client, date.min):
            yield note


def _mine_in_batches(notes: Iterator[Item], book: Book, work: Work, status: SourceStatus) -> None:
    """Mine the notes until all are done or the step's time is up. The mining log tells the next step where."""
    while batch := list(islice(notes, BATCH)):
        if status.read and work.is_time_up:
            work.has_more = True
            return
        work.report(f"Reading the CRM's notes: {status.read:,} so far")
        progress = Progress()
        attributions = [Attribution(note, book, work.rules.schema.spokespeople) for note in batch]
        waiting = mine(attributions, book, work.reader, work.today, progress)
        for cause in set(waiting.values()):
            status.report_openly(f"Some notes wait for the next run: {cause}.")
        status.read += progress.read.total()
        work.items_read += progress.read.total()
        work.tally += progress.tally


def _report_bad_dates(notes_file: NotesFile, status: SourceStatus) -> None:
    """Name the rows whose date could not be read. They are tried again in each run."""
    if notes_file.refused_count > len(notes_file.refusals):
        status.problems.append(f"{notes_file.name} has {counted(notes_file.refused_count, 'note')} with a bad date.")
    status.problems += notes_file.refusals


def _report_unknown_ids(notes_file: NotesFile, book: Book, status: SourceStatus) -> None:
    """Name the rows whose id is no client's. Years of notes have former clients, so that alone is no problem."""
    known_ids = {core_id_of(client_id) for client_id in all_clients().values_list("pk", flat=True)}
    known_ids.update(UnopenedClient.objects.values_list("pk", flat=True))
    own_ids = {loose_id(core_id_of(client_id)): core_id_of(client_id) for client_id in book.names}
    stray_rows = []
    for written_id, row_number in notes_file.first_rows.items():
        if written_id in known_ids:
            continue
        if loose_id(written_id) in own_ids:
            advice = f"write it as in the client master, {own_ids[loose_id(written_id)]}. The row has “{written_id}”."
            status.problems.append(f"{notes_file.name}, row {row_number}, client_id: {advice}")
        else:
            stray_rows.append(f"row {row_number}")
    if not stray_rows:
        return
    finding = f"{notes_file.name} has {counted(len(stray_rows), 'id')} of no client: {list_briefly(stray_rows)}."
    if known_ids.isdisjoint(notes_file.first_rows):
        status.problems.append(f"{finding} It must have the ids of the client master.")
    else:
        status.notes.append(finding)
