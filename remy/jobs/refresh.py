"""The refresh run: sync the core systems, mine the inbox, expire one-off mentions."""

from collections.abc import Callable

from django.utils import timezone

from memory import service
from memory.access import book_of
from memory.models import Run
from memory.reading.reader import Reader
from memory.recall import live_rows
from policies.loading import rulebook
from remy.jobs.core import sync_core
from remy.jobs.inbox import InboxRun
from remy.sources.status import SourceStatus


def refresh(run: Run, report: Callable[[str], None], *, accept_exports: bool = False) -> list[SourceStatus]:
    advisor, rules, now = run.advisor, rulebook(), timezone.localtime()
    reader = Reader(rules, report)
    core, tally = sync_core(advisor, reader, report, accept=accept_exports)
    inbox = InboxRun(advisor, reader, now, report)
    inbox.run()

    mentions = live_rows(book_of(advisor)).filter(field__in=[f.id for f in rules.schema.fields.values() if f.expires])
    days = ((row, rules.retention.expiry_of(row.fact.happens)) for row in mentions)
    for client in {row.client_id for row, day in days if day < now.date() or day != row.expires}:
        tally["expired"] += service.expire(client, now.date())

    run.items_read, run.tally = inbox.progress.read.total(), dict(tally + inbox.progress.tally)
    behind = set(service.publish_pending()).intersection(inbox.book.names)
    troubles = {
        "policies": list(rules.problems),
        "pages": [f"The folder of {client} cannot be written. Nothing is lost." for client in sorted(behind)],
    }
    own = [SourceStatus(name, True, True, problems=problems) for name, problems in troubles.items() if problems]
    return [core, *inbox.statuses.values(), *own]
