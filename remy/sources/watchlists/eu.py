"""Reads the EU's consolidated list of financial sanctions."""

from pathlib import Path

from remy.sources.watchlists.birth_dates import Birth, parse_births
from remy.sources.watchlists.listing import Listing, Watchlist, build_listing, parse_issue_date
from remy.sources.watchlists.xml_elements import Element, attributes, children, read_root, stream_elements


def read_xml(path: Path) -> Watchlist:
    """Read the list from its XML file."""
    issued = parse_issue_date(read_root(path).get("generationDate", ""))
    listings = []
    for entry in stream_elements(path, "sanctionEntity"):
        if listing := _read_entry(entry):
            listings.append(listing)
    return Watchlist("EU", path.name, issued, listings)


def _read_entry(entry: Element) -> Listing | None:
    """Return the listing of one person or organisation."""
    names = []
    weak_names = []
    # The list marks no main name. One in English, or in no particular language, serves best.
    for alias in sorted(children(entry, "nameAlias"), key=_is_in_other_language):
        if alias.get("strong") == "false":
            weak_names.append(_read_name(alias))
        else:
            names.append(_read_name(alias))
    births = []
    for birthdate in children(entry, "birthdate"):
        births += _read_births(birthdate)
    return build_listing(
        "EU",
        entry.get("euReferenceNumber") or entry.get("logicalId", ""),
        names=names,
        weak_names=weak_names,
        is_person="person" in attributes(entry, "subjectType", "code"),
        births=births,
        countries=attributes(entry, "citizenship", "countryIso2Code"),
        programmes=attributes(entry, "regulation", "programme"),
    )


def _is_in_other_language(alias: Element) -> bool:
    return alias.get("nameLanguage", "") not in ("", "EN")


def _read_name(alias: Element) -> str:
    """Return a name, which the list gives whole or in parts."""
    parts = [alias.get("firstName", ""), alias.get("middleName", ""), alias.get("lastName", "")]
    return alias.get("wholeName") or " ".join(parts)


def _read_births(birthdate: Element) -> list[Birth]:
    """Return a birth date, which the list gives whole, in parts or as a range of years."""
    written = birthdate.get("birthdate")
    if not written:
        year = birthdate.get("year") or "0"
        month = birthdate.get("monthOfYear") or "0"
        day = birthdate.get("dayOfMonth") or "0"
        written = f"{year}-{month}-{day}"
    first_year = birthdate.get("yearRangeFrom", "")
    last_year = birthdate.get("yearRangeTo", "")
    return parse_births(f"{written} {first_year} to {last_year}", roughly=birthdate.get("circa") == "true")
