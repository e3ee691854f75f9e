"""Notes the sent mail that seems to keep a promise. Only the advisor closes one."""

from functools import partial

from memory.access import book_of
from memory.facts.derived_fields import is_open
from memory.facts.fact import LOOKS_DONE, Fact
from memory.models import Client, Clue, Job
from memory.queries.who_owes_a_task import Sides
from memory.service import Report
from remy.jobs.core_sync.sync import sync_core
from remy.jobs.job_step import Work
from remy.jobs.refresh import mine_sources
from remy.monitors.base import Monitor


def run(work: Work) -> None:
    """Mine the new mail, and compare what was sent with each item that the bank owes a client."""
    sync_core(work, "household")
    mine_sources(work, "mail")
    monitor = Monitor(work, Job.ACTIONS)
    monitor.delete_old_clues(Clue.Kind.DEED, work.rules.monitors.actions.look_back_days)
    if work.has_more:
        return
    sent_mails = monitor.clues_by_client(Clue.Kind.DEED)
    schema = work.rules.schema
    sides = Sides(book_of(work.advisor))
    for client, facts in monitor.each_client(*schema.open_item_fields):
        owed = []
        for fact in facts:
            if is_open(fact, schema) and sides.who_owes(fact, client) == "advisor" and not fact.monitor:
                owed.append(fact)
        monitor.file_report(client, partial(_report_items_that_look_done, work, client, owed, sent_mails[client.id]))


def _report_items_that_look_done(work: Work, client: Client, owed: list[Fact], sent_mails: list[Clue]) -> Report:
    """Return the items that looked done before, and the others with the first mail that seems to fulfil them."""
    looking_done = {item.id: item for item in owed if item.hints}
    for mail in sent_mails:
        items = [item for item in owed if _could_fulfil(mail, item)]
        quotes = work.reader.items_that_look_done(mail.quotes, mail.about, items)
        for item in items:
            if item.id in quotes and item.id not in looking_done:
                hint = mail.source.but(quote=quotes[item.id], note=LOOKS_DONE)
                looking_done[item.id] = item.but(sources=(hint,))
    for item in looking_done.values():
        work.tell(client.id, f"“{item.text}” looks done, by the mail of {item.hints[0].date}")
        work.tally[LOOKS_DONE] += 1
    return Report(assessments=list(looking_done.values()))


def _could_fulfil(mail: Clue, item: Fact) -> bool:
    """Return whether the mail is worth comparing with the item.

    The mail that makes a promise does not keep it, and the advisor may have said that this one does not.
    """
    if mail.date < item.source.date or mail.item == item.source.item:
        return False
    was_noted_before = any(source.note and source.item == mail.item for source in item.sources)
    return not was_noted_before
