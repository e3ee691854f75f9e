"""Reads workbooks, slides, OpenDocument text and RTF, which the library anydoc parses into one model.

Only its `to_document` is called, which works on this machine. Its other functions can be told to use a web service.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from remy.sources.files import limits
from remy.sources.files.archives import check_package
from remy.sources.files.documents import LOCKED, make_document
from remy.sources.files.file import Contents, File
from remy.sources.files.lines import split_lines
from remy.sources.files.tables import lines_of_grid

if TYPE_CHECKING:
    from anydoc import Block, CellSlot, Format, Inline, Table

PARSER_BY_SUFFIX: dict[str, Format] = {
    ".xlsx": "xlsx",
    ".xls": "xlsx",
    ".ods": "ods",
    ".pptx": "pptx",
    ".odt": "odt",
}
# In RTF, hidden text and a tracked deletion run from their control word to its reset, or to the end of the group.
UNSEEN_RTF = re.compile(rb"(?<!\\)\\(?:v|deleted)1?(?![a-z\d])(?:[^{}\\]|\\(?!v0|deleted0|plain).)*+", re.DOTALL)


def read(file: File) -> Contents:
    """Yield a workbook, a presentation or an OpenDocument text as one document."""
    data = file.read()
    if data.startswith(b"PK"):
        check_package(data)
    text = _to_text(data, PARSER_BY_SUFFIX[file.suffix])
    yield make_document(file, data, split_lines(text))


def read_rtf(file: File) -> Contents:
    """Yield an RTF file as one document."""
    data = file.read()
    yield make_document(file, data, split_lines(rtf_to_text(data)))


def rtf_to_text(data: bytes) -> str:
    """Return the text that a reader sees in RTF, a line for each paragraph or table row."""
    return _to_text(UNSEEN_RTF.sub(b"", data), "rtf")


def _to_text(data: bytes, parser: Format) -> str:
    """Return a document's text, a line for each paragraph, list item or table row."""
    from anydoc import EncryptedError, ResourceLimitError, to_document

    try:
        document = to_document(data, parser)
    except EncryptedError:
        raise limits.Unreadable(LOCKED) from None
    except ResourceLimitError:
        raise limits.Unreadable("too large or too deeply nested when unpacked") from None
    return "\n".join(_lines_of(document.blocks))


def _lines_of(blocks: list[Block]) -> Iterator[str]:
    """Yield the lines of the blocks, and of the blocks within them."""
    for block in blocks:
        if table := block.table:
            yield from _lines_of_table(table)
        elif bullets := block.list:
            for item in bullets.items:
                yield "- " + "\n".join(_lines_of(item.blocks))
        elif inner_blocks := block.blocks:
            yield from _lines_of(inner_blocks)
        else:
            yield block.text or _text_of(block.content or [])


def _lines_of_table(table: Table) -> Iterator[str]:
    """Yield a table's rows. One that only lays out a page gives the paragraphs of its cells."""
    grid = table.grid
    if table.kind == "layout":
        for row in grid:
            yield from map(_text_of_cell, row)
    else:
        yield from lines_of_grid(list(map(_text_of_cell, row)) for row in grid)


def _text_of_cell(slot: CellSlot) -> str:
    """Return a cell's text. That of merged cells stands in the first of them."""
    if cell := slot.cell:
        return "\n".join(_lines_of(cell.blocks))
    return ""


def _text_of(inlines: list[Inline]) -> str:
    """Return the words of a paragraph, without those that are struck through."""
    pieces = []
    for inline in inlines:
        if inline.style and inline.style.strike:
            continue
        if inline.kind == "line_break":
            pieces.append("\n")
        elif inline.kind == "checkbox":
            pieces.append("☒ " if inline.checked else "☐ ")
        else:
            pieces.append(inline.text or _text_of(inline.content or []))
    return "".join(pieces)
