"""Finds the documents that have expired or soon will, and the copies that came by mail but are not registered."""

from functools import partial

from memory.facts.documents import reminder_text, to_renew
from memory.facts.fact import COPY_RECEIVED, Fact, Source
from memory.mining.copy_holders import RELATIVES, THE_CLIENT
from memory.mining.monitor_clues import as_words
from memory.mining.names import is_company, name_of, words_of
from memory.models import Client, Clue, Job
from memory.service import Report
from memory.text.account_names import people_in
from memory.text.strings import fold
from memory.text.word_list import names_any
from policies.rules.doc_expiry import Copies
from remy.jobs.context import Work
from remy.jobs.core_sync import sync_core
from remy.jobs.refresh import mine_sources
from remy.monitors.monitor import Monitor, current_facts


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
        holder = _holder_of(document, client, current_facts(facts, "household"))
        copies = _copies_of(document, [mail for mail in mails if mail.source.note == holder], policy.copies)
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


def _holder_of(document: Fact, client: Client, household: list[Fact]) -> str | None:
    """Return whose document the register says it is, as a clue names them. Return None if that is in doubt."""
    if is_company(client.name):
        return THE_CLIENT
    people = {name_of(person) for person in people_in(client.name)}
    is_joint = len(people) > 1
    others = {name_of(member.text) for member in household} - people
    if is_joint:
        others |= people
    named = {name[0] for name in others if name} & set(words_of(document.text))
    if len(named) == 1:
        return named.pop()
    if named or RELATIVES.search(fold(document.text)):
        return None
    return THE_CLIENT


def _copies_of(document: Fact, mails: list[Clue], policy: Copies) -> list[Source]:
    """Return a source for each mail that names the document, in its text or in an attachment's name."""
    names = _names_of(document, policy)
    copies = []
    for mail in mails:
        file_names = mail.about.split("\n")[1:]  # the first line is the subject
        quotes = [quote for quote in mail.quotes if names_any(quote, names)]
        quotes += [file_name for file_name in file_names if names_any(as_words([file_name]), names)]
        if quotes:
            copies.append(mail.source.but(quote=quotes[0], note=COPY_RECEIVED))
    return copies


def _names_of(document: Fact, policy: Copies) -> tuple[str, ...]:
    """Return the document's name in the register, and the policy's other names for its kind."""
    names = [document.text]
    for kind in policy.names:
        spellings = (kind.document, *kind.also_named)
        if names_any(document.text, spellings):
            names += spellings
    return tuple(names)
