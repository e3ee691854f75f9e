"""Reads sanctions and PEP lists. A file is recognised by its content, because downloads have arbitrary names."""

import codecs
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from policies.document import as_name
from remy.sources.formats.limits import MB
from remy.sources.lists import eu, ofac_xml, opensanctions, seco, un
from remy.sources.lists.elements import root_of, tag_of
from remy.sources.lists.listing import ListError, Watchlist
from remy.sources.lists.ofac_csv import OfacFiles, is_ofac
from remy.sources.lists.rows import rows_of

LARGEST = 2048 * MB
XML_READERS = {
    "CONSOLIDATED_LIST": un.read,
    "sdnList": ofac_xml.read,
    "export": eu.read,
    "swiss-sanctions-list": seco.read,
}
WEB_PAGE = re.compile(rb"<(!doctype html|html|head|body)\b", re.IGNORECASE)
UNKNOWN = "it is not a list in a format of the UN, OFAC, the EU, SECO or OpenSanctions"

Reader = Callable[[Path], Watchlist]


def read_lists(paths: Sequence[Path]) -> tuple[list[Watchlist], list[str]]:
    """The lists, and a sentence for each file that could not be read. No list is read in part."""
    watchlists: list[Watchlist] = []
    problems: list[str] = []
    ofac = OfacFiles()
    for path in paths:
        with _noting(problems, path):
            if reader := _reader(path):
                watchlists.append(_filled(reader(path)))
            else:
                ofac.add(path)
    for path in ofac.main_files():
        with _noting(problems, path):
            watchlists.append(_filled(ofac.read(path)))
    problems += [f"{path.name}: it needs OFAC's main file, sdn.csv or cons_prim.csv." for path in ofac.orphans()]
    return watchlists, problems


@contextmanager
def _noting(problems: list[str], path: Path) -> Iterator[None]:
    try:
        yield
    except ListError as error:
        problems.append(f"{path.name}: {error}.")
    except OSError as error:
        problems.append(f"{path.name}: it cannot be opened ({error.strerror}).")


def _filled(watchlist: Watchlist) -> Watchlist:
    if not watchlist.listings:
        raise ListError("it lists no sanctioned or politically exposed person or organisation")
    return watchlist


def _reader(path: Path) -> Reader | None:
    """None for one of OFAC's CSV files, which are read together."""
    if path.stat().st_size > LARGEST:
        raise ListError("it is larger than 2 GB")
    with path.open("rb") as file:
        start = file.read(1024).removeprefix(codecs.BOM_UTF8).strip()
    if start.startswith((b"PK\x03\x04", b"\x1f\x8b")):
        raise ListError("it is an archive or a workbook, not the list as XML, JSON or CSV")
    if start.startswith(b"<"):
        return _xml_reader(path, start)
    if start.startswith(b"{"):
        return opensanctions.read_entities
    if not (row := next(rows_of(path), None)):
        raise ListError("it is empty")
    if opensanctions.COLUMNS.issubset(map(as_name, row)):
        return opensanctions.read_simple
    if is_ofac(row):
        return None
    raise ListError(UNKNOWN)


def _xml_reader(path: Path, start: bytes) -> Reader:
    if WEB_PAGE.search(start):
        raise ListError("it is a web page, perhaps an error message, and not a list")
    root = tag_of(root_of(path))
    if root in ("Sanctions", "sanctionsData"):
        raise ListError("it is OFAC's advanced or enhanced XML; use the plain sdn.xml or consolidated.xml")
    if root not in XML_READERS:
        raise ListError(UNKNOWN)
    return XML_READERS[root]
