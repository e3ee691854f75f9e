"""Scrubbing takes facts and words out of a client's whole past, for a purge or an erasure.

Of a purged fact it leaves a tombstone, and of cut words a mark. Each text is found by its place and its slot:

- A place is a fact's id, and covers its states, its cards and its lines of the log. Other lines of the log are in the
  place "revision N".
- A slot says which text of the place is meant, such as "text" or "log value". Certificates depend on these names.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import Self

from memory.check.question import Question
from memory.facts.fact import Fact, Source, Value
from memory.models import Client
from memory.models.contents import DigestRow, Entry, FactRow, PageRow, QuestionRow
from memory.store.change_log import Action, Change
from memory.store.commit import fact_columns
from memory.store.fact_as_markdown import LIST_ITEM, fact_id_in, read_facts, write_fact
from memory.store.front_matter import log_head
from memory.store.journal import PageVersion, Payload, Record, diff, patch, render_log
from memory.text.digests_and_ids import digest
from memory.text.folding import search_words
from memory.text.grammar import Span
from memory.text.markdown_escaping import SEPARATOR, escape
from memory.text.markers import REMOVED
from memory.text.phrase_search import without

Reword = Callable[[str, str, str], str]  # It is given a place, a slot and the text there, and returns what is left.
TextsByPlace = dict[str, list[tuple[str, str]]]  # each slot and text
# The name of each free text of a source. Its note is one of Remy's own few wordings.
SOURCE_TEXTS = [name for name, field in Source.model_fields.items() if field.annotation is str and name != "note"]
# The actions whose reason is typed by a person, and so may repeat the fact in any words.
ACTIONS_WITH_TYPED_REASON = (Action.FORGOT, Action.SIGNED)


class Cut(Value):
    """A cut says where words are taken out of a text. It finds that text in an older copy, and holds none of it."""

    length: int
    spans: tuple[Span, ...]
    check: str  # a short digest of the slot and of what is left, so the words cannot be guessed from it

    @classmethod
    def of(cls, slot: str, text: str, spans: Iterable[Span]) -> Self:
        """Return the cut that takes these spans out of the text."""
        spans = tuple(spans)
        return cls(length=len(text), spans=spans, check=digest(slot, without(text, spans))[:4])

    def fits(self, slot: str, text: str) -> bool:
        """Return whether the cut was made for this text."""
        return len(text) == self.length and Cut.of(slot, text, self.spans) == self


def after_cuts(cuts: Iterable[Cut], slot: str, text: str) -> str:
    """Return what is left of a text after those of the cuts that were made for it."""
    spans: list[Span] = []
    for cut in cuts:
        if cut.fits(slot, text):
            spans += cut.spans
    return without(text, spans)


def fingerprint(source: Source) -> str:
    """Return what a tombstone keeps of a source, so that it is not mined again."""
    return digest(source.item)[:16]


def passage_print(source: Source) -> str:
    """Return what a tombstone keeps instead of the fingerprint, if the rest of the source may still be mined."""
    return f"{fingerprint(source)} {digest(source.item, search_words(source.quote))[:4]}"


def is_passage_print(ref: str) -> bool:
    """Return whether a tombstone's source stands for one passage, and not for the whole item."""
    return " " in ref


def tombstone_of(fact: Fact, *, bars_row: bool, spares_source: bool) -> Fact:
    """Return what is left of a purged fact. It holds none of its words.

    With `bars_row` it keeps the key, so that the export's row is not synced again. With `spares_source` it keeps only
    the quoted passage from being mined again, and not the whole source.
    """
    if fact.status == "purged":
        return fact
    print_of = passage_print if spares_source else fingerprint
    sources = tuple(Source(kind=source.kind, ref=print_of(source), date=source.date) for source in fact.sources)
    kept = fact.model_dump(include={"id", "page", "topic", "field", "part", "date", "learned", "basis", "origin"})
    if bars_row:
        kept["key"] = fact.key
    return Fact(**kept, text=REMOVED, status="purged", sources=sources)


class Scrubber:
    """A scrubber returns each stored value as one removal leaves it."""

    def __init__(
        self,
        reword: Reword,
        purged_states: Iterable[Fact] = (),
        barred_ids: Collection[str] = (),
        spared_ids: Collection[str] = (),
    ) -> None:
        """Take all states that the purged facts have had. For the two sets of ids, see `tombstone_of`."""
        self._reword = reword
        self._barred_ids = barred_ids
        self._spared_ids = spared_ids
        self.purged_ids: set[str] = set()
        self._purged_values: set[str] = set()
        self._purged_sources: set[str] = set()
        for fact in purged_states:
            self.purged_ids.add(fact.id)
            self._purged_values.add(str(fact))
            self._purged_sources.update(map(str, fact.sources))

    def scrub_payload(self, payload: Payload, revision: int) -> Payload:
        """Scrub a write's facts, changes and questions. Its pages are left to `_PageHistory`."""
        return payload.but(
            facts=tuple(map(self.scrub_fact, payload.facts)),
            changes=tuple(self._scrub_change(change, revision) for change in payload.changes),
            questions=tuple(map(self.scrub_question, payload.questions)),
        )

    def scrub_fact(self, fact: Fact) -> Fact:
        """Return the tombstone of a purged fact, or any other fact without the cut words."""
        if fact.id in self.purged_ids:
            return tombstone_of(fact, bars_row=fact.id in self._barred_ids, spares_source=fact.id in self._spared_ids)
        return fact.but(
            text=self._reword(fact.id, "text", fact.text),
            person=self._reword(fact.id, "person", fact.person),
            said_by=self._reword(fact.id, "speaker", fact.said_by),
            caution=self._reword(fact.id, "caution", fact.caution),
            cells={name: self._reword(fact.id, f"cell {name}", value) for name, value in fact.cells.items()},
            sources=tuple(self._scrub_source(fact.id, index, source) for index, source in enumerate(fact.sources)),
        )

    def _scrub_source(self, place: str, index: int, source: Source) -> Source:
        texts = {}
        for name in SOURCE_TEXTS:
            texts[name] = self._reword(place, f"{name} {index} {source.date}", getattr(source, name))
        if texts["ref"] != source.ref or texts["link"] != source.link:
            texts["link"] = ""  # A link with a word taken out would lead nowhere.
        return source.but(**texts)

    def _scrub_change(self, change: Change, revision: int) -> Change:
        place = change.fact or f"revision {revision}"
        because = self._reword(place, "reason", change.because)
        if change.fact not in self.purged_ids:
            value = self._reword(place, "log value", change.value)
            source = self._reword(place, "log source", change.source)
            return change.but(value=value, source=source, because=because)
        names_a_purged_source = any(source in change.because for source in self._purged_sources)
        if change.action in ACTIONS_WITH_TYPED_REASON or names_a_purged_source:
            because = ""
        return change.but(value=REMOVED, source="", because=because)

    def scrub_question(self, question: Question) -> Question:
        """Scrub what a card showed of its two facts, and the reasons that its signers gave."""
        evaluation = question.evaluation
        is_purged = question.new in self.purged_ids
        if is_purged:
            new = REMOVED
            source = REMOVED
        else:
            new = self._reword(question.new, "card new", evaluation.new)
            source = self._reword(question.new, "card source", evaluation.source)
        if self._shows_purged_fact_as_stored(question):
            stored = REMOVED
        else:
            stored = self._reword(question.stored or question.new, "card stored", evaluation.stored)

        answers = []
        for answer in question.answers:
            if not answer.role:  # Only a signature has a note that a person typed.
                answers.append(answer)
            elif is_purged:
                answers.append(answer.but(note=REMOVED))
            else:
                answers.append(answer.but(note=self._reword(question.new, "reason", answer.note)))
        return question.but(evaluation=evaluation.but(new=new, source=source, stored=stored), answers=tuple(answers))

    def _shows_purged_fact_as_stored(self, question: Question) -> bool:
        if question.stored:
            return question.stored in self.purged_ids
        return question.evaluation.stored in self._purged_values


def texts_of(client: Client) -> TextsByPlace:
    """Return each text of the client's whole past that a removal could change."""
    entries = Entry.objects.filter(client=client).order_by("revision").iterator()
    return texts_in_payloads(Payload.model_validate(entry.record["payload"]) for entry in entries)


def texts_in_payloads(payloads: Iterable[Payload]) -> TextsByPlace:
    """Return each text that a removal could change in the writes of a journal, which are given from its first on."""
    found: dict[str, dict[tuple[str, str], None]] = defaultdict(dict)  # The inner dict is an ordered set.

    def collect(place: str, slot: str, text: str) -> str:
        if text:
            found[place][slot, text] = None
        return text

    # A scrubber that changes nothing visits exactly the texts that a real one would.
    scrubber = Scrubber(collect)
    for revision, payload in enumerate(payloads, 1):
        scrubber.scrub_payload(payload, revision)
    return {place: list(texts) for place, texts in found.items()}


def scrub_history(client: Client, scrubber: Scrubber) -> dict[str, str]:
    """Scrub all rows and revisions of a client. Return the new digest of each changed payload, by revision.

    The caller holds the lock, and commits a write that vouches for those digests in the same transaction.
    """
    changed_fact_ids = set()
    for fact_row in FactRow.objects.filter(client=client):
        fact = scrubber.scrub_fact(fact_row.fact)
        if fact != fact_row.fact:
            FactRow.objects.filter(pk=fact_row.pk).update(**fact_columns(fact))
            changed_fact_ids.add(fact.id)
    # A digest does not tell which fact it is of, so all go. The next refresh makes those of the remaining words.
    FactRow.objects.filter(client=client).update(vector=None)
    DigestRow.objects.filter(client=client).delete()
    for question_row in QuestionRow.objects.filter(client=client):
        question = scrubber.scrub_question(question_row.question)
        if question != question_row.question:
            QuestionRow.objects.filter(pk=question_row.pk).update(data=question.model_dump(mode="json"))
    pages = _PageHistory(scrubber, changed_fact_ids)
    new_digests = _scrub_journal(client, scrubber, pages)
    for name, body in pages.scrubbed_bodies.items():
        PageRow.objects.filter(client=client, name=name).update(body=body)
    return new_digests


class _PageHistory:
    """This replays the versions of each page, and makes their diffs again without the removed words."""

    def __init__(self, scrubber: Scrubber, changed_fact_ids: set[str]) -> None:
        self._scrubber = scrubber
        self._changed_fact_ids = changed_fact_ids
        self._original_bodies: dict[str, str] = {}
        self.scrubbed_bodies: dict[str, str] = {}

    def scrub_next_version(self, name: str, version: PageVersion) -> PageVersion:
        """Return a page's next version as a diff between scrubbed bodies."""
        original_before = self._original_bodies.get(name, "")
        scrubbed_before = self.scrubbed_bodies.get(name, "")
        original = patch(original_before, version.diff)
        scrubbed = LIST_ITEM.sub(self._scrub_item, original)
        self._original_bodies[name] = original
        self.scrubbed_bodies[name] = scrubbed
        if original_before == scrubbed_before and original == scrubbed:
            return version
        return version.but(diff=diff(scrubbed_before, scrubbed))

    def _scrub_item(self, match: re.Match[str]) -> str:
        """Write a changed fact's list item anew. Of a purged fact, or a pointer to a changed one, only the id stays."""
        item = match[0]
        fact_id = fact_id_in(item)
        if fact_id not in self._changed_fact_ids:
            return item
        if fact_id not in self._scrubber.purged_ids:
            recorded = read_facts(item, page="")
            if recorded:
                return "\n".join(write_fact(self._scrubber.scrub_fact(recorded[0])))
        return f"- {escape(REMOVED)}{SEPARATOR}{fact_id}"


def _scrub_journal(client: Client, scrubber: Scrubber, pages: _PageHistory) -> dict[str, str]:
    """Scrub each entry's payload and log. Return the new digest of each changed payload, by revision."""
    new_digests = {}
    journal_end = 0
    log_end = 0
    for entry in Entry.objects.filter(client=client).order_by("revision"):
        record = Record.model_validate_json(entry.journal)
        header, payload = record.opened()
        versions = {name: pages.scrub_next_version(name, version) for name, version in payload.pages.items()}
        scrubbed = scrubber.scrub_payload(payload, entry.revision).but(pages=versions)
        if scrubbed.changes != payload.changes:
            entry.log = render_log(scrubbed.changes, entry.revision, header.at, header.actor)
            if entry.revision == 1:
                entry.log = log_head(client) + entry.log
        if scrubbed != payload:
            record = record.resealed(scrubbed.but(log=digest(entry.log)))
            entry.journal = record.line()
            new_digests[str(entry.revision)] = record.payload_digest
        journal_end += len(entry.journal.encode())
        log_end += len(entry.log.encode())
        if new_digests:  # From the first changed entry on, each one ends elsewhere in its file.
            entry.journal_end = journal_end
            entry.log_end = log_end
            entry.save()
    return new_digests
