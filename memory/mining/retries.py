"""An item on which the language model keeps failing rests ever longer, so that it is not paid for every night."""

from collections.abc import Iterable
from datetime import date, timedelta

from django.contrib.auth.models import User

from memory.facts.items import Item
from memory.models import Setback
from memory.reading.hosted.usage import CallFailed, setup_of
from policies.rulebook import Rulebook

FREE_TRIES = 3
FIRST_REST = 4  # days, doubled after each further failure
LONGEST_REST = 64


class Setbacks:
    """The failures of some of one advisor's items. A change of the endpoint or the prompt ends every rest."""

    def __init__(self, advisor: User, marks: Iterable[str], rules: Rulebook, today: date) -> None:
        self._advisor = advisor
        self._setup = setup_of(rules)
        self._today = today
        self._rows = {row.mark: row for row in Setback.objects.filter(advisor=advisor, mark__in=list(marks))}

    def why_resting(self, mark: str, item: Item) -> str:
        """Return why the item is not sent in this run, or nothing."""
        row = self._rows.get(mark)
        if not row or row.setup != self._setup or row.next_try <= self._today:
            return ""
        return (
            f"{row.cause}. The {item.kind} item of {item.at.date()} has failed {row.failures} times, "
            f"and is not sent again before {row.next_try}"
        )

    def note(self, mark: str, failure: CallFailed) -> None:
        """Count a failure. One on another request shows progress, so the count starts again."""
        row = self._rows.get(mark) or Setback(advisor=self._advisor, mark=mark)
        if (row.setup, row.request) != (self._setup, failure.request):
            row.failures = 0
        row.failures += 1
        row.setup = self._setup
        row.request = failure.request
        row.cause = str(failure)
        row.next_try = self._today
        if row.failures >= FREE_TRIES:
            row.next_try += timedelta(min(FIRST_REST * 2 ** (row.failures - FREE_TRIES), LONGEST_REST))
        row.save()
        self._rows[mark] = row

    def clear(self, mark: str) -> None:
        if row := self._rows.pop(mark, None):
            row.delete()
