"""Finds the changes that a user has yet to see.

Each officer has a queue of their own. With a shared one, an admin could invite a second officer and empty it as them.
"""

from collections.abc import Iterable
from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from remy.models import ConfigChange, SeenChange

SHOWN_AGAIN = timedelta(days=90)


def queue_of(officer: User) -> QuerySet[ConfigChange]:
    """Return the changes of access that this compliance officer has not seen, also those from before they joined."""
    return _unseen_by(officer).filter(is_for_compliance=True)


def notices_for(user: User) -> QuerySet[ConfigChange]:
    """Return the changes to the user's own account, book and sources that they have not seen."""
    return _unseen_by(user).filter(tells__contains=f" {user.username} ")


def mark_seen(user: User, change_ids: Iterable[str]) -> None:
    """Take these changes out of the user's own queue and notices."""
    marks = [SeenChange(change=change, user=user) for change in ConfigChange.objects.filter(pk__in=list(change_ids))]
    SeenChange.objects.bulk_create(marks, ignore_conflicts=True)


def show_again(user: User) -> None:
    """Bring back what was lately marked as seen in the user's name, since somebody else may have had their account."""
    SeenChange.objects.filter(user=user, at__gte=timezone.now() - SHOWN_AGAIN).delete()


def _unseen_by(user: User) -> QuerySet[ConfigChange]:
    return ConfigChange.objects.exclude(pk__in=SeenChange.objects.filter(user=user).values("change"))
