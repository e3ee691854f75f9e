"""Reads OpenSanctions' exports: FollowTheMoney entities, one to a line, and the simple CSV."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, get_args

from policies.markdown import as_name
from remy.sources.csv_reader import split_line
from remy.sources.watchlists.birth_dates import parse_each_birth
from remy.sources.watchlists.csv_rows import read_rows
from remy.sources.watchlists.listing import Category, ListError, Listing, Watchlist, build_listing, parse_issue_date

Record = Mapping[str, Any]  # an entity, or a row of the CSV by its header

PUBLISHER = "OpenSanctions"
# An entity's schema says what it is. A `LegalEntity` may be a person or an organisation.
ORGANISATIONS = ("Organization", "Company", "PublicBody")
PARTIES = ("Person", "LegalEntity", *ORGANISATIONS)
THINGS = ("vessel", "airplane", "vehicle", "cryptowallet", "security", "address", "asset", "position")
SIMPLE_CSV_COLUMNS = {"id", "schema", "name", "aliases", "birth_date", "sanctions", "dataset"}
# The topics of those who are listed only for their ties to someone else, with the words for that.
INDIRECT_TOPICS = {"sanction.linked": "linked to a sanctioned party", "role.rca": "relative or close associate"}
# How the topics of each category begin, the gravest first.
TOPICS: dict[Category, tuple[str, ...]] = {
    "sanctions": ("sanction",),
    "crime": ("crime", "wanted"),
    "debarment": ("debarment",),
    "pep": ("role.pep", "role.rca"),
}
# The CSV has no topics, so the titles of its datasets must tell. The first pattern that fits a title decides.
TITLES: dict[Category, re.Pattern[str]] = {
    "debarment": re.compile(r"debar|disqualif|ineligib|exclu(?:sion|ded)|development bank|procurement"),
    "crime": re.compile(r"interpol|europol|wanted|fugitive|red notice"),
    "sanctions": re.compile(r"(?<!open)sanction"),
    "pep": re.compile(r"politic|\bpeps?\b|parliament|senate|leaders"),
}


def read_entities(path: Path) -> Watchlist:
    """Read a list from a file of FollowTheMoney entities."""
    return _build_watchlist(path, _stream_entities(path), listing_of)


def read_simple_csv(path: Path) -> Watchlist:
    """Read a list from the simple CSV."""
    rows = read_rows(path)
    header = [as_name(cell) for cell in next(rows)]
    records = (dict(zip(header, row, strict=True)) for row in rows)
    return _build_watchlist(path, records, _listing_of_row)


def _build_watchlist(path: Path, records: Iterable[Record], convert: Callable[[Record], Listing | None]) -> Watchlist:
    """Return the list of the records. Its date is the latest on which OpenSanctions saw any of them."""
    listings = []
    last_seen = ""
    for record in records:
        last_seen = max(last_seen, str(record.get("last_seen") or ""))
        if listing := convert(record):
            listings.append(listing)
    return Watchlist(PUBLISHER, path.name, parse_issue_date(last_seen), listings, has_an_end=False)


def _stream_entities(path: Path) -> Iterator[Record]:
    """Yield the entity on each line, or raise ListError at a line that holds none."""
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if not line.strip():
                continue
            try:
                entity = json.loads(line)
            except (ValueError, RecursionError):
                raise ListError(f"line {number} is not a whole JSON object, so it may be cut short") from None
            if not isinstance(entity, dict) or not isinstance(entity.get("properties"), dict):
                raise ListError(f"line {number} is not a FollowTheMoney entity")
            yield entity


def listing_of(entity: Record) -> Listing | None:
    """Return an entity's listing, or None unless it is a person or organisation of a category that is screened."""
    schema = entity.get("schema")
    if schema not in PARTIES:
        return None
    topics = _property_values(entity, "topics")
    category = _category_of(topics, is_target=bool(entity.get("target")))
    if category is None:
        return None

    names = _strings_in([entity.get("caption")]) + _property_values(entity, "name", "alias", "previousName")
    birth_dates = _property_values(entity, "birthDate")
    programmes = _property_values(entity, "programId", "program", "position") or _strings_in(entity.get("datasets"))
    return build_listing(
        PUBLISHER,
        str(entity.get("id") or ""),
        names=names,
        weak_names=_property_values(entity, "weakAlias"),
        is_person=schema == "Person" or (schema == "LegalEntity" and bool(birth_dates)),
        births=parse_each_birth(birth_dates),
        countries=_property_values(entity, "nationality", "citizenship"),
        category=category,
        programmes=_indirect_reasons(topics, category) + programmes,
        former_ids=_strings_in(entity.get("referents")),
    )


def _category_of(topics: list[str], *, is_target: bool) -> Category | None:
    """Return why an entity is listed, or None if that is no reason to screen for it.

    Topics decide, target or not. Bystanders such as a listed person's employer have none.
    """
    if is_target and not topics:
        return "sanctions"  # A target that gives no reason is kept rather than missed.
    for category, beginnings in TOPICS.items():
        if any(topic.startswith(beginnings) for topic in topics):
            return category
    return None


def _indirect_reasons(topics: list[str], category: Category) -> list[str]:
    """Return the ties for which an entity is listed, unless it is listed in its own right."""
    is_listed_directly = "sanction" in topics or (category == "pep" and "role.pep" in topics)
    if is_listed_directly:
        return []
    return [reason for topic, reason in INDIRECT_TOPICS.items() if topic in topics]


def _property_values(entity: Record, *names: str) -> list[str]:
    """Return all the values that an entity has for the properties."""
    properties = entity.get("properties", {})
    values = []
    for name in names:
        values += _strings_in(properties.get(name))
    return values


def _strings_in(values: object) -> list[str]:
    """Return the strings in a JSON list. Anything else that the publisher sends is ignored."""
    if not isinstance(values, list):
        return []
    return [value for value in values if isinstance(value, str)]


def _listing_of_row(row: Mapping[str, str]) -> Listing | None:
    """Return the listing of a row of the simple CSV, or None for a thing. A schema that is not known is kept."""
    schema = row["schema"].strip().lower()
    if schema in THINGS:
        return None
    birth_dates = _split_cell(row["birth_date"])
    is_organisation = schema.title() in ORGANISATIONS
    # `countries` is left out: it mixes nationality with residence and place of birth.
    return build_listing(
        PUBLISHER,
        row["id"].strip(),
        names=[row["name"], *_split_cell(row["aliases"])],
        is_person=schema == "person" or (bool(birth_dates) and not is_organisation),
        births=parse_each_birth(birth_dates),
        category=_category_of_row(row),
        programmes=_split_cell(row.get("program_ids") or row["dataset"]),
    )


def _category_of_row(row: Mapping[str, str]) -> Category:
    """Return the gravest category among the datasets of a row."""
    has_a_measure = bool(row["sanctions"].strip())
    titles = _split_cell(row["dataset"].lower()) or [""]
    categories = [_category_of_dataset(title, has_a_measure=has_a_measure) for title in titles]
    return min(categories, key=get_args(Category).index)


def _category_of_dataset(title: str, *, has_a_measure: bool) -> Category:
    """Return what a dataset lists. Registers of office holders have all sorts of titles, so they are what remains."""
    for category, pattern in TITLES.items():
        if pattern.search(title):
            return category
    if has_a_measure:
        return "sanctions"
    return "pep"


def _split_cell(cell: str) -> list[str]:
    """Return the values in a cell, which is itself a line of CSV with semicolons."""
    line = " ".join(cell.splitlines())
    return split_line(line, ";")
