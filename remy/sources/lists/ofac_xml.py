"""OFAC's SDN and consolidated lists, in the plain XML format."""

import re
from datetime import date
from pathlib import Path

from remy.sources.lists.births import births_in, day_in
from remy.sources.lists.elements import Element, children, stream, tag_of, text, texts
from remy.sources.lists.listing import Listing, Watchlist, tidy_listing


def read(path: Path) -> Watchlist:
    watchlist = Watchlist("OFAC", path.name, None, [])
    for element in stream(path, "Publish_Date", "sdnEntry"):
        if tag_of(element) == "Publish_Date":
            watchlist.issued = _american_day(element.text or "")
        elif listing := _listing(element):
            watchlist.listings.append(listing)
    return watchlist


def _american_day(written: str) -> date | None:
    return day_in(re.sub(r"(\d\d)/(\d\d)/(\d{4})", r"\3-\1-\2", written.strip()))


def _listing(entry: Element) -> Listing | None:
    kind = text(entry, "sdnType").lower()
    if kind in ("vessel", "aircraft"):
        return None
    names = [
        (text(one, "firstName", "lastName"), text(one, "category")) for one in (entry, *children(entry, "akaList/aka"))
    ]
    days = texts(entry, "dateOfBirthList/dateOfBirthItem/dateOfBirth")
    return tidy_listing(
        "OFAC",
        text(entry, "uid"),
        names=[name for name, category in names if category != "weak"],
        weak_names=[name for name, category in names if category == "weak"],
        is_person=kind == "individual",
        births=[birth for day in days for birth in births_in(day)],
        countries=texts(entry, "nationalityList/nationality/country")
        + texts(entry, "citizenshipList/citizenship/country"),
        programmes=texts(entry, "programList/program"),
    )
