"""A commit stores a draft in the database, in one transaction. The caller holds the client's lock."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from memory.check.question import Question
from memory.facts.fact import UNREAD, Fact
from memory.facts.portfolio_bands import bands_in
from memory.models import Client, Mined
from memory.models.client import CLIENTS
from memory.models.contents import (
    ANSWERS,
    ENTRIES,
    FACTS,
    PAGES,
    QUESTIONS,
    AnswerRow,
    Entry,
    FactRow,
    PageRow,
    QuestionRow,
)
from memory.models.unsaved import Unsaved
from memory.store.change_log import Action
from memory.store.draft import Draft
from memory.store.front_matter import log_head
from memory.store.journal import PageVersion, Payload, Record, diff, render_log
from memory.store.page_bodies import render_touched
from memory.text.digests_and_ids import digest
from memory.text.folding import search_words
from policies.rulebook import SCHEMA


class Unpublished(NamedTuple):
    """These are the rows by which a client's folder is behind the database."""

    entries: list[Entry]  # from the last published one on, since a decision shows as a difference from the one before
    pages: list[PageRow]


def commit(draft: Draft) -> Unpublished | None:
    """Render the pages that the draft touches, and store it as the client's next revision.

    A draft that changes nothing makes no revision. It may still store the dates of a sync or the schema's version.
    Return the rows that are now to be published, unless there can be others than those of this revision.
    """
    client = draft.client
    schema_version = draft.rules.versions[SCHEMA]
    has_old_schema = bool(client.revision) and client.schema != schema_version and not client.archived
    if has_old_schema or draft.rebuild:
        draft.rebuild = True
        client.schema = schema_version

    changed_pages, versions = _update_pages(draft, render_touched(draft))
    if versions and not draft.changes:
        draft.log(Action.REWROTE_PAGES, details=[", ".join(versions)])
    synced_exports = _update_sync_dates(draft)
    has_new_stamps = client.note_stamps(draft.stamps)

    is_new_revision = bool(versions) or not draft.is_empty
    if not (is_new_revision or synced_exports or has_old_schema):
        if has_new_stamps:
            CLIENTS.update({"fingerprints": client.fingerprints}, id=client.id)
        return None
    has_other_rows = client.unpublished or bool(synced_exports)
    if is_new_revision:
        client.revision += 1
    client.unpublished = True
    with transaction.atomic():
        CLIENTS.insert([client], unique=["id"])
        _mark_pages_of_exports(draft, synced_exports)
        if not is_new_revision:
            return None
        PAGES.insert(changed_pages, unique=["client_id", "name"])
        _store_facts(client, list(draft.facts.values()))
        store_questions(client, list(draft.questions.values()))
        _store_typed_cards(draft)
        _store_marks(draft)
        entries = _append_entry(draft, versions)
    if has_other_rows:
        return None
    return Unpublished(entries, changed_pages)


def _update_pages(draft: Draft, bodies: dict[str, str]) -> tuple[list[PageRow], dict[str, PageVersion]]:
    """Give each page whose body differs its next version. Return those rows, unsaved, and their versions by name."""
    draft.load_pages(bodies)
    changed_rows = []
    versions = {}
    for name, body in bodies.items():
        row = draft.stored_page(name)
        if body == row.body:
            continue
        row.version += 1
        versions[name] = PageVersion(version=row.version, diff=diff(row.body, body))
        row.body = body
        row.unpublished = True
        changed_rows.append(row)
    return changed_rows, versions


def _update_sync_dates(draft: Draft) -> set[str]:
    """Copy each export's date and fingerprint to the client. Return the exports for which either is new."""
    client = draft.client
    changed_exports = set()
    for export, (day, fingerprint) in draft.synced.items():
        if client.synced.get(export) != str(day) or client.fingerprints.get(export) != fingerprint:
            changed_exports.add(export)
        client.synced[export] = str(day)
        client.fingerprints[export] = fingerprint
    return changed_exports


def _mark_pages_of_exports(draft: Draft, exports: set[str]) -> None:
    """Have the pages that these exports feed published again, since their front matter shows the dates of a sync."""
    if not exports:
        return
    schema = draft.rules.schema
    mirrors = [field for field in schema.fields.values() if field.export in exports]
    names = {field.page for field in mirrors} | schema.pages_showing({field.id for field in mirrors})
    PAGES.update({"unpublished": True}, client_id=draft.client.id, name=names)


def _store_facts(client: Client, facts: list[Fact]) -> None:
    """End the stored state of each fact at this revision, and add a row for its new state."""
    fact_ids = [fact.id for fact in facts]
    FACTS.update({"until": client.revision}, client_id=client.id, until=None, fact_id=fact_ids)
    FACTS.insert(FactRow(client_id=client.id, since=client.revision, **fact_columns(fact)) for fact in facts)


def fact_columns(fact: Fact) -> dict[str, Any]:
    """Return the columns of a fact's row: the whole fact as JSON, and the values that queries filter by."""
    columns = {name: getattr(fact, name) for name in ("page", "part", "field", "key", "status", "date", "expires")}
    columns["fact_id"] = fact.id
    columns["due"] = fact.due.last_day if fact.due else None
    columns["heard"] = fact.last_heard
    columns["flagged"] = _needs_attention(fact)
    columns["words"] = _searchable_words(fact)
    columns["data"] = fact.model_dump(mode="json")
    columns["vector"] = None  # One of earlier words must not outlive them.
    return columns


def _needs_attention(fact: Fact) -> bool:
    """Return whether the fact has a monitor's hint, an unread attachment or a breached portfolio band."""
    if fact.hints or UNREAD in fact.cells:
        return True
    return any(band.is_breached for band in bands_in([fact]))


def _searchable_words(fact: Fact) -> str:
    """Return each word of the fact and its quotes once, after a space, so that a search can match a word's start."""
    texts = [str(fact), fact.person, *fact.cells.values()]
    for source in fact.sources:
        texts.append(source.quote)
    distinct_words = dict.fromkeys(search_words(" ".join(texts)))
    return " " + " ".join(distinct_words)


def store_questions(client: Client, questions: list[Question]) -> None:
    """Insert or update the rows of the questions, and of their answers."""
    rows = []
    for question in questions:
        columns = {
            name: getattr(question, name) for name in ("state", "form", "new", "stored", "asked_at", "review_on")
        }
        columns["answered_at"] = _last_answered_at(question)
        columns["data"] = question.model_dump(mode="json")
        columns["raised_on"] = timezone.localdate(question.asked_at) if question.was_raised else None
        columns["topic"] = question.topic
        columns["source"] = question.source_kind
        rows.append(QuestionRow(id=question.id, client_id=client.id, **columns))
    QUESTIONS.insert(rows, unique=["id"])
    _store_answers(questions)


def _last_answered_at(question: Question) -> datetime | None:
    """Return when a person last gave an answer that still stands."""
    for answer in reversed(question.answers):
        if answer.option and not answer.undone:
            return answer.at
    return None


def _store_answers(questions: list[Question]) -> None:
    """Replace the rows from which the answers to these questions are counted."""
    stale_ids = [question.id for question in questions if _may_have_answer_rows(question)]
    if stale_ids:
        AnswerRow.objects.filter(question__in=stale_ids).delete()
    rows = []
    for question in questions:
        for answer in question.answers:
            verdict = question.verdict_of(answer)
            if verdict:
                row = AnswerRow(
                    question_id=question.id,
                    topic=question.topic,
                    source=question.source_kind,
                    day=timezone.localdate(answer.at),
                    verdict=verdict,
                    listable=question.evaluation.listable,
                )
                rows.append(row)
    ANSWERS.insert(rows)


def _may_have_answer_rows(question: Question) -> bool:
    """Return whether an earlier write may have stored answers. The usual question, closed by its first, has none."""
    if not question.answers:
        return False
    return len(question.answers) > 1 or question.answers[0].undone or question.state != "closed"


def _store_typed_cards(draft: Draft) -> None:
    """Delete the typed cards that this write has answered, and add those that an undo has opened again."""
    answered_ids = [question.id for question in draft.questions.values() if question.typed and question.last_answer]
    if answered_ids:
        Unsaved.objects.filter(pk__in=answered_ids).delete()
    if draft.unsaved:
        Unsaved.objects.bulk_create(draft.unsaved)


def _store_marks(draft: Draft) -> None:
    """Note in the mining log the items that this write has recorded."""
    if not draft.marks:
        return
    rows = [Mined(scope=draft.client.id, mark=mark.mark, source=mark.source) for mark in draft.marks]
    Mined.objects.bulk_create(rows, ignore_conflicts=True)


def _append_entry(draft: Draft, versions: dict[str, PageVersion]) -> list[Entry]:
    """Store the revision's lines of the journal and of the change log. Return the entry before it, and its own."""
    client = draft.client
    previous = ENTRIES.first(client_id=client.id, revision=client.revision - 1)
    log = render_log(draft.changes, client.revision, draft.now, draft.actor)
    if previous is None:
        log = log_head(client) + log
        previous = Entry(hash="", journal_end=0, log_end=0)
    record = Record.seal(
        _payload_of(draft, versions, log),
        client=client.id,
        revision=client.revision,
        at=draft.now,
        actor=draft.actor,
        previous=previous.hash,
    )
    line = record.line()
    entry = Entry(
        client_id=client.id,
        revision=client.revision,
        at=draft.now,
        hash=record.hash,
        journal=line,
        journal_end=previous.journal_end + len(line.encode()),
        log=log,
        log_end=previous.log_end + len(log.encode()),
    )
    ENTRIES.insert([entry])
    return [previous, entry]


def _payload_of(draft: Draft, versions: dict[str, PageVersion], log: str) -> Payload:
    client = draft.client
    return Payload(
        name=client.name,
        advisor=client.advisor.get_username(),
        core_advisor=client.core_advisor,
        archived=client.archived,
        core_archived=client.core_archived,
        reviewed_on=client.reviewed_on,
        hold=client.hold,
        changes=tuple(draft.changes),
        facts=tuple(draft.facts.values()),
        questions=tuple(draft.questions.values()),
        marks=tuple(draft.marks),
        pages=versions,
        log=digest(log),
        resealed=draft.resealed,
        repeated=draft.repeated,
    )
