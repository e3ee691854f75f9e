"""Reads files as sanctions and PEP lists. A file is known by its content, because downloads have arbitrary names."""

import codecs
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from policies.markdown import as_name
from remy.sources.files.file import MB
from remy.sources.watchlists import eu, ofac, opensanctions, seco, uk, un
from remy.sources.watchlists.csv_rows import read_rows
from remy.sources.watchlists.listing import ListError, Watchlist
from remy.sources.watchlists.xml_elements import read_root, tag_of

Reader = Callable[[Path], Watchlist]

LARGEST_FILE = 2048 * MB
READER_BY_ROOT_TAG: dict[str, Reader] = {
    "CONSOLIDATED_LIST": un.read_xml,
    "sdnList": ofac.read_xml,
    "export": eu.read_xml,
    "swiss-sanctions-list": seco.read_xml,
    "Designations": uk.read_xml,
}
ARCHIVE_SIGNATURES = (b"PK\x03\x04", b"\x1f\x8b")  # how zip and gzip files begin
WEB_PAGE = re.compile(rb"<(!doctype html|html|head|body)\b", re.IGNORECASE)
UNKNOWN_FORMAT = "it is not a list in a format of the UN, OFAC, the EU, the UK, SECO or OpenSanctions"
CLOSED_UK_LIST = "it is OFSI's consolidated list, which is no longer updated; use UK-Sanctions-List.xml or .csv"


def read_lists(paths: Sequence[Path]) -> tuple[list[Watchlist], list[str]]:
    """Return the lists, and a sentence for each file that could not be read. No list is read in part."""
    watchlists: list[Watchlist] = []
    problems: list[str] = []
    ofac_files = ofac.CsvFiles()
    for path in paths:
        with _noting_problem(path, problems):
            read = _choose_reader(path)
            if read:
                watchlists.append(_require_listings(read(path)))
            else:
                ofac_files.add(path)
    for path in ofac_files.main_files():
        with _noting_problem(path, problems):
            watchlists.append(_require_listings(ofac_files.read(path)))
    for path in ofac_files.files_without_main_file():
        problems.append(f"{path.name}: it needs OFAC's main file, sdn.csv or cons_prim.csv.")
    return watchlists, problems


@contextmanager
def _noting_problem(path: Path, problems: list[str]) -> Iterator[None]:
    """Catch the failure to read a file, and add a sentence about it to the problems."""
    try:
        yield
    except ListError as error:
        problems.append(f"{path.name}: {error}.")
    except OSError as error:
        problems.append(f"{path.name}: it cannot be opened ({error.strerror}).")


def _require_listings(watchlist: Watchlist) -> Watchlist:
    """Return the list, or raise ListError if nobody is on it."""
    if not watchlist.listings:
        raise ListError("it lists no person or organisation to screen for")
    return watchlist


def _choose_reader(path: Path) -> Reader | None:
    """Return the reader for a file, or None for one of OFAC's CSV files, which are read together."""
    if path.stat().st_size > LARGEST_FILE:
        raise ListError("it is larger than 2 GB")
    with path.open("rb") as file:
        start = file.read(1024).removeprefix(codecs.BOM_UTF8).strip()
    if start.startswith(ARCHIVE_SIGNATURES):
        raise ListError("it is an archive or a workbook, not the list as XML, JSON or CSV")
    if start.startswith(b"<"):
        return _choose_xml_reader(path, start)
    if start.startswith(b"{"):
        return opensanctions.read_entities

    try:
        first_row = next(read_rows(path), None)
    except UnicodeError:
        raise ListError(UNKNOWN_FORMAT) from None
    if not first_row:
        raise ListError("it is empty")
    if opensanctions.SIMPLE_CSV_COLUMNS.issubset(map(as_name, first_row)):
        return opensanctions.read_simple_csv
    if uk.is_csv_header(first_row):
        return uk.read_csv
    if first_row[0] == "Last Updated":
        raise ListError(CLOSED_UK_LIST)
    if ofac.is_csv_row(first_row):
        return None
    raise ListError(UNKNOWN_FORMAT)


def _choose_xml_reader(path: Path, start: bytes) -> Reader:
    """Return the reader for an XML file, by its root element."""
    if WEB_PAGE.search(start):
        raise ListError("it is a web page, perhaps an error message, and not a list")
    root_tag = tag_of(read_root(path))
    if root_tag in ("Sanctions", "sanctionsData"):
        raise ListError("it is OFAC's advanced or enhanced XML; use the plain sdn.xml or consolidated.xml")
    if root_tag == "ArrayOfFinancialSanctionsTarget":
        raise ListError(CLOSED_UK_LIST)
    if root_tag not in READER_BY_ROOT_TAG:
        raise ListError(UNKNOWN_FORMAT)
    return READER_BY_ROOT_TAG[root_tag]
