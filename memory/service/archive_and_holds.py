"""These writes archive a client, and place or lift a legal hold. None of them removes anything."""

from django.contrib.auth.models import User

from memory.access import Refused
from memory.service.transaction import (
    Actor,
    compliance_access,
    compliance_or_security_access,
    write_in_transaction,
)
from memory.store.change_log import Action
from memory.store.draft import Draft

LONGEST_REFERENCE = 100  # characters of a case reference


def archive(user: User, client_id: str, *, archived: bool, reference: str) -> None:
    """Archive a client's memory, or bring it back. Archiving what is archived already counts as its review."""

    def change(draft: Draft) -> None:
        set_archived(draft, archived, because=clean_reference(reference))

    write_in_transaction(Actor.user(user, compliance_access), client_id, change)


def set_archived(draft: Draft, archived: bool, because: str) -> None:
    """Put the draft's client in the archive or take them out of it, and log that."""
    client = draft.client
    if archived:
        if client.archived:
            draft.log(Action.LEFT_ARCHIVED, because=because)
        else:
            draft.log(Action.ARCHIVED, because=because)
        client.reviewed_on = draft.today
    else:
        if client.archived:
            draft.log(Action.UNARCHIVED, because=because)
            client.fingerprints = {}  # so that the next sync looks at everything
        client.reviewed_on = None
    client.archived = archived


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


def clean_reference(reference: str) -> str:
    """Return a case reference on one line. Refuse one that is empty or too long."""
    cleaned = " ".join(reference.split())
    if not cleaned or len(cleaned) > LONGEST_REFERENCE:
        raise Refused(f"Give a case reference, in at most {LONGEST_REFERENCE} characters.")
    return cleaned
