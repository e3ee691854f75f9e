"""Does the refresh run: syncs the core systems, mines the sources and expires one-off mentions."""

from contextlib import suppress

from django.contrib.auth.models import User
from django.db.models import Q
from filelock import Timeout

from memory import service
from memory.access import advisors, book_of
from memory.check.judge import ReaderUnavailable
from memory.mining.after_a_handover import mined_for, recent_handovers
from memory.mining.manual_filing import empty_answered
from memory.models import Handover
from memory.queries.facts import live_rows
from memory.queries.runs import run_lock
from memory.queries.unchecked import all_clients
from remy.jobs.core_sync.sync import sync_core
from remy.jobs.job_step import Work
from remy.jobs.mine_crm_notes import mine_notes
from remy.jobs.mine_inbox import InboxRun
from remy.jobs.mine_live_sources import read_connections
from remy.jobs.mine_web import mine_the_web
from remy.jobs.mining_batches import Miner

MOST_CAUSES = 3  # that are given for one source of an advisor who has left


def refresh(work: Work) -> None:
    """Do one step of an advisor's refresh."""
    sync_core(work)
    mine_notes(work)  # before the mail, since a CRM's past is mostly older than a mailbox's
    if not work.has_more:
        _mine_everything(work)
    _mine_for_leavers(work)
    mine_the_web(work)
    empty_answered(work.now)
    _expire_mentions(work)
    if not work.has_more:
        _store_vectors(work)


def _store_vectors(work: Work) -> None:
    """Prepare the book's new facts for questions. What there is no time for is left to the next refresh."""
    has_more = True
    with suppress(ReaderUnavailable):  # Mining reports that, and a question does without the vectors.
        while has_more and not work.is_time_up:
            has_more = service.store_vectors(book_of(work.advisor), work.rules.schema, work.reader.vectors_of)


def _expire_mentions(work: Work) -> None:
    """Expire the one-off mentions whose time is up, and mend the day of those for which the policy has changed."""
    rules = work.rules
    expiring_fields = [field.id for field in rules.schema.fields.values() if field.expires]
    clients = set()
    for row in live_rows(book_of(work.advisor)).filter(field__in=expiring_fields):
        expiry = rules.retention.expiry_of(row.fact.happens)
        if expiry < work.today or expiry != row.expires:
            clients.add(row.client_id)
    for client in clients:
        work.tally["expired"] += service.expire(client, work.today)


def _mine_everything(work: Work) -> None:
    """Mine all of the advisor's sources, and note that they have been read for the clients who have left the book."""
    handovers = list(recent_handovers().filter(former=work.advisor).values_list("pk", flat=True))
    mine_sources(work)
    if not work.has_more:
        Handover.objects.filter(pk__in=handovers).update(read_at=work.now)


def _mine_for_leavers(work: Work) -> None:
    """Read the sources of those from whom the advisor has taken over, if they have no runs of their own any more."""
    inherited = recent_handovers().filter(client__advisor=work.advisor).exclude(former__in=advisors())
    for leaver in User.objects.filter(pk__in=inherited.values("former")).order_by("pk"):
        leavers_work = Work(leaver, work.reader, work.report, work.tell, deadline=work.deadline)
        try:
            with run_lock(leaver).acquire(blocking=False):
                _mine_everything(leavers_work)
        except Timeout:  # another successor's run is at it
            continue
        work.has_more |= leavers_work.has_more
        work.items_read += leavers_work.items_read
        work.tally += leavers_work.tally
        _report_on_leaver(work, leavers_work)


def _report_on_leaver(work: Work, leavers_work: Work) -> None:
    """Report which of a leaver's sources could not be read.

    Only a sole successor is given the causes, because the name of a file can name a client.
    """
    others = all_clients().filter(Q(pk__in=mined_for(leavers_work.advisor)) | Q(advisor=leavers_work.advisor))
    is_sole_successor = not others.exclude(advisor=work.advisor).exists()
    for source in leavers_work.sources:
        if not source.problems:
            continue
        sentences = [f"Not all of {leavers_work.advisor.get_full_name()}'s {source.name} could be read."]
        if is_sole_successor:
            sentences += source.problems[:MOST_CAUSES]
        work.add_problem("handover", " ".join(sentences))


def mine_sources(work: Work, *only: str) -> None:
    """Mine what is new in the inbox and at the live sources. A monitor names `only` some, and gets only their clues."""
    miner = Miner(work, only)
    InboxRun(miner).run()
    read_connections(miner)
    miner.finish()
