"""What a removal leaves of each thing that Remy stores: of a purged fact a tombstone, and of cut words a mark."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import Self

from memory.check.question import Question
from memory.facts.fact import Fact, Source, Value
from memory.models import Client
from memory.models.contents import Entry, FactRow, PageRow, QuestionRow
from memory.store.changes import Action, Change
from memory.store.codec import ITEM, id_in, read_facts, write_fact
from memory.store.commit import columns_of
from memory.store.folder import log_head
from memory.store.journal import PageVersion, Payload, Record, diff, log_of, patch
from memory.text.escaping import SEPARATOR, escape
from memory.text.phrases import Span, without
from memory.text.strings import REMOVED, digest, search_words

# It is given a place, a slot and the text there, and returns what is left of the text. A place is a fact's id, and
# covers its states, its cards and its lines of the log. Other lines of the log are in the place "revision N".
Reword = Callable[[str, str, str], str]
# Each free text of a source. Its note is one of Remy's own few wordings.
SOURCE_TEXTS = [name for name, field in Source.model_fields.items() if field.annotation is str and name != "note"]


class Cut(Value):
    """Where words are taken out of one text. It finds that text again in an older copy, and holds none of it."""

    length: int
    spans: tuple[Span, ...]
    check: str  # a short digest of the slot and of what is left, so the words cannot be guessed from it

    @classmethod
    def of(cls, slot: str, text: str, spans: Iterable[Span]) -> Self:
        spans = tuple(spans)
        return cls(length=len(text), spans=spans, check=digest(slot, without(text, spans))[:4])

    def fits(self, slot: str, text: str) -> bool:
        return len(text) == self.length and Cut.of(slot, text, self.spans) == self


def after_cuts(cuts: Iterable[Cut], slot: str, text: str) -> str:
    """Return what is left of a text after those of the cuts that were made for it."""
    return without(text, (span for cut in cuts if cut.fits(slot, text) for span in cut.spans))


def fingerprint(source: Source) -> str:
    """What a tombstone keeps of a source, so that it is not mined again."""
    return digest(source.item)[:16]


def passage_print(source: Source) -> str:
    """Return what a tombstone keeps in its place, if the rest of the source may still be mined."""
    return f"{fingerprint(source)} {digest(source.item, search_words(source.quote))[:4]}"


class Eraser:
    def __init__(
        self, reword: Reword, states: Iterable[Fact] = (), barred: Collection[str] = (), spared: Collection[str] = ()
    ) -> None:
        """`states` are all that the purged facts have had. The rows of those in `barred` are not synced again.

        Of the sources of those in `spared`, only the quoted passage is not mined again.
        """
        states = list(states)
        self.gone = {fact.id for fact in states}
        self._values = set(map(str, states))
        self._sources = {str(source) for fact in states for source in fact.sources}
        self._reword = reword
        self._barred = barred
        self._spared = spared

    def fact(self, fact: Fact) -> Fact:
        if fact.id in self.gone:
            return fact if fact.status == "purged" else self._tombstone(fact)
        return fact.but(
            text=self._reword(fact.id, "text", fact.text),
            person=self._reword(fact.id, "person", fact.person),
            said_by=self._reword(fact.id, "speaker", fact.said_by),
            caution=self._reword(fact.id, "caution", fact.caution),
            cells={name: self._reword(fact.id, f"cell {name}", value) for name, value in fact.cells.items()},
            sources=tuple(self._source(fact.id, number, source) for number, source in enumerate(fact.sources)),
        )

    def change(self, change: Change, revision: int) -> Change:
        place = change.fact or f"revision {revision}"
        because = self._reword(place, "reason", change.because)
        if change.fact in self.gone:
            in_own_words = change.action in (Action.FORGOT, Action.SIGNED)  # the reason that a person gave
            names_its_source = any(source in change.because for source in self._sources)
            return change.but(value=REMOVED, source="", because="" if in_own_words or names_its_source else because)
        return change.but(
            value=self._reword(place, "log value", change.value),
            source=self._reword(place, "log source", change.source),
            because=because,
        )

    def question(self, question: Question) -> Question:
        why = question.evaluation
        is_gone = question.new in self.gone
        if is_gone:
            why = why.but(new=REMOVED, source=REMOVED)
        else:
            why = why.but(
                new=self._reword(question.new, "card new", why.new),
                source=self._reword(question.new, "card source", why.source),
            )
        if question.stored in self.gone or (not question.stored and why.stored in self._values):
            why = why.but(stored=REMOVED)
        else:
            why = why.but(stored=self._reword(question.stored or question.new, "card stored", why.stored))
        answers = []
        for answer in question.answers:
            if answer.role:
                answer = answer.but(note=REMOVED if is_gone else self._reword(question.new, "reason", answer.note))
            answers.append(answer)
        return question.but(evaluation=why, answers=tuple(answers))

    def _source(self, place: str, number: int, source: Source) -> Source:
        left = {
            name: self._reword(place, f"{name} {number} {source.date}", getattr(source, name)) for name in SOURCE_TEXTS
        }
        if (left["ref"], left["link"]) != (source.ref, source.link):  # a link with a word taken out would lead nowhere
            left["link"] = ""
        return source.but(**left)

    def _tombstone(self, fact: Fact) -> Fact:
        print_of = passage_print if fact.id in self._spared else fingerprint
        return Fact(
            **fact.model_dump(include={"id", "page", "topic", "field", "part", "date", "learned", "basis", "origin"}),
            key=fact.key if fact.id in self._barred else "",
            text=REMOVED,
            status="purged",
            sources=tuple(Source(kind=one.kind, ref=print_of(one), date=one.date) for one in fact.sources),
        )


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
