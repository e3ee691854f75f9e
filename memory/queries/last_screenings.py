"""Reads when each client was last screened against the lists."""

from collections import defaultdict

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet

from memory.access import book_of
from memory.facts.fact import Fact
from memory.models import Client, Job, Run, Screening
from memory.models.contents import FactRow
from memory.queries.runs import latest_run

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


def screenings_of(clients: QuerySet[Client] | list[Client]) -> QuerySet[Screening]:
    """Return the last screening of each, unless a name, birth date, nationality or household member is newer."""
    newer = FactRow.objects.filter(
        client=OuterRef("client"), since__gt=OuterRef("revision"), field__in=IDENTITY, until=None, status="current"
    )
    return Screening.objects.filter(client__in=clients).exclude(Exists(newer))


def last_screening(client: Client) -> Run | None:
    """Return the run that last screened the client as they are now, or a later one that could screen nobody."""
    latest = latest_run(client.advisor, Job.SCREENING, ended=True)
    if latest and latest.state in (Run.State.UNAVAILABLE, Run.State.FAILED):
        return latest
    screening = screenings_of([client]).first()
    return screening.run if screening else None
