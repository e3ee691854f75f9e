"""These writes concern a client as a whole: cover, handover, the archive and legal holds.

None of them removes anything. Each client's log says who was given access, and when.
"""

from contextlib import suppress
from datetime import date, timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from memory.access import NotFound, Refused, advisors, cared_for, clients_of
from memory.models import Client, Cover
from memory.service.transaction import (
    Actor,
    compliance_access,
    compliance_or_security_access,
    write_as_system,
    write_as_user,
    write_in_transaction,
)
from memory.store.changes import Action
from memory.store.draft import Draft

LONGEST_COVER = timedelta(days=366)
LONGEST_REFERENCE = 100  # characters of a case reference


def grant_cover(advisor: User, deputy: User, first_day: date, last_day: date) -> Cover:
    """Let a deputy look after the advisor's clients on these days. Repeating this changes nothing."""
    _require_two_advisors(advisor, deputy)
    if last_day < first_day or last_day < timezone.localdate():
        raise Refused("The last day must not be before the first, or in the past.")
    if last_day - first_day > LONGEST_COVER:
        raise Refused("Cover lasts a year at most. For longer, hand the clients over.")

    terms = {"advisor": advisor, "deputy": deputy, "first_day": first_day, "last_day": last_day}
    cover = Cover.objects.filter(**terms).first()
    if cover is None:
        cover = Cover(**terms)
        _log_for_each_client(advisor, Action.GRANTED_COVER, cover)
        cover.save()
    return cover


def end_cover(advisor: User, cover_id: int) -> None:
    """End a cover that the advisor has granted."""
    cover = Cover.objects.filter(advisor=advisor, pk=cover_id).first()
    if cover is None:
        raise NotFound("There is no such cover.")
    cover.delete()
    _log_for_each_client(advisor, Action.ENDED_COVER, cover)


def _log_for_each_client(advisor: User, action: Action, cover: Cover) -> None:
    """Note a change of cover in the log of each of the advisor's own clients."""

    def change(draft: Draft) -> None:
        draft.log(action, details=[cover])

    for client_id in clients_of(advisor).filter(advisor=advisor).values_list("pk", flat=True):
        with suppress(NotFound):  # The client was handed over or erased meanwhile.
            write_as_user(advisor, client_id, change, access=_access_even_if_archived)


def _access_even_if_archived(user: User, client: Client) -> None:
    cared_for(user, client)


def hand_over(advisor: User, client_id: str, colleague: User) -> None:
    """Move a client's folder, with its history and cards, to a colleague.

    The core system can move it again by naming another advisor.
    """
    _require_two_advisors(advisor, colleague)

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


def _require_two_advisors(advisor: User, colleague: User) -> None:
    if advisors().filter(pk__in=[advisor.pk, colleague.pk]).count() != 2:
        raise Refused("This takes two different advisors.")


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
