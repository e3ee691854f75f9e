"""The advisor's answer to "Whose is this?"."""

from django.conf import settings
from django.contrib.auth.models import User
from django.utils import timezone
from filelock import FileLock

from memory import service
from memory.access import NotFound, Refused, client_of
from memory.models import Unfiled
from memory.reading.reader import Reader
from policies.loading import rulebook

NOBODY = "decline"


def file_under(user: User, card_id: str, choice: str) -> None:
    """The facts then pass the check like any others. Repeating the answer changes nothing."""
    with FileLock(settings.REMY_HOME / "locks" / f"filing-{user.pk}"):
        card = Unfiled.objects.filter(advisor=user, pk=card_id).first()
        if card is None:
            raise NotFound("There is no such card.")
        if card.answer == choice:
            return
        if card.answer:
            raise service.Stale("This card was already answered.")
        if choice != NOBODY:
            if choice not in card.choices:
                raise Refused(f"Answer this card with one of: {', '.join([*card.choices, NOBODY])}.")
            service.record(client_of(user, choice).id, card.facts, judge=Reader(rulebook()), actor=user.get_username())
        card.answer, card.answered_at, card.data = choice, timezone.now(), []
        card.save()
