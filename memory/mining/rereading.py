"""Reads old items again. It files statements alone: registers, clues and the mining log stay the refresh's."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from itertools import combinations
from pathlib import PurePath

from memory import service
from memory.access import Refused
from memory.check.matching import ReaderUnavailable
from memory.facts.fact import Fact
from memory.facts.items import Item
from memory.mining.attribution import Attribution, Owners
from memory.mining.candidates import SOMEONE
from memory.mining.directory import Book
from memory.mining.pipeline import Job, Progress, read_jobs
from memory.models import Mined, Removal, Unfiled
from memory.queries.rows import latest_fact_rows_of
from memory.reading.reader import Reader
from memory.text import grammar
from memory.text.phrases import WORD

HELD_BACK = "held back"  # the heading under which a run counts the statements that a removal keeps out
MOST_CHOICES = 10  # clients among whom an earlier "Whose is this?" is looked for in every combination
CURRENCIES = grammar.words("chf eur usd gbp")


def reread(
    whose: Sequence[Attribution], book: Book, reader: Reader, today: date, progress: Progress
) -> dict[Item, str]:
    """Record what earlier readings missed, and return the items that could not be read, each with the cause."""
    jobs = _worth_reading(whose)
    read_jobs(jobs, reader, today)
    missed: dict[str, list[tuple[Job, Fact]]] = defaultdict(list)
    for job in jobs:
        removals = RemovalsSince(job, book)
        cards = _cards_about(job, book)
        for owners, findings in job.found.items():
            client = _client_for(owners, job, cards)
            statements = [fact for fact in findings.facts if not fact.key]
            allowed = [fact for fact in statements if removals.allow(fact, owners)]
            progress.tally[HELD_BACK] += len(statements) - len(allowed)
            if client in book.names:
                missed[client] += [(job, _owned_by(book.names[client], fact)) for fact in allowed]
            elif not cards and not owners.certain:
                register_rows = [fact for fact in findings.facts if fact.key and not removals.exist]
                progress.tally["ask advisor"] += _ask_whose(job, owners, allowed, register_rows)
    for client, found in missed.items():
        _record(client, found, reader, progress)

    progress.read.update(job.whose.item.kind for job in jobs if not job.failure)
    return {job.whose.item: job.failure for job in jobs if job.failure}


def _worth_reading(whose: Sequence[Attribution]) -> list[Job]:
    """Return a job for each item that concerns a client, the oldest first. Of copies and of a series, one is enough."""
    jobs: dict[frozenset[str], Job] = {}
    for one in sorted(whose, key=lambda one: one.item.at):
        if one.clients and not one.item.cancelled:
            job = Job(one)
            jobs.setdefault(job.advisors_marks, job)
    marks = [job.mark for job in jobs.values()]
    erased = set(Mined.objects.filter(scope=Mined.ERASED, mark__in=marks).values_list("mark", flat=True))
    return [job for job in jobs.values() if job.mark not in erased]


class RemovalsSince:
    """The purges and erasures that came after an item. Remy does not keep the words that they removed."""

    def __init__(self, job: Job, book: Book) -> None:
        self._book = book
        later = Removal.of_further_words().filter(done_at__gte=_first_known(job))
        self._purged = set(later.filter(kind=Removal.Kind.PURGE).values_list("client", flat=True))
        self._has_erasure = later.filter(kind=Removal.Kind.ERASURE).exists()

    @property
    def exist(self) -> bool:
        return bool(self._purged) or self._has_erasure

    def allow(self, fact: Fact, owners: Owners) -> bool:
        """Return whether the statement is sure to bring nothing back."""
        if not self._purged.isdisjoint(owners.clients):
            return False
        if not self._has_erasure:
            return True
        if not owners.certain:  # the erasure may have taken its card away
            return False
        return not _may_name_others(fact, [self._book.names[owners.certain], self._book.advisor.get_full_name()])


def _first_known(job: Job) -> datetime:
    """Return the item's own time, or that of its first reading if a file has been touched or an event lies ahead."""
    readings = Mined.objects.filter(mark__in=[job.mark, *job.advisors_marks]).values_list("at", flat=True)
    return min([job.whose.item.at, *readings])


def _may_name_others(fact: Fact, known_names: list[str]) -> bool:
    """Return whether it has an address, or a capitalised word that is not known to be harmless."""
    text = " ".join([fact.in_full, fact.person, fact.said_by, fact.source.quote])
    if fact.source.kind in ("document", "transcript"):  # a file's name can have a person's in lower case
        text += " " + PurePath(fact.source.ref.rpartition(">")[2]).stem.title()
    harmless = set(grammar.words_in(" ".join(known_names))) | grammar.LITTLE | grammar.NO_NAMES | CURRENCIES
    for word in WORD.findall(text):
        if word[0].isupper() and not harmless.issuperset(grammar.words_in(word)):
            return True
    return "@" in text


def _cards_about(job: Job, book: Book) -> list[Unfiled]:
    """Return the item's "Whose is this?" cards. An earlier reader may have offered other clients than today's."""
    groups = [owners.clients for owners in job.found]
    groups += [part.owners.clients for part in job.whose.blocks]
    clients = sorted(job.whose.clients.union(*groups))[:MOST_CHOICES]
    for size in range(1, len(clients) + 1):
        groups += map(frozenset, combinations(clients, size))
    ids = {Unfiled.id_of(book.advisor, group, job.mark) for group in groups}
    return list(Unfiled.objects.in_bulk(ids).values())


def _client_for(owners: Owners, job: Job, cards: list[Unfiled]) -> str:
    """Return whose the statements are, by the advisor's answer where they were asked. Empty if that is not settled."""
    if owners.certain in job.whose.present or not cards:
        return owners.certain or ""
    fitting = [card for card in cards if set(card.choices) == owners.clients]
    if not fitting:
        fitting = [card for card in cards if not owners.clients.isdisjoint(card.choices)]
    if not fitting:
        return owners.certain or ""
    answers = {card.answer for card in fitting}
    if len(answers) == 1 and answers <= owners.clients:
        return answers.pop()
    return ""


def _owned_by(client_name: str, fact: Fact) -> Fact:
    if fact.cells.get("owner") == SOMEONE:
        return fact.but(cells=fact.cells | {"owner": client_name})
    return fact


def _ask_whose(job: Job, owners: Owners, statements: list[Fact], register_rows: list[Fact]) -> int:
    """Make a card for the statements that none of the possible clients has on file, and return how many were made."""
    if not statements:
        return 0
    rows = latest_fact_rows_of(owners.clients).filter(key="")
    on_file = [row.fact for row in rows]
    missed = [fact for fact in statements if not service.rests_on_words_of(on_file, fact, is_reread=True)]
    if not missed:
        return 0
    Unfiled.of(job.whose.book.advisor, owners.clients, [*missed, *register_rows], job.mark).save()
    return 1


def _record(client: str, found: list[tuple[Job, Fact]], reader: Reader, progress: Progress) -> None:
    if not found:
        return
    try:
        progress.tally += service.record_missed(client, [fact for _, fact in found], judge=reader)
    except (ReaderUnavailable, Refused) as error:
        for job, _ in found:
            job.failure = str(error)
