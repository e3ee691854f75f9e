"""Read-only checks of one client's folder against the journal and the database. Each yields what it finds wrong."""

from collections.abc import Iterator
from pathlib import Path

import frontmatter

from memory.facts.fact import ON_PAGE, Fact
from memory.models import Client
from memory.models.contents import Entry, FactRow, PageRow, QuestionRow
from memory.store.codec import PageError, read_facts
from memory.store.folder import JOURNAL, LOG, folder_of, page_text
from memory.store.journal import BrokenJournal, replay
from memory.store.publish import read_text
from memory.store.render import WITHHELD_LINE
from memory.text.strings import digest
from policies.rules.schema import Schema


def inspect(client: Client, schema: Schema) -> Iterator[str]:
    pages, entries, facts = _stored(client)
    yield from _files(client, pages, entries, schema)
    yield from (f"{path.name} is not a file of Remy's" for path in strays(client))
    yield from _chain(client, pages, entries, facts)
    yield from _facts(client, pages, facts, schema)


def faults_in_journal(client: Client) -> Iterator[str]:
    return _chain(client, *_stored(client))


def _stored(client: Client) -> tuple[list[PageRow], list[Entry], dict[str, Fact]]:
    facts = {row.fact_id: row.fact for row in FactRow.objects.filter(client=client, until=None)}
    return (
        list(PageRow.objects.filter(client=client)),
        list(Entry.objects.filter(client=client).order_by("revision")),
        facts,
    )


def strays(client: Client) -> list[Path]:
    folder = folder_of(client)
    pages = (f"{name}.md" for name in PageRow.objects.filter(client=client).values_list("name", flat=True))
    ours = {folder / name for name in (JOURNAL, LOG, *pages)}
    return sorted(path for path in folder.rglob("*") if path.is_file() and path not in ours)


def altered(client: Client) -> list[Path]:
    """Whatever stands under one of Remy's names and is not what Remy wrote, be it only shorter, or a folder."""
    pages, entries, _ = _stored(client)
    return [path for path in _differing(client, pages, entries) if path.exists()]


def _files(client: Client, pages: list[PageRow], entries: list[Entry], schema: Schema) -> Iterator[str]:
    for path in _differing(client, pages, entries):
        yield f"{path.relative_to(folder_of(client))} {'was changed by hand' if path.exists() else 'is missing'}"


def _differing(client: Client, pages: list[PageRow], entries: list[Entry]) -> Iterator[Path]:
    expected = {f"{row.name}.md": row.published_digest for row in pages}
    expected[JOURNAL] = digest("".join(entry.journal for entry in entries))
    expected[LOG] = digest("".join(entry.log for entry in entries))
    for name, wanted in expected.items():
        found = read_text(path := folder_of(client) / name)
        if found is None or digest(found) != wanted:
            yield path


def _chain(client: Client, pages: list[PageRow], entries: list[Entry], facts: dict[str, Fact]) -> Iterator[str]:
    """The journal must arrive at the pages, facts and questions of the database."""
    try:
        story = replay(entry.journal for entry in entries)
    except BrokenJournal as broken:
        yield str(broken)
        return
    for entry, step in zip(entries, story.steps, strict=True):
        if digest(entry.log) != step.payload.log:
            yield f"the change log differs from the journal at revision {step.header.revision}"
    if len(entries) != client.revision:
        yield f"the journal ends at revision {len(entries)}, not at {client.revision}"
    if story.pages != {row.name: (row.version, row.body) for row in pages}:
        yield "the pages in the database differ from the journal"
    if story.facts != facts:
        yield "the facts in the database differ from the journal"
    if story.questions != {row.id: row.question for row in QuestionRow.objects.filter(client=client)}:
        yield "the questions in the database differ from the journal"


def _facts(client: Client, pages: list[PageRow], facts: dict[str, Fact], schema: Schema) -> Iterator[str]:
    parsed: dict[str, Fact] = {}
    withheld = {line["id"] for row in pages for line in WITHHELD_LINE.finditer(row.body)}
    for row in pages:
        page = frontmatter.loads(page_text(client, row, schema))
        name = str(page["page"])
        topic = name.removeprefix("earlier/").rpartition("-")[0] if "/" in name else name
        try:
            parsed |= {fact.id: fact for fact in read_facts(row.body, page=topic)}
        except PageError as error:
            yield f"{name}.md, {error}"
    if parsed != {fact.id: fact for fact in facts.values() if fact.status in ON_PAGE and fact.id not in withheld}:
        yield "the facts on the pages differ from the database"
