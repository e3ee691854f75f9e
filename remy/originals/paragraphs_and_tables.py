"""Lays out an item for the page: its speakers, paragraphs and tables, cut wherever a mark begins or ends."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby, pairwise
from typing import get_args

from memory.mining.attribution import Attribution
from memory.reading.passages import passages_of
from memory.reading.statements import Correspondence, Passage
from memory.reading.table_rows import RULE, cells_in, rows_as_text
from remy.originals.highlights import Highlight, Strength

STRENGTHS: tuple[str, ...] = get_args(Strength)  # strongest first
YIELDS_NOTHING = ["Total"]  # a row of which the reader makes no passage


@dataclass(frozen=True)
class MarkedPiece:
    """Holds a stretch of a passage that is marked alike throughout."""

    text: str
    start: int
    strength: str  # of its strongest mark; empty if it has none
    numbers: str  # of the facts that rest on it
    labels: list[Highlight]  # the marks that end here


@dataclass(frozen=True)
class ShownPassage:
    """Holds a passage, cut into pieces."""

    number: int
    passage: Passage
    pieces: list[MarkedPiece]

    @property
    def labels(self) -> list[Highlight]:
        labels = []
        for piece in self.pieces:
            labels += piece.labels
        return labels

    @property
    def figure(self) -> str:
        """Return the sum that this line is about, in a table's row that has several."""
        return self.passage.text.rpartition(": ")[2]


@dataclass(frozen=True)
class ShownRow:
    """A shown row is a row of a table as it was written, with a line for each statement that Remy reads in it."""

    cells: list[str]
    lines: list[ShownPassage]

    @property
    def pieces(self) -> list[MarkedPiece]:
        pieces = []
        for line in self.lines:
            pieces += line.pieces
        return pieces

    @property
    def strength(self) -> str:
        """Return the strength of the row's strongest mark."""
        return _strongest({piece.strength for piece in self.pieces})

    @property
    def numbers(self) -> str:
        """Return the numbers of the facts that rest on the row."""
        return " ".join(piece.numbers for piece in self.pieces).strip()


@dataclass(frozen=True)
class ShownTable:
    """Holds a table as it was written."""

    header: list[str]
    rows: list[ShownRow]


@dataclass
class Speech:
    """Holds what one person says without a break, or what they quote."""

    speaker: str
    said_on: date | None  # if it is not the item's day
    is_quoted: bool
    parts: list[ShownPassage | ShownTable] = field(default_factory=list)


def lay_out(attribution: Attribution, item: Correspondence, marks: Sequence[Highlight]) -> list[Speech]:
    """Return the item's text, speaker by speaker."""
    marks_by_passage = defaultdict(list)
    for mark in marks:
        marks_by_passage[mark.excerpt.passage].append(mark)
    lines_by_block = defaultdict(list)
    for number, passage in enumerate(item.passages):
        pieces = _cut_at_marks(passage.text, marks_by_passage[number])
        lines_by_block[passage.block].append(ShownPassage(number, passage, pieces))

    speeches: list[Speech] = []
    for block_number, lines in lines_by_block.items():
        block = attribution.blocks[block_number].block
        speech = Speech(block.speaker.name or block.speaker.address, block.said_on, block.quoted)
        if not speeches or _heading_of(speeches[-1]) != _heading_of(speech):
            speeches.append(speech)
        speeches[-1].parts += _rebuild_tables(block.text, lines)
    return speeches


def _heading_of(speech: Speech) -> tuple[str, date | None, bool]:
    return speech.speaker, speech.said_on, speech.is_quoted


def _strongest(strengths: Collection[str]) -> str:
    for strength in STRENGTHS:
        if strength in strengths:
            return strength
    return ""


def _cut_at_marks(text: str, marks: list[Highlight]) -> list[MarkedPiece]:
    """Cut a passage wherever a mark begins or ends."""
    cuts = {0, len(text)}
    for mark in marks:
        cuts.update([mark.excerpt.start, mark.excerpt.end])
    pieces = []
    for start, end in pairwise(sorted(cuts)):
        strengths = set()
        fact_numbers = []
        labels = []
        for mark in marks:
            if not mark.excerpt.start <= start < mark.excerpt.end:
                continue
            strengths.add(mark.strength)
            if mark.taken:
                fact_numbers.append(str(mark.taken.number))
            if mark.word and mark.excerpt.end == end:
                labels.append(mark)
        pieces.append(MarkedPiece(text[start:end], start, _strongest(strengths), " ".join(fact_numbers), labels))
    return pieces


def _rebuild_tables(text: str, lines: list[ShownPassage]) -> list[ShownPassage | ShownTable]:
    """Return a block's lines, with those that were read from a table put back together as one.

    A table's passages spell each row out with the header's words, and leave totals out. So the block's text is split
    again here, to count how many of the lines each part of it gave.
    """
    if "|" not in text:
        return list(lines)
    voice = lines[0].passage.voice
    said_on = max(line.passage.said_on for line in lines)

    def passages_in(written: str) -> list[Passage]:
        return passages_of(Passage(written, voice, said_on))

    def is_table_row(written: str) -> bool:
        is_dated_entry = any(passage.role != "table row" for passage in passages_in(written))
        return len(cells_in(written)) > 1 and not is_dated_entry

    parts: list[ShownPassage | ShownTable] = []
    used = 0  # how many of the lines are placed
    written_lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    for is_table, group in groupby(written_lines, key=is_table_row):
        if is_table:
            lead_in = ""
            if 0 < used <= len(lines):
                lead_in = lines[used - 1].passage.text
            table = _rebuild_table([cells_in(line) for line in group], lead_in, lines[used:])
            parts.append(table)
            used += sum(len(row.lines) for row in table.rows)
        else:
            count = len(passages_in("\n".join(group)))
            parts += lines[used : used + count]
            used += count
    if used != len(lines):  # The rows could not be told apart, so they are shown as they were read.
        return list(lines)
    return parts


def _rebuild_table(written_rows: list[list[str]], lead_in: str, lines: list[ShownPassage]) -> ShownTable:
    """Give each written row the lines that were read from it. A first row that gave none is the header."""
    written_rows = [cells for cells in written_rows if not RULE.fullmatch("".join(cells))]
    if not written_rows:
        return ShownTable([], [])
    first_cells, *later_rows = written_rows
    # The first row can only be taken for a header if another follows it.
    probe = [first_cells]
    if later_rows:
        probe.append(YIELDS_NOTHING)
    first_count = len(rows_as_text(probe, lead_in))

    rows = []
    used = first_count
    for cells in later_rows:
        count = len(rows_as_text([first_cells, cells], lead_in)) - first_count
        rows.append(ShownRow(cells, lines[used : used + count]))
        used += count
    if first_count == 0 and rows:
        return ShownTable(first_cells, rows)
    return ShownTable([], [ShownRow(first_cells, lines[:first_count]), *rows])
