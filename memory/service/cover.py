"""A deputy looks after an advisor's clients for a time. Each client's log says who, and when."""

from datetime import date, timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from memory.access import Refused, advisors
from memory.models import Cover
from memory.service.transaction import write_as_system
from memory.store.change_log import Action
from memory.store.draft import Draft

LONGEST_COVER = timedelta(days=366)


def save_cover(advisor: User, deputy: User, first_day: date, last_day: date) -> tuple[Cover, bool]:
    """Let a deputy look after the advisor's clients on these days. Return the cover, and whether it is new."""
    require_two_advisors(advisor, deputy)
    if last_day < first_day or last_day < timezone.localdate():
        raise Refused("The last day must not be before the first, or in the past.")
    if last_day - first_day > LONGEST_COVER:
        raise Refused("Cover lasts a year at most. For longer, hand the clients over.")

    terms = {"advisor": advisor, "deputy": deputy, "first_day": first_day, "last_day": last_day}
    cover = Cover.objects.filter(**terms).first()
    if cover:
        return cover, False
    return Cover.objects.create(**terms), True


def log_cover(client_id: str, advisor: User, cover: str, *, has_ended: bool, by: str) -> None:
    """Note a change of cover in a client's log, unless they have left that advisor's book meanwhile."""
    action = Action.ENDED_COVER if has_ended else Action.GRANTED_COVER

    def change(draft: Draft) -> None:
        if draft.client.advisor_id == advisor.pk:
            draft.log(action, details=[cover])

    write_as_system(client_id, change, name=by, needs_a_model=False)


def require_two_advisors(advisor: User, colleague: User) -> None:
    """Refuse unless both are advisors, and not the same one."""
    if advisors().filter(pk__in=[advisor.pk, colleague.pk]).count() != 2:
        raise Refused("This takes two different advisors.")
