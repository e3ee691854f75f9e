"""Decides which of a client's documents need renewing. The monitor, Today, briefs and letters all ask here."""

from collections.abc import Iterable
from datetime import date, timedelta

from memory.facts.fact import TEXT_LIMIT, Fact
from memory.text.folding import fold
from memory.text.shortening import shorten
from policies.markdown import fill
from policies.rules.doc_expiry import DocExpiryPolicy

NOT_AT_HAND = ("expired", "missing", "requested")  # the states in which a document cannot replace another


def to_renew(facts: Iterable[Fact], today: date, policy: DocExpiryPolicy) -> list[Fact]:
    """Return one client's documents that have expired or soon will, and that nothing has replaced. The soonest lead."""
    register = [fact for fact in facts if fact.field == policy.field and fact.status == "current"]
    in_use = [document for document in register if document.cells.get("state") not in policy.ended_states]
    limit = today + timedelta(days=policy.warn_days_before)
    due = []
    for document in in_use:
        if document.due and document.due.last_day <= limit:
            has_expired = document.due.last_day < today or document.cells.get("state") == "expired"
            # Two that are both valid may be two countries' passports, and the first to expire is still needed.
            if not (has_expired and any(_replaces(other, document, today) for other in in_use)):
                due.append(document)
    return sorted(due, key=lambda document: str(document.due))


def reminder_text(document: Fact, policy: DocExpiryPolicy) -> str:
    """Return the words of the open item that asks for the document's renewal."""
    return shorten(fill(policy.item, document=document.text), TEXT_LIMIT)


def _replaces(new: Fact, old: Fact, today: date) -> bool:
    """Return whether `new` is a valid document of the same name."""
    if new.id == old.id or fold(new.text) != fold(old.text) or new.cells.get("state") in NOT_AT_HAND:
        return False
    return new.due is not None and new.due.last_day >= today
