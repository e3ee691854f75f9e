"""Read-only checks of one client's folder against the journal and the database. Each yields what it finds wrong."""

from collections.abc import Iterator
from pathlib import Path

import frontmatter
from pydantic import ValidationError

from memory.check.question import Question
from memory.facts.fact import ON_PAGE, Fact
from memory.facts.text import digest
from memory.models import Client, Entry, FactRow, PageRow, QuestionRow
from memory.store.codec import PageError, read_facts
from memory.store.folder import JOURNAL, LOG, folder_of, page_text
from memory.store.journal import Record, patch
from memory.store.publisher import read_text
from policies.schema import Schema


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


def _files(client: Client, pages: list[PageRow], entries: list[Entry], schema: Schema) -> Iterator[str]:
    expected = {f"{row.name}.md": row.published_digest for row in pages}
    expected[JOURNAL] = digest("".join(entry.journal for entry in entries))
    expected[LOG] = digest("".join(entry.log for entry in entries))
    for name, wanted in expected.items():
        found = read_text(folder_of(client) / name)
        if found is None:
            yield f"{name} is missing"
        elif digest(found) != wanted:
            yield f"{name} was changed by hand"


def _chain(client: Client, pages: list[PageRow], entries: list[Entry], facts: dict[str, Fact]) -> Iterator[str]:
    """Replays the journal, which must arrive at the pages, facts and questions of the database."""
    previous, bodies = "", dict[str, tuple[int, str]]()
    told, asked = dict[str, Fact](), dict[str, Question]()
    found, vouched = dict[str, str](), dict[str, str]()  # each payload's digest
    for revision, entry in enumerate(entries, 1):
        try:
            record = Record.model_validate_json(entry.journal)
            header, payload = record.opened()
        except ValidationError:
            yield f"the journal cannot be read at revision {revision}"
            return
        if not record.has_its_header() or (header.previous, header.revision) != (previous, revision):
            yield f"the journal's chain breaks at revision {revision}"
            return
        found[str(revision)] = record.payload_digest
        vouched |= {str(revision): header.payload} | payload.resealed
        if digest(entry.log) != payload.log:
            yield f"the change log differs from the journal at revision {revision}"
        previous = record.hash
        told |= {fact.id: fact for fact in payload.facts}
        asked |= {question.id: question for question in payload.questions}
        for name, page in payload.pages.items():
            bodies[name] = page.version, patch(bodies.get(name, (0, ""))[1], page.diff)
    for number in (number for number in found if found[number] != vouched[number]):
        yield f"the journal's chain breaks at revision {number}"
    if len(entries) != client.revision:
        yield f"the journal ends at revision {len(entries)}, not at {client.revision}"
    if bodies != {row.name: (row.version, row.body) for row in pages}:
        yield "the pages in the database differ from the journal"
    if told != facts:
        yield "the facts in the database differ from the journal"
    if asked != {row.id: row.question for row in QuestionRow.objects.filter(client=client)}:
        yield "the questions in the database differ from the journal"


def _facts(client: Client, pages: list[PageRow], facts: dict[str, Fact], schema: Schema) -> Iterator[str]:
    parsed: dict[str, Fact] = {}
    for row in pages:
        page = frontmatter.loads(page_text(client, row, schema))
        name = str(page["page"])
        topic = name.removeprefix("earlier/").rpartition("-")[0] if "/" in name else name
        try:
            parsed |= {fact.id: fact for fact in read_facts(row.body, page=topic)}
        except PageError as error:
            yield f"{name}.md, {error}"
    if parsed != {fact.id: fact for fact in facts.values() if fact.status in ON_PAGE}:
        yield "the facts on the pages differ from the database"
