"""Takes words out of a client's whole past. The caller holds the lock, and commits a write in the same transaction."""

import re
from collections import defaultdict
from collections.abc import Iterable

from memory.models import Client, Entry, FactRow, PageRow, QuestionRow
from memory.store.codec import ITEM, id_in, read_facts, write_fact
from memory.store.commit import columns_of
from memory.store.eraser import Eraser
from memory.store.folder import log_head
from memory.store.journal import PageVersion, Payload, Record, diff, log_of, patch
from memory.text.escaping import SEPARATOR, escape
from memory.text.strings import REMOVED, digest


def texts_of(client: Client) -> dict[str, list[tuple[str, str]]]:
    """Return, by place, each slot and text of the client's whole past that a removal could change."""
    entries = Entry.objects.filter(client=client).order_by("revision").iterator()
    return texts_in_payloads(Payload.model_validate(entry.record["payload"]) for entry in entries)


def texts_in_payloads(payloads: Iterable[Payload]) -> dict[str, list[tuple[str, str]]]:
    """Return the same for the writes of a journal, from its first on."""
    found: dict[str, dict[tuple[str, str], None]] = defaultdict(dict)

    def note(place: str, slot: str, text: str) -> str:
        if text:
            found[place][slot, text] = None
        return text

    reader = Eraser(note)
    for revision, payload in enumerate(payloads, 1):
        _cleaned(payload, reader, revision)
    return {place: list(texts) for place, texts in found.items()}


def rewrite(client: Client, eraser: Eraser) -> dict[str, str]:
    """Returns the new digest of each payload that has changed, by revision."""
    touched = set()
    for row in FactRow.objects.filter(client=client):
        if (fact := eraser.fact(row.fact)) != row.fact:
            FactRow.objects.filter(pk=row.pk).update(**columns_of(fact))
            touched.add(fact.id)
    for asked in QuestionRow.objects.filter(client=client):
        if (question := eraser.question(asked.question)) != asked.question:
            QuestionRow.objects.filter(pk=asked.pk).update(data=question.model_dump(mode="json"))
    pages = Pages(eraser, touched)
    resealed = _rewrite_journal(client, eraser, pages)
    for name, body in pages.cleaned.items():
        PageRow.objects.filter(client=client, name=name).update(body=body)
    return resealed


class Pages:
    """Replays the versions of each page, and tells them again without the words."""

    def __init__(self, eraser: Eraser, touched: set[str]) -> None:
        self._eraser, self._touched = eraser, touched
        self._original, self.cleaned = dict[str, str](), dict[str, str]()

    def next_version(self, name: str, version: PageVersion) -> PageVersion:
        before, cleaned_before = self._original.get(name, ""), self.cleaned.get(name, "")
        self._original[name] = body = patch(before, version.diff)
        self.cleaned[name] = cleaned = ITEM.sub(self._item, body)
        return (
            version if (before, body) == (cleaned_before, cleaned) else version.but(diff=diff(cleaned_before, cleaned))
        )

    def _item(self, item: re.Match[str]) -> str:
        if (fact_id := id_in(item[0])) not in self._touched:
            return item[0]
        recorded = [] if fact_id in self._eraser.gone else read_facts(item[0], page="")
        return (
            "\n".join(write_fact(self._eraser.fact(recorded[0])))
            if recorded
            else f"- {escape(REMOVED)}{SEPARATOR}{fact_id}"
        )


def _rewrite_journal(client: Client, eraser: Eraser, pages: Pages) -> dict[str, str]:
    resealed, journal_end, log_end = {}, 0, 0
    for entry in Entry.objects.filter(client=client).order_by("revision"):
        record = Record.model_validate_json(entry.journal)
        header, payload = record.opened()
        versions = {name: pages.next_version(name, version) for name, version in payload.pages.items()}
        cleaned = _cleaned(payload, eraser, entry.revision).but(pages=versions)
        if cleaned.changes != payload.changes:
            head = log_head(client) if entry.revision == 1 else ""
            entry.log = head + log_of(cleaned.changes, entry.revision, header.at, header.actor)
        if cleaned != payload:
            record = record.resealed(cleaned.but(log=digest(entry.log)))
            entry.journal, resealed[str(entry.revision)] = record.line(), record.payload_digest
        journal_end, log_end = journal_end + len(entry.journal.encode()), log_end + len(entry.log.encode())
        if resealed:
            entry.journal_end, entry.log_end = journal_end, log_end
            entry.save()
    return resealed


def _cleaned(payload: Payload, eraser: Eraser, revision: int) -> Payload:
    return payload.but(
        facts=tuple(map(eraser.fact, payload.facts)),
        changes=tuple(eraser.change(change, revision) for change in payload.changes),
        questions=tuple(map(eraser.question, payload.questions)),
    )
