"""Reads OFAC's SDN and consolidated lists, from the plain XML or from the CSV files.

The CSV files have no header, and spread one list over four files that share the entries' ids.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from remy.sources.watchlists.birth_dates import parse_each_birth
from remy.sources.watchlists.csv_rows import read_rows
from remy.sources.watchlists.listing import ListError, Listing, Watchlist, build_listing, parse_issue_date
from remy.sources.watchlists.xml_elements import Element, children, joined_text, stream_elements, tag_of, texts

PUBLISHER = "OFAC"
THINGS = ("vessel", "aircraft")  # the kinds of entry that cannot be a client

# The CSV files are told apart by their number of columns.
MAIN_WIDTH = 12
ADDRESSES_WIDTH = 6
ALIASES_WIDTH = 5
COMMENTS_WIDTH = 2  # This file holds the rest of any remarks that are too long for the main file.

# The remarks of a CSV entry read like "DOB 09 Mar 1961; alt. DOB 1962; nationality Burma; a.k.a. 'TARVI'."
BIRTH = re.compile(r"(?:^|; )(?:alt\. )?DOB ([^;]+)")
NATIONALITY = re.compile(r"(?:^|; )(?:alt\. )?(?:nationality|citizen) ([^;.]+)")
WEAK_ALIAS = re.compile(r"\b[afn]\.k\.a\. '(.+?)'(?=;|\.?\s*$)")  # OFAC keeps the good ones in the file of aliases.


def read_xml(path: Path) -> Watchlist:
    """Read a list from its XML file."""
    issued = None
    listings = []
    for element in stream_elements(path, "Publish_Date", "sdnEntry"):
        if tag_of(element) == "Publish_Date":
            issued = _parse_american_date(element.text or "")
        elif listing := _read_xml_entry(element):
            listings.append(listing)
    return Watchlist(PUBLISHER, path.name, issued, listings)


def _parse_american_date(written: str) -> date | None:
    """Return the day of a date such as 03/31/2026."""
    as_iso = re.sub(r"(\d\d)/(\d\d)/(\d{4})", r"\3-\1-\2", written.strip())
    return parse_issue_date(as_iso)


def _read_xml_entry(entry: Element) -> Listing | None:
    """Return the listing of one entry, or None for a vessel or an aircraft."""
    kind = joined_text(entry, "sdnType").lower()
    if kind in THINGS:
        return None
    names = []
    weak_names = []
    for element in [entry, *children(entry, "akaList/aka")]:
        name = joined_text(element, "firstName", "lastName")
        if joined_text(element, "category") == "weak":
            weak_names.append(name)
        else:
            names.append(name)
    nationalities = texts(entry, "nationalityList/nationality/country")
    citizenships = texts(entry, "citizenshipList/citizenship/country")
    return build_listing(
        PUBLISHER,
        joined_text(entry, "uid"),
        names=names,
        weak_names=weak_names,
        is_person=kind == "individual",
        births=parse_each_birth(texts(entry, "dateOfBirthList/dateOfBirthItem/dateOfBirth")),
        countries=nationalities + citizenships,
        programmes=texts(entry, "programList/program"),
    )


def is_csv_row(row: list[str]) -> bool:
    """Return whether a row is from one of OFAC's CSV files, by its width and the ids with which it begins."""
    if len(row) in (MAIN_WIDTH, COMMENTS_WIDTH):
        return row[0].strip().isdigit()
    if len(row) in (ADDRESSES_WIDTH, ALIASES_WIDTH):
        return row[0].strip().isdigit() and row[1].strip().isdigit()
    return False


class CsvFiles:
    """Collects OFAC's CSV files in any order, then joins them by the id in each row's first cell."""

    def __init__(self) -> None:
        self._rows_by_file: dict[Path, list[list[str]]] = {}

    def add(self, path: Path) -> None:
        """Read the rows of a file, or raise ListError."""
        self._rows_by_file[path] = list(read_rows(path))

    def main_files(self) -> list[Path]:
        """Return the files that hold a list's entries."""
        return self._files_of_width(MAIN_WIDTH)

    def files_without_main_file(self) -> list[Path]:
        """Return the files of aliases or remarks whose entries are mostly missing. A few are on both OFAC lists."""
        known_ids = {row[0] for row in self._rows_of_width(MAIN_WIDTH)}
        paths = []
        for path in self._files_of_width(ALIASES_WIDTH, COMMENTS_WIDTH):
            rows = self._rows_by_file[path]
            known_rows = [row for row in rows if row[0] in known_ids]
            if len(known_rows) < len(rows) / 2:
                paths.append(path)
        return paths

    def read(self, main_file: Path) -> Watchlist:
        """Return the list of a main file, with the aliases and remarks from the other files."""
        aliases_by_id = defaultdict(list)
        for entry_id, _, _, name, _ in self._rows_of_width(ALIASES_WIDTH):
            aliases_by_id[entry_id].append(name)
        more_remarks_by_id = {}
        for entry_id, remarks in self._rows_of_width(COMMENTS_WIDTH):
            more_remarks_by_id[entry_id] = remarks

        listings = []
        alias_count = 0
        for row in self._rows_by_file[main_file]:
            aliases = aliases_by_id.get(row[0], [])
            alias_count += len(aliases)
            if listing := _read_csv_entry(row, aliases, more_remarks_by_id.get(row[0], "")):
                listings.append(listing)
        return Watchlist(
            PUBLISHER, main_file.name, issued=None, listings=listings, has_an_end=False, aliases_apart=alias_count
        )

    def _files_of_width(self, *widths: int) -> list[Path]:
        return [path for path, rows in self._rows_by_file.items() if len(rows[0]) in widths]

    def _rows_of_width(self, width: int) -> Iterator[list[str]]:
        for path in self._files_of_width(width):
            yield from self._rows_by_file[path]


def _read_csv_entry(row: list[str], aliases: list[str], more_remarks: str) -> Listing | None:
    """Return the listing of one row of the main file, or None for a vessel or an aircraft."""
    entry_id, name, kind, programmes = map(str.strip, row[:4])
    kind = kind.lower()
    if kind in THINGS:
        return None
    if kind not in ("individual", "entity", ""):
        raise ListError("it is not in the layout of OFAC's main file")
    remarks = row[-1] + more_remarks
    return build_listing(
        PUBLISHER,
        entry_id,
        names=[name, *aliases],
        weak_names=WEAK_ALIAS.findall(remarks),
        is_person=kind == "individual",
        births=parse_each_birth(BIRTH.findall(remarks)),
        countries=NATIONALITY.findall(remarks),
        programmes=programmes.split("] ["),
    )
