"""Works out a client's list of sources: the mailboxes, exports and web pages that their facts came from."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from memory.facts.fact import Fact
from policies.rulebook import Rulebook
from policies.rules.screening import FINDINGS

SOURCES_PAGE = "documents"
TITLE = "Where the facts came from"
# What the list calls each kind of source, in its order. Exports and web pages follow, each by its own name.
NAMES = {
    "email": "The mailbox",
    "calendar": "The calendar",
    "teams": "Teams messages",
    "whatsapp": "WhatsApp chats",
    "transcript": "Transcripts of meetings",
    "document": "Documents",
    "note": "The CRM's contact notes",
    "chat": "The advisor's own entries",
    "tool-proposal": "Other tools of the bank",
    "assistant-proposal": "An AI assistant",
}


class Citing(NamedTuple):
    """One source of one fact, with no more than the list needs."""

    fact_id: str
    page: str
    field: str
    kind: str
    ref: str
    link: str


@dataclass
class Origin:
    """A mailbox, an export or a web page, and the pages on which its facts stand."""

    name: str
    pages: list[str] = field(default_factory=list)
    link: str = ""
    fact_id: str = ""  # of a web page: a fact that cites it, with which a removal takes the address away too


def citings_of(facts: Iterable[Fact]) -> list[Citing]:
    """Return each source of each fact."""
    citings = []
    for fact in facts:
        citings += [Citing(fact.id, fact.page, fact.field, cited.kind, cited.ref, cited.link) for cited in fact.sources]
    return citings


def origins_of(citings: Iterable[Citing], rules: Rulebook) -> list[Origin]:
    """Return each origin once. What screening has found is left to its own page."""
    origins: dict[tuple[int, str], Origin] = {}
    for citing in sorted(citings):
        if citing.field == FINDINGS or citing.field not in rules.schema.fields:
            continue
        place, name = _place_and_name(citing, rules)
        if not name:
            continue
        origin = origins.setdefault((place, name), Origin(name))
        if citing.kind == "web" and not origin.fact_id:
            origin.fact_id = citing.fact_id
            origin.link = citing.link
            origin.pages.append(citing.page)
        is_its_own_row = citing.page == SOURCES_PAGE
        if citing.kind != "web" and citing.page not in origin.pages and not is_its_own_row:
            origin.pages.append(citing.page)

    listed = [origins[key] for key in sorted(origins) if origins[key].pages]
    order_of_pages = list(rules.schema.pages)
    for origin in listed:
        origin.pages = [page for page in order_of_pages if page in origin.pages] or origin.pages
    return listed


def _place_and_name(citing: Citing, rules: Rulebook) -> tuple[int, str]:
    """Return where the source stands in the list and what it is called, or no name if it is not listed."""
    if citing.kind in NAMES:
        return list(NAMES).index(citing.kind), NAMES[citing.kind]
    if citing.kind == "web":
        return len(NAMES) + 1, citing.ref
    export = rules.schema.fields[citing.field].export
    if citing.kind == "core" and export:
        return len(NAMES), f"The {rules.exports.system_of(export).system}'s export “{export}”"
    return 0, ""
