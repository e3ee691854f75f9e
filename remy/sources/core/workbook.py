"""Reads the rows of an xlsx workbook.

Calamine reads the values. It does not tell 2.5% from 0.025, or #REF! from an empty cell, and it allocates the whole
rectangle up to a sheet's furthest cell. So each sheet's XML is surveyed first.
"""

import io
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from remy.sources.core.text_cells import UNCALCULATED, Cell, SheetNumber, trim
from remy.sources.files.file import MB

NumberedRow = tuple[int, list[Cell]]  # a row's number, as a spreadsheet shows it, and its cells
Position = tuple[int, int]  # a row's number, from 1, and a column's index, from 0

MAX_UNPACKED_BYTES = 200 * MB
MAX_SHEET_ROWS = 1_000_000
MAX_CELLS = 30_000_000
BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}  # the percent formats that a workbook uses without defining them
FORMAT_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')  # parts of a number format in which "%" is only a character
ZERO_PADDED_FORMAT = re.compile("00+")
# What the libraries raise for a damaged file, besides calamine's own error.
DAMAGE_ERRORS = (BadZipFile, ElementTree.ParseError, EOFError, KeyError, RuntimeError, ValueError, zlib.error)


class WorkbookError(Exception):
    """The workbook cannot be read. The message says why, and quotes no cell."""


@dataclass
class Survey:
    """Holds what calamine leaves out of a sheet: number formats and error values."""

    formats: dict[Position, str] = field(default_factory=dict)
    errors: dict[Position, str] = field(default_factory=dict)
    counts_days_from_1904: bool = False  # as old Macs did, so that a serial number is not the usual date


def read_sheets(data: bytes) -> Iterator[list[NumberedRow]]:
    """Yield the rows of each visible sheet."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise WorkbookError(f"it unpacks to more than {MAX_UNPACKED_BYTES // MB} MB; export it as CSV")
            if archive.testzip():  # This also proves the sizes that the archive claims.
                raise BadZipFile
            book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            format_by_style = _read_formats(archive)
            for name, member in _visible_sheets(archive):
                survey = _survey_sheet(archive, member, format_by_style)
                survey.counts_days_from_1904 = _counts_days_from_1904(archive)
                values = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
                yield _to_rows(values, survey)
    except (CalamineError, *DAMAGE_ERRORS):
        raise WorkbookError("it is no readable xlsx workbook: cut short, protected or in another format") from None


def _visible_sheets(archive: ZipFile) -> Iterator[tuple[str, str]]:
    """Yield each visible sheet's name, and its path in the archive."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target_by_id = {link.get("Id"): link.attrib["Target"] for link in links}
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        target = target_by_id[_link_id(sheet)]
        if sheet.get("state", "visible") != "visible":
            continue
        if target.startswith("/"):
            yield sheet.attrib["name"], target[1:]
        else:
            yield sheet.attrib["name"], f"xl/{target}"


def _counts_days_from_1904(archive: ZipFile) -> bool:
    properties = ElementTree.fromstring(archive.read("xl/workbook.xml")).find("{*}workbookPr")
    return properties is not None and properties.get("date1904") in ("1", "true")


def _link_id(sheet: ElementTree.Element) -> str:
    """Return the sheet's `id` attribute, in whichever namespace it is."""
    for name, value in sheet.items():
        if name.endswith("}id"):
            return value
    return ""


def _read_formats(archive: ZipFile) -> dict[str, str]:
    """Return, by style, the number formats that change what a cell says: percentages, and ids padded with zeros."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    format_by_id = dict(BUILT_IN_FORMATS)
    for custom in styles.iterfind("{*}numFmts/{*}numFmt"):
        format_by_id[custom.attrib["numFmtId"]] = custom.attrib["formatCode"]

    format_by_style = {}
    for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        number_format = format_by_id.get(style.get("numFmtId", ""), "")
        is_percentage = "%" in FORMAT_LITERAL.sub("", number_format)
        if is_percentage or ZERO_PADDED_FORMAT.fullmatch(number_format):
            format_by_style[str(index)] = number_format
    return format_by_style


def _survey_sheet(archive: ZipFile, member: str, format_by_style: dict[str, str]) -> Survey:
    """Collect a sheet's formats and errors. Raise WorkbookError if it is too large to hand to calamine."""
    survey = Survey()
    width = 0
    for position, cell, namespace in _filled_cells(archive, member):
        row_number, column = position
        width = max(width, column + 1)
        if row_number > MAX_SHEET_ROWS + 1 or row_number * width > MAX_CELLS:
            raise WorkbookError(f"a sheet has more than {MAX_SHEET_ROWS:,} rows or {MAX_CELLS:,} cells")
        # In the XML, "v" is a cell's value, "t" its type, "f" its formula and "s" its style.
        value = cell.findtext(f"{namespace}v")
        cell_type = cell.get("t")
        if cell_type == "e":
            survey.errors[position] = value or "#VALUE!"
        elif not value and cell_type != "str" and cell.find(f"{namespace}f") is not None:
            survey.errors[position] = UNCALCULATED
        elif number_format := format_by_style.get(cell.get("s", "0")):
            survey.formats[position] = number_format
    return survey


def _filled_cells(archive: ZipFile, member: str) -> Iterator[tuple[Position, ElementTree.Element, str]]:
    """Stream the cells of a sheet that have any content, each with its position and its XML namespace."""
    row_number = 0
    with archive.open(member) as xml:
        for _, row in ElementTree.iterparse(xml):
            if not row.tag.endswith("}row"):
                continue
            namespace = row.tag.removesuffix("row")
            # A row or cell without a reference, "r", follows the one before it.
            row_number = int(row.get("r", row_number + 1))
            column = -1
            for cell in row:
                position = (row_number, column + 1)
                if "r" in cell.attrib:
                    position = _parse_reference(cell.attrib["r"])
                column = position[1]
                if len(cell):
                    yield position, cell, namespace
            row.clear()


def _parse_reference(reference: str) -> Position:
    """Return the position that a reference names: `B7` is row 7, column 1."""
    letters = reference.rstrip("0123456789")
    column = 0
    for letter in letters[:4].upper():  # Four letters are already past the limit.
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(reference[len(letters) :]), column - 1


def _to_rows(values: Sequence[Sequence[object]], survey: Survey) -> list[NumberedRow]:
    """Turn calamine's values into numbered rows of cells."""
    rows = []
    for number, row in enumerate(values, 1):
        cells = [_to_cell(value, (number, column), survey) for column, value in enumerate(row)]
        rows.append((number, cells))
    return rows


def _to_cell(value: object, position: Position, survey: Survey) -> Cell:
    """Return a value as the spreadsheet shows it."""
    if position in survey.errors:
        return survey.errors[position]
    match value:
        case bool():
            return str(value).upper()
        case datetime():
            return value.date()
        case date():
            return value
        case int() | float():
            cell = _apply_format(value, survey.formats.get(position, ""))
            if isinstance(cell, Decimal) and not survey.counts_days_from_1904:
                return SheetNumber(cell)
            return cell
    return trim(str(value))


def _apply_format(value: float, number_format: str) -> Cell:
    """Return a percentage as the number shown, and an id with its leading zeros."""
    is_percentage = "%" in number_format
    if is_percentage:
        value *= 100
    number = Decimal(f"{value:.15g}")  # Excel's precision, without the noise of binary fractions
    if number_format and not is_percentage and number > 0:
        return str(number).zfill(len(number_format))
    return number
