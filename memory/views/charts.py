"""Works out the figures for the chart of assets here and elsewhere.

Currencies are never converted, so each has its own bar.
"""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from memory.facts.fact import Fact
from memory.text.values import Amount

# The two fields that the chart compares.
HERE = "managed-assets"
ELSEWHERE = "held-away-assets"


@dataclass(frozen=True)
class Holding:
    """A holding is what a client has in one currency, with the bank and elsewhere."""

    here: Amount
    elsewhere: Amount

    @property
    def percent_here(self) -> int:
        return round(100 * self.here.value / (self.here.value + self.elsewhere.value))


def holdings_in(facts: list[Fact]) -> list[Holding]:
    """Add up the current assets by currency, the largest holding with the bank first."""
    sums: dict[str, dict[str, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
    for fact in facts:
        if fact.field in (HERE, ELSEWHERE) and fact.status == "current" and fact.amount and fact.amount.value > 0:
            sums[fact.amount.currency][fact.field] += fact.amount.value
    holdings = []
    for currency, by_field in sums.items():
        if currency:
            holdings.append(Holding(Amount(currency, by_field[HERE]), Amount(currency, by_field[ELSEWHERE])))
    return sorted(holdings, key=lambda holding: -holding.here.value)
