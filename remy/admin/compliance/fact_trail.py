"""Tells how a fact came to be as it is, from its client's journal."""

from dataclasses import dataclass
from datetime import datetime

from django.contrib.auth.models import User
from django.http import HttpResponse

from memory import service
from memory.access import NotFound, note_read, overseen_by
from memory.facts.fact import Fact
from memory.models import Client
from memory.queries.history import changes_in
from memory.queries.table_access import StoredFact, journal_entries_of, latest_fact_rows_of, question_rows_of
from memory.web.requests import SignedIn
from policies.markdown import parse
from policies.models import PolicyVersion
from policies.rules.screening import FINDINGS
from remy.admin.compliance.responses import render_page


@dataclass(frozen=True)
class TrailStep:
    """Describes one change to a fact, with the version of the policy that decided it."""

    at: datetime
    actor: str
    revision: int
    what: str
    value: str
    source: str
    because: str
    policy: PolicyVersion | None
    question: str  # the deciding one, as that version words it


def trail_of(client: Client, fact: Fact) -> list[TrailStep]:
    """Return every change to the fact, the oldest first."""
    entries = list(journal_entries_of(client).filter(journal__contains=f'"fact":"{fact.id}"').order_by("revision"))
    steps = []
    for entry, changes in changes_in(entries, withheld=set()):
        for change in changes:
            if change.fact != fact.id:
                continue
            version, question = _look_up(change.policy, entry.at)
            step = TrailStep(
                at=entry.at,
                actor=entry.record["header"]["actor"],
                revision=entry.revision,
                what=change.what.rstrip(","),
                value=change.value,
                source=change.source,
                because=change.because,
                policy=version,
                question=question,
            )
            steps.append(step)
    return steps


def _look_up(reference: service.PolicyReference | None, at: datetime) -> tuple[PolicyVersion | None, str]:
    """Return the version that a change cites, and that version's wording of the question that decided it."""
    if reference is None:
        return None, ""
    # After a rollback, two versions have one label. The time tells them apart.
    versions = PolicyVersion.objects.filter(name=reference.name, label=reference.label, at__lte=at)
    version = versions.order_by("number").last()
    if not (version and reference.question):
        return version, ""
    questions = list(parse(version.text)["Questions"].rows())
    return version, questions[reference.question - 1].values["question"]


def stored_fact(user: User, fact_id: str) -> StoredFact:
    """Return the row of a fact that the user oversees, and note the read."""
    row = latest_fact_rows_of(overseen_by(user)).filter(fact_id=fact_id).first()
    if row is None:
        raise NotFound(f"There is no fact {fact_id}.")
    note_read(user, f"fact {fact_id} in the admin", [row.client_id])
    return row


def fact_trail(request: SignedIn, fact_id: str) -> HttpResponse:
    """Show a fact with every change to it and every question that it raised."""
    row = stored_fact(request.user, fact_id)
    question_rows = question_rows_of([row.client]).filter(new=fact_id).order_by("asked_at")
    questions = [question_row.question for question_row in question_rows]
    context = {"client": row.client, "fact": row.fact, "steps": trail_of(row.client, row.fact), "questions": questions}
    can_purge = row.status != "purged" and row.field != FINDINGS and not row.client.hold
    return render_page(request, "fact_trail", f"Fact {fact_id}", can_purge=can_purge, **context)
