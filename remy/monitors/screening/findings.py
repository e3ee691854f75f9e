"""A screening's hits as findings. One listed person is one finding, on however many lists they stand."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import TYPE_CHECKING

from memory.facts.fact import DELISTED, QUOTE_LIMIT, TEXT_LIMIT, Fact, Source
from memory.mining.names import name_of
from memory.service import Report
from memory.text.countries import country_name
from memory.text.strings import shorten
from memory.text.word_list import names_any
from remy.monitors.monitor import Monitor
from remy.sources.web_search import WebSearch

if TYPE_CHECKING:
    from remy.monitors.screening.names.matching import Hit
    from remy.sources.watchlists.listing import Listing

LISTED_AS = {"sanctions": "is under sanctions", "pep": "is listed as politically exposed"}
MOST_NEWS = 3  # items on one person, in one run


def from_lists(monitor: Monitor, name: str, label: str, hits: list["Hit"], earlier: list[Fact]) -> list[Fact]:
    findings: dict[str, Fact] = {}
    people: dict[tuple[object, ...], list[Hit]] = defaultdict(list)
    for hit in sorted(hits, key=lambda hit: (-hit.score, hit.listing.publisher, hit.listing.id)):
        people[_identity(hit.listing)].append(hit)
    for identity, (best, *others) in people.items():
        listings = [hit.listing for hit in (best, *others)]
        cells = _cells(best.listing.category, best.agrees, best.differs or ("nothing that Remy can compare",))
        finding = monitor.proposal(
            f"Possible match: {best.listing.names[0]}, who {LISTED_AS[best.listing.category]}",
            about=(name_of(name), label, *identity, best.same_birth),
            sources=dict.fromkeys(_source(listing, monitor.work.today) for listing in listings),
            person=label,
            cells=cells | ({"birth_date": "agrees"} if best.same_birth else {}),
        )
        # A publisher corrects names and merges ids. It is still the entry that somebody has ruled on.
        refs = {f"{one.publisher} {key}" for one in listings for key in (one.id, *one.former_ids)}
        for known in (fact for fact in earlier if fact.person == label and refs & {one.ref for one in fact.sources}):
            is_overtaken = known.status == "history" and best.same_birth and "birth_date" not in known.cells
            if not is_overtaken and known.cells["category"] == best.listing.category:
                finding = finding.but(key=known.key)
        findings[finding.key] = findings.get(finding.key, finding).with_sources_of(finding)
    return list(findings.values())


def delisted(earlier: list[Fact], found: list[Fact], listed: set[str], today: date) -> Iterator[Fact]:
    """A finding does not lapse with its listing. It says so, and waits for a person like any other."""
    keys, publishers = {fact.key for fact in found}, {ref.partition(" ")[0] for ref in listed}
    for finding in (fact for fact in earlier if fact.status != "history" and fact.key not in keys):
        refs = {source.ref for source in finding.sources if source.kind == "list"}
        if refs and refs.isdisjoint(listed) and all(ref.partition(" ")[0] in publishers for ref in refs):
            yield finding.but(sources=(Source(kind="list", ref=finding.source.ref, date=today, note=DELISTED),))


def from_news(monitor: Monitor, web: WebSearch, name: str, label: str) -> Report:
    policy, items = monitor.work.rules.screening.news, dict[str, Source]()
    for sentence, result in (web.mentions(name, policy.search_for, news=True) if policy.words else None) or ():
        if names_any(sentence, policy.words) and (source := web.source_of(sentence, result)):
            items.setdefault(source.ref, source)
    why = ("the item names the person in full", "it has one of the policy's words")
    cells = _cells("adverse media", why, ("only the name was compared", "the item may cast them as witness or victim"))
    return Report(
        [
            monitor.proposal(one.quote, about=(name_of(name), one.ref), sources=[one], person=label, cells=cells)
            for one in list(items.values())[:MOST_NEWS]
        ]
    )


def _identity(listing: "Listing") -> tuple[object, ...]:
    """Without a birth date, two entries of one name may be two people."""
    births = sorted(map(str, listing.births)) or [listing.publisher, listing.id]
    return listing.category, " ".join(sorted(name_of(listing.names[0]))), " ".join(births)


def _cells(category: str, agrees: tuple[str, ...], differs: tuple[str, ...]) -> dict[str, str]:
    why, why_not = (shorten("; ".join(reasons), TEXT_LIMIT) for reasons in (agrees, differs))
    return {"category": category, "disposition": "pending", "why": why, "why_not": why_not}


def _source(listing: "Listing", today: date) -> Source:
    parts = [
        f"{listing.publisher}: {listing.names[0]}",
        listing.births and f"born {' or '.join(map(str, listing.births[:4]))}",
        ", ".join(sorted(map(country_name, listing.nationalities))),
        listing.programme,
    ]
    quote = shorten("; ".join(map(str, filter(None, parts))), QUOTE_LIMIT)
    return Source(kind="list", ref=f"{listing.publisher} {listing.id}", date=today, quote=quote)
