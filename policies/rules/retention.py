"""Reads `retention-policy.md`. Only one-off mentions ever leave a page by age."""

from datetime import date, timedelta

from policies.markdown import Rules, Section
from policies.setting_types import Days


class _Mentions(Rules):
    last_days: Days


class RetentionPolicy(Rules):
    """Says how long a one-off mention lasts, and when an archived memory is due for review."""

    mentions_last: timedelta
    review_after_days: Days

    def expiry_of(self, day: date) -> date:
        """Return when a mention of this day expires, but never a day beyond the end of the calendar."""
        latest_start = date.max - self.mentions_last
        return min(day, latest_start) + self.mentions_last


def read_retention_policy(document: Section) -> RetentionPolicy:
    mentions = document["One-off mentions"].settings().read(_Mentions)
    return document["Archives"].settings().read(RetentionPolicy, mentions_last=timedelta(days=mentions.last_days))
