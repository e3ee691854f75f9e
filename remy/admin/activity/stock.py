"""Takes stock of the open cards and of the clients who are not screened, and keeps one such look for each day."""

from dataclasses import dataclass

from django.utils import timezone

from memory.models import Client
from memory.queries.card_counts import count_open_cards
from remy.admin.compliance.unscreened import count_clients, unscreened_among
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


def take_stock() -> Stock:
    """Look at how things stand, and keep that as today's figures."""
    today = timezone.localdate()
    open_cards = dict.fromkeys(AGES, 0)
    oldest_days = 0
    for raised_on, count in count_open_cards():
        days = (today - raised_on).days
        open_cards[_age_in_words(days)] += count
        oldest_days = max(oldest_days, days)
    clients = Client.objects.filter(archived=False)
    unscreened = count_clients(unscreened_among(clients))

    rows = []
    for subject, count in (open_cards | {UNSCREENED: unscreened}).items():
        rows.append(DailyCount(day=today, measure=DailyCount.Measure.STANDING, subject=subject, count=count))
    key = ["measure", "day", "subject"]
    DailyCount.objects.bulk_create(rows, update_conflicts=True, unique_fields=key, update_fields=["count"])
    return Stock(open_cards, oldest_days, clients.count(), unscreened)


def take_stock_if_due() -> None:
    """Take the day's look, unless it has been taken. It waits until noon, by when the night's runs are over."""
    now = timezone.localtime()
    taken = DailyCount.objects.filter(measure=DailyCount.Measure.STANDING, day=now.date())
    if now.hour >= 12 and not taken.exists():
        take_stock()


def _age_in_words(days: int) -> str:
    if days <= 7:
        return FRESH
    if days <= 30:
        return AGEING
    return OLD
