"""Reads the UK Sanctions List, which the Foreign Office publishes as XML and as CSV."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from remy.sources.watchlists.birth_dates import Birth, parse_births
from remy.sources.watchlists.csv_rows import read_rows, read_title_lines
from remy.sources.watchlists.listing import ListError, Listing, Watchlist, build_listing
from remy.sources.watchlists.xml_elements import Element, children, joined_text, stream_elements, texts

PUBLISHER = "UK"
NAME_PARTS = range(1, 7)  # The sixth is a person's surname, or an organisation's whole name.
# The columns that are read. They are looked up by their letters and digits alone.
CSV_COLUMNS = (
    "Unique ID",
    "Designation Type",
    "Regime Name",
    "Name type",
    "Alias strength",
    "Name non-latin script",
    "D.O.B",
    "Nationality(/ies)",
    *(f"Name {part}" for part in NAME_PARTS),
)
UNKNOWN_PART = re.compile(r"\b(?:dd|mm)\b", re.IGNORECASE)  # as in "dd/mm/1961"
DAY_FIRST = re.compile(r"\b(\d\d?)/(0?\d|1[0-2])/(\d{4})\b")
SHORT_YEAR = re.compile(r"\d\d?[./-]\w{1,3}[./-]\d\d")  # as a spreadsheet may rewrite a date
BETWEEN_COUNTRIES = re.compile(r"[|;]")


@dataclass
class Designation:
    """Gathers what the list says of one party. The CSV spreads that over a row for each name, address and date."""

    id: str
    kind: str  # Individual, Entity or Ship
    regime: str
    primary_names: list[str] = field(default_factory=list)
    other_names: list[str] = field(default_factory=list)
    weak_names: list[str] = field(default_factory=list)
    birth_dates: list[str] = field(default_factory=list)
    nationalities: list[str] = field(default_factory=list)

    def add_name(self, name: str, name_type: str, strength: str) -> None:
        if _key_of(name_type) == "primaryname":
            self.primary_names.append(name)
        elif "low" in strength.lower():
            self.weak_names.append(name)
        else:
            self.other_names.append(name)

    def as_listing(self) -> Listing | None:
        """Return the party's listing, or None for a ship."""
        kind = self.kind.lower()
        if kind == "ship":
            return None
        births = []
        for written in dict.fromkeys(self.birth_dates):
            births += _parse_date(written)
        return build_listing(
            PUBLISHER,
            self.id,
            names=self.primary_names + self.other_names,
            weak_names=self.weak_names,
            is_person=kind == "individual" or bool(births),
            births=births,
            countries=self.nationalities,
            programmes=[self.regime],
        )


def read_xml(path: Path) -> Watchlist:
    """Read the list from its XML file."""
    generated = next(stream_elements(path, "DateGenerated"), None)
    issued = None
    if generated is not None:
        issued = _parse_day(generated.text or "")
    designations = map(_read_designation, stream_elements(path, "Designation"))
    return Watchlist(PUBLISHER, path.name, issued, _listings_of(designations))


def _read_designation(entry: Element) -> Designation:
    designation = Designation(
        id=joined_text(entry, "UniqueID"),
        kind=joined_text(entry, "IndividualEntityShip"),
        regime=joined_text(entry, "RegimeName"),
        birth_dates=texts(entry, "IndividualDetails/Individual/DOBs/DOB"),
        nationalities=texts(entry, "IndividualDetails/Individual/Nationalities/Nationality"),
    )
    tags = [f"Name{part}" for part in NAME_PARTS]
    for name in children(entry, "Names/Name"):
        designation.add_name(
            joined_text(name, *tags), joined_text(name, "NameType"), joined_text(name, "AliasStrength")
        )
    designation.other_names += texts(entry, "NonLatinNames/NonLatinName/NameNonLatinScript")
    return designation


def is_csv_header(row: list[str]) -> bool:
    return {"uniqueid", "name6"}.issubset(map(_key_of, row))


def read_csv(path: Path) -> Watchlist:
    """Read the list from its CSV file, which has the report's date above its header."""
    rows = read_rows(path, needs_last_cell=False)
    places = _find_columns(next(rows))
    designations: dict[str, Designation] = {}
    for cells in rows:
        row = {column: cells[place].strip() for column, place in places.items()}
        unique_id = row["Unique ID"]
        if unique_id not in designations:
            designations[unique_id] = Designation(unique_id, row["Designation Type"], row["Regime Name"])
        _add_row(designations[unique_id], row)
    issued = None
    for line in read_title_lines(path):
        if "report date" in line.lower():
            issued = _parse_day(line)
    return Watchlist(PUBLISHER, path.name, issued, _listings_of(designations.values()), has_an_end=False)


def _find_columns(header: list[str]) -> dict[str, int]:
    """Return the place of each column that is read, or raise ListError if one is missing."""
    keys = [_key_of(cell) for cell in header]
    places = {}
    for column in CSV_COLUMNS:
        if _key_of(column) not in keys:
            raise ListError(f"it lacks the UK list's column “{column}”")
        places[column] = keys.index(_key_of(column))
    return places


def _key_of(label: str) -> str:
    return re.sub("[^a-z0-9]", "", label.lower())


def _add_row(designation: Designation, row: Mapping[str, str]) -> None:
    if SHORT_YEAR.fullmatch(row["D.O.B"]):
        raise ListError(f"the birth date “{row['D.O.B']}” has lost its century; use the file as it was published")
    name = " ".join(row[f"Name {part}"] for part in NAME_PARTS)
    designation.add_name(name, row["Name type"], row["Alias strength"])
    designation.other_names.append(row["Name non-latin script"])
    designation.birth_dates.append(row["D.O.B"])
    designation.nationalities += BETWEEN_COUNTRIES.split(row["Nationality(/ies)"])


def _listings_of(designations: Iterable[Designation]) -> list[Listing]:
    listings = []
    for designation in designations:
        if listing := designation.as_listing():
            listings.append(listing)
    return listings


def _parse_date(written: str) -> list[Birth]:
    """Read a date of the list, which puts the day first and writes letters for a day or month that is not known."""
    in_digits = UNKNOWN_PART.sub("0", written)
    return parse_births(DAY_FIRST.sub(r"\1.\2.\3", in_digits))


def _parse_day(written: str) -> date | None:
    """Return the day that a text names, or None if it names none."""
    for period in _parse_date(written):
        if period.is_one_day:
            return period.first
    return None
