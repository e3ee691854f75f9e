"""Reads the CRM's contact notes as items. The file can hold a whole bank's years, so it is never read at once."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from datetime import date, datetime, time
from functools import cached_property

from django.utils import timezone

from memory.facts.items import Block, Item, Party
from memory.mining.said_by import NO_AUTHOR
from memory.text.contact_channels import Channel, channel_named, talk_recorded_under
from memory.text.shortening import shorten
from policies.rulebook import Rulebook
from remy.sources.core.column_types import chosen_way
from remy.sources.core.csv_and_xlsx import stream_rows
from remy.sources.core.date_cells import PLACEHOLDERS, DateOrder, order_of_past_dates, read_past_date
from remy.sources.core.expected_columns import ID_AS_FLOAT, with_banks_headings
from remy.sources.core.export_table import ExportFile, ExportRow
from remy.sources.core.text_cells import RefusedCell, read_texts, text_of, trim
from remy.sources.files.unwrapping_lines import one_line
from remy.sources.run_report import MOST_NAMED

NOTES = "notes"  # the CRM's contact notes, which are mined and not mirrored
NOTE_FILES = (NOTES, "contact_notes", "crm_notes")

# Each column, with the other ways in which it may be headed. The bank's core-exports.md can add more.
COLUMNS = {
    "client_id": ("client number", "Kundennummer"),
    "date": ("Datum", "data"),
    "text": ("note", "notes", "Notiz", "texte", "testo"),
    "author": ("Autor", "Verfasser", "auteur", "autore"),
    "channel": ("Kanal", "canal", "canale"),
    "subject": ("Betreff", "objet", "oggetto"),
}
REQUIRED = ("client_id", "date", "text")
LONGEST_AUTHOR = 100  # characters
OPENING_WORDS = 4  # in which a note says how the contact was made, as in "Lunch with the client"
HELD_AT_ONCE = 5_000_000  # characters of notes; a book that has more is read in several passes


class NotesFile:
    """One export of contact notes. Its methods raise TableError if it is not a whole table.

    `full_name_of` gives a user's full name for any way in which an export may name them, and else nothing.
    `respelt_ids` has the id on file for each accepted other spelling.
    """

    def __init__(
        self, file: ExportFile, rules: Rulebook, full_name_of: Callable[[str], str], respelt_ids: Mapping[str, str]
    ) -> None:
        self.name = file.path.name
        self.refusals: list[str] = []  # the first few rows that could not be read
        self.refused_count = 0
        self.first_rows: dict[str, int] = {}  # the number of the first row with each id, whoever's it is
        self._path = file.path
        self._policy = rules.exports
        self._full_name_of = full_name_of
        self._respelt_ids = respelt_ids
        self._today = timezone.localdate()

    def notes_of(self, clients: Mapping[str, str]) -> Iterator[Item]:
        """Yield the notes of these clients, one client after another and the oldest first.

        `clients` has each client's id in Remy by their id in the core systems.
        """
        for group in self._in_groups(clients):
            yield from self.read({core_id: clients[core_id] for core_id in group})

    def read(self, clients: Mapping[str, str]) -> list[Item]:
        """Return the notes of a few clients, in one pass over the file."""
        notes = []
        for core_id, row in self._rows_of(clients):
            note = self._make_note(row, core_id, clients[core_id])
            if note:
                notes.append(note)
        return sorted(notes, key=lambda note: (note.client, note.at))

    def _in_groups(self, core_ids: Collection[str]) -> list[list[str]]:
        """Part the clients who have notes into groups whose notes can be held at once. This checks the whole file."""
        sizes = Counter[str]()
        for core_id, row in self._rows_of(core_ids):
            sizes[core_id] += len(str(row.cells["text"]))
        groups: list[list[str]] = []
        room = 0
        for core_id, size in sorted(sizes.items()):
            if not groups or size > room:
                groups.append([])
                room = HELD_AT_ONCE
            groups[-1].append(core_id)
            room -= size
        return groups

    def _rows_of(self, core_ids: Collection[str]) -> Iterator[tuple[str, ExportRow]]:
        """Yield the rows of these clients."""
        for row in self._rows():
            written_id = trim(text_of(row.cells["client_id"]))
            if written_id not in core_ids and ID_AS_FLOAT.fullmatch(written_id):
                written_id = written_id[: -len(".0")]
            written_id = self._respelt_ids.get(written_id, written_id)
            self.first_rows.setdefault(written_id, row.number)
            if written_id in core_ids:
                yield written_id, row

    def _rows(self) -> Iterator[ExportRow]:
        columns = with_banks_headings(COLUMNS, NOTES, self._policy)
        return stream_rows(self._path, columns=columns, required=REQUIRED)

    def _make_note(self, row: ExportRow, core_id: str, client_id: str) -> Item | None:
        """Return a row as an item, or None if it has no text or its date is refused."""
        text = "\n".join(map(one_line, str(row.cells["text"]).splitlines()))
        if not _text_in(row, "text"):
            return None
        day = self._day_of(row)
        if isinstance(day, RefusedCell):
            self.refused_count += 1
            if len(self.refusals) < MOST_NAMED:
                self.refusals.append(f"{self.name}, row {row.number}, date: {day.cause}.")
            return None
        author = _text_in(row, "author")
        author = self._full_name_of(author) or shorten(author, LONGEST_AUTHOR) or NO_AUTHOR
        subject = _text_in(row, "subject")
        # A CRM's rows have no ids and move about, so a client's notes of one day count as one source.
        identity = f"{core_id} {day}"
        return Item(
            kind="note",
            identity=identity,
            ref=f"{NOTES}{self._path.suffix.lower()} {identity}",
            at=datetime.combine(day, time(), timezone.get_current_timezone()),
            subject=subject,
            sender=Party(author),
            blocks=(Block(Party(), text),),
            all_day=True,
            client=client_id,
            channel=_channel_of(_text_in(row, "channel"), subject, text),
        )

    def _day_of(self, row: ExportRow) -> date | RefusedCell:
        """Return the row's day. Only one that can be read two ways needs a look at the whole column."""
        cell = row.cells["date"]
        day = read_past_date(cell, chosen_way(self._policy.date_order), self._today)
        if isinstance(day, RefusedCell) and not chosen_way(self._policy.date_order):
            day = read_past_date(cell, self._order_of_column, self._today)
        if day is None or day in PLACEHOLDERS:
            return RefusedCell("it is missing", "is missing")
        if isinstance(day, date) and day > self._today:
            return RefusedCell.of(cell, "is in the future; the note is read on that day")
        return day

    @cached_property
    def _order_of_column(self) -> DateOrder:
        return order_of_past_dates((row.cells["date"] for row in self._rows()), self._today)


def core_id_in(ref: str) -> str:
    """Return the id under which the CRM has filed the note that a source names."""
    _, _, id_and_day = ref.partition(" ")  # as in "notes.csv C-1001 2026-04-03"
    core_id, _, _ = id_and_day.rpartition(" ")
    return core_id


def _text_in(row: ExportRow, column: str) -> str:
    """Return a cell on one line, or nothing if it stands for no value."""
    [text] = read_texts([trim(text_of(row.cells.get(column, "")))])
    if isinstance(text, RefusedCell):
        return ""
    return text


def _channel_of(label: str, subject: str, text: str) -> Channel:
    """Return how the contact was made: by the note's channel, or else by its subject or its first words."""
    if label:
        return channel_named(label)
    for words in (subject, " ".join(text.split()[:OPENING_WORDS])):
        talk = talk_recorded_under(words)
        if talk:
            return talk
        if channel_named(words) in ("mail", "message"):
            return channel_named(words)
    return "other"
