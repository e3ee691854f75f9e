"""The refresh run: sync the core systems, mine the sources, expire one-off mentions."""

from django.contrib.auth.models import User
from django.db.models import Q
from filelock import Timeout

from memory import service
from memory.access import advisors, book_of, mined_for, recent_handovers
from memory.mining.manual_filing import empty_answered
from memory.models import Client, Handover
from memory.queries.facts import live_rows
from memory.queries.runs import run_lock
from remy.jobs.context import Work
from remy.jobs.core_sync import sync_core
from remy.jobs.inbox import InboxRun
from remy.jobs.live_sources import read_connections
from remy.jobs.mining import Miner


def refresh(work: Work) -> None:
    sync_core(work)
    _mine_everything(work)
    _mine_for_leavers(work)
    empty_answered(work.now)

    rules = work.rules
    expiring = [field.id for field in rules.schema.fields.values() if field.expires]
    mentions = live_rows(book_of(work.advisor)).filter(field__in=expiring)
    days = ((row, rules.retention.expiry_of(row.fact.happens)) for row in mentions)
    for client in {row.client_id for row, day in days if day < work.today or day != row.expires}:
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
        theirs = Work(leaver, work.reader, work.report, work.tell, deadline=work.deadline)
        try:
            with run_lock(leaver).acquire(blocking=False):
                _mine_everything(theirs)
        except Timeout:  # another successor's run is at it
            continue
        work.has_more |= theirs.has_more
        work.items_read += theirs.items_read
        work.tally += theirs.tally
        _report_on_leaver(work, theirs)


def _report_on_leaver(work: Work, theirs: Work) -> None:
    """Give the causes only to a sole successor, because the name of a file can name a client."""
    others = Client.objects.filter(Q(pk__in=mined_for(theirs.advisor)) | Q(advisor=theirs.advisor))
    is_sole_successor = not others.exclude(advisor=work.advisor).exists()
    for source in theirs.sources:
        if source.problems:
            causes = source.problems if is_sole_successor else []
            lead = f"Not all of {theirs.advisor.get_full_name()}'s {source.name} could be read."
            work.add_problem("handover", " ".join([lead, *causes[:3]]))


def mine_sources(work: Work, *only: str) -> None:
    """Mine what is new in the inbox and at the live sources. A monitor names `only` some, and gets only their clues."""
    miner = Miner(work, only)
    InboxRun(miner).run()
    read_connections(miner)
    miner.finish()
