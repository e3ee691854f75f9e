"""The consolidated list of the UN Security Council."""

import re
from pathlib import Path

from remy.sources.lists.births import Birth, births_in, day_in
from remy.sources.lists.elements import Element, children, root_of, stream, tag_of, text, texts
from remy.sources.lists.listing import Listing, Watchlist, tidy_listing

BETWEEN_ALIASES = re.compile(r";|\s[a-z]\)\s")  # one element can hold several


def read(path: Path) -> Watchlist:
    listings = filter(None, map(_listing, stream(path, "INDIVIDUAL", "ENTITY")))
    return Watchlist("UN", path.name, day_in(root_of(path).get("dateGenerated", "")), list(listings))


def _listing(entry: Element) -> Listing | None:
    kind = tag_of(entry)
    names = [text(entry, "FIRST_NAME", "SECOND_NAME", "THIRD_NAME", "FOURTH_NAME"), text(entry, "NAME_ORIGINAL_SCRIPT")]
    weak_names: list[str] = []
    births = [birth for element in children(entry, "INDIVIDUAL_DATE_OF_BIRTH") for birth in _births(element)]
    for alias in children(entry, f"{kind}_ALIAS"):
        (weak_names if text(alias, "QUALITY") == "Low" else names).extend(
            BETWEEN_ALIASES.split(text(alias, "ALIAS_NAME"))
        )
        births += births_in(text(alias, "DATE_OF_BIRTH"))
    return tidy_listing(
        "UN",
        text(entry, "REFERENCE_NUMBER") or text(entry, "DATAID"),
        names=names,
        weak_names=weak_names,
        is_person=kind == "INDIVIDUAL",
        births=births,
        countries=texts(entry, "NATIONALITY/VALUE"),
        programmes=texts(entry, "UN_LIST_TYPE"),
    )


def _births(element: Element) -> list[Birth]:
    written = text(element, "DATE") or text(element, "YEAR", "FROM_YEAR", "TO_YEAR") or text(element, "NOTE")
    return births_in(written, roughly="approx" in text(element, "TYPE_OF_DATE", "NOTE").lower())
