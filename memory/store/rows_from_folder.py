"""This module makes a client's rows again from their folder. The caller holds the client's lock."""

import re
from collections import defaultdict
from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction

from memory.models import Client, Mined
from memory.models.contents import DigestRow, Entry, FactRow, PageRow, QuestionRow
from memory.store.commit import fact_columns, store_questions
from memory.store.folder import JOURNAL, LOG, read_text
from memory.store.front_matter import condense_sync_dates, log_head, page_text, read_front_matter
from memory.store.journal import BrokenJournal, JournalStep, Replay, complete_lines, replay
from memory.text.digests_and_ids import digest
from policies.rules.schema import Schema

# The columns of a client's row that each payload has under the same name.
CLIENT_COLUMNS = {"name", "core_advisor", "archived", "core_archived", "reviewed_on", "hold"}
# The name of a page or of an earlier part. It becomes a path, so nothing else is accepted from a journal.
PAGE_NAME = re.compile(r"(earlier/)?[a-z][a-z0-9-]*")


def replay_folder(folder: Path) -> Replay:
    """Replay the journal in a client's folder. Raise `BrokenJournal` unless it is sound, theirs and whole."""
    replayed = replay(complete_lines(read_text(folder / JOURNAL) or ""))
    if not replayed.steps:
        raise BrokenJournal("the journal is missing or empty")
    names_another_client = any(step.header.client != folder.name for step in replayed.steps)
    has_only_page_names = all(PAGE_NAME.fullmatch(name) for name in replayed.pages)
    if names_another_client or not has_only_page_names:
        raise BrokenJournal("the journal is not this client's")
    if _has_lost_its_end(folder, replayed):
        raise BrokenJournal("the journal ends before the pages and the change log do")
    return replayed


def _has_lost_its_end(folder: Path, replayed: Replay) -> bool:
    """Return whether both the change log and a page know of a later write than the journal's last."""
    next_heading = f"\n## Revision {len(replayed.steps) + 1}: "
    log = read_text(folder / LOG) or ""
    if next_heading not in log:
        return False
    for name, (version, _) in replayed.pages.items():
        if read_front_matter(folder / f"{name}.md").version > version:
            return True
    return False


@transaction.atomic
def rebuild_rows(folder: Path, replayed: Replay, advisor: User, schema: Schema) -> Client:
    """Replace all rows of the folder's client by those that its journal gives, and return the client."""
    client = Client(
        id=folder.name,
        advisor=advisor,
        revision=len(replayed.steps),
        synced=_read_sync_dates(folder, schema),
        **replayed.steps[-1].payload.model_dump(include=CLIENT_COLUMNS),
    )
    stored_client = Client.objects.filter(pk=client.id).first()
    if stored_client:
        client.published_in = stored_client.published_in
    client.save()

    for table in (FactRow, DigestRow, QuestionRow, PageRow, Entry):
        table._default_manager.filter(client=client).delete()
    Mined.objects.filter(scope=client.id).delete()

    FactRow.objects.bulk_create(_fact_rows(client, replayed.steps))
    store_questions(client, list(replayed.questions.values()))
    Entry.objects.bulk_create(_entry_rows(client, replayed.steps))
    Mined.objects.bulk_create(_mark_rows(client, replayed.steps), ignore_conflicts=True)
    PageRow.objects.bulk_create(_page_rows(client, replayed, schema))
    return client


def _fact_rows(client: Client, steps: list[JournalStep]) -> list[FactRow]:
    """Return a row for each state of each fact, with the revisions between which it held."""
    rows = []
    latest_rows: dict[str, FactRow] = {}
    for step in steps:
        for fact in step.payload.facts:
            if fact.id in latest_rows:
                latest_rows[fact.id].until = step.header.revision
            row = FactRow(client=client, since=step.header.revision, **fact_columns(fact))
            rows.append(row)
            latest_rows[fact.id] = row
    return rows


def _entry_rows(client: Client, steps: list[JournalStep]) -> list[Entry]:
    entries: list[Entry] = []
    journal_end = 0
    log_end = 0
    for step in steps:
        log = step.log
        if not entries:
            log = log_head(client) + log
        journal_end += len(step.line.encode())
        log_end += len(log.encode())
        entry = Entry(
            client=client,
            revision=step.header.revision,
            at=step.header.at,
            hash=step.hash,
            journal=step.line,
            journal_end=journal_end,
            log=log,
            log_end=log_end,
        )
        entries.append(entry)
    return entries


def _mark_rows(client: Client, steps: list[JournalStep]) -> list[Mined]:
    rows = []
    for step in steps:
        for mark in step.payload.marks:
            rows.append(Mined(scope=client.id, source=mark.source, mark=mark.mark))
    return rows


def _page_rows(client: Client, replayed: Replay, schema: Schema) -> list[PageRow]:
    rows = []
    for name, (version, body) in replayed.pages.items():
        row = PageRow(client=client, name=name, version=version, body=body)
        row.published_digest = digest(page_text(client, row, schema))
        rows.append(row)
    return rows


def _read_sync_dates(folder: Path, schema: Schema) -> dict[str, str]:
    """Return each export's latest date, and under `export/field` any older one.

    A sync that changes nothing makes no revision, so its date is only in the pages' front matter.
    """
    last_sync_by_page = {path.stem: read_front_matter(path).last_sync for path in folder.glob("*.md")}
    days_by_export: dict[str, dict[str, str]] = defaultdict(dict)
    for field in schema.fields.values():
        last_sync = last_sync_by_page.get(field.page, {})
        if field.export in last_sync:
            name = f"{field.export}/{field.id}"
            day = last_sync.get(name, last_sync[field.export])
            days_by_export[field.export][name] = str(day)
    return condense_sync_dates(days_by_export, choose=max)
