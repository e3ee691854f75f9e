"""Puts the text that is scattered over a page into reading order, with its columns in turn and its tables as rows."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import chain, combinations, groupby, pairwise
from statistics import median

from remy.sources.files.tables import FIGURE, lines_of_table
from remy.sources.files.unwrapping_lines import BULLET, FULL_SHARE, STOPS

# Distances are measured in heights of the text, so that they hold for points and for pixels.
CELL_GAP = 0.7  # a wider gap may part two cells, or be a stretched space
CERTAIN_CELL_GAP = 2.0
SAME_ROW = 0.5  # between the middles of two pieces
WHITE_BAND = 1.8  # between the middles of two rows that an empty line parts
UNPADDED = 1.4  # between the middles of two lines of one cell
MOST_CELL_LINES = 8
MOST_CELL_WORDS = 3
SLOPE_SAMPLE = 30  # of the longest pieces, which show the slope of the lines best
PARAGRAPH_PITCH = 1.35  # times the page's usual distance between two rows
CROSSWISE = math.radians(10)  # from the page's direction: a stamp, a watermark or a note up the margin
FEWEST_COLUMN_LINES = 3
OPENING_LINES = 10  # that must flow for the rest of a column to be looked at
MOST_COLUMN_LINES = 300
MOST_COLUMNS = 4
SUM = re.compile(r"\d[\d'’., ]{2,}\d|\d ?%")  # an amount or a percentage


@dataclass(frozen=True, slots=True)
class Piece:
    """Holds a word or a run of words, placed by its middle. `y` grows downwards, and `angle` clockwise."""

    text: str
    x: float
    y: float
    width: float
    height: float
    angle: float = 0.0


@dataclass(slots=True)
class WordGroup:
    """Holds words that stand close together on one line of the straightened page."""

    text: str
    left: float
    right: float
    y: float
    height: float


Row = list[WordGroup]


def lines_of(pieces: list[Piece]) -> list[str]:
    """Return a page's lines in reading order, with bars between cells and an empty line between paragraphs."""
    if not pieces:
        return []
    direction = _direction_of(pieces)
    level = []
    crosswise = []
    for piece in pieces:
        if abs(_turn(piece.angle, direction)) < CROSSWISE:
            level.append(piece)
        else:
            crosswise.append(piece)
    lines = list(_read_rows(_rows_of(_straighten(level, direction))))
    if crosswise:
        lines += ["", *lines_of(crosswise), ""]
    return lines


# From pieces to rows


def _direction_of(pieces: list[Piece]) -> float:
    """Return the angle, to the nearest degree, at which most of the text runs."""
    letters_by_degree: Counter[int] = Counter()
    for piece in pieces:
        letters_by_degree[round(math.degrees(piece.angle))] += len(piece.text)
    [(degree, _)] = letters_by_degree.most_common(1)
    return math.radians(degree)


def _turn(angle: float, direction: float) -> float:
    """Return how far the angle is from the direction, by the shorter way round."""
    return math.remainder(angle - direction, math.tau)


def _straighten(pieces: list[Piece], direction: float) -> list[WordGroup]:
    """Turn the page upright, and level its lines. In a photo taken askew, their slope changes down the page."""
    cos = math.cos(direction)
    sin = math.sin(direction)
    upright = []
    for piece in pieces:
        x = piece.x * cos + piece.y * sin
        y = piece.y * cos - piece.x * sin
        upright.append(Piece(piece.text, x, y, piece.width, piece.height, _turn(piece.angle, direction)))
    slope_at_top, change = _slope_of_lines(upright)
    margin = min(piece.x - piece.width / 2 for piece in upright)
    cells = []
    for piece in upright:
        y = piece.y - (slope_at_top + change * piece.y) * (piece.x - margin)
        cells.append(WordGroup(piece.text, piece.x - piece.width / 2, piece.x + piece.width / 2, y, piece.height))
    return cells


def _slope_of_lines(pieces: list[Piece]) -> tuple[float, float]:
    """Return the slope of a line at the top of the page, and its change with `y`. Medians let no stamp sway them."""
    longest = sorted(pieces, key=lambda piece: piece.width / piece.height)[-SLOPE_SAMPLE:]
    changes = []
    for first, second in combinations(longest, 2):
        distance = second.y - first.y
        if abs(distance) > first.height:
            weight = abs(distance) * min(first.width, second.width) ** 2
            changes.append(((second.angle - first.angle) / distance, weight))
    change = _weighted_median(changes)
    slopes = [(piece.angle - change * piece.y, piece.width**2) for piece in longest]
    return _weighted_median(slopes), change


def _weighted_median(values_and_weights: list[tuple[float, float]]) -> float:
    remaining = sum(weight for _, weight in values_and_weights) / 2
    for value, weight in sorted(values_and_weights):
        remaining -= weight
        if remaining <= 0:
            return value
    return 0.0


def _rows_of(cells: list[WordGroup]) -> list[Row]:
    """Group the cells by the line that they stand on, from top to bottom."""
    rows: list[Row] = []
    for cell in sorted(cells, key=lambda cell: cell.y):
        if rows and cell.y - rows[-1][0].y < SAME_ROW * min(cell.height, rows[-1][0].height):
            rows[-1].append(cell)
        else:
            rows.append([cell])
    return [_join_close_cells(sorted(row, key=lambda cell: cell.left)) for row in rows]


def _join_close_cells(row: Row) -> Row:
    """Join the words of a row that only a space parts, and a list's bullet with its text."""
    joined = [row[0]]
    for cell in row[1:]:
        last = joined[-1]
        is_a_bullet = len(joined) == 1 and BULLET.fullmatch(f"{last.text} ")
        if is_a_bullet or cell.left - last.right < CELL_GAP * cell.height:
            joined[-1] = _join(last, cell)
        else:
            joined.append(cell)
    return joined


def _join(first: WordGroup, second: WordGroup) -> WordGroup:
    left = min(first.left, second.left)
    right = max(first.right, second.right)
    return WordGroup(f"{first.text} {second.text}", left, right, first.y, first.height)


# Columns of prose


def _read_rows(rows: list[Row], columns_to_the_left: int = 0) -> Iterator[str]:
    """Yield the lines of the rows. Where prose runs in columns, the left one comes whole before the next."""
    is_a_column = columns_to_the_left > 0
    done = 0
    start = 0
    while start < len(rows) and columns_to_the_left + 1 < MOST_COLUMNS:
        end, left, right = _columns_from(rows, start)
        if left:
            yield from _read_block(rows[done:start], is_a_column=is_a_column)
            yield ""
            yield from _read_block(left, is_a_column=True)
            if left[-1][-1].text.endswith(STOPS):
                yield ""
            yield from _read_rows(right, columns_to_the_left + 1)
            yield ""
            done = end
        start = end
    yield from _read_block(rows[done:], is_a_column=is_a_column)


def _columns_from(rows: list[Row], start: int) -> tuple[int, list[Row], list[Row]]:
    """Return the end of the columns that begin in this row, the left one and the rest. Both may be empty."""
    beside = rows[start][1:]
    if not beside and start + 1 < len(rows):  # The lines of two columns need not be level with each other.
        beside = [cell for cell in rows[start + 1] if cell.left > rows[start][0].right]
    for cell in beside[:MOST_COLUMNS]:
        gutter = cell.left - CELL_GAP * cell.height / 2
        opening, _ = _split_at(_rows_along(gutter, rows[start : start + OPENING_LINES]), gutter)
        if not _flows(opening):
            continue
        columns = _rows_along(gutter, rows[start : start + MOST_COLUMN_LINES])
        if columns[-1][-1].right < gutter and not _is_close_below(*columns[-2:]):
            columns.pop()  # It is the heading of what follows.
        left, right = _split_at(columns, gutter)
        if _flows(left) and (_flows(right) or _is_a_sidebar(right)):
            return start + len(columns), left, right
    return start + 1, [], []


def _rows_along(gutter: float, rows: list[Row]) -> list[Row]:
    """Return the rows up to the first that crosses the gutter, or that opens a table."""
    for index, row in enumerate(rows):
        if any(cell.left < gutter < cell.right for cell in row):
            return rows[:index]
        beyond = [cell for cell in row if cell.left > gutter]
        is_on_both_sides = 0 < len(beyond) < len(row)
        if index > 0 and is_on_both_sides and _is_short(beyond[0]):
            is_off_the_column = beyond[0].left - gutter > CERTAIN_CELL_GAP * beyond[0].height
            if is_off_the_column or not _is_close_below(rows[index - 1], row):
                return rows[:index]
    return rows


def _is_short(cell: WordGroup) -> bool:
    """Return whether the words are as few as a table's cell has, unlike a line of prose."""
    return len(cell.text.split()) <= MOST_CELL_WORDS


def _is_close_below(above: Row, row: Row) -> bool:
    return row[0].y - above[0].y < WHITE_BAND * row[0].height


def _split_at(rows: list[Row], x: float) -> tuple[list[Row], list[Row]]:
    left = []
    right = []
    for row in rows:
        if cells := [cell for cell in row if cell.left < x]:
            left.append(cells)
        if cells := [cell for cell in row if cell.left >= x]:
            right.append(cells)
    return left, right


def _flows(rows: list[Row]) -> bool:
    """Return whether the rows are prose, whose sentences run on from line to line as those of a table do not."""
    cells = [row[0] for row in rows]
    if len(rows) < FEWEST_COLUMN_LINES and not _is_one_sentence(cells):
        return False
    if median(len(cell.text.split()) for cell in cells) < 3:
        return False
    questions = sum(cell.text.endswith(("?", ":")) for cell in cells)
    if questions >= len(cells) / 3:  # Their answers are beside them.
        return False
    width = max(cell.right - cell.left for cell in cells)
    run_on = sum(_runs_on(above, cell, width) for above, cell in pairwise(cells))
    return run_on >= (len(cells) - 1) / 3


def _is_one_sentence(cells: list[WordGroup]) -> bool:
    """Return whether two lines are a whole sentence, which the wrapped cell of a table seldom is."""
    if len(cells) != 2:
        return False
    first, second = cells
    return first.text[0].isupper() and len(first.text.split()) > 3 and second.text.endswith(".")


def _runs_on(above: WordGroup, cell: WordGroup, column_width: float) -> bool:
    """Return whether a sentence goes on from one line to the next, which in German may start with a capital."""
    if above.text.endswith(STOPS):
        return False
    is_full = above.right - above.left > FULL_SHARE * column_width
    words = above.text.split()
    is_wordy = len(words) > 4 and sum(map(str.islower, words)) > 1
    return cell.text[0].islower() or (is_full and is_wordy)


def _is_a_sidebar(rows: list[Row]) -> bool:
    """Return whether the rows are one block, such as an address. Sums and answers belong to what is at their left."""
    with_a_sum = sum(any(SUM.search(cell.text) for cell in row) for row in rows)
    is_one_block = all(_is_close_below(above, row) for above, row in pairwise(rows))
    return is_one_block and len(rows) >= FEWEST_COLUMN_LINES and with_a_sum < len(rows) / 2


# Paragraphs and tables


def _read_block(rows: list[Row], *, is_a_column: bool) -> Iterator[str]:
    """Yield the lines of rows that are read from left to right."""
    if not rows:
        return
    pitches = sorted(below[0].y - above[0].y for above, below in pairwise(rows))
    widest_pitch = 0.0  # between two rows of one paragraph
    if pitches:
        usual_pitch = pitches[len(pitches) // 4]  # The lower quartile, since the gaps between paragraphs are wider.
        widest_pitch = PARAGRAPH_PITCH * usual_pitch
    rows = _join_padded_rows(_without_stretched_spaces(rows))
    rows = _join_wrapped_cells(rows, widest_pitch)
    right_edge = math.inf
    if is_a_column:
        right_edge = max(row[-1].right for row in rows)
    for is_a_table, group in groupby(rows, key=lambda row: len(row) > 1):
        if is_a_table:
            yield from _table_lines(list(group))
        else:
            cells = [row[0] for row in group]
            yield from _prose_lines(cells, widest_pitch, right_edge)


def _without_stretched_spaces(rows: list[Row]) -> list[Row]:
    """Close the gaps that justified text has: they are narrow, and no row nearby has a cell in the same place."""
    closed = []
    for index, row in enumerate(rows):
        neighbours = [other for other in rows[max(index - 1, 0) : index + 2] if other is not row]
        cells = [row[0]]
        for cell in row[1:]:
            is_wide = cell.left - cells[-1].right > CERTAIN_CELL_GAP * cell.height
            if is_wide or any(_has_a_cell_like(cell, other[1:]) for other in neighbours):
                cells.append(cell)
            else:
                cells[-1] = _join(cells[-1], cell)
        closed.append(cells)
    return closed


def _has_a_cell_like(cell: WordGroup, row: Row) -> bool:
    """Return whether a cell of the row starts where this one does, or is a figure that ends where it does."""
    for other in row:
        if _starts_alike(cell, other):
            return True
        ends_alike = abs(other.right - cell.right) < cell.height / 2
        if ends_alike and SUM.search(cell.text) and _is_short(cell):
            return True
    return False


def _starts_alike(cell: WordGroup, other: WordGroup) -> bool:
    return abs(other.left - cell.left) < cell.height / 2


def _join_padded_rows(rows: list[Row]) -> list[Row]:
    """Make one row of lines that stand close together, in a table that leaves more room between its rows."""
    bands = [[rows[0]]]
    for above, row in pairwise(rows):
        if row[0].y - above[0].y < UNPADDED * row[0].height:
            bands[-1].append(row)
        else:
            bands.append([row])
    joined = []
    for index, band in enumerate(bands):
        neighbours = bands[max(index - 1, 0) : index] + bands[index + 1 : index + 2]
        is_in_a_table = any(len(row) > 1 for row in chain(*neighbours))
        columns = []
        if is_in_a_table and 1 < len(band) <= MOST_CELL_LINES:
            columns = _columns_in(band)
        if _is_one_table_row(columns):
            joined.append([reduce(_join, column) for column in columns])
        else:
            joined += band
    return joined


def _columns_in(rows: list[Row]) -> list[list[WordGroup]]:
    """Return the cells that stand above each other, from left to right."""
    columns: list[list[WordGroup]] = []
    for cell in sorted(chain(*rows), key=lambda cell: cell.left):
        if columns and cell.left < max(other.right for other in columns[-1]):
            columns[-1].append(cell)
        else:
            columns.append([cell])
    return [sorted(column, key=lambda cell: cell.y) for column in columns]


def _is_one_table_row(columns: list[list[WordGroup]]) -> bool:
    """Return whether each column is one cell. Two figures, or a figure and its heading, are two."""
    if len(columns) < 2:
        return False
    for column in columns:
        if len(column) > 1 and any(FIGURE.fullmatch(cell.text) for cell in column):
            return False
        if any(cell.y - above.y < SAME_ROW * cell.height for above, cell in pairwise(column)):
            return False  # A line that spans two columns has made them one.
    has_a_single_line = any(len(column) == 1 for column in columns)
    return has_a_single_line or all(column[1].text[0].islower() for column in columns)


def _join_wrapped_cells(rows: list[Row], widest_pitch: float) -> list[Row]:
    """Add to a table's row the lines below it on which its cells go on."""
    joined = [rows[0]]
    for above, row in pairwise(rows):
        is_close = row[0].y - above[0].y <= widest_pitch
        if is_close and _goes_on(joined[-1], row):
            for cell in row:
                index = _nearest_column(cell, joined[-1])
                joined[-1][index] = _join(joined[-1][index], cell)
        else:
            joined.append(row)
    return joined


def _goes_on(table_row: Row, row: Row) -> bool:
    """Return whether a row only finishes cells of the table's row above it."""
    if len(row) >= len(table_row):
        return False
    for cell in row:
        above = table_row[_nearest_column(cell, table_row)]
        if not _starts_alike(cell, above):
            return False
        is_unfinished = above.text.endswith((",", "-")) and not SUM.search(above.text)
        is_an_empty_label = above is not table_row[0] and not SUM.search(cell.text)
        if not (cell.text[0].islower() or is_unfinished or is_an_empty_label):
            return False
    return True


def _nearest_column(cell: WordGroup, columns: Row) -> int:
    """Return the index of the column that the cell overlaps most, or else lies nearest to."""
    overlaps = [min(cell.right, column.right) - max(cell.left, column.left) for column in columns]
    return overlaps.index(max(overlaps))


def _table_lines(rows: list[Row]) -> list[str]:
    """Return a line for each row. An empty cell keeps its place, so that each figure stays below its heading."""
    columns = max(rows, key=len)
    grid = []
    for row in rows:
        texts: list[str] = []
        for number, cell in enumerate(row):
            last_possible = len(columns) - (len(row) - number)
            place = min(_nearest_column(cell, columns), last_possible)
            texts += [""] * (place - len(texts))
            texts.append(cell.text)
        grid.append(texts)
    return list(lines_of_table(grid))


def _prose_lines(cells: list[WordGroup], widest_pitch: float, right_edge: float) -> Iterator[str]:
    """Yield the lines, with an empty one at each wide gap. A line that fills its column is joined with the next."""
    line = cells[0].text
    for above, cell in pairwise(cells):
        first_word = cell.text.partition(" ")[0]
        room_needed = (cell.right - cell.left) * (len(first_word) + 2) / len(cell.text)
        if cell.y - above.y > widest_pitch:
            yield from (line, "")
            line = cell.text
        elif above.right + room_needed > right_edge and not BULLET.match(cell.text):
            if not line.endswith("-"):
                line += " "
            line += cell.text
        else:
            yield line
            line = cell.text
    yield line
