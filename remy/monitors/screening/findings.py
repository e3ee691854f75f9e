"""Turns a screening's hits into findings. One listed person is one finding, on however many lists they stand."""

from collections import defaultdict
from datetime import date
from typing import TYPE_CHECKING

from memory.facts.fact import DELISTED, NAMESAKE, TEXT_LIMIT, Fact, Source
from memory.facts.quotes import QUOTE_LIMIT
from memory.text.countries import country_name
from memory.text.person_and_company_names import name_of
from memory.text.shortening import shorten
from remy.monitors.base import Monitor

if TYPE_CHECKING:
    from remy.monitors.screening.names.matching import ListingHit
    from remy.sources.watchlists.listing import Listing


LISTED_AS = {
    "sanctions": "is under sanctions",
    "crime": "is wanted by the police or listed for a crime",
    "debarment": "is debarred from contracts or office",
    "pep": "is listed as politically exposed",
}
MOST_BIRTH_DATES = 4  # that a source quotes of one listing


def findings_from_hits(
    monitor: Monitor, name: str, label: str, hits: list["ListingHit"], earlier: list[Fact], *, may_set_aside: bool
) -> list[Fact]:
    """Return a finding for each listed person among the hits on one name.

    `label` says which member of the household has the name, and `earlier` are the client's findings so far.
    """
    hits_by_identity: dict[tuple[object, ...], list[ListingHit]] = defaultdict(list)
    # Namesakes come last, so that a finding which cites several entries is set aside only if all of them are.
    for hit in sorted(hits, key=lambda hit: (hit.is_namesake, -hit.score, hit.listing.publisher, hit.listing.id)):
        hits_by_identity[_identity_of(hit.listing)].append(hit)

    findings: dict[str, Fact] = {}
    for identity, same_person in hits_by_identity.items():
        best = same_person[0]
        cells = unsettled_cells(best.listing.category, best.agrees, best.differs or ("nothing that Remy can compare",))
        if best.same_birth:
            cells["birth_date"] = "agrees"
        if may_set_aside and all(hit.is_namesake for hit in same_person):
            cells["disposition"] = NAMESAKE
        finding = monitor.make_proposal(
            f"Possible match: {best.listing.names[0]}, who {LISTED_AS[best.listing.category]}",
            about=(name_of(name), label, *identity, best.same_birth),
            sources=dict.fromkeys(_source_of(hit.listing, monitor.work.today) for hit in same_person),
            person=label,
            cells=cells,
        )
        known = _earlier_finding_for(same_person, label, earlier)
        if known:
            finding = finding.but(key=known.key)
        findings[finding.key] = findings.get(finding.key, finding).with_sources_of(finding)
    return list(findings.values())


def _earlier_finding_for(hits: list["ListingHit"], label: str, earlier: list[Fact]) -> Fact | None:
    """Return the latest finding on the same entry of a list, unless it was settled before the birth dates agreed.

    A publisher corrects names and merges ids. It is still the entry that somebody has ruled on.
    """
    best = hits[0]
    references = set()
    for hit in hits:
        for listing_id in (hit.listing.id, *hit.listing.former_ids):
            references.add(f"{hit.listing.publisher} {listing_id}")
    for finding in reversed(earlier):
        cites_the_entry = any(source.ref in references for source in finding.sources)
        if finding.person != label or not cites_the_entry:
            continue
        is_dismissed = finding.status == "history" and not finding.is_namesake
        is_overtaken = is_dismissed and best.same_birth and "birth_date" not in finding.cells
        if not is_overtaken and finding.cells["category"] == best.listing.category:
            return finding
    return None


def mark_delisted(earlier: list[Fact], found: list[Fact], listed: set[str], today: date) -> list[Fact]:
    """Return the earlier findings whose entries are on no list any more, each with a source that says so.

    A finding does not lapse with its listing: it waits for a person like any other. `listed` has the references of
    all entries. A finding from a publisher who is not among them is left alone.
    """
    found_keys = {finding.key for finding in found}
    publishers = _publishers_in(listed)
    delisted = []
    for finding in earlier:
        if finding.status == "history" or finding.key in found_keys:
            continue
        references = {source.ref for source in finding.sources if source.kind == "list"}
        if references and references.isdisjoint(listed) and _publishers_in(references) <= publishers:
            source = Source(kind="list", ref=finding.source.ref, date=today, note=DELISTED)
            delisted.append(finding.but(sources=(source,)))
    return delisted


def _publishers_in(references: set[str]) -> set[str]:
    return {reference.partition(" ")[0] for reference in references}


def _identity_of(listing: "Listing") -> tuple[object, ...]:
    """Return what the entries of one person share. Without a birth date, two entries of one name may be two people."""
    name = " ".join(sorted(name_of(listing.names[0])))
    births = " ".join(sorted(map(str, listing.births)))
    return listing.category, name, births or listing.reference


def unsettled_cells(category: str, agrees: tuple[str, ...], differs: tuple[str, ...]) -> dict[str, str]:
    """Return the cells of a finding that nobody has settled yet."""
    return {
        "category": category,
        "disposition": "pending",
        "why": shorten("; ".join(agrees), TEXT_LIMIT),
        "why_not": shorten("; ".join(differs), TEXT_LIMIT),
    }


def _source_of(listing: "Listing", today: date) -> Source:
    """Return a source that quotes the listing's name, birth dates, nationalities and programme."""
    parts = [f"{listing.publisher}: {listing.names[0]}"]
    if listing.births:
        parts.append("born " + " or ".join(map(str, listing.births[:MOST_BIRTH_DATES])))
    parts.append(", ".join(sorted(map(country_name, listing.nationalities))))
    parts.append(listing.programme)
    quote = shorten("; ".join(filter(None, parts)), QUOTE_LIMIT)
    return Source(kind="list", ref=listing.reference, date=today, quote=quote)
