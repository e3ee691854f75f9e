"""Lays out an item for the screen: its speakers, paragraphs and tables, cut wherever a mark begins or ends."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby, pairwise
from typing import get_args

from memory.mining.attribution import Attribution
from memory.reading.statements import Correspondence, Passage
from memory.reading.structure import passages_of
from memory.reading.tables import RULE, cells_in, rows_as_text
from remy.originals.marks import Mark, Strength

STRENGTHS = get_args(Strength)
YIELDS_NOTHING = ["Total"]  # a row of which the reader makes no passage


@dataclass(frozen=True)
class Piece:
    """A stretch of a passage that is marked alike throughout."""

    text: str
    start: int
    strength: str  # of its strongest mark; empty if it has none
    numbers: str  # of the facts that rest on it
    labels: list[Mark]  # the marks that end here


@dataclass(frozen=True)
class Line:
    number: int
    passage: Passage
    pieces: list[Piece]

    @property
    def labels(self) -> list[Mark]:
        return [mark for piece in self.pieces for mark in piece.labels]

    @property
    def figure(self) -> str:
        """Of a table's row with several sums, the one that this line is about."""
        return self.passage.text.rpartition(": ")[2]


@dataclass(frozen=True)
class Row:
    """A row of a table as it was written, with a line for each statement that Remy reads in it."""

    cells: list[str]
    lines: list[Line]

    @property
    def strength(self) -> str:
        found = {piece.strength for line in self.lines for piece in line.pieces}
        return next((strength for strength in STRENGTHS if strength in found), "")

    @property
    def numbers(self) -> str:
        return " ".join(piece.numbers for line in self.lines for piece in line.pieces).strip()


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[Row]


@dataclass
class Speech:
    """What one person says without a break, or what they quote."""

    speaker: str
    said_on: date | None  # if it is not the item's day
    is_quoted: bool
    parts: list[Line | Table] = field(default_factory=list)


def lay_out(whose: Attribution, item: Correspondence, marks: Sequence[Mark]) -> list[Speech]:
    """Return the item's text, speaker by speaker."""
    marks_by_passage = defaultdict(list)
    for mark in marks:
        marks_by_passage[mark.excerpt.passage].append(mark)
    lines_by_block = defaultdict(list)
    for number, passage in enumerate(item.passages):
        lines_by_block[passage.block].append(Line(number, passage, _pieces(passage.text, marks_by_passage[number])))

    speeches: list[Speech] = []
    for number, lines in lines_by_block.items():
        block = whose.blocks[number].block
        speech = Speech(block.speaker.name or block.speaker.address, block.said_on, block.quoted)
        if not speeches or _heading(speeches[-1]) != _heading(speech):
            speeches.append(speech)
        speeches[-1].parts += _with_tables(block.text, lines)
    return speeches


def _heading(speech: Speech) -> tuple[str, date | None, bool]:
    return speech.speaker, speech.said_on, speech.is_quoted


def _pieces(text: str, marks: list[Mark]) -> list[Piece]:
    cuts = {0, len(text)}
    for mark in marks:
        cuts.update([mark.excerpt.start, mark.excerpt.end])
    pieces = []
    for start, end in pairwise(sorted(cuts)):
        covering = [mark for mark in marks if mark.excerpt.start <= start < mark.excerpt.end]
        strength = min((mark.strength for mark in covering), key=STRENGTHS.index, default="")
        numbers = " ".join(str(mark.taken.number) for mark in covering if mark.taken)
        labels = [mark for mark in covering if mark.word and mark.excerpt.end == end]
        pieces.append(Piece(text[start:end], start, strength, numbers, labels))
    return pieces


def _with_tables(text: str, lines: list[Line]) -> list[Line | Table]:
    """Put each table back together. Its passages spell a row out with the header's words, and leave totals out."""
    whole = Passage("", lines[0].passage.voice, max(line.passage.said_on for line in lines))

    def passages_in(written: str) -> list[Passage]:
        return passages_of(Passage(written, whole.voice, whole.said_on))

    def is_row(written: str) -> bool:
        is_dated_entry = any(passage.role != "table row" for passage in passages_in(written))
        return len(cells_in(written)) > 1 and not is_dated_entry

    if "|" not in text:
        return list(lines)
    parts: list[Line | Table] = []
    used = 0
    written = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    for is_table, group in groupby(written, key=is_row):
        if is_table:
            lead_in = lines[used - 1].passage.text if 0 < used <= len(lines) else ""
            table = _table([cells_in(line) for line in group], lead_in, lines[used:])
            parts.append(table)
            used += sum(len(row.lines) for row in table.rows)
        else:
            count = len(passages_in("\n".join(group)))
            parts += lines[used : used + count]
            used += count
    if used != len(lines):  # the rows could not be told apart, so they are shown as they were read
        return list(lines)
    return parts


def _table(written: list[list[str]], lead_in: str, lines: list[Line]) -> Table:
    written = [cells for cells in written if not RULE.fullmatch("".join(cells))]
    if not written:
        return Table([], [])
    first = written[0]
    of_first = len(rows_as_text([first, YIELDS_NOTHING] if written[1:] else [first], lead_in))
    rows = [Row(first, lines[:of_first])]
    used = of_first
    for cells in written[1:]:
        count = len(rows_as_text([first, cells], lead_in)) - of_first
        rows.append(Row(cells, lines[used : used + count]))
        used += count
    if of_first == 0 and rows[1:]:
        return Table(first, rows[1:])
    return Table([], rows)
