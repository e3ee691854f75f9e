"""Mines a batch of one advisor's items: skips what the mining log knows, reads the rest and records the facts.

The mining log (`Mined`) holds a mark, which is a digest, for everything that has been done. A mark has a scope: a
client once that client's facts from the item are written, or the advisor once the whole item is finished.
"""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from memory import service
from memory.access import Refused
from memory.check.judge import ReaderUnavailable, Rivalry
from memory.check.slots import COMPARED, rivals_of
from memory.facts.fact import Fact, Source
from memory.facts.items import Item
from memory.mining.appointments import strike_subject
from memory.mining.attribution import Attribution, Owners
from memory.mining.candidates import Findings, find_candidates, source_of
from memory.mining.item_as_passages import correspondence_of
from memory.mining.language_model_backoff import RetrySchedule
from memory.mining.monitor_clues import clues_in
from memory.mining.who_is_who import Book
from memory.models import Clue, Mined, Removal, Unfiled
from memory.queries.table_access import latest_fact_rows_of
from memory.queries.unchecked import all_unfiled_cards
from memory.reading.language_model.allowed_uses import CallFailed
from memory.reading.reader import Reader
from memory.reading.statements import Correspondence
from memory.text.digests_and_ids import digest
from policies.rules.schema import Schema

logger = logging.getLogger(__name__)

MARK_LENGTH = 40  # characters of a digest that the mining log keeps
TAGGED_AT_ONCE = 30  # items
ENCODED_AT_ONCE = 25  # facts, or more to finish a client
LogEntries = set[tuple[str, str]]  # each is a scope and a mark


@dataclass
class Progress:
    """What mining has done so far in one step of a run."""

    read: Counter[str] = field(default_factory=Counter)  # by kind of item
    tally: service.Tally = field(default_factory=service.Tally)
    screened: set[str] = field(default_factory=set)  # the identities of the items that have lost a passage


class PendingItem:
    """An item on its way through the pipeline, with its marks in the mining log and what was found in it."""

    def __init__(self, attribution: Attribution) -> None:
        self.attribution = attribution
        self.item = attribution.item
        self.findings: dict[Owners, Findings] = {}
        self.failure = ""  # why it must wait for the next run
        self.failed_call: CallFailed | None = None
        self.was_mined = False  # by an earlier run, so only its `new_fields` can yield anything
        self.new_fields: list[str] = []  # those that the bank has taught, and for which it has not been read
        self.mark = _mark_of(self.item)
        # There is one for each client, so that an item that comes to concern a further client is read again.
        self.advisor_marks = frozenset(_make_mark(self.mark, client) for client in attribution.clients or [""])

    @property
    def clue_mark(self) -> str:
        """Return the mark that says that a monitor has saved the item's clues ahead of the refresh."""
        return _make_mark(self.mark, "clues", self.attribution.owners.certain)

    def field_mark(self, field_id: str) -> str:
        """Return the mark that says that the item has been read for a field that the bank has taught."""
        return _make_mark(self.mark, "field", field_id)

    def postpone(self, error: Exception) -> None:
        """Leave the item for the next run, because of this error."""
        self.failure = str(error)
        if isinstance(error, CallFailed):
            self.failed_call = error


class ClientShare(NamedTuple):
    """What one item has to say about one client."""

    pending: PendingItem
    findings: Findings


class ClientGroup(NamedTuple):
    """Clients whose new quoted facts go through the models together."""

    clients: list[str]
    facts: list[Fact]


def mine(
    attributions: Sequence[Attribution], book: Book, reader: Reader, today: date, progress: Progress
) -> dict[Item, str]:
    """Record the facts of the items that are new. Return those that must wait for the next run, each with the cause."""
    batch = [PendingItem(attribution) for attribution in attributions]
    distinct = _choose_among_copies(batch)
    todo, log = _select_unmined(list(distinct.values()), book, reader.rules.schema)

    retries = RetrySchedule(book.advisor, [pending.mark for pending in todo], reader.rules, today)
    readable = []
    for pending in todo:
        pending.failure = retries.reason_to_wait(pending.mark, pending.item)
        if not pending.failure and pending.attribution.clients and not pending.item.cancelled:
            readable.append(pending)
    read_items(readable, reader, today)
    _note_exclusions(todo, progress)

    shares_by_client = _share_among_clients(todo, log)
    reader.compare_ahead(_rivalries(shares_by_client, reader.rules.schema))
    _record_each_client(shares_by_client, reader, progress)

    finished = []
    for pending in todo:
        if pending.failed_call:
            retries.count_failure(pending.mark, pending.failed_call)
        elif not pending.failure:
            retries.clear(pending.mark)
        if not pending.failure:
            finished.append(pending)
    _finish_items(finished, book, log, progress)

    # If an item has to wait, so do its copies.
    waiting = {}
    for pending in batch:
        failure = distinct[pending.advisor_marks].failure
        if failure:
            waiting[pending.item] = failure
    return waiting


def _choose_among_copies(batch: list[PendingItem]) -> dict[frozenset[str], PendingItem]:
    """Return one copy of each item, by its marks. A mail that came straight from its sender beats a doubtful copy."""
    doubtful_first = sorted(batch, key=lambda pending: not pending.attribution.sender.is_posing)
    return {pending.advisor_marks: pending for pending in doubtful_first}


def _select_unmined(batch: list[PendingItem], book: Book, schema: Schema) -> tuple[list[PendingItem], LogEntries]:
    """Return the items that need reading, and what the mining log has on the whole batch.

    It also sets `was_mined` and `new_fields` on each item.
    """
    taught_fields = schema.taught
    marks = []
    for pending in batch:
        marks += [pending.mark, pending.clue_mark, *pending.advisor_marks]
        marks += map(pending.field_mark, taught_fields)
    log = _load_log(marks)
    never_again: set[str] = set()
    if taught_fields:
        never_again = _marks_older_than_a_removal(marks)

    scope = book.log_scope
    todo = []
    for pending in batch:
        pending.was_mined = all((scope, mark) in log for mark in pending.advisor_marks)
        if never_again.isdisjoint([pending.mark, *pending.advisor_marks]):
            pending.new_fields = [name for name in taught_fields if (scope, pending.field_mark(name)) not in log]
        is_erased = (Mined.ERASED, pending.mark) in log
        if not is_erased and (pending.new_fields or not pending.was_mined):
            todo.append(pending)
    todo.sort(key=lambda pending: pending.item.at)  # so that the later of two values is the one that challenges
    return todo, log


def _load_log(marks: list[str]) -> LogEntries:
    return set(Mined.objects.filter(mark__in=marks).values_list("scope", "mark"))


def _marks_older_than_a_removal(marks: list[str]) -> set[str]:
    """Return the marks that were logged before the latest purge or erasure.

    Reading those items again for a new field could bring back the words that were removed.
    """
    latest = Removal.of_further_words().order_by("-done_at").values("done_at")[:1]
    return set(Mined.objects.filter(mark__in=marks, at__lt=latest).values_list("mark", flat=True))


def read_items(batch: list[PendingItem], reader: Reader, today: date) -> None:
    """Read each item, and give it its findings or the cause of its failure."""
    texts = [correspondence_of(pending.attribution, today) for pending in batch]
    reader.read_ahead(texts[:TAGGED_AT_ONCE])

    def read_item(pending: PendingItem, correspondence: Correspondence) -> None:
        try:
            pending.findings = find_candidates(pending.attribution, correspondence, reader, today)
        except ReaderUnavailable as error:
            pending.postpone(error)
        except Exception:  # one odd text must not stop the night
            logger.exception("Item %s could not be read.", pending.mark)
            pending.failure = "Remy failed on its text; the server's log says where"

    if reader.threads == 1:
        for pending, correspondence in zip(batch, texts, strict=True):
            read_item(pending, correspondence)
        return

    with ThreadPoolExecutor(reader.threads) as pool:
        readings = []
        for start in range(0, len(batch), TAGGED_AT_ONCE):
            end = start + TAGGED_AT_ONCE
            readings.append(pool.map(read_item, batch[start:end], texts[start:end]))
            reader.read_ahead(texts[end : end + TAGGED_AT_ONCE])  # while the pool reads the items before them
        for reading in readings:
            list(reading)


def _note_exclusions(batch: list[PendingItem], progress: Progress) -> None:
    """Note which items have lost a passage, and strike the subjects of events that a language model has flagged."""
    for pending in batch:
        for findings in pending.findings.values():
            if findings.dropped:
                progress.screened.add(pending.item.identity)
            if findings.is_subject_excluded and pending.item.kind == "calendar":
                strike_subject(pending.attribution)


def _share_among_clients(batch: list[PendingItem], log: LogEntries) -> dict[str, list[ClientShare]]:
    """Return what is to be written for each client. Findings that were recorded before are cut down to what is new."""
    shares: dict[str, list[ClientShare]] = defaultdict(list)
    for pending in batch:
        for owners, findings in pending.findings.items():
            was_recorded = pending.was_mined or (owners.certain, pending.mark) in log
            if was_recorded:
                _keep_only_new_fields(findings, pending.new_fields)
            if owners.certain and (findings.facts or not was_recorded):
                shares[owners.certain].append(ClientShare(pending, findings))
    return shares


def _keep_only_new_fields(findings: Findings, new_fields: list[str]) -> None:
    """Take out of the findings what an earlier run has already recorded."""
    findings.facts = [fact for fact in findings.facts if fact.field in new_fields]
    findings.past_tasks = []
    findings.dropped = []
    if findings.clues and Removal.objects.exclude(done_at=None).exists():
        findings.clues = []  # they could bring back what was removed


def _rivalries(shares_by_client: dict[str, list[ClientShare]], schema: Schema) -> Iterator[list[Rivalry]]:
    """Yield, for each item or dated entry, its facts with all that may be on file by the time they are written."""
    enriched_fields = {field.enriches for field in schema.fields.values()}
    for client, shares in shares_by_client.items():
        rows = latest_fact_rows_of([client]).filter(status__in=COMPARED).order_by("pk")
        known = [row.fact for row in rows.filter(Q(key="") | Q(field__in=enriched_fields))]
        for share in shares:
            prose = [fact for fact in share.findings.facts if _is_compared_as_prose(fact, schema)]
            prose.sort(key=lambda fact: fact.source.date)
            for _, entry in groupby(prose, key=lambda fact: fact.source.date):
                facts = list(entry)
                yield [Rivalry(fact, rivals_of(fact, known, schema)) for fact in facts]
                known = known + facts


def _is_compared_as_prose(fact: Fact, schema: Schema) -> bool:
    return not fact.key and schema.fields[fact.field].ownership != "mirror"


def _record_each_client(shares_by_client: dict[str, list[ClientShare]], reader: Reader, progress: Progress) -> None:
    """Write the clients' shares in turn. While some are written, the models run on the next clients' facts."""
    groups = _group_clients(shares_by_client)
    facts_by_group = (group.facts for group in groups)
    reader.encode_ahead(next(facts_by_group, []))
    with ThreadPoolExecutor(1) as pool:
        for group in groups:
            encoding = pool.submit(reader.encode_ahead, next(facts_by_group, []))
            for client in group.clients:
                _record_shares(client, shares_by_client[client], reader, progress)
            encoding.result()


def _group_clients(shares_by_client: dict[str, list[ClientShare]]) -> list[ClientGroup]:
    """Return the clients in groups, since one client's few facts would not fill a batch of the models."""
    groups: list[ClientGroup] = []
    for client, shares in shares_by_client.items():
        if not groups or len(groups[-1].facts) >= ENCODED_AT_ONCE:
            groups.append(ClientGroup([], []))
        groups[-1].clients.append(client)
        groups[-1].facts.extend(fact for fact in _facts_in(shares) if fact.source.quote)
    return groups


def _facts_in(shares: list[ClientShare]) -> list[Fact]:
    facts: list[Fact] = []
    for share in shares:
        facts += share.findings.facts
    return facts


def _record_shares(client: str, shares: list[ClientShare], reader: Reader, progress: Progress) -> None:
    """Write a client's facts and the items' marks in one revision. If that fails, the items are postponed."""
    facts = _facts_in(shares)
    past_tasks: list[Fact] = []
    dropped: list[Source] = []
    marks: list[tuple[str, str]] = []
    for pending, findings in shares:
        past_tasks += findings.past_tasks
        dropped += findings.dropped
        marks.append((pending.item.kind, pending.mark))
    try:
        recorded = service.record_facts(client, facts, judge=reader, past=past_tasks, dropped=dropped, marks=marks)
        progress.tally += recorded.tally
    except (ReaderUnavailable, Refused) as error:
        if isinstance(error, CallFailed) and len(shares) > 1:  # one item's comparison must not hold up the others
            for share in shares:
                _record_shares(client, [share], reader, progress)
            return
        for share in shares:
            share.pending.postpone(error)


def _finish_items(finished: list[PendingItem], book: Book, log: LogEntries, progress: Progress) -> None:
    """Save the items' "Whose is this?" cards and their clues, and mark the items as mined, in one transaction."""
    scope = book.log_scope
    clues: list[Clue] = []
    entries = []
    for pending in finished:
        has_saved_clues = pending.was_mined or (scope, pending.clue_mark) in log
        if not has_saved_clues:
            clues += _clues_found_in(pending)
        for mark in (*pending.advisor_marks, *map(pending.field_mark, pending.new_fields)):
            entries.append(Mined(scope=scope, mark=mark, source=pending.item.kind))

    with transaction.atomic():
        card_count = _save_whose_cards(finished, book)
        Clue.objects.bulk_create(service.without_removed(clues))
        Mined.objects.bulk_create(entries, ignore_conflicts=True)

    progress.tally["ask advisor"] += card_count
    for pending in finished:
        if not (pending.item.cancelled or pending.item.unread):
            progress.read[pending.item.kind] += 1


def _save_whose_cards(finished: list[PendingItem], book: Book) -> int:
    """Raise a "Whose is this?" card for the facts that have no certain owner, and return how many cards are new."""
    cards = []
    for pending in finished:
        for owners, findings in pending.findings.items():
            if findings.facts and not owners.certain:
                cards.append(Unfiled.of(book.advisor, owners.clients, findings.facts, pending.mark))
    already_asked = all_unfiled_cards().in_bulk([card.id for card in cards])
    new_cards = service.without_removed([card for card in cards if card.id not in already_asked])
    all_unfiled_cards().bulk_create(new_cards, ignore_conflicts=True)
    return len(new_cards)


def _clues_found_in(pending: PendingItem) -> list[Clue]:
    clues = []
    for findings in pending.findings.values():
        clues += findings.clues
    return clues


def mine_clues_only(
    attributions: Sequence[Attribution], book: Book, reader: Reader, today: date, progress: Progress
) -> dict[Item, str]:
    """Save what the monitors need of the items that no refresh has mined yet, each clue once.

    It records no fact and raises no card. Return the items that must wait for the next run, each with the cause.
    """
    todo = _select_without_saved_clues(attributions, book)
    # An item with clues is read in full, since a language model may flag words that the screen has let pass.
    with_clues = []
    for pending in todo:
        try:
            if _has_clues(pending, reader, today):
                with_clues.append(pending)
        except ReaderUnavailable as error:
            pending.postpone(error)
    read_items(with_clues, reader, today)

    finished = [pending for pending in todo if not pending.failure]
    clues: list[Clue] = []
    entries = []
    for pending in finished:
        clues += _clues_found_in(pending)
        entries.append(Mined(scope=book.log_scope, mark=pending.clue_mark, source=pending.item.kind))
    with transaction.atomic():
        Clue.objects.bulk_create(service.without_removed(clues))
        Mined.objects.bulk_create(entries, ignore_conflicts=True)
    progress.read.update(pending.item.kind for pending in finished)
    return {pending.item: pending.failure for pending in todo if pending.failure}


def _select_without_saved_clues(attributions: Sequence[Attribution], book: Book) -> list[PendingItem]:
    """Return a copy of each item with a certain client, unless it is mined, erased or has given its clues."""
    by_mark = {}
    for attribution in attributions:
        if attribution.owners.certain:
            pending = PendingItem(attribution)
            by_mark[pending.mark] = pending
    clue_marks = [pending.clue_mark for pending in by_mark.values()]
    log = _load_log([*by_mark, *clue_marks])

    todo = []
    for pending in by_mark.values():
        has_saved_clues = (book.log_scope, pending.clue_mark) in log
        was_recorded = (pending.attribution.owners.certain, pending.mark) in log
        is_erased = (Mined.ERASED, pending.mark) in log
        if not (has_saved_clues or was_recorded or is_erased):
            todo.append(pending)
    return todo


def _has_clues(pending: PendingItem, reader: Reader, today: date) -> bool:
    item = pending.item
    source = source_of(item, reader.redact_file_name(item.file_name), today)
    title = item.subject or item.file_name
    return any(clues_in(pending.attribution, source, title, reader, age=today - source.date))


def _mark_of(item: Item) -> str:
    """Return the item's mark in the mining log. It changes when the item's words do."""
    identity = item.identity
    if item.kind == "calendar" and item.ref:
        identity = item.ref  # a series says its text once
    return _make_mark(item.kind, identity, _words_of_each_message(item), item.cancelled)


def _make_mark(*parts: object) -> str:
    return digest(*parts)[:MARK_LENGTH]


def _words_of_each_message(item: Item) -> list[list[str]]:
    """Return the new words of each block. Answers between quoted lines count as one, as in the mining log."""
    new_blocks = [block for block in item.blocks if not block.quoted]
    if len(new_blocks) == len(item.blocks):
        return [block.text.split() for block in new_blocks]
    messages = []
    for _, blocks in groupby(new_blocks, key=lambda block: (block.speaker, block.said_on)):
        words = []
        for block in blocks:
            words += block.text.split()
        messages.append(words)
    return messages
