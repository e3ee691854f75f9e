"""The archive and the legal hold. Neither removes anything."""

from django.contrib.auth.models import User

from memory.access import SECURITY, Refused, overseen_client
from memory.service.writing import write_alone
from memory.store.changes import Action
from memory.store.draft import Draft

LONGEST_REFERENCE = 100


def archive(user: User, client_id: str, *, archived: bool, reference: str) -> None:
    """Archiving what is archived already counts as its review."""
    overseen_client(user, client_id)
    because = checked(reference)
    write_alone(client_id, user.get_username(), lambda draft: set_archived(draft, archived, because))


def set_archived(draft: Draft, archived: bool, because: str) -> None:
    client = draft.client
    if archived:
        draft.log(Action.LEFT_ARCHIVED if client.archived else Action.ARCHIVED, because=because)
    elif client.archived:
        draft.log(Action.UNARCHIVED, because=because)
        client.fingerprints = {}  # so that the next sync looks at everything
    client.archived, client.reviewed_on = archived, draft.today if archived else None


def place_hold(user: User, client_id: str, *, reference: str) -> None:
    """Place a legal hold for one case. A client can be under several."""
    overseen_client(user, client_id, also=SECURITY)
    case = checked(reference)

    def change(draft: Draft) -> None:
        if case not in draft.client.holds:
            draft.client.hold = "\n".join([*draft.client.holds, case])
            draft.log(Action.PLACED_HOLD, because=case)

    write_alone(client_id, user.get_username(), change)


def lift_hold(user: User, client_id: str, case: str, *, reference: str) -> None:
    """Lift the legal hold of one case, and leave the others in place."""
    overseen_client(user, client_id, also=SECURITY)
    because = checked(reference)

    def change(draft: Draft) -> None:
        if case not in draft.client.holds:
            raise Refused("This legal hold is not in place. Someone may have lifted it meanwhile.")
        draft.client.hold = "\n".join(one for one in draft.client.holds if one != case)
        draft.log(Action.LIFTED_HOLD, details=[case], because=because)

    write_alone(client_id, user.get_username(), change)


def checked(reference: str) -> str:
    if not 0 < len(reference := " ".join(reference.split())) <= LONGEST_REFERENCE:
        raise Refused(f"Give a case reference, in at most {LONGEST_REFERENCE} characters.")
    return reference
