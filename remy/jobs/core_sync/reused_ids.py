"""Finds the ids under which nothing may be synced, because they have passed to another person or were erased."""

from collections.abc import Collection

from memory.models import Removal
from memory.queries.reused_ids import ids_with_another_person
from memory.service import CoreRecord
from remy.models import StoppedId
from remy.sources.run_report import SourceStatus, counted, list_briefly


def stop_changed_persons(records: dict[str, CoreRecord], status: SourceStatus) -> list[str]:
    """Stop, report and return each id whose person has changed. It stays stopped while the client master is out."""
    listed = [record for record in records.values() if record.advisor]
    listed_ids = {record.client_id for record in listed}
    changed = ids_with_another_person({record.client_id: record.person for record in listed})
    were_stopped = set(StoppedId.objects.values_list("pk", flat=True))
    settled = (were_stopped & listed_ids) - changed
    if settled:
        StoppedId.objects.filter(pk__in=settled).delete()
    newly_stopped = [StoppedId(client_id) for client_id in changed - were_stopped]
    StoppedId.objects.bulk_create(newly_stopped, ignore_conflicts=True)

    stopped = changed | (were_stopped - settled)
    status.stopped = [core_id for core_id, record in records.items() if record.client_id in stopped]
    if status.stopped:
        advice = "Nothing is synced for such an id until its advisor or compliance says who it is."
        status.report(
            f"The client master seems to mean another person by {list_briefly(status.stopped)}. {advice}",
            cause=f"The client master seems to mean another person by an id. {advice}",
        )
        status.problems.insert(0, status.problems.pop())  # The advisor is to read it first.
    return status.stopped


def report_erased_ids(records: dict[str, CoreRecord], known: Collection[str], status: SourceStatus) -> list[str]:
    """Report and return the ids that are not among the known clients, because their client has been erased."""
    erased = []
    for core_id, record in records.items():
        if core_id not in known and Removal.has_erased(record.client_id):
            erased.append(core_id)
    if erased:
        status.notes.append(
            f"The client master lists {counted(len(erased), 'erased id')}, which Remy does not sync: "
            f"{list_briefly(erased)}. If one is a new client's, compliance can say so under Findings."
        )
    return erased
