"""Stores a draft in one transaction. The caller holds the client's lock."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from memory.check.question import Question
from memory.facts.fact import UNREAD, Fact
from memory.facts.portfolio import bands_in
from memory.models import Client, Mined, Unsaved
from memory.models.contents import AnswerRow, Entry, FactRow, PageRow, QuestionRow
from memory.store.changes import Action
from memory.store.draft import Draft
from memory.store.folder import log_head
from memory.store.journal import PageVersion, Payload, Record, diff, log_of
from memory.store.render import render_touched
from memory.text.strings import digest, search_words
from policies.rulebook import SCHEMA


def commit(draft: Draft) -> None:
    client, schema = draft.client, draft.rules.versions[SCHEMA]
    is_outdated = bool(client.revision) and client.schema != schema and not client.archived
    if is_outdated or draft.rebuild:
        draft.rebuild, client.schema = True, schema
    bodies = render_touched(draft)
    rows = {row.name: row for row in PageRow.objects.filter(client=client, name__in=bodies)} if bodies else {}
    versions = {}
    for name, body in bodies.items():
        row = rows.setdefault(name, PageRow(client=client, name=name))
        if body != row.body:
            row.version, row.unpublished = row.version + 1, True
            versions[name] = PageVersion(version=row.version, diff=diff(row.body, body))
            row.body = body
    if versions and not draft.changes:
        draft.log(Action.REWROTE_PAGES, details=[", ".join(versions)])

    exports = set()  # whose pages may show other dates now
    for name, (day, fingerprint) in draft.synced.items():
        if (client.synced.get(name), client.fingerprints.get(name)) != (str(day), fingerprint):
            exports.add(name)
        client.synced[name], client.fingerprints[name] = str(day), fingerprint
    is_revision = bool(versions) or not draft.is_empty
    if is_revision or exports or is_outdated:
        client.revision += is_revision
        client.unpublished = True
        _store(draft, exports, [rows[name] for name in versions], versions if is_revision else None)


@transaction.atomic
def _store(draft: Draft, exports: set[str], pages: list[PageRow], versions: dict[str, PageVersion] | None) -> None:
    """Without `versions` only the dates of a sync have changed."""
    (client := draft.client).save()
    if exports:
        showing = {field.page for field in draft.rules.schema.fields.values() if field.export in exports}
        PageRow.objects.filter(client=client, name__in=showing).update(unpublished=True)
    if versions is not None:
        PageRow.objects.bulk_create(
            pages,
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=["version", "body", "unpublished"],
        )
        _store_facts(client, list(draft.facts.values()))
        store_questions(client, list(draft.questions.values()))
        if typed := [question.id for question in draft.questions.values() if question.typed and question.last_answer]:
            Unsaved.objects.filter(pk__in=typed).delete()
        Unsaved.objects.bulk_create(draft.unsaved)
        marks = (Mined(scope=client.id, mark=mark.mark, source=mark.source) for mark in draft.marks)
        Mined.objects.bulk_create(marks, ignore_conflicts=True)
        _append_entry(draft, versions)


def _store_facts(client: Client, facts: list[Fact]) -> None:
    FactRow.objects.filter(client=client, until=None, fact_id__in=[f.id for f in facts]).update(until=client.revision)
    FactRow.objects.bulk_create(FactRow(client=client, since=client.revision, **columns_of(fact)) for fact in facts)


def columns_of(fact: Fact) -> dict[str, Any]:
    parts = [str(fact), fact.person, *fact.cells.values(), *(source.quote for source in fact.sources)]
    return fact.model_dump(include={"page", "part", "field", "key", "status", "date", "expires"}) | {
        "fact_id": fact.id,
        "due": fact.due.last_day if fact.due else None,
        "heard": fact.last_heard,
        "flagged": bool(fact.hints) or UNREAD in fact.cells or any(band.is_breached for band in bands_in([fact])),
        "words": " " + " ".join(dict.fromkeys(search_words(" ".join(parts)))),
        "data": fact.model_dump(mode="json"),
    }


def store_questions(client: Client, questions: list[Question]) -> None:
    rows = (
        QuestionRow(
            id=question.id,
            client=client,
            answered_at=next((a.at for a in reversed(question.answers) if a.option and not a.undone), None),
            data=question.model_dump(mode="json"),
            **question.model_dump(include={"state", "form", "new", "stored", "asked_at", "review_on"}),
        )
        for question in questions
    )
    changing = ["state", "form", "stored", "review_on", "answered_at", "data"]
    QuestionRow.objects.bulk_create(rows, update_conflicts=True, unique_fields=["id"], update_fields=changing)
    if answered := [question for question in questions if question.answers]:
        if again := [
            question.id
            for question in answered
            if question.answers[1:] or question.answers[0].undone or question.state != "closed"
        ]:
            AnswerRow.objects.filter(question__in=again).delete()
        AnswerRow.objects.bulk_create(
            AnswerRow(
                question_id=question.id,
                topic=question.evaluation.topic.partition(",")[0],
                day=timezone.localdate(answer.at),
                verdict=answer.verdict,
                listable=question.evaluation.listable,
            )
            for question in answered
            for answer in question.answers
            if answer.verdict
        )


def _append_entry(draft: Draft, versions: dict[str, PageVersion]) -> None:
    client = draft.client
    before = Entry.objects.filter(client=client, revision=client.revision - 1).defer("journal", "log").first()
    log = ("" if before else log_head(client)) + log_of(draft.changes, client.revision, draft.now, draft.actor)
    payload = Payload(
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
    record = Record.seal(
        payload,
        client=client.id,
        revision=client.revision,
        at=draft.now,
        actor=draft.actor,
        previous=before.hash if before else "",
    )
    journal = record.line()
    Entry.objects.create(
        client=client,
        revision=client.revision,
        at=draft.now,
        hash=record.hash,
        journal=journal,
        journal_end=(before.journal_end if before else 0) + len(journal.encode()),
        log=log,
        log_end=(before.log_end if before else 0) + len(log.encode()),
    )
