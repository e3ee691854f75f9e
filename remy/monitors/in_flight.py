"""Writes each client's register of open cases, promises, actions and deadlines again, from the pages that hold them."""

from memory import service
from memory.facts.derived_fields import shown_by
from memory.facts.fact import Fact
from memory.models import Client, Job
from remy.jobs.job_step import Work
from remy.monitors.base import Monitor
from remy.sources.run_report import SourceStatus


def run(work: Work) -> None:
    """Draw each client's registers again, and tell of every open item."""
    schema = work.rules.schema
    status = SourceStatus("memory", supplied=True, usable=True)
    registers = [field for field in schema.fields.values() if field.built_as == "open items"]
    pages = {register.page for register in registers}
    for client, facts in Monitor(work, Job.IN_FLIGHT).each_client(*schema.open_item_fields):
        service.redraw(client.id, pages)
        status.read += 1
        for register in registers:
            for item in shown_by(register, facts, schema):
                _tell_of_item(work, client, item)
    status.notes.append(f"Wrote the registers of {status.read} clients. They need no outside source.")
    work.sources.append(status)


def _tell_of_item(work: Work, client: Client, item: Fact) -> None:
    is_overdue = item.due is not None and item.due.last_day < work.today
    work.tally.update({"open items": 1, "overdue": is_overdue})
    parts = [str(item)]
    if is_overdue:
        parts.append("overdue")
    parts += item.caveats
    work.tell(client.id, ", ".join(parts))
