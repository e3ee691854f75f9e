"""Reads Word files: a document with all changes accepted, or a transcript saved from Teams."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, time
from io import BytesIO
from typing import Any

from remy.sources.files.archives import check_package
from remy.sources.files.date_in_name_or_header import find_date
from remy.sources.files.file import LOCKED, Contents, File, Unreadable, make_document
from remy.sources.files.tables import TABLE_COLUMNS, lines_of_grid, split_lines
from remy.sources.files.transcripts import blocks_in_word

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"  # the namespace of Word's tags
# Deleted and moved-away text, the second copy of a text box, and properties, which hold tab stops.
SKIPPED_TAGS = {
    f"{W}del",
    f"{W}moveFrom",
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
    f"{W}pPr",
}
CHARACTER_BY_TAG = {f"{W}br": "\n", f"{W}cr": "\n", f"{W}tab": " ", f"{W}noBreakHyphen": "-"}
HIDING_TAGS = (f"{W}vanish", f"{W}strike", f"{W}dstrike")  # What is struck through no longer holds.
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # Word wraps an encrypted file in its old container


def read(file: File) -> Contents:
    """Yield a .docx file as a transcript if it is laid out as one, and else as a document."""
    import docx

    data = file.read()
    if data.startswith(OLE_SIGNATURE):
        raise Unreadable(f"{LOCKED}, or in the old .doc format")
    check_package(data)
    document = docx.Document(BytesIO(data))
    hidden_styles = {style.get(f"{W}styleId") for style in document.styles.element if _has_hidden_flag(style)}
    body = document.element.body

    paragraphs = [_visible_text(paragraph, hidden_styles) for paragraph in body.iterchildren(f"{W}p")]
    if blocks := blocks_in_word(paragraphs):
        dated_file = replace(file, dated=_date_of_meeting(paragraphs, file))
        yield dated_file.as_item("transcript", data, blocks)
    else:
        yield make_document(file, data, split_lines(_visible_text(body, hidden_styles)))


def _date_of_meeting(paragraphs: list[str], file: File) -> datetime:
    """Return the day that Teams prints below a transcript's title, or else the file's date."""
    filled = [paragraph for paragraph in paragraphs if paragraph.strip()]
    # A paragraph of several lines is already somebody's turn to speak.
    heading = [paragraph for paragraph in filled[:2] if "\n" not in paragraph]
    if not heading:
        return file.dated
    day = find_date(heading[-1])
    if day is None:
        return file.dated
    return datetime.combine(day, time(), file.now.tzinfo)


def _visible_text(element: Any, hidden_styles: set[str]) -> str:
    """Return the text that a reader sees in an XML element.

    python-docx's own `text` leaves out tables, insertions and form controls, and includes hidden text.
    """
    return "".join(_visible_pieces(element, hidden_styles))


def _visible_pieces(element: Any, hidden_styles: set[str]) -> Iterator[str]:
    """Yield the pieces of visible text in an element, with a line break after each paragraph and table row."""
    for child in element:
        if child.tag in SKIPPED_TAGS or _is_hidden(child, hidden_styles):
            continue
        if child.tag == f"{W}t":
            yield child.text or ""
        elif child.tag == f"{W}tbl":
            grid = [_cells_of(row, hidden_styles) for row in _parts_of(child, f"{W}tr")]
            yield "\n".join(lines_of_grid(grid)) + "\n"
        else:
            yield CHARACTER_BY_TAG.get(child.tag, "")
            yield from _visible_pieces(child, hidden_styles)
            if child.tag == f"{W}p":
                yield "\n"


def _parts_of(element: Any, tag: str) -> Iterator[Any]:
    """Yield a table's rows or a row's cells, also those that stand in a form control."""
    for child in element:
        if child.tag == tag:
            yield child
        else:
            yield from _parts_of(child, tag)


def _cells_of(row: Any, hidden_styles: set[str]) -> list[str]:
    """Return a row's text by column, so that a figure stays below its heading even beside a merged cell."""
    cells = [""] * _count_columns(row.find(f"{W}trPr/{W}gridBefore"))
    for cell in _parts_of(row, f"{W}tc"):
        cells.append(_visible_text(cell, hidden_styles))
        cells += [""] * (_count_columns(cell.find(f"{W}tcPr/{W}gridSpan")) - 1)
    return cells


def _count_columns(span: Any) -> int:
    if span is None:
        return 0
    count = int(span.get(f"{W}val"))
    TABLE_COLUMNS.check(count)
    return count


def _is_hidden(element: Any, hidden_styles: set[str]) -> bool:
    """Return whether a run or paragraph is hidden, by a flag of its own or by its style."""
    if element.tag not in (f"{W}r", f"{W}p"):
        return False
    if _has_hidden_flag(element):
        return True
    styles = element.findall(f"{W}rPr/{W}rStyle") + element.findall(f"{W}pPr/{W}pStyle")
    return any(style.get(f"{W}val") in hidden_styles for style in styles)


def _has_hidden_flag(element: Any) -> bool:
    flags = [flag for flag in element.iterfind(f"{W}rPr/*") if flag.tag in HIDING_TAGS]
    return any(flag.get(f"{W}val") not in ("0", "false", "off") for flag in flags)
