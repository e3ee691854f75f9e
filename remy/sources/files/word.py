"""Word files: a document as it reads with all changes accepted, or a transcript saved from Teams."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, time
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from remy.sources.files import limits
from remy.sources.files.dates import find_date
from remy.sources.files.documents import LOCKED, document
from remy.sources.files.file import File, Found
from remy.sources.files.lines import split_lines
from remy.sources.files.transcripts import blocks_in_word

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Deleted and moved-away text, the second copy of a text box, and properties, which hold tab stops.
UNSEEN = {
    f"{W}del",
    f"{W}moveFrom",
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
    f"{W}pPr",
}
SIGNS = {f"{W}br": "\n", f"{W}cr": "\n", f"{W}tab": " ", f"{W}noBreakHyphen": "-"}
CELLS = (f"{W}tc", f"{W}sdt")  # a cell may stand in a form control
OLE = b"\xd0\xcf\x11\xe0"  # Word wraps an encrypted file in its old container


def read(file: File) -> Found:
    import docx

    data = file.read()
    if data.startswith(OLE):
        raise limits.Unreadable(f"{LOCKED}, or in the old .doc format")
    with ZipFile(BytesIO(data)) as archive:
        limits.UNZIPPED_SIZE.check(sum(entry.file_size for entry in archive.infolist()))
        limits.FILE_SIZE.check(max(entry.file_size for entry in archive.infolist() if entry.filename.endswith(".xml")))
    word = docx.Document(BytesIO(data))
    hidden = {style.get(f"{W}styleId") for style in word.styles.element if _vanishes(style)}
    body = word.element.body

    paragraphs = [_text(paragraph, hidden) for paragraph in body.iterchildren(f"{W}p")]
    if blocks := blocks_in_word(paragraphs):
        # Teams prints the day of the meeting below the title.
        title = [line for line in paragraphs if line.strip()][:2]
        day = next((find_date(line) for line in reversed(title) if "\n" not in line), None)
        dated = datetime.combine(day, time(), file.now.tzinfo) if day else file.dated
        yield replace(file, dated=dated).as_item("transcript", data, blocks)
    else:
        yield document(file, data, split_lines(_text(body, hidden)))


def _text(element: Any, hidden: set[str]) -> str:
    """python-docx's own `text` leaves out tables, insertions and form controls, and includes hidden text."""
    return "".join(_pieces(element, hidden))


def _pieces(element: Any, hidden: set[str]) -> Iterator[str]:
    for child in element:
        if child.tag in UNSEEN or _is_hidden(child, hidden):
            continue
        if child.tag == f"{W}t":
            yield child.text or ""
        elif child.tag == f"{W}tr":  # a row is one line, so that a label stays with its value
            cells = (" ".join(_text(cell, hidden).split()) for cell in child if cell.tag in CELLS)
            yield " | ".join(cells).rstrip(" |") + "\n"
        else:
            yield SIGNS.get(child.tag, "")
            yield from _pieces(child, hidden)
            if child.tag == f"{W}p":
                yield "\n"


def _is_hidden(element: Any, hidden: set[str]) -> bool:
    if element.tag not in (f"{W}r", f"{W}p"):
        return False
    styles = (*element.iterfind(f"{W}rPr/{W}rStyle"), *element.iterfind(f"{W}pPr/{W}pStyle"))
    return _vanishes(element) or any(style.get(f"{W}val") in hidden for style in styles)


def _vanishes(element: Any) -> bool:
    return any(flag.get(f"{W}val") not in ("0", "false", "off") for flag in element.iterfind(f"{W}rPr/{W}vanish"))
