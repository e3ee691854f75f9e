"""How a fact came to be as it is, told from its client's journal."""

from dataclasses import dataclass
from datetime import datetime

from memory import service
from memory.facts.fact import Fact
from memory.models import Client
from memory.queries.history import changes_in
from memory.queries.rows import journal_entries_of
from policies.markdown import parse
from policies.models import PolicyVersion


@dataclass(frozen=True)
class Step:
    at: datetime
    actor: str
    revision: int
    what: str
    value: str
    source: str
    because: str
    policy: PolicyVersion | None
    question: str  # the deciding one, as that version words it


def trail_of(client: Client, fact: Fact) -> list[Step]:
    entries = list(journal_entries_of(client).filter(journal__contains=f'"fact":"{fact.id}"').order_by("revision"))
    return [
        Step(
            entry.at,
            entry.record["header"]["actor"],
            entry.revision,
            change.what.rstrip(","),
            change.value,
            change.source,
            change.because,
            *_cited(change.policy, entry.at),
        )
        for entry, changes in changes_in(entries, withheld=set())
        for change in changes
        if change.fact == fact.id
    ]


def _cited(reference: service.PolicyReference | None, at: datetime) -> tuple[PolicyVersion | None, str]:
    if reference is None:
        return None, ""
    # After a rollback, two versions have one text.
    version = (
        PolicyVersion.objects.filter(name=reference.name, label=reference.label, at__lte=at).order_by("number").last()
    )
    if not (version and reference.question):
        return version, ""
    return version, list(parse(version.text)["Questions"].rows())[reference.question - 1].values["question"]
