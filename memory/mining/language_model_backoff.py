"""Spaces out the retries of an item on which the language model keeps failing, so it is not paid for every night."""

from collections.abc import Iterable
from datetime import date, timedelta

from django.contrib.auth.models import User

from memory.facts.items import Item
from memory.models import Setback
from memory.reading.language_model.allowed_uses import CallFailed, setup_of
from policies.rulebook import Rulebook

TRIES_BEFORE_WAITING = 3
FIRST_WAIT_DAYS = 4  # doubled after each further failure
LONGEST_WAIT_DAYS = 64


class RetrySchedule:
    """The failures of some of one advisor's items. A change of the endpoint or the prompt ends every wait."""

    def __init__(self, advisor: User, marks: Iterable[str], rules: Rulebook, today: date) -> None:
        self._advisor = advisor
        self._setup = setup_of(rules)
        self._today = today
        self._setbacks = {row.mark: row for row in Setback.objects.filter(advisor=advisor, mark__in=list(marks))}

    def reason_to_wait(self, mark: str, item: Item) -> str:
        """Return why the item is not sent in this run, or nothing."""
        setback = self._setbacks.get(mark)
        if not setback or setback.setup != self._setup or setback.next_try <= self._today:
            return ""
        return (
            f"{setback.cause}. The {item.kind} item of {item.at.date()} has failed {setback.failures} times, "
            f"and is not sent again before {setback.next_try}"
        )

    def count_failure(self, mark: str, failure: CallFailed) -> None:
        """Count a failure and set the next try. One on another request shows progress, so the count starts again."""
        setback = self._setbacks.get(mark) or Setback(advisor=self._advisor, mark=mark)
        if setback.setup != self._setup or setback.request != failure.request:
            setback.failures = 0
        setback.failures += 1
        setback.setup = self._setup
        setback.request = failure.request
        setback.cause = str(failure)
        setback.next_try = self._today
        if setback.failures >= TRIES_BEFORE_WAITING:
            days = FIRST_WAIT_DAYS * 2 ** (setback.failures - TRIES_BEFORE_WAITING)
            setback.next_try += timedelta(days=min(days, LONGEST_WAIT_DAYS))
        setback.save()
        self._setbacks[mark] = setback

    def clear(self, mark: str) -> None:
        """Forget the failures of an item that has now been mined."""
        setback = self._setbacks.pop(mark, None)
        if setback:
            setback.delete()
