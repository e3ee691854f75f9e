"""Writes each client's register of open cases, promises, actions and deadlines again, from the pages that hold them."""

from memory import service
from memory.facts.derived import shown_by
from memory.models import Job
from remy.jobs.context import Work
from remy.monitors.monitor import Monitor
from remy.sources.status import SourceStatus


def run(work: Work) -> None:
    schema, status = work.rules.schema, SourceStatus("memory", supplied=True, usable=True)
    registers = [field for field in schema.fields.values() if field.built_as == "open items"]
    for client, facts in Monitor(work, Job.IN_FLIGHT).book(*schema.open_item_fields):
        service.redraw(client.id, {field.page for field in registers})
        status.read += 1
        for item in (item for field in registers for item in shown_by(field, facts, schema)):
            is_late = bool(item.due and item.due.last_day < work.today)
            work.tally.update({"open items": 1, "overdue": is_late})
            work.tell(client.id, ", ".join([str(item), *["overdue"] * is_late, *item.caveats]))
    status.notes.append(f"Wrote the registers of {status.read} clients. They need no outside source.")
    work.sources.append(status)
