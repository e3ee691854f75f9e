"""These read-only checks compare a client's folder, journal and rows. Each yields a sentence for each problem."""

from collections.abc import Iterator
from pathlib import Path

from memory.facts.fact import ON_PAGE, Fact
from memory.models import Client
from memory.models.contents import Entry, FactRow, PageRow, QuestionRow
from memory.store.fact_as_markdown import PageError, read_facts
from memory.store.folder import JOURNAL, LOG, folder_of, read_text
from memory.store.journal import BrokenJournal, replay
from memory.store.page_bodies import WITHHELD_LINE, page_of_file
from memory.text.digests_and_ids import digest


def find_problems(client: Client) -> Iterator[str]:
    """Yield all that is wrong with the client's files, journal and pages."""
    pages = _stored_pages(client)
    entries = _stored_entries(client)
    facts = _stored_facts(client)
    for path in _differing_files(client, pages, entries):
        name = path.relative_to(folder_of(client))
        if path.exists():
            yield f"{name} was changed by hand"
        else:
            yield f"{name} is missing"
    for path in stray_files(client):
        yield f"{path.name} is not a file of Remy's"
    yield from _check_journal(client, pages, entries, facts)
    yield from _check_facts_on_pages(pages, facts)


def find_journal_problems(client: Client) -> Iterator[str]:
    """Yield what is wrong with the journal in the database. It reads no file."""
    return _check_journal(client, _stored_pages(client), _stored_entries(client), _stored_facts(client))


def stray_files(client: Client) -> list[Path]:
    """Return the files in the client's folder under names that Remy does not write."""
    folder = folder_of(client)
    expected = {folder / JOURNAL, folder / LOG}
    for name in PageRow.objects.filter(client=client).values_list("name", flat=True):
        expected.add(folder / f"{name}.md")
    return sorted(path for path in folder.rglob("*") if path.is_file() and path not in expected)


def altered_files(client: Client) -> list[Path]:
    """Return whatever stands under one of Remy's names and is not what Remy wrote, be it only shorter, or a folder."""
    differing = _differing_files(client, _stored_pages(client), _stored_entries(client))
    return [path for path in differing if path.exists()]


def _differing_files(client: Client, pages: list[PageRow], entries: list[Entry]) -> Iterator[Path]:
    """Yield the path of each of Remy's files that is missing or not as it was published."""
    expected_digests = {f"{row.name}.md": row.published_digest for row in pages}
    expected_digests[JOURNAL] = digest("".join(entry.journal for entry in entries))
    expected_digests[LOG] = digest("".join(entry.log for entry in entries))
    for name, expected_digest in expected_digests.items():
        path = folder_of(client) / name
        text = read_text(path)
        if text is None or digest(text) != expected_digest:
            yield path


def _check_journal(client: Client, pages: list[PageRow], entries: list[Entry], facts: dict[str, Fact]) -> Iterator[str]:
    """Check that the journal's chain holds, and that it arrives at the pages, facts and questions of the database."""
    try:
        replayed = replay(entry.journal for entry in entries)
    except BrokenJournal as error:
        yield str(error)
        return
    for entry, step in zip(entries, replayed.steps, strict=True):
        if digest(entry.log) != step.payload.log:
            yield f"the change log differs from the journal at revision {step.header.revision}"
    if len(entries) != client.revision:
        yield f"the journal ends at revision {len(entries)}, not at {client.revision}"
    if replayed.pages != {row.name: (row.version, row.body) for row in pages}:
        yield "the pages in the database differ from the journal"
    if replayed.facts != facts:
        yield "the facts in the database differ from the journal"
    if replayed.questions != {row.id: row.question for row in QuestionRow.objects.filter(client=client)}:
        yield "the questions in the database differ from the journal"


def _check_facts_on_pages(pages: list[PageRow], facts: dict[str, Fact]) -> Iterator[str]:
    """Check that reading the pages gives back the facts of the database, except those that are out of scope."""
    facts_on_pages = {}
    withheld_ids = set()
    for row in pages:
        for line in WITHHELD_LINE.finditer(row.body):
            withheld_ids.add(line["id"])
        try:
            for fact in read_facts(row.body, page=page_of_file(row.name)):
                facts_on_pages[fact.id] = fact
        except PageError as error:
            yield f"{row.name}.md, {error}"
    expected = {fact.id: fact for fact in facts.values() if fact.status in ON_PAGE and fact.id not in withheld_ids}
    if facts_on_pages != expected:
        yield "the facts on the pages differ from the database"


def _stored_pages(client: Client) -> list[PageRow]:
    return list(PageRow.objects.filter(client=client))


def _stored_entries(client: Client) -> list[Entry]:
    return list(Entry.objects.filter(client=client).order_by("revision"))


def _stored_facts(client: Client) -> dict[str, Fact]:
    return {row.fact_id: row.fact for row in FactRow.objects.filter(client=client, until=None)}
