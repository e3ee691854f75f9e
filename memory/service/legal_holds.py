"""These writes place or lift a legal hold, under which nothing can be removed from a client's memory."""

from django.contrib.auth.models import User

from memory.access import Refused
from memory.service.case_references import clean_reference
from memory.service.transaction import Actor, compliance_or_security_access, write_in_transaction
from memory.store.change_log import Action
from memory.store.draft import Draft


def place_hold(user: User, client_id: str, *, reference: str) -> None:
    """Place a legal hold for one case. A client can be under several."""

    def change(draft: Draft) -> None:
        case = clean_reference(reference)
        if case not in draft.client.holds:
            draft.client.hold = "\n".join([*draft.client.holds, case])
            draft.log(Action.PLACED_HOLD, because=case)

    write_in_transaction(Actor.user(user, compliance_or_security_access), client_id, change)


def lift_hold(user: User, client_id: str, case: str, *, reference: str) -> None:
    """Lift the legal hold of one case, and leave the others in place."""

    def change(draft: Draft) -> None:
        because = clean_reference(reference)
        if case not in draft.client.holds:
            raise Refused("This legal hold is not in place. Someone may have lifted it meanwhile.")
        other_cases = [other for other in draft.client.holds if other != case]
        draft.client.hold = "\n".join(other_cases)
        draft.log(Action.LIFTED_HOLD, details=[case], because=because)

    write_in_transaction(Actor.user(user, compliance_or_security_access), client_id, change)
