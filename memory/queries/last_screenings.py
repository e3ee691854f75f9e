"""Reads when each client was last screened against the lists."""

from collections import defaultdict
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Exists, F, OuterRef, QuerySet

from memory.access import book_of
from memory.facts.fact import Fact
from memory.models import Client, Job, Run
from memory.models.contents import FactRow
from memory.queries.runs import latest_run
from memory.queries.table_access import query_for

IDENTITY = ("name", "date-of-birth", "nationality", "household")  # the fields that say who is screened


def replaced_identities(advisor: User) -> defaultdict[str, list[Fact]]:
    """Return the birth dates and household rows that are no longer in force, for each client of the advisor's book."""
    rows = FactRow.objects.filter(
        client__in=book_of(advisor), field__in=("date-of-birth", "household"), until=None, status="history"
    )
    facts = defaultdict(list)
    for row in rows:
        facts[row.client_id].append(row.fact)
    return facts


def with_last_screening(clients: QuerySet[Client]) -> Any:
    """Give each client the `run` and the `oldest_list` of their last screening, which are None without one.

    It `is_outdated` if a name, birth date, nationality or household member is newer.
    """
    newer = FactRow.objects.filter(
        client=OuterRef("pk"),
        since__gt=OuterRef("screening__revision"),
        field__in=IDENTITY,
        until=None,
        status="current",
    )
    return clients.annotate(run=F("screening__run"), oldest_list=F("screening__oldest_list"), is_outdated=Exists(newer))


def last_screening(client: Client) -> Run | None:
    """Return the run that last screened the client as they are now, or a later one that could screen nobody."""
    latest = latest_run(client.advisor, Job.SCREENING, ended=True)
    if latest and latest.state in (Run.State.UNAVAILABLE, Run.State.FAILED):
        return latest
    vouched_for = with_last_screening(query_for([client])).filter(is_outdated=False)
    return Run.objects.filter(pk__in=vouched_for.values("run")).first()
