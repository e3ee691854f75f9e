"""The files of a client and their past. From an advisor, what was forgotten or is out of scope is withheld."""

import re
from dataclasses import dataclass
from datetime import datetime

from memory.models import Client, Entry, PageRow
from memory.queries.facts import forgotten_quotes, withheld_from
from memory.store.changes import Change
from memory.store.codec import ITEM
from memory.store.folder import page_text
from memory.store.journal import PageVersion, patch
from memory.text.escaping import escape
from policies.rules.schema import LOG_PAGE, Schema

WITHHELD = "[withheld]"


@dataclass(frozen=True)
class Version:
    number: int
    at: datetime
    actor: str
    body: str


def markdown_of(client: Client, page: str, schema: Schema) -> str:
    if page == LOG_PAGE:
        text = "".join(Entry.objects.filter(client=client).order_by("revision").values_list("log", flat=True))
        return _without(withheld_from(client), text)
    row = PageRow.objects.filter(client=client, name=page).first()
    return _without(withheld_from(client), page_text(client, row, schema)) if row else ""


def versions_of(client: Client, page: str, withheld: set[str]) -> list[Version]:
    versions, body = [], ""
    quotes = [f"“{escape(quote)}”" for _, quote in forgotten_quotes(client)] if withheld else []
    for entry in Entry.objects.filter(client=client, journal__contains=f'"{page}":{{"version"').order_by("revision"):
        if step := entry.record["payload"]["pages"].get(page):
            version = PageVersion.model_validate(step)
            body = patch(body, version.diff)
            shown = _without(withheld, body)
            for quote in quotes:  # another fact can have had it too
                shown = shown.replace(quote, WITHHELD)
            versions.append(Version(version.version, entry.at, entry.record["header"]["actor"], shown))
    return versions


def changes_in(entries: list[Entry], withheld: set[str]) -> list[tuple[Entry, list[Change]]]:
    def shown(change: Change) -> Change:
        if change.fact not in withheld:
            return change
        return change.but(value=WITHHELD, source="", because="")

    return [
        (entry, [shown(Change.model_validate(change)) for change in entry.record["payload"]["changes"]])
        for entry in entries
    ]


def _without(withheld: set[str], markdown: str) -> str:
    def shown(item: re.Match[str]) -> str:
        own = re.sub(r"(?:challenges|successor): \w+", "", item[0])
        return item[0] if withheld.isdisjoint(re.findall(r"\w+", own)) else f"- {WITHHELD}"

    return ITEM.sub(shown, markdown)
