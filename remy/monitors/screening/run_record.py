"""Records which clients a run has screened, so that compliance sees who has not been."""

from datetime import date

from django.contrib.auth.models import User

from memory.access import book_of
from memory.models import Client, Job, Run, Screening


def note_screened(advisor: User, clients: list[Client], oldest_list: date | None) -> None:
    """Record that the advisor's present run has checked these clients, as they stood when it loaded them."""
    run = Run.objects.filter(advisor=advisor, job=Job.SCREENING, state=Run.State.RUNNING).latest("pk")
    remaining = set(book_of(advisor).values_list("pk", flat=True))  # one may have been erased meanwhile
    rows = []
    for client in clients:
        if client.id in remaining:
            rows.append(Screening(client=client, run=run, revision=client.revision, oldest_list=oldest_list))
    Screening.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["client"], update_fields=["run", "revision", "oldest_list"]
    )
