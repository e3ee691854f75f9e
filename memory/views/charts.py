"""The figures behind two small charts. Currencies are never converted, so each has its own bar."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from memory.facts.fact import Fact
from memory.text.values import Amount

HERE, ELSEWHERE = "managed-assets", "held-away-assets"


@dataclass(frozen=True)
class Holding:
    here: Amount
    elsewhere: Amount

    @property
    def percent_here(self) -> int:
        return round(100 * self.here.value / (self.here.value + self.elsewhere.value))


def holdings_in(facts: list[Fact]) -> list[Holding]:
    sums: dict[str, dict[str, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
    for fact in facts:
        if fact.field in (HERE, ELSEWHERE) and fact.status == "current" and fact.amount and fact.amount.value > 0:
            sums[fact.amount.currency][fact.field] += fact.amount.value
    holdings = (Holding(Amount(unit, of[HERE]), Amount(unit, of[ELSEWHERE])) for unit, of in sums.items() if unit)
    return sorted(holdings, key=lambda holding: -holding.here.value)
