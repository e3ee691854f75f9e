"""Takes stock of the open cards and of the clients who are not screened, and keeps one such look for each day."""

from dataclasses import dataclass

from django.utils import timezone

from memory.queries.card_counts import count_open_cards
from memory.queries.unchecked import all_clients
from remy.admin.compliance.unscreened import count_unscreened
from remy.models import DailyCount

# The subjects of the daily counts.
FRESH = "up to a week old"
AGEING = "up to a month old"
OLD = "older"
AGES = (FRESH, AGEING, OLD)
UNSCREENED = "not screened"


@dataclass(frozen=True)
class Stock:
    """Says how things stand now."""

    open_cards: dict[str, int]  # by their age
    oldest_days: int
    clients: int
    unscreened: int

    @property
    def open_count(self) -> int:
        return sum(self.open_cards.values())

    @property
    def counts(self) -> dict[str, int]:
        """The figures that are kept for each day, by their subject."""
        return self.open_cards | {UNSCREENED: self.unscreened}


def take_stock() -> Stock:
    """Look at how things stand now."""
    today = timezone.localdate()
    open_cards = dict.fromkeys(AGES, 0)
    oldest_days = 0
    for raised_on, count in count_open_cards():
        days = (today - raised_on).days
        open_cards[_age_in_words(days)] += count
        oldest_days = max(oldest_days, days)
    clients = all_clients().filter(archived=False)
    return Stock(open_cards, oldest_days, clients.count(), count_unscreened(clients))


def keep_stock_if_due() -> None:
    """Keep how things stand as today's figures: at the day's first tick, and again on each full hour."""
    now = timezone.localtime()
    kept = DailyCount.objects.filter(measure=DailyCount.Measure.STANDING, day=now.date())
    if now.minute != 0 and kept.exists():
        return
    rows = []
    for subject, count in take_stock().counts.items():
        rows.append(DailyCount(day=now.date(), measure=DailyCount.Measure.STANDING, subject=subject, count=count))
    key = ["measure", "day", "subject"]
    DailyCount.objects.bulk_create(rows, update_conflicts=True, unique_fields=key, update_fields=["count"])


def _age_in_words(days: int) -> str:
    if days <= 7:
        return FRESH
    if days <= 30:
        return AGEING
    return OLD
