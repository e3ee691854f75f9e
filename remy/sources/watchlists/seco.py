"""Reads the Swiss sanctions list, which SECO publishes with its whole history."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from remy.sources.watchlists.birth_dates import parse_births
from remy.sources.watchlists.listing import ListError, Listing, Watchlist, build_listing, parse_issue_date
from remy.sources.watchlists.xml_elements import (
    Element,
    children,
    joined_text,
    read_root,
    stream_elements,
    tag_of,
    texts,
)

# Where each part of a name stands when the name is spoken. Any other part stands in the middle.
SPOKEN_ORDER = {"title": 0, "given-name": 1, "family-name": 3, "maiden-name": 4, "suffix": 5}
MIDDLE = 2


class Variant(NamedTuple):
    """Identifies one way to spell a name. A language and script can have several, which are numbered."""

    language: str
    script: str
    number: int


def read_xml(path: Path) -> Watchlist:
    """Read the list from its XML file, and leave out the targets that have been de-listed."""
    root = read_root(path)
    if root.get("list-type", "whole-list") != "whole-list":
        raise ListError("it holds only SECO's changes, not the whole list")

    # A target names a set of sanctions, and the set belongs to a programme.
    programme_by_set: dict[str, str] = {}
    targets: list[tuple[Listing, str]] = []
    for element in stream_elements(path, "sanctions-program", "target"):
        if tag_of(element) == "sanctions-program":
            for sanctions_set in children(element, "sanctions-set"):
                programme_by_set[sanctions_set.get("ssid")] = _english_name(element)
        elif _is_listed(element):
            listing = _read_target(element)
            if listing:
                targets.append((listing, _first_set_id(element)))

    listings = []
    for listing, set_id in targets:
        listings.append(replace(listing, programme=programme_by_set.get(set_id, "")))
    return Watchlist("SECO", path.name, parse_issue_date(root.get("date", "")), listings)


def _english_name(programme: Element) -> str:
    """Return a programme's short English name, or else its long one."""
    for label in children(programme, "program-key") + children(programme, "program-name"):
        if label.get("lang") == "eng":
            return label.text or ""
    return ""


def _first_set_id(target: Element) -> str:
    set_ids = texts(target, "sanctions-set-id")
    return set_ids[0] if set_ids else ""


def _is_listed(target: Element) -> bool:
    """Return whether a target is on the list today, by its latest change."""
    if tag_of(target.getparent()) != "swiss-sanctions-list":
        return False  # It is an old copy inside a modification.
    changes = children(target, "modification")
    if not changes:
        return True
    latest = max(changes, key=_day_of_change)
    return bool(latest.get("modification-type") != "de-listed")


def _day_of_change(change: Element) -> str:
    return str(change.get("effective-date") or change.get("publication-date") or change.get("enactment-date", ""))


def _read_target(target: Element) -> Listing | None:
    """Return the listing of one person or organisation, from all their identities, and without its programme."""
    personal_identities = children(target, "individual/identity")
    identities = personal_identities or children(target, "entity/identity")

    name_elements = []
    births = []
    countries = []
    main_first = sorted(identities, key=lambda identity: identity.get("main") != "true")
    for identity in main_first:
        name_elements += children(identity, "name")
        for born in children(identity, "day-month-year"):
            births += parse_births(f"{born.get('year')}-{born.get('month', 0)}-{born.get('day', 0)}")
        for country in children(identity, "nationality/country"):
            countries.append(country.get("iso-code") or country.text or "")

    names = []
    weak_names = []
    primary_first = sorted(name_elements, key=lambda name: name.get("name-type") != "primary-name")
    for name in primary_first:
        if name.get("quality") == "low":
            weak_names += _read_spellings(name)
        else:
            names += _read_spellings(name)

    return build_listing(
        "SECO",
        target.get("ssid", ""),
        names=names,
        weak_names=weak_names,
        is_person=bool(personal_identities),
        births=births,
        countries=countries,
    )


def _read_spellings(name: Element) -> list[str]:
    """Return the name as given, then in each language and script. A part without such a variant stays as it is."""
    parts = sorted(children(name, "name-part"), key=_spoken_position)
    as_given = [joined_text(part, "value") for part in parts]
    words_by_variant: dict[Variant, list[str]] = {}
    for position, part in enumerate(parts):
        for variant, spelling in _read_variants(part).items():
            words = words_by_variant.setdefault(variant, as_given.copy())
            words[position] = spelling
    return [" ".join(words) for words in (as_given, *words_by_variant.values())]


def _spoken_position(part: Element) -> tuple[int, str]:
    return SPOKEN_ORDER.get(part.get("name-part-type"), MIDDLE), part.get("order", "")


def _read_variants(part: Element) -> dict[Variant, str]:
    """Return the other spellings of one part of a name."""
    spellings = {}
    seen: Counter[tuple[str, str]] = Counter()
    for element in children(part, "spelling-variant"):
        language = element.get("lang", "")
        script = element.get("script", "")
        spellings[Variant(language, script, seen[language, script])] = element.text or ""
        seen[language, script] += 1
    return spellings
