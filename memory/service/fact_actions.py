"""These writes confirm a proposal, take back what was saved without asking, or withdraw a meeting.

Each is logged, and none erases the past.
"""

from collections.abc import Mapping

from django.contrib.auth.models import User

from memory.access import NotFound, Refused
from memory.facts.fact import IN_FORCE, ON_PAGE, Fact
from memory.service import outcomes
from memory.service.answers import as_confirmed
from memory.service.transaction import require_writable, write_as_system, write_as_user
from memory.store.change_log import Action
from memory.store.draft import Draft
from policies.rules.screening import FINDINGS


def confirm(user: User, client_id: str, fact_id: str) -> None:
    """Confirm a proposal that the allowlist let through without a card."""

    def change(draft: Draft) -> None:
        for fact in draft.find(id=[fact_id], status=["current"]):
            if fact.confirmation == "proposed":
                confirmed = draft.put(as_confirmed(fact, draft.actor))
                draft.log(Action.CONFIRMED, confirmed)

    write_as_user(user, client_id, change)


def take_back(user: User, client_id: str, fact_id: str) -> None:
    """Take back a fact that the allowlist let through. It then counts as declined."""

    def change(draft: Draft) -> None:
        fact = fact_on_page(draft, fact_id)
        if not fact.was_saved_unasked:
            raise Refused("Only a fact that was saved without asking can be taken back.")
        outcomes.retire(draft, fact, "declined", Action.TOOK_BACK, "it was saved without asking")

    write_as_user(user, client_id, change)


def withdraw_meetings(client_id: str, reasons: Mapping[str, str]) -> None:
    """Take meetings off the pages once their calendar says that they never took place.

    `reasons` has the reason for each, by the key of its row. Earlier versions and the log keep the rows.
    """

    def change(draft: Draft) -> None:
        require_writable(draft.client)
        field_ids = [field.id for field in draft.rules.schema.register_of("calendar")]
        for row in draft.find(field=field_ids, key=reasons.keys(), status=IN_FORCE):
            outcomes.retire(draft, row, "expired", Action.EXPIRED, reasons[row.key])

    write_as_system(client_id, change, needs_a_model=False)


def fact_on_page(draft: Draft, fact_id: str) -> Fact:
    """Return a fact that stands on a page and is in scope. Refuse a screening finding."""
    for fact in draft.find(id=[fact_id], status=ON_PAGE):
        if fact.field not in draft.rules.schema.frozen:
            require_no_finding(fact)
            return fact
    raise NotFound(f"There is no fact {fact_id}.")


def require_no_finding(fact: Fact) -> None:
    if fact.field == FINDINGS:
        raise Refused("A screening finding stays on file. It is settled by a disposition, with a reason.")
