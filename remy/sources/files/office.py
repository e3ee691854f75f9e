"""Reads workbooks, slides, OpenDocument text and RTF, which the library anydoc parses into one model.

Only its `to_document` is called, which works on this machine. Its other functions can be told to use a web service.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from io import BytesIO
from typing import TYPE_CHECKING
from zipfile import ZipFile

from remy.sources.files.archives import check_package
from remy.sources.files.file import LOCKED, Contents, File, Unreadable, make_document
from remy.sources.files.tables import lines_of_grid, split_lines

if TYPE_CHECKING:
    from anydoc import Block, CellSlot, Format, Inline, Table

PARSER_BY_SUFFIX: dict[str, Format] = {
    ".xlsx": "xlsx",
    ".xls": "xlsx",
    ".ods": "ods",
    ".pptx": "pptx",
    ".odt": "odt",
}
COMMENT_TAG = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}annotation"
# In RTF, hidden text and a tracked deletion run from their control word to its reset, or to the end of the group.
UNSEEN_RTF = re.compile(rb"(?<!\\)\\(?:v|deleted)1?(?![a-z\d])(?:[^{}\\]|\\(?!v0|deleted0|plain).)*+", re.DOTALL)


def read(file: File) -> Contents:
    """Yield a workbook, a presentation or an OpenDocument text as one document."""
    data = file.read()
    if data.startswith(b"PK"):
        check_package(data)
    parser = PARSER_BY_SUFFIX[file.suffix]
    if parser in ("odt", "ods"):
        text = _to_text(_without_comments(data), parser)
    else:
        text = _to_text(data, parser)
    yield make_document(file, data, split_lines(text))


def read_rtf(file: File) -> Contents:
    """Yield an RTF file as one document."""
    data = file.read()
    yield make_document(file, data, split_lines(rtf_to_text(data)))


def rtf_to_text(data: bytes) -> str:
    """Return the text that a reader sees in RTF, a line for each paragraph or table row."""
    return _to_text(UNSEEN_RTF.sub(b"", data), "rtf")


def _without_comments(data: bytes) -> bytes:
    """Return an OpenDocument file without its comments, which the library would run into the text."""
    from lxml import etree  # type: ignore[import-untyped]

    cleaned = BytesIO()
    with ZipFile(BytesIO(data)) as source, ZipFile(cleaned, "w") as target:
        for entry in source.infolist():
            with source.open(entry) as stream:
                content = stream.read(entry.file_size)
            if entry.filename == "content.xml" and b"annotation" in content:
                tree = etree.fromstring(content, etree.XMLParser(resolve_entities=False))
                etree.strip_elements(tree, COMMENT_TAG, with_tail=False)
                content = etree.tostring(tree)
            target.writestr(entry.filename, content)
    return cleaned.getvalue()


def _to_text(data: bytes, parser: Format) -> str:
    """Return a document's text, a line for each paragraph, list item or table row."""
    from anydoc import EncryptedError, ResourceLimitError, to_document

    try:
        document = to_document(data, parser)
    except EncryptedError:
        raise Unreadable(LOCKED) from None
    except ResourceLimitError:
        raise Unreadable("too large or too deeply nested when unpacked") from None
    # The library shows Excel's numbers in English. Other formats store them as their authors saw them.
    return "\n".join(_lines_of(document.blocks, has_decimal_point=parser == "xlsx"))


def _lines_of(blocks: list[Block], *, has_decimal_point: bool = False) -> Iterator[str]:
    """Yield the lines of the blocks, and of the blocks within them."""
    for block in blocks:
        if table := block.table:
            yield from _lines_of_table(table, has_decimal_point)
        elif bullets := block.list:
            for item in bullets.items:
                yield "- " + "\n".join(_lines_of(item.blocks))
        elif inner_blocks := block.blocks:
            yield from _lines_of(inner_blocks)
        else:
            yield block.text or _text_of(block.content or [])


def _lines_of_table(table: Table, has_decimal_point: bool) -> Iterator[str]:
    """Yield a table's rows. One that only lays out a page gives the paragraphs of its cells."""
    grid = table.grid
    if table.kind == "layout":
        for row in grid:
            yield from map(_text_of_cell, row)
    else:
        rows = (list(map(_text_of_cell, row)) for row in grid)
        yield from lines_of_grid(rows, has_decimal_point=has_decimal_point)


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
