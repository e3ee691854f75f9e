"""This write takes off the pages what has expired by the retention policy."""

from datetime import date

from memory.facts.fact import ON_PAGE
from memory.service import outcomes
from memory.service.transaction import write_as_system
from memory.store.change_log import Action
from memory.store.draft import Draft
from policies.rules.screening import FINDINGS


def expire(client_id: str, today: date) -> int:
    """Remove what has expired by the retention policy now in force, and return how many facts that is.

    Every other fact that can expire gets the date that this policy gives it.
    """

    def change(draft: Draft) -> int:
        policy = f"retention-policy {draft.rules.versions['retention-policy']}"
        fields = draft.rules.schema.fields.values()
        field_ids = [field.id for field in fields if field.expires and field.id != FINDINGS]
        expired_count = 0
        for found in draft.find(field=field_ids, status=ON_PAGE):
            fact = draft.fact(found.id)  # Retiring an earlier one may have changed it.
            expiry = draft.rules.retention.expiry_of(fact.happens)
            if expiry < today:
                outcomes.retire(draft, fact, "expired", Action.EXPIRED, f"expired on {expiry}, by {policy}")
                expired_count += 1
            elif expiry != fact.expires:
                redated = draft.put(fact.but(expires=expiry))
                draft.log(Action.SET_EXPIRY, redated, details=[expiry], because=policy)
        return expired_count

    return write_as_system(client_id, change)
