"""The rows of an xlsx workbook.

Calamine reads the values. It does not tell 2.5% from 0.025, or #REF! from an empty cell, and it allocates the whole
rectangle up to a sheet's furthest cell. So each sheet's XML is surveyed first.
"""

import io
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from remy.sources.core.grid import MAX_BYTES, MAX_ROWS, Cell, Line, TableError, trim

MAX_CELLS = 30_000_000
BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}
LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')
UNCALCULATED = "#UNCALCULATED"


@dataclass
class Survey:
    """What calamine leaves out, by row number and column index."""

    formats: dict[tuple[int, int], str] = field(default_factory=dict)
    errors: dict[tuple[int, int], str] = field(default_factory=dict)


def sheets(data: bytes) -> Iterator[list[Line]]:
    """The rows of each visible sheet."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise TableError(f"it unpacks to more than {MAX_BYTES // 2**20} MB; export it as CSV")
            if archive.testzip():  # also proves the sizes that the archive claims
                raise BadZipFile
            book, formats = CalamineWorkbook.from_filelike(io.BytesIO(data)), _formats(archive)
            for name, member in _visible_sheets(archive):
                survey = _survey(archive, member, formats)
                rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
                yield [
                    (number, [_cell(value, (number, column), survey) for column, value in enumerate(row)])
                    for number, row in enumerate(rows, 1)
                ]
    except (
        BadZipFile,
        CalamineError,
        ElementTree.ParseError,
        EOFError,
        KeyError,
        RuntimeError,
        ValueError,
        zlib.error,
    ):
        raise TableError("it is no readable xlsx workbook: cut short, protected or in another format") from None


def _visible_sheets(archive: ZipFile) -> Iterator[tuple[str, str]]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.attrib["Target"] for link in links}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        target = targets[next((value for name, value in sheet.items() if name.endswith("}id")), "")]
        if sheet.get("state", "visible") == "visible":
            yield sheet.attrib["name"], target[1:] if target.startswith("/") else f"xl/{target}"


def _formats(archive: ZipFile) -> dict[str, str]:
    """By style, the number formats that change what a cell says: percentages, and ids padded with zeros."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    codes = BUILT_IN_FORMATS | {
        custom.attrib["numFmtId"]: custom.attrib["formatCode"] for custom in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    used = (codes.get(style.get("numFmtId", ""), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {
        str(index): code for index, code in enumerate(used) if "%" in LITERAL.sub("", code) or re.fullmatch("00+", code)
    }


def _survey(archive: ZipFile, member: str, formats: dict[str, str]) -> Survey:
    survey, number, width = Survey(), 0, 0
    with archive.open(member) as xml:
        for _, row in ElementTree.iterparse(xml):
            if not row.tag.endswith("}row"):
                continue
            number, column, namespace = int(row.get("r", number + 1)), -1, row.tag.removesuffix("row")
            for cell in row:
                line, column = _place(cell.attrib["r"]) if "r" in cell.attrib else (number, column + 1)
                if not len(cell):
                    continue
                width = max(width, column + 1)
                if line > MAX_ROWS + 1 or line * width > MAX_CELLS:
                    raise TableError(f"a sheet has more than {MAX_ROWS:,} rows or {MAX_CELLS:,} cells")
                value = cell.findtext(f"{namespace}v")
                if cell.get("t") == "e":
                    survey.errors[line, column] = value or "#VALUE!"
                elif not value and cell.get("t") != "str" and cell.find(f"{namespace}f") is not None:
                    survey.errors[line, column] = UNCALCULATED
                elif code := formats.get(cell.get("s", "0")):
                    survey.formats[line, column] = code
            row.clear()
    return survey


def _place(reference: str) -> tuple[int, int]:
    """`B7` is row 7, column 1."""
    letters, column = reference.rstrip("0123456789"), 0
    for letter in letters[:4].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(reference[len(letters) :]), column - 1


def _cell(value: object, place: tuple[int, int], survey: Survey) -> Cell:
    match value:
        case _ if place in survey.errors:
            return survey.errors[place]
        case bool():
            return str(value).upper()
        case datetime():
            return value.date()
        case date():
            return value
        case int() | float():
            code = survey.formats.get(place, "")
            shown = value * 100 if "%" in code else value
            number = Decimal(f"{shown:.15g}")  # Excel's precision, without the noise of binary fractions
            return str(number).zfill(len(code)) if code and "%" not in code and number > 0 else number
    return trim(str(value))
