"""Repeats a call to an outside service that has failed in a way that may pass. HTTP, IMAP and SQL all use it."""

import time
from collections.abc import Callable
from typing import TypeVar

from django.conf import settings

from remy.sources.run_report import Outage

T = TypeVar("T")
ATTEMPTS = 4
LONGEST_WAIT = 60  # seconds; rather than wait longer, Remy leaves the call to the next run
TEMPORARY_STATUSES = (408, 429, 500, 502, 503, 504)  # of HTTP, which are worth another attempt


class TryAgain(Exception):
    """Asks `retry` for another attempt, and holds the outage to raise if there is none."""

    def __init__(self, outage: Outage, wait: float = 0) -> None:
        self.outage = outage
        self.wait = wait  # the seconds that the service has asked for, if it has


def retry(action: Callable[[], T], attempts: int = ATTEMPTS) -> T:
    """Call the action until it no longer raises TryAgain, and return its result.

    The wait starts at REMY_BACKOFF and doubles, unless the service says how long to wait.
    """
    attempt = 1
    while True:
        try:
            return action()
        except TryAgain as failure:
            wait = failure.wait or settings.REMY_BACKOFF * 2 ** (attempt - 1)
            if attempt == attempts or wait > LONGEST_WAIT:
                raise failure.outage from None
        time.sleep(wait)
        attempt += 1
