"""Reads the consolidated list of the UN Security Council."""

import re
from pathlib import Path

from remy.sources.watchlists.birth_dates import Birth, parse_births
from remy.sources.watchlists.listing import Listing, Watchlist, build_listing, parse_issue_date
from remy.sources.watchlists.xml_elements import (
    Element,
    children,
    joined_text,
    read_root,
    stream_elements,
    tag_of,
    texts,
)

# One element can hold several aliases, parted by semicolons or by letters such as "b)".
BETWEEN_ALIASES = re.compile(r";|\s[a-z]\)\s")


def read_xml(path: Path) -> Watchlist:
    """Read the list from its XML file."""
    issued = parse_issue_date(read_root(path).get("dateGenerated", ""))
    listings = []
    for entry in stream_elements(path, "INDIVIDUAL", "ENTITY"):
        if listing := _read_entry(entry):
            listings.append(listing)
    return Watchlist("UN", path.name, issued, listings)


def _read_entry(entry: Element) -> Listing | None:
    """Return the listing of one person or organisation."""
    kind = tag_of(entry)
    names = [
        joined_text(entry, "FIRST_NAME", "SECOND_NAME", "THIRD_NAME", "FOURTH_NAME"),
        joined_text(entry, "NAME_ORIGINAL_SCRIPT"),
    ]
    weak_names = []
    births = []
    for date_of_birth in children(entry, "INDIVIDUAL_DATE_OF_BIRTH"):
        births += _read_births(date_of_birth)
    for alias in children(entry, f"{kind}_ALIAS"):
        alias_names = BETWEEN_ALIASES.split(joined_text(alias, "ALIAS_NAME"))
        if joined_text(alias, "QUALITY") == "Low":
            weak_names += alias_names
        else:
            names += alias_names
        births += parse_births(joined_text(alias, "DATE_OF_BIRTH"))
    return build_listing(
        "UN",
        joined_text(entry, "REFERENCE_NUMBER") or joined_text(entry, "DATAID"),
        names=names,
        weak_names=weak_names,
        is_person=kind == "INDIVIDUAL",
        births=births,
        countries=texts(entry, "NATIONALITY/VALUE"),
        programmes=texts(entry, "UN_LIST_TYPE"),
    )


def _read_births(date_of_birth: Element) -> list[Birth]:
    """Return a birth date, which the list gives as a day, as years or in a note."""
    day = joined_text(date_of_birth, "DATE")
    years = joined_text(date_of_birth, "YEAR", "FROM_YEAR", "TO_YEAR")
    note = joined_text(date_of_birth, "NOTE")
    is_approximate = "approx" in joined_text(date_of_birth, "TYPE_OF_DATE", "NOTE").lower()
    return parse_births(day or years or note, roughly=is_approximate)
