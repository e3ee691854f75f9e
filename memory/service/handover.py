"""These writes hand a client, or a leaver's whole book, to another advisor."""

from django.contrib.auth.models import User

from memory.access import Refused, advisors
from memory.models import Client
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


def hand_over_book(leaver: User, colleague: User) -> int:
    """Move every client of a leaver, the archived ones too, and return how many. It can be repeated."""
    if colleague == leaver or not advisors().filter(pk=colleague.pk).exists():
        raise Refused("The clients can only go to another advisor.")

    def change(draft: Draft) -> None:
        if draft.client.advisor_id == leaver.pk:
            _move_client(draft, leaver, colleague)

    client_ids = list(Client.objects.filter(advisor=leaver).values_list("pk", flat=True))
    for client_id in client_ids:
        write_as_system(client_id, change, needs_a_model=False)
    return len(client_ids)


def _move_client(draft: Draft, former: User, colleague: User) -> None:
    draft.log(Action.MOVED_TO_ADVISOR, details=[former, colleague], because="handed over")
    draft.client.advisor = colleague
