"""OpenSanctions' exports: FollowTheMoney entities, one to a line, and the simple CSV."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from policies.document import as_name
from remy.sources.lists.births import births_in, day_in
from remy.sources.lists.listing import Category, ListError, Listing, Watchlist, tidy_listing
from remy.sources.lists.rows import rows_of

PUBLISHER = "OpenSanctions"
SCHEMATA = ("Person", "LegalEntity", "Organization", "Company", "PublicBody")
THINGS = ("vessel", "airplane", "vehicle", "cryptowallet", "security", "address", "asset", "position")
COLUMNS = {"id", "schema", "name", "aliases", "birth_date", "sanctions", "dataset"}
INDIRECT = {"sanction.linked": "linked to a sanctioned party", "role.rca": "relative or close associate"}


def read_entities(path: Path) -> Watchlist:
    return _watchlist(path, _entities(path), listing_of)


def read_simple(path: Path) -> Watchlist:
    rows = rows_of(path)
    header = [as_name(cell) for cell in next(rows)]
    return _watchlist(path, (dict(zip(header, row, strict=True)) for row in rows), _listing_in_row)


def listing_of(entity: Mapping[str, Any]) -> Listing | None:
    """None for whatever is not a sanctioned or politically exposed person or organisation."""
    if entity.get("schema") not in SCHEMATA:
        return None

    def values(*names: str) -> list[str]:
        return [value for name in names for value in _strings(entity.get("properties", {}).get(name))]

    topics = values("topics")
    if not (category := _category(topics, is_target=bool(entity.get("target")))):
        return None
    is_direct = "sanction" in topics or (category == "pep" and "role.pep" in topics)
    return tidy_listing(
        PUBLISHER,
        str(entity.get("id") or ""),
        names=[*_strings([entity.get("caption")]), *values("name", "alias", "previousName")],
        weak_names=values("weakAlias"),
        is_person=_is_person(entity["schema"], values("birthDate")),
        births=[birth for day in values("birthDate") for birth in births_in(day)],
        countries=values("nationality", "citizenship"),
        category=category,
        programmes=[label for topic, label in INDIRECT.items() if topic in topics and not is_direct]
        + (values("programId", "program", "position") or _strings(entity.get("datasets"))),
        former_ids=_strings(entity.get("referents")),
    )


def _category(topics: list[str], *, is_target: bool) -> Category | None:
    # Topics decide, target or not. Bystanders such as a listed person's employer have none. Crime, debarment and the
    # like are neither sanctions nor political exposure. A target that gives no reason is kept rather than missed.
    if any(topic.startswith("sanction") for topic in topics) or (is_target and not topics):
        return "sanctions"
    return "pep" if any(topic.startswith(("role.pep", "role.rca")) for topic in topics) else None


def _listing_in_row(row: Mapping[str, str]) -> Listing | None:
    if (schema := row["schema"].strip().lower()) in THINGS:  # whatever is not known to be one is kept
        return None
    # There are no topics here, and registers of office holders have all sorts of titles, so they are what remains.
    is_sanctioned = bool(row["sanctions"].strip()) or "sanction" in row["dataset"].lower().replace("opensanctions", "")
    days = _cell(row["birth_date"])
    # `countries` is left out: it mixes nationality with residence and place of birth.
    return tidy_listing(
        PUBLISHER,
        row["id"].strip(),
        names=[row["name"], *_cell(row["aliases"])],
        is_person=schema == "person" or (schema.title() not in SCHEMATA[2:] and bool(days)),
        births=[birth for day in days for birth in births_in(day)],
        category="sanctions" if is_sanctioned else "pep",
        programmes=_cell(row.get("program_ids") or row["dataset"]),
    )


def _watchlist(
    path: Path, records: Iterable[Mapping[str, Any]], convert: Callable[[Mapping[str, Any]], Listing | None]
) -> Watchlist:
    listings, last_seen = [], ""
    for record in records:
        last_seen = max(last_seen, str(record.get("last_seen") or ""))
        if listing := convert(record):
            listings.append(listing)
    return Watchlist(PUBLISHER, path.name, day_in(last_seen), listings, has_an_end=False)


def _entities(path: Path) -> Iterator[dict[str, Any]]:
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if not line.strip():
                continue
            try:
                entity = json.loads(line)
            except (ValueError, RecursionError):
                raise ListError(f"line {number} is not a whole JSON object, so it may be cut short") from None
            if not (isinstance(entity, dict) and isinstance(entity.get("properties"), dict)):
                raise ListError(f"line {number} is not a FollowTheMoney entity")
            yield entity


def _is_person(schema: str, birth_dates: list[str]) -> bool:
    return schema == "Person" or (schema == "LegalEntity" and bool(birth_dates))


def _strings(values: object) -> list[str]:
    return [value for value in values if isinstance(value, str)] if isinstance(values, list) else []


def _cell(cell: str) -> list[str]:
    return next(csv.reader([" ".join(cell.splitlines())], delimiter=";"))
