"""The Swiss sanctions list, which SECO publishes with its whole history."""

from dataclasses import replace
from pathlib import Path

from remy.sources.lists.births import births_in, day_in
from remy.sources.lists.elements import Element, children, root_of, stream, tag_of, text, texts
from remy.sources.lists.listing import ListError, Listing, Watchlist, tidy_listing

SPOKEN_ORDER = {"title": 0, "given-name": 1, "family-name": 3, "maiden-name": 4, "suffix": 5}
MIDDLE = 2


def read(path: Path) -> Watchlist:
    root = root_of(path)
    if root.get("list-type", "whole-list") != "whole-list":
        raise ListError("it holds only SECO's changes, not the whole list")
    programmes: dict[str, str] = {}
    targets: list[tuple[Listing, str]] = []
    for element in stream(path, "sanctions-program", "target"):
        if tag_of(element) == "sanctions-program":
            programmes |= {part.get("ssid"): _programme(element) for part in children(element, "sanctions-set")}
        elif _is_listed(element) and (listing := _listing(element)):
            targets.append((listing, next(iter(texts(element, "sanctions-set-id")), "")))
    listings = [replace(listing, programme=programmes.get(set_id, "")) for listing, set_id in targets]
    return Watchlist("SECO", path.name, day_in(root.get("date", "")), listings)


def _programme(element: Element) -> str:
    labels = children(element, "program-key") + children(element, "program-name")
    return next((label.text or "" for label in labels if label.get("lang") == "eng"), "")


def _is_listed(target: Element) -> bool:
    if tag_of(target.getparent()) != "swiss-sanctions-list":  # an old copy inside a modification
        return False
    latest = max(children(target, "modification"), key=_day_of_change, default=None)
    return latest is None or latest.get("modification-type") != "de-listed"


def _day_of_change(change: Element) -> str:
    return str(change.get("effective-date") or change.get("publication-date") or change.get("enactment-date", ""))


def _listing(target: Element) -> Listing | None:
    persons = children(target, "individual/identity")
    identities = sorted(persons or children(target, "entity/identity"), key=lambda one: one.get("main") != "true")

    def every(path: str) -> list[Element]:
        return [element for identity in identities for element in children(identity, path)]

    names = sorted(every("name"), key=lambda name: name.get("name-type") != "primary-name")
    days = [f"{day.get('year')}-{day.get('month', 0)}-{day.get('day', 0)}" for day in every("day-month-year")]
    return tidy_listing(
        "SECO",
        target.get("ssid", ""),
        names=[spelling for name in names if name.get("quality") != "low" for spelling in _spellings(name)],
        weak_names=[spelling for name in names if name.get("quality") == "low" for spelling in _spellings(name)],
        is_person=bool(persons),
        births=[birth for day in days for birth in births_in(day)],
        countries=[country.get("iso-code") or country.text or "" for country in every("nationality/country")],
    )


def _spellings(name: Element) -> list[str]:
    """The name as given, then in each language and script. A part without such a variant stays as it is."""
    parts = sorted(
        children(name, "name-part"),
        key=lambda part: (SPOKEN_ORDER.get(part.get("name-part-type"), MIDDLE), part.get("order", "")),
    )
    values, variants = [text(part, "value") for part in parts], [_variants(part) for part in parts]
    return [" ".join(values)] + [
        " ".join(spelt.get(way, value) for value, spelt in zip(values, variants, strict=True))
        for way in dict.fromkeys(way for spelt in variants for way in spelt)
    ]


def _variants(part: Element) -> dict[tuple[str, str, int], str]:
    found: dict[tuple[str, str, int], str] = {}
    for variant in children(part, "spelling-variant"):
        way = variant.get("lang", ""), variant.get("script", "")
        found[*way, sum(known[:2] == way for known in found)] = variant.text or ""
    return found
