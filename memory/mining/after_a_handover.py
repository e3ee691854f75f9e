"""Decides for how long a former advisor's mailbox and calendar are still read for a client who has left their book."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from memory.access import book_of
from memory.models import Client, Handover
from memory.queries.unchecked import all_clients

AFTER_HANDOVER = timedelta(days=30)  # for so long a client may go on writing to their former advisor


def recent_handovers() -> QuerySet[Handover]:
    """Return the handovers after which the former advisor's sources are still read for the client."""
    is_recent = Q(at__gte=timezone.now() - AFTER_HANDOVER) | Q(read_at=None)
    return Handover.objects.filter(is_recent, client__archived=False).exclude(former=F("client__advisor"))


def mined_for(advisor: User) -> QuerySet[Client]:
    """Return whom the advisor's sources are read for. It lets the advisor see none of those who have left the book."""
    left = recent_handovers().filter(former=advisor).values("client")
    return all_clients().filter(Q(pk__in=book_of(advisor).values("pk")) | Q(pk__in=left))
