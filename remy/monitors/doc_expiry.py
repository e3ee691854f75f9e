"""Documents that have expired or soon will, and the copies that have come by mail but not yet reached the register."""

from collections.abc import Iterator
from functools import partial

from memory.facts.documents import to_renew
from memory.facts.fact import COPY_RECEIVED, Fact, Source
from memory.mining.monitor_clues import as_words
from memory.models import Client, Clue, Job
from memory.service import Report
from memory.text.word_list import names_any
from policies.markdown import fill
from policies.rules.doc_expiry import Copies
from remy.jobs.context import Work
from remy.jobs.core_sync import sync_core
from remy.jobs.refresh import mine_sources
from remy.monitors.monitor import Monitor


def run(work: Work) -> None:
    policy = work.rules.doc_expiry
    sync_core(work, policy.field, "household")
    mine_sources(work, "mail")
    monitor = Monitor(work, Job.DOC_EXPIRY, writes_to=policy.item_goes_in)
    mails = monitor.clues(Clue.Kind.COPY, kept_days=policy.copies.look_back_days)
    for client, facts in monitor.book(policy.field) if monitor.can_write and not work.has_more else ():
        monitor.file(client, partial(_look_at, monitor, client, facts, mails[client.id]))


def _look_at(monitor: Monitor, client: Client, facts: list[Fact], mails: list[Clue]) -> Report:
    work, policy, items = monitor.work, monitor.work.rules.doc_expiry, []
    for document in to_renew(facts, work.today, policy):
        if document.due:
            day = document.due.last_day
            copies = list(_copies_of(document, mails, policy.copies))
            sources, text = [document.source, *copies], fill(policy.item, document=document.text)
            items.append(monitor.task(text, about=(document.text, day), sources=sources, due=document.due))
            arrived = f"; a copy came by mail on {copies[-1].date}, and is not yet in KYC" if copies else ""
            work.tell(client.id, f"{document.text} {'expired' if day < work.today else 'expires'} on {day}{arrived}")
            work.tally["documents due"] += 1
    return Report(items, lapsed=monitor.lapsed(facts, items, "the register no longer has it as expiring"))


def _copies_of(document: Fact, mails: list[Clue], policy: Copies) -> Iterator[Source]:
    spellings = ((one.document, *one.also_named) for one in policy.names)
    names = (document.text, *(name for some in spellings if names_any(document.text, some) for name in some))
    for mail in mails:
        _, *files = mail.about.split("\n")
        quotes = [quote for quote in mail.quotes if names_any(quote, names)]
        quotes += [name for name in files if names_any(as_words([name]), names)]
        if quotes:
            yield mail.source.but(quote=quotes[0], note=COPY_RECEIVED)
