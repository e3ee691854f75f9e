"""Notes the sent mail that seems to keep a promise. Only the advisor closes one."""

from functools import partial

from memory.facts.derived import is_open
from memory.facts.fact import LOOKS_DONE, Fact
from memory.models import Client, Clue, Job
from memory.queries.facts import staff_names
from memory.service import Report
from remy.jobs.context import Work
from remy.jobs.core_sync import sync_core
from remy.jobs.refresh import mine_sources
from remy.monitors.monitor import Monitor


def run(work: Work) -> None:
    sync_core(work, "household")
    mine_sources(work, "mail")
    monitor, schema, ours = Monitor(work, Job.ACTIONS), work.rules.schema, {"", *staff_names()}
    sent = monitor.clues(Clue.Kind.DEED, kept_days=work.rules.monitors.actions.look_back_days)
    for client, facts in () if work.has_more else monitor.book(*schema.open_item_fields):
        owed = [f for f in facts if is_open(f, schema) and f.cells.get("owner", "") in ours and not f.monitor]
        monitor.file(client, partial(_look_at, work, client, owed, sent[client.id]))


def _look_at(work: Work, client: Client, owed: list[Fact], sent: list[Clue]) -> Report:
    found = {item.id: item for item in owed if item.hints}
    for mail in sent:
        # The mail that makes a promise does not keep it, and the advisor may have said that this one does not.
        items = [item for item in owed if item.source.date <= mail.date and not _is_spoken_for(item, mail)]
        deeds = work.reader.items_that_look_done(mail.quotes, mail.about, items)
        for item in (item for item in items if item.id in deeds and item.id not in found):
            found[item.id] = item.but(sources=(mail.source.but(quote=deeds[item.id], note=LOOKS_DONE),))
    for item in found.values():
        work.tell(client.id, f"“{item.text}” looks done, by the mail of {item.hints[0].date}")
        work.tally[LOOKS_DONE] += 1
    return Report(assessments=list(found.values()))


def _is_spoken_for(item: Fact, mail: Clue) -> bool:
    return item.source.item == mail.item or any(one.note and one.item == mail.item for one in item.sources)
