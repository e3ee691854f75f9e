"""These writes hand a client to another advisor."""

from django.contrib.auth.models import User

from memory.access import Refused
from memory.service.cover import require_two_advisors
from memory.service.transaction import (
    write_as_system,
    write_as_user,
)
from memory.store.change_log import Action
from memory.store.draft import Draft


def hand_over(advisor: User, client_id: str, colleague: User) -> None:
    """Move a client's folder, with its history and cards, to a colleague.

    The core system can move it again by naming another advisor.
    """
    require_two_advisors(advisor, colleague)

    def change(draft: Draft) -> None:
        if draft.client.advisor != advisor:
            raise Refused("A deputy cannot hand a client over.")
        _move_client(draft, advisor, colleague)

    write_as_user(advisor, client_id, change)


def move_client(client_id: str, former: User, colleague: User, *, by: str) -> None:
    """Move one client of a book that changes hands, also an archived one. It can be repeated."""

    def change(draft: Draft) -> None:
        if draft.client.advisor_id == former.pk:
            _move_client(draft, former, colleague)

    write_as_system(client_id, change, name=by, needs_a_model=False)


def _move_client(draft: Draft, former: User, colleague: User) -> None:
    draft.log(Action.MOVED_TO_ADVISOR, details=[former, colleague], because="handed over")
    draft.client.advisor = colleague
