"""The EU's consolidated list of financial sanctions."""

from pathlib import Path

from remy.sources.lists.births import Birth, births_in, day_in
from remy.sources.lists.elements import Element, children, root_of, stream
from remy.sources.lists.listing import Listing, Watchlist, tidy_listing


def read(path: Path) -> Watchlist:
    listings = filter(None, map(_listing, stream(path, "sanctionEntity")))
    return Watchlist("EU", path.name, day_in(root_of(path).get("generationDate", "")), list(listings))


def _listing(entry: Element) -> Listing | None:
    # The list marks no main name. One in English, or in no particular language, serves best.
    aliases = sorted(children(entry, "nameAlias"), key=lambda alias: alias.get("nameLanguage", "") not in ("", "EN"))
    return tidy_listing(
        "EU",
        entry.get("euReferenceNumber") or entry.get("logicalId", ""),
        names=[_name(alias) for alias in aliases if alias.get("strong") != "false"],
        weak_names=[_name(alias) for alias in aliases if alias.get("strong") == "false"],
        is_person=any(kind.get("code") == "person" for kind in children(entry, "subjectType")),
        births=[birth for element in children(entry, "birthdate") for birth in _births(element)],
        countries=[country.get("countryIso2Code", "") for country in children(entry, "citizenship")],
        programmes=[regulation.get("programme", "") for regulation in children(entry, "regulation")],
    )


def _name(alias: Element) -> str:
    return alias.get("wholeName") or " ".join(alias.get(part, "") for part in ("firstName", "middleName", "lastName"))


def _births(element: Element) -> list[Birth]:
    day = element.get("birthdate") or "-".join(
        element.get(part) or "0" for part in ("year", "monthOfYear", "dayOfMonth")
    )
    years = f"{element.get('yearRangeFrom', '')} to {element.get('yearRangeTo', '')}"
    return births_in(f"{day} {years}", roughly=element.get("circa") == "true")
