"""How a fact came to be as it is, told from its client's journal."""

import re
from dataclasses import dataclass
from datetime import datetime

from memory import service
from memory.facts.fact import Fact
from memory.models import Client, Entry
from policies.markdown import parse
from policies.models import PolicyVersion

CITATION = re.compile(r"(?:question (\d) of )?([a-z-]+) ((?:shipped|bank)-[0-9a-f]{8})")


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
    entries = list(Entry.objects.filter(client=client, journal__contains=f'"fact":"{fact.id}"').order_by("revision"))
    return [
        Step(
            entry.at,
            entry.record["header"]["actor"],
            entry.revision,
            change.what.rstrip(","),
            change.value,
            change.source,
            change.because,
            *_cited(change.because, entry.at),
        )
        for entry, changes in service.changes_in(entries, withheld=set())
        for change in changes
        if change.fact == fact.id
    ]


def _cited(because: str, at: datetime) -> tuple[PolicyVersion | None, str]:
    if not (found := CITATION.search(because)):
        return None, ""
    # After a rollback, two versions have one text.
    version = PolicyVersion.objects.filter(name=found[2], label=found[3], at__lte=at).order_by("number").last()
    if not (version and found[1]):
        return version, ""
    return version, list(parse(version.text)["Questions"].rows())[int(found[1]) - 1].values["question"]
