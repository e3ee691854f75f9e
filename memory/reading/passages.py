"""Turns one speaker's text into passages: paragraphs, list items, dated entries and the rows of a table."""

import re
import unicodedata
from dataclasses import replace
from datetime import date
from itertools import groupby

from memory.reading.statements import Passage, Role
from memory.reading.table_rows import cells_in, rows_as_text
from memory.text.dates.calendar_words import MONTH
from memory.text.dates.finding import find_dates
from memory.text.plain_spelling import flatten

# One or more signs or numbers that open a list item: "- ", "2) ", "2. ", "b) ". U+F0B7 is Word's bullet.
BULLET = re.compile(r"(?:(?:[-*•·◦▪–#>→\uf0b7]+|\d\d?\)|\d\d?\.(?= [^a-z\d])|[a-z]\)) )+")
DAY_AND_MONTH = re.compile(rf"\d\d?\. {MONTH}\b")  # "3. April" numbers no list item
# A date and a separator that open an entry of a contact history, with at least 20 characters after them.
DATED = re.compile(r"(\d\d?[./]\d\d?[./](?:20)?\d\d|20\d\d-\d\d-\d\d) ?[|:–-] (?=.{20})")
LONGEST_LABEL = 3  # words in a cell that gives an entry's channel or author


def passages_of(whole: Passage) -> list[Passage]:
    """Return a passage for each line of the text. Each keeps the speaker, the voice and the block of the whole."""
    lines = []
    for line in unicodedata.normalize("NFC", whole.text).splitlines():
        if line.strip():
            lines.append(" ".join(line.split()))
    passages: list[Passage] = []
    for is_table, group in groupby(lines, key=lambda line: _is_row(line, whole)):
        if is_table:
            lead_in = passages[-1].text if passages else ""
            for row in rows_as_text([cells_in(line) for line in group], lead_in):
                passages.append(_with_role(whole, row, "table row"))
        else:
            for line in group:
                passages.append(_passage_of_line(line, whole))
    return [passage for passage in passages if re.search(r"\w", passage.text)]


def _is_row(line: str, whole: Passage) -> bool:
    return len(cells_in(line)) > 1 and not _day_of_entry(line, whole)


def _passage_of_line(line: str, whole: Passage) -> Passage:
    """Return the line as a dated entry, a list item or a plain paragraph."""
    day = _day_of_entry(line, whole)
    if day:
        return replace(whole, text=_words_of_entry(line), said_on=day)
    bullet = BULLET.match(line)
    if bullet and not DAY_AND_MONTH.match(flatten(line)):
        return _with_role(whole, line[bullet.end() :], "list item")
    return replace(whole, text=line)


def _with_role(whole: Passage, text: str, role: Role) -> Passage:
    """Return a part of the whole in that role. Quoted or spoken words keep theirs, whatever their layout."""
    if whole.role != "text":
        return replace(whole, text=text)
    return replace(whole, text=text, role=role)


def _day_of_entry(line: str, whole: Passage) -> date | None:
    """Return the past day with which a line of a contact history begins."""
    dated = DATED.match(line)
    if not dated or whole.voice != "note":
        return None
    found = find_dates(dated[1], today=whole.said_on, past=True)
    if not found or found[0].value.last_day > whole.said_on:
        return None
    return found[0].value.last_day


def _words_of_entry(line: str) -> str:
    """Return an entry's text, without its date, channel and author."""
    cells = cells_in(DATED.sub("", line, count=1))
    while len(cells) > 1 and len(cells[0].split()) <= LONGEST_LABEL:
        del cells[0]
    return ", ".join(cells)
