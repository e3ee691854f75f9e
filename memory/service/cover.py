"""An advisor lets a deputy look after their clients for a time. Each client's log says who, and when."""

from contextlib import suppress
from datetime import date, timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from memory.access import NotFound, Refused, advisors, cared_for, clients_of
from memory.models import Client, Cover
from memory.service.transaction import (
    write_as_user,
)
from memory.store.change_log import Action
from memory.store.draft import Draft

LONGEST_COVER = timedelta(days=366)


def grant_cover(advisor: User, deputy: User, first_day: date, last_day: date) -> Cover:
    """Let a deputy look after the advisor's clients on these days. Repeating this changes nothing."""
    require_two_advisors(advisor, deputy)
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


def require_two_advisors(advisor: User, colleague: User) -> None:
    """Refuse unless both are advisors, and not the same one."""
    if advisors().filter(pk__in=[advisor.pk, colleague.pk]).count() != 2:
        raise Refused("This takes two different advisors.")
