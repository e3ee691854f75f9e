"""A client's rows, made again from their folder. The caller holds the lock."""

import re
from collections import defaultdict
from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction

from memory.models import Client, Mined
from memory.models.contents import Entry, FactRow, PageRow, QuestionRow
from memory.store.commit import columns_of, store_questions
from memory.store.folder import JOURNAL, LOG, log_head, page_text
from memory.store.journal import BrokenJournal, Story, log_of, replay
from memory.store.publish import read_text
from memory.text.strings import digest
from policies.rules.schema import Schema

FROM_THE_JOURNAL = {"name", "core_advisor", "archived", "core_archived", "reviewed_on", "hold"}
LAST_SYNC = re.compile(r"^  ([\w/-]+): (\d{4}-\d\d-\d\d)$", re.MULTILINE)
PAGE_NAME = re.compile(r"(earlier/)?[a-z][a-z0-9-]*")


def story_in(folder: Path) -> Story:
    """A last line without its end was being written in a crash, and never counted."""
    *lines, _ = (read_text(folder / JOURNAL) or "").split("\n")
    story = replay(f"{line}\n" for line in lines)
    if not story.steps:
        raise BrokenJournal("the journal is missing or empty")
    if any(step.header.client != folder.name for step in story.steps) or not all(map(PAGE_NAME.fullmatch, story.pages)):
        raise BrokenJournal("the journal is not this client's")
    heads = ((_head(folder / f"{name}.md"), version) for name, (version, _) in story.pages.items())
    is_behind = any(
        int(found) > version
        for head, version in heads
        for found in re.findall(r"^version: (\d{1,9})$", head, re.MULTILINE)
    )
    if is_behind and f"\n## Revision {len(story.steps) + 1}: " in (read_text(folder / LOG) or ""):
        raise BrokenJournal("the journal ends before the pages and the change log do")
    return story


@transaction.atomic
def rebuild_rows(folder: Path, story: Story, advisor: User, schema: Schema) -> Client:
    known = Client.objects.filter(pk=folder.name).first()
    client = Client(
        id=folder.name,
        advisor=advisor,
        revision=len(story.steps),
        synced=_last_syncs(folder, schema),
        published_in=known.published_in if known else "",
        **story.steps[-1].payload.model_dump(include=FROM_THE_JOURNAL),
    )
    client.save()
    for table in (FactRow, QuestionRow, PageRow, Entry):
        table._default_manager.filter(client=client).delete()
    Mined.objects.filter(scope=client.id).delete()

    FactRow.objects.bulk_create(_states(client, story))
    store_questions(client, list(story.questions.values()))
    Entry.objects.bulk_create(_entries(client, story))
    marks = (Mined(scope=client.id, **mark.model_dump()) for step in story.steps for mark in step.payload.marks)
    Mined.objects.bulk_create(marks, ignore_conflicts=True)
    pages = [PageRow(client=client, name=name, version=n, body=body) for name, (n, body) in story.pages.items()]
    for page in pages:
        page.published_digest = digest(page_text(client, page, schema))
    PageRow.objects.bulk_create(pages)
    return client


def _states(client: Client, story: Story) -> list[FactRow]:
    rows, latest = [], dict[str, FactRow]()
    for step in story.steps:
        for fact in step.payload.facts:
            if fact.id in latest:
                latest[fact.id].until = step.header.revision
            rows.append(FactRow(client=client, since=step.header.revision, **columns_of(fact)))
            latest[fact.id] = rows[-1]
    return rows


def _entries(client: Client, story: Story) -> list[Entry]:
    entries, journal_end, log_end = list[Entry](), 0, 0
    for line, hash_, header, payload in story.steps:
        log = ("" if entries else log_head(client)) + log_of(payload.changes, header.revision, header.at, header.actor)
        journal_end, log_end = journal_end + len(line.encode()), log_end + len(log.encode())
        ends = {"journal_end": journal_end, "log_end": log_end}
        entries.append(
            Entry(client=client, revision=header.revision, at=header.at, hash=hash_, journal=line, log=log, **ends)
        )
    return entries


def _last_syncs(folder: Path, schema: Schema) -> dict[str, str]:
    """A sync that changes nothing makes no revision, so its date is only in the pages' front matter."""
    listed: dict[str, dict[str, str]] = {
        page.stem: dict(LAST_SYNC.findall(_head(page))) for page in folder.glob("*.md")
    }
    days: dict[str, dict[str, str]] = defaultdict(dict)
    for field in schema.fields.values():
        on_its_page = listed.get(field.page, {})
        if field.export in on_its_page:
            name = f"{field.export}/{field.id}"
            days[field.export][name] = on_its_page.get(name, on_its_page[field.export])
    synced = {}
    for export, by_field in days.items():
        synced[export] = max(by_field.values())
        synced |= {name: day for name, day in by_field.items() if day != synced[export]}
    return synced


def _head(page: Path) -> str:
    return (read_text(page) or "").partition("\n---\n")[0]
