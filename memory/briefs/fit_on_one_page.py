"""Measures a brief as it will be printed, and takes lines out until it fits one A4 page.

Every length is in points, and has its twin in the print rules of `static/brief_and_letter.css`. The letters' widths
are those of Arial, which Helvetica and Liberation Sans share.
"""

import json
import math
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from memory.briefs.brief import Brief, BriefSection
from memory.briefs.footnotes import Footnotes
from memory.briefs.line_wording import BriefLine

PAGE_WIDTH = 515  # A4 within its margins
PAGE_HEIGHT = 770
TEXT_SIZE = 9.75
ROW = 12.75
SMALL_SIZE = 7.5
SMALL_ROW = 9.75
NAME_SIZE = 16.5
NAME_ROW = 21
TITLE_COLUMN = 87  # with the gap after it
SECTION_SPACE = 9.75  # its rule and its padding
LINE_GAP = 2.25
STOP_GAP = 9
STOP_RULE = 9  # the line in time, with the space below it
BANDS_IN_A_ROW = 3
BAND_HEIGHT = 24
# The mark "Internal", the meeting and the sentence on the figures; and the closing sentences. They get this room
# whatever they say, so that a brief has the same lines when it is made again from its id alone.
HEAD_HEIGHT = 3 * ROW + 6
FOOT_HEIGHT = 3 * SMALL_ROW + 6
UNKNOWN_WIDTH = 1300  # thousandths of the size, for a letter that some other font has to supply

Run = tuple[str, str, float]  # some text, "regular" or "bold", and its size


def fit_on_one_page(brief: Brief) -> Brief:
    """Return the brief with its sources numbered, and without the lines for which the page has no room."""
    while True:
        numbered = _numbered(brief)
        if height_of(numbered) <= PAGE_HEIGHT or not _leave_out_a_line(brief.sections):
            return numbered


def height_of(brief: Brief) -> float:
    """Return the most that the printed brief can take."""
    height = HEAD_HEIGHT + FOOT_HEIGHT
    height += NAME_ROW * _rows(((brief.client.name, "regular", NAME_SIZE),), PAGE_WIDTH)
    height += ROW * _rows(((brief.portfolio, "regular", TEXT_SIZE),), PAGE_WIDTH)
    height += BAND_HEIGHT * math.ceil(len(brief.bands) / BANDS_IN_A_ROW)
    height += sum(map(_height_of_section, brief.printed_sections))
    height += SMALL_ROW * _rows(((brief.omissions, "regular", SMALL_SIZE),), PAGE_WIDTH)
    footnotes = " ".join(f"{number}\xa0{name}." for number, name in enumerate(brief.footnotes, 1))
    return height + SMALL_ROW * _rows(((footnotes, "regular", SMALL_SIZE),), PAGE_WIDTH)


def width_of(text: str, weight: str, size: float) -> float:
    """Return the width of a text on one line."""
    widths = _letter_widths()[weight]
    return sum(widths.get(letter, UNKNOWN_WIDTH) for letter in text) * size / 1000


def _numbered(brief: Brief) -> Brief:
    footnotes = Footnotes()
    sections = []
    for section in brief.sections:
        stops = [footnotes.cite(stop) for stop in section.stops]
        lines = [footnotes.cite(line) for line in section.lines]
        sections.append(replace(section, stops=stops, lines=lines))
    return replace(brief, sections=sections, footnotes=footnotes.names)


def _leave_out_a_line(sections: list[BriefSection]) -> bool:
    """Take the last line from the section that has most for its weight. Return False if none has any."""
    filled = [section for section in reversed(sections) if section.all_lines]
    if not filled:
        return False
    section = max(filled, key=lambda section: len(section.all_lines) / section.weight)
    if section.lines:
        section.lines.pop()
    else:
        section.stops.pop()
    section.left_out += 1
    return True


def _height_of_section(section: BriefSection) -> float:
    width = PAGE_WIDTH - TITLE_COLUMN
    height = 0.0
    if section.stops:
        stop_width = width / len(section.stops) - STOP_GAP
        rows = max(_rows(_runs_of(replace(stop, lead="")), stop_width) for stop in section.stops)
        height += STOP_RULE + ROW * (rows + 1) + LINE_GAP  # the date has a row to itself
    paragraphs = [_runs_of(line) for line in section.lines]
    if section.remark:  # It follows the last line, in the same row if there is room.
        last = paragraphs.pop() if paragraphs else ()
        paragraphs.append((*last, (section.remark, "regular", TEXT_SIZE)))
    for runs in paragraphs:
        height += ROW * _rows(runs, width) + LINE_GAP
    title_rows = _rows(((section.title.upper(), "bold", SMALL_SIZE),), TITLE_COLUMN - STOP_GAP)
    return SECTION_SPACE + max(height, ROW * title_rows)


def _runs_of(line: BriefLine) -> tuple[Run, ...]:
    runs = []
    if line.lead:
        runs.append((f"{line.lead}:", "bold", TEXT_SIZE))
    runs.append((line.text, "regular", TEXT_SIZE))
    if line.caveats:
        runs.append((f"({', '.join(line.caveats)})", "bold", TEXT_SIZE))
    # The numbers keep to the word before them.
    text, weight, size = runs.pop()
    return (*runs, (f"{text}\xa0{','.join(map(str, line.notes))}", weight, size))


@lru_cache(maxsize=512)
def _rows(runs: tuple[Run, ...], width: float) -> int:
    """Return how many rows the text takes if it breaks at spaces. A browser may find more breaks, but never fewer."""
    rows = 0
    room = 0.0
    for text, weight, size in runs:
        space = width_of(" ", weight, size)
        for word in filter(None, text.split(" ")):
            needed = width_of(word, weight, size)
            if needed + space <= room:
                room -= needed + space
            elif needed <= width:
                rows += 1
                room = width - needed
            else:  # A word that is longer than a row is cut, which can waste a letter's width in each.
                rows += math.ceil(needed / (width - 2 * size))
                room = 0
    return rows


@cache
def _letter_widths() -> dict[str, dict[str, int]]:
    """Return each letter's width in thousandths of the size, for the regular and the bold type."""
    table = json.loads(Path(__file__).with_name("letter_widths.json").read_text(encoding="utf-8"))
    widths: dict[str, dict[str, int]] = {}
    for weight, letters_by_width in table.items():
        widths[weight] = {}
        for width, letters in letters_by_width.items():
            widths[weight] |= dict.fromkeys(letters, int(width))
    return widths
