"""Mines a batch of items for one advisor: attribute, skip what the mining log knows, read, record."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby

from django.db import transaction
from django.db.models import Q

from memory import service
from memory.access import Refused
from memory.check.matching import COMPARED, ReaderUnavailable, Rivalry, rivals_of
from memory.facts.fact import Fact
from memory.facts.items import Item
from memory.mining.appointments import strike_subject
from memory.mining.attribution import Attribution, Owners
from memory.mining.candidates import Findings, correspondence_of, find_in
from memory.mining.directory import Book
from memory.mining.retries import Setbacks
from memory.models import Clue, Mined, Removal, Unfiled
from memory.queries.rows import latest_fact_rows_of
from memory.reading.hosted.usage import CallFailed
from memory.reading.reader import Reader
from memory.text.strings import digest
from policies.rules.schema import Schema

logger = logging.getLogger(__name__)


@dataclass
class Progress:
    read: Counter[str] = field(default_factory=Counter)  # by kind of item
    tally: service.Tally = field(default_factory=service.Tally)
    screened: set[str] = field(default_factory=set)  # the identities of the items that have lost a passage


@dataclass(eq=False)
class Job:
    whose: Attribution
    found: dict[Owners, Findings] = field(default_factory=dict)
    failure: str = ""
    failed_call: CallFailed | None = None
    is_read: bool = False  # so only a field that the bank has taught since can yield anything
    untaught: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        item = self.whose.item
        content = _words_by_speaker(item)
        identity = item.ref if item.kind == "calendar" else item.identity  # a series says its text once
        self.mark = digest(item.kind, identity or item.identity, content, item.cancelled)[:40]
        # An item that comes to concern a further client is read again, for that client.
        self.advisors_marks = frozenset(digest(self.mark, client)[:40] for client in self.whose.clients or [""])

    def put_off(self, error: Exception) -> None:
        self.failure = str(error)
        if isinstance(error, CallFailed):
            self.failed_call = error

    @property
    def clue_mark(self) -> str:
        """The mark that says that a monitor has noted the item's clues ahead of the refresh."""
        return digest(self.mark, "clues", self.whose.owners.certain)[:40]

    def mark_for(self, taught: str) -> str:
        return digest(self.mark, "field", taught)[:40]


def _words_by_speaker(item: Item) -> list[list[str]]:
    """Return the item's new words. Answers between quoted lines count as one text, as the mining log has them."""
    spoken = (block for block in item.blocks if not block.quoted)
    if not any(block.quoted for block in item.blocks):
        return [block.text.split() for block in spoken]
    messages = groupby(spoken, key=lambda block: (block.speaker, block.said_on))
    return [" ".join(block.text for block in blocks).split() for _, blocks in messages]


def scope_of(book: Book) -> str:
    """Return the advisor's scope in the mining log."""
    return f"advisor {book.advisor.pk}"


def mine(whose: Sequence[Attribution], book: Book, reader: Reader, today: date, progress: Progress) -> dict[Item, str]:
    """Returns the items that must wait for the next run, each with the cause."""
    scope = scope_of(book)
    everything = [Job(one) for one in whose]
    # Of two copies of a mail, the one that came straight from its sender is read.
    by_trust = sorted(everything, key=lambda job: not job.whose.sender.is_posing)
    jobs = {job.advisors_marks: job for job in by_trust}
    taught = reader.rules.schema.taught
    marks = [mark for job in jobs.values() for mark in (job.mark, *job.advisors_marks, *map(job.mark_for, taught))]
    marks += [job.clue_mark for job in jobs.values()]
    done = set(Mined.objects.filter(mark__in=marks).values_list("scope", "mark"))
    closed = _read_before_a_removal(marks) if taught else set()
    for job in jobs.values():
        job.is_read = all((scope, mark) in done for mark in job.advisors_marks)
        if closed.isdisjoint([job.mark, *job.advisors_marks]):
            job.untaught = [name for name in taught if (scope, job.mark_for(name)) not in done]
    todo = [job for job in jobs.values() if (job.untaught or not job.is_read) and (Mined.ERASED, job.mark) not in done]
    todo.sort(key=lambda job: job.whose.item.at)  # so that the later of two values is the one that challenges

    setbacks = Setbacks(book.advisor, (job.mark for job in todo), reader.rules, today)
    for job in todo:
        job.failure = setbacks.why_resting(job.mark, job.whose.item)
    awake = [job for job in todo if not job.failure]
    read_jobs([job for job in awake if job.whose.clients and not job.whose.item.cancelled], reader, today)
    by_client: dict[str, list[tuple[Job, Findings]]] = defaultdict(list)
    for job in todo:
        for owners, findings in job.found.items():
            if findings.dropped:
                progress.screened.add(job.whose.item.identity)
            if findings.is_subject_excluded and job.whose.item.kind == "calendar":
                strike_subject(job.whose)
            is_recorded = job.is_read or (owners.certain, job.mark) in done
            if is_recorded and findings.clues and Removal.objects.exclude(done_at=None).exists():
                findings.clues = []  # they could bring back what was removed
            if is_recorded:
                findings.facts, findings.dropped = [fact for fact in findings.facts if fact.field in job.untaught], []
            if owners.certain and (findings.facts or not is_recorded):
                by_client[owners.certain].append((job, findings))
    reader.compare_ahead(_rivalries(by_client, reader.rules.schema))
    for client, parts in by_client.items():
        _record(client, parts, reader, progress)
    for job in todo:
        if job.failed_call:
            setbacks.note(job.mark, job.failed_call)
        elif not job.failure:
            setbacks.clear(job.mark)

    finished = [job for job in todo if not job.failure]
    with transaction.atomic():
        questions = [
            Unfiled.of(book.advisor, owners.clients, findings.facts, job.mark)
            for job in finished
            for owners, findings in job.found.items()
            if not owners.certain and findings.facts
        ]
        asked = Unfiled.objects.in_bulk([one.id for one in questions])
        questions = service.without_removed(one for one in questions if one.id not in asked)
        Unfiled.objects.bulk_create(questions, ignore_conflicts=True)
        unnoted = [job for job in finished if not job.is_read and (scope, job.clue_mark) not in done]
        fresh = (findings for job in unnoted for findings in job.found.values())
        Clue.objects.bulk_create(service.without_removed(clue for findings in fresh for clue in findings.clues))
        log = (
            Mined(scope=scope, mark=mark, source=job.whose.item.kind)
            for job in finished
            for mark in (*job.advisors_marks, *map(job.mark_for, job.untaught))
        )
        Mined.objects.bulk_create(log, ignore_conflicts=True)
    items = [job.whose.item for job in finished]
    progress.read.update(item.kind for item in items if not (item.cancelled or item.unread))
    progress.tally["ask advisor"] += len(questions)
    return {job.whose.item: failure for job in everything if (failure := jobs[job.advisors_marks].failure)}


def _read_before_a_removal(marks: list[str]) -> set[str]:
    """Reading these again for a new field could bring back the words that a purge or an erasure has removed."""
    latest = Removal.of_further_words().order_by("-done_at").values("done_at")[:1]
    return set(Mined.objects.filter(mark__in=marks, at__lt=latest).values_list("mark", flat=True))


def read_jobs(jobs: list[Job], reader: Reader, today: date) -> None:
    """Give each job its findings, or the cause of its failure."""
    reader.read_ahead(correspondence_of(job.whose, today) for job in jobs)
    reader.screen_ahead(job.whose.item.subject for job in jobs)

    def read(job: Job) -> None:
        try:
            job.found = find_in(job.whose, reader, today)
        except ReaderUnavailable as error:
            job.put_off(error)
        except Exception:  # one odd text must not stop the night
            logger.exception("Item %s could not be read.", job.mark)
            job.failure = "Remy failed on its text; the server's log says where"

    with ThreadPoolExecutor(reader.threads) as pool:
        list(pool.map(read, jobs) if reader.threads > 1 else map(read, jobs))
    reader.encode_ahead(fact for job in jobs for findings in job.found.values() for fact in findings.facts)


def _rivalries(by_client: dict[str, list[tuple[Job, Findings]]], schema: Schema) -> Iterator[list[Rivalry]]:
    """Yield, for each item or dated entry, its facts with all that may be on file by the time they are written."""
    enriched = {field.enriches for field in schema.fields.values()}
    for client, parts in by_client.items():
        rows = latest_fact_rows_of([client]).filter(status__in=COMPARED).order_by("pk")
        known = [row.fact for row in rows.filter(Q(key="") | Q(field__in=enriched))]
        for _, findings in parts:
            prose = [fact for fact in findings.facts if _is_compared_as_prose(fact, schema)]
            prose.sort(key=lambda fact: fact.source.date)
            for _, entry in groupby(prose, key=lambda fact: fact.source.date):
                facts = list(entry)
                yield [Rivalry(fact, rivals_of(fact, known, schema)) for fact in facts]
                known = known + facts


def _is_compared_as_prose(fact: Fact, schema: Schema) -> bool:
    return not fact.key and schema.fields[fact.field].ownership != "mirror"


def _record(client: str, parts: list[tuple[Job, Findings]], reader: Reader, progress: Progress) -> None:
    try:
        progress.tally += service.record(
            client,
            [fact for _, findings in parts for fact in findings.facts],
            judge=reader,
            dropped=[source for _, findings in parts for source in findings.dropped],
            marks=[(job.whose.item.kind, job.mark) for job, _ in parts],
        )
    except (ReaderUnavailable, Refused) as error:
        if isinstance(error, CallFailed) and len(parts) > 1:  # one item's comparison must not hold up the others
            for part in parts:
                _record(client, [part], reader, progress)
            return
        for job, _ in parts:
            job.put_off(error)
