"""Finds the documents that have expired or soon will, and the copies that came by mail but are not registered."""

from functools import partial

from memory.facts.expiring_documents import reminder_text, to_renew
from memory.facts.fact import Fact
from memory.mining.whose_document_copy import copies_by_mail
from memory.models import Client, Clue, Job
from memory.service import Report
from remy.jobs.core_sync.sync import sync_core
from remy.jobs.job_step import Work
from remy.jobs.refresh import mine_sources
from remy.monitors.base import Monitor, current_facts


def run(work: Work) -> None:
    """Sync the register of documents, mine the new mail, and keep an open item for each document that is due."""
    policy = work.rules.doc_expiry
    sync_core(work, policy.field, "household")
    mine_sources(work, "mail")
    monitor = Monitor(work, Job.DOC_EXPIRY, writes_to=policy.item_goes_in)
    monitor.delete_old_clues(Clue.Kind.COPY, policy.copies.look_back_days)
    if work.has_more or not monitor.can_write:
        return
    mails = monitor.clues_by_client(Clue.Kind.COPY)
    for client, facts in monitor.each_client(policy.field, "household"):
        monitor.file_report(client, partial(_report_due_documents, monitor, client, facts, mails[client.id]))


def _report_due_documents(monitor: Monitor, client: Client, facts: list[Fact], mails: list[Clue]) -> Report:
    """Return a task for each document to renew, and let the tasks of the other documents lapse."""
    work = monitor.work
    policy = work.rules.doc_expiry
    tasks = []
    for document in to_renew(facts, work.today, policy):
        if not document.due:
            continue
        last_day = document.due.last_day
        copies = copies_by_mail(document, client, current_facts(facts, "household"), mails, policy.copies)
        text = reminder_text(document, policy)
        sources = [document.source, *copies]
        tasks.append(monitor.make_task(text, about=(document.text, last_day), sources=sources, due=document.due))

        verb = "expired" if last_day < work.today else "expires"
        finding = f"{document.text} {verb} on {last_day}"
        if copies:
            finding += f"; a copy came by mail on {copies[-1].date}, and is not yet in KYC"
        work.tell(client.id, finding)
        work.tally["documents due"] += 1
    return Report(tasks, lapsed=monitor.find_lapsed(facts, tasks, "the register no longer has it as expiring"))
