"""Cover and handover. Each client's log says who was given access, and when."""

from datetime import date, timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from memory.access import NotFound, Refused, advisors, clients_of
from memory.models import Client, Cover
from memory.service.writing import REMY, write, write_as
from memory.store.changes import Action
from memory.store.draft import Draft

LONGEST_COVER = timedelta(days=366)


def grant_cover(advisor: User, deputy: User, first_day: date, last_day: date) -> Cover:
    _require_colleague(advisor, deputy)
    if last_day < max(first_day, timezone.localdate()):
        raise Refused("The last day must not be before the first, or in the past.")
    if last_day - first_day > LONGEST_COVER:
        raise Refused("Cover lasts a year at most. For longer, hand the clients over.")
    terms = {"advisor": advisor, "deputy": deputy, "first_day": first_day, "last_day": last_day}
    if not (cover := Cover.objects.filter(**terms).first()):
        cover = Cover(**terms)
        _log_in_book(advisor, Action.GRANTED_COVER, cover)
        cover.save()
    return cover


def end_cover(advisor: User, cover_id: int) -> None:
    if not (cover := Cover.objects.filter(advisor=advisor, pk=cover_id).first()):
        raise NotFound("There is no such cover.")
    cover.delete()
    _log_in_book(advisor, Action.ENDED_COVER, cover)


def hand_over(advisor: User, client_id: str, colleague: User) -> None:
    """The folder moves, with its history and cards. The core system can move it again by naming another advisor."""
    _require_colleague(advisor, colleague)

    def change(draft: Draft) -> None:
        if draft.client.advisor != advisor:
            raise Refused("A deputy cannot hand a client over.")
        draft.log(Action.MOVED_TO_ADVISOR, details=[advisor, colleague], because="handed over")
        draft.client.advisor = colleague

    write_as(advisor, client_id, change)


def hand_over_book(leaver: User, colleague: User) -> int:
    """Move every client of a leaver, the archived ones too, and return how many. It can be repeated."""
    if colleague == leaver or not advisors().filter(pk=colleague.pk).exists():
        raise Refused("The clients can only go to another advisor.")

    def change(draft: Draft) -> None:
        if draft.client.advisor_id == leaver.pk:
            draft.log(Action.MOVED_TO_ADVISOR, details=[leaver, colleague], because="handed over")
            draft.client.advisor = colleague

    client_ids = list(Client.objects.filter(advisor=leaver).values_list("pk", flat=True))
    for client_id in client_ids:
        write(client_id, REMY, change, needs_a_model=False)
    return len(client_ids)


def _require_colleague(advisor: User, colleague: User) -> None:
    if advisors().filter(pk__in=[advisor.pk, colleague.pk]).count() != 2:
        raise Refused("This takes two different advisors.")


def _log_in_book(advisor: User, action: Action, cover: Cover) -> None:
    for client_id in clients_of(advisor).filter(advisor=advisor).values_list("pk", flat=True):
        write(client_id, advisor.get_username(), lambda draft: draft.log(action, details=[cover]))
