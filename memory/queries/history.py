"""This module shows a client's files and their past. What was forgotten or is out of scope is withheld."""

import re
from dataclasses import dataclass
from datetime import datetime

from memory.models import Client
from memory.models.contents import Entry, PageRow
from memory.queries.facts import forgotten_quotes, withheld_from
from memory.store.change_log import Change
from memory.store.fact_as_markdown import LIST_ITEM
from memory.store.front_matter import page_text
from memory.store.journal import PageVersion, patch
from memory.text.markdown_escaping import escape
from policies.rules.schema import LOG_PAGE, Schema

WITHHELD = "[withheld]"
# Where a fact's details name another fact. That one being withheld is no reason to withhold this one.
LINK_TO_OTHER_FACT = re.compile(r"(?:challenges|successor): \w+")


@dataclass(frozen=True)
class Version:
    """A version is a page's body as one write left it."""

    number: int
    revision: int  # of the client
    at: datetime
    actor: str
    body: str


def markdown_of(client: Client, page: str, schema: Schema) -> str:
    """Return the text of a page's file as an advisor may see it, or an empty string if there is no such page."""
    if page == LOG_PAGE:
        text = "".join(Entry.objects.filter(client=client).order_by("revision").values_list("log", flat=True))
    else:
        row = PageRow.objects.filter(client=client, name=page).first()
        if row is None:
            return ""
        text = page_text(client, row, schema)
    return _withhold_items(text, withheld_from(client))


def markdown_at(client: Client, page: str, revision: int) -> str:
    """Return a page's body as it stood after an earlier revision, or an empty string if there was no such page."""
    withheld = withheld_from(client)
    if page == LOG_PAGE:
        entries = Entry.objects.filter(client=client, revision__lte=revision).order_by("revision")
        return _withhold_items("".join(entries.values_list("log", flat=True)), withheld)
    bodies = [version.body for version in versions_of(client, page, withheld) if version.revision <= revision]
    return bodies[-1] if bodies else ""


def versions_of(client: Client, page: str, withheld: set[str]) -> list[Version]:
    """Return each version of a page, oldest first, without the facts whose ids are in `withheld`."""
    # A fact that stays can have had the quote of a forgotten one too.
    withheld_quotes = []
    if withheld:
        withheld_quotes = [f"“{escape(quote)}”" for _, quote in forgotten_quotes(client)]
    versions = []
    body = ""
    for entry in Entry.objects.filter(client=client, journal__contains=f'"{page}":{{"version"').order_by("revision"):
        pages = entry.record["payload"]["pages"]
        if page not in pages:
            continue
        version = PageVersion.model_validate(pages[page])
        body = patch(body, version.diff)
        shown_body = _withhold_items(body, withheld)
        for quote in withheld_quotes:
            shown_body = shown_body.replace(quote, WITHHELD)
        versions.append(Version(version.version, entry.revision, entry.at, entry.record["header"]["actor"], shown_body))
    return versions


def changes_in(entries: list[Entry], withheld: set[str]) -> list[tuple[Entry, list[Change]]]:
    """Return each entry with its changes, without the words of the facts whose ids are in `withheld`."""
    entries_with_changes = []
    for entry in entries:
        changes = []
        for values in entry.record["payload"]["changes"]:
            change = Change.model_validate(values)
            if change.fact in withheld:
                change = change.but(value=WITHHELD, source="", because="")
            changes.append(change)
        entries_with_changes.append((entry, changes))
    return entries_with_changes


def _withhold_items(markdown: str, withheld_ids: set[str]) -> str:
    """Return the Markdown with a mark in place of each list item that is about a withheld fact."""

    def shown_item(match: re.Match[str]) -> str:
        item = match[0]
        words = re.findall(r"\w+", LINK_TO_OTHER_FACT.sub("", item))
        if withheld_ids.isdisjoint(words):
            return item
        return f"- {WITHHELD}"

    return LIST_ITEM.sub(shown_item, markdown)
