"""How much of a client's wealth its components account for. Currencies are never converted."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from memory.facts.fact import IN_FORCE, PERIOD, Fact
from memory.text.values import Amount

COMPONENTS, COVERAGE = "wealth-origin", "evidence_coverage"
SIGNS = {"managed-assets": 1, "held-away-assets": 1, "liabilities": -1, "outside-liabilities": -1}


@dataclass(frozen=True)
class Reconciliation:
    """In one currency."""

    basis: Fact  # the largest holding
    wealth: Amount
    evidenced: Amount
    claimed: Amount  # by components whose evidence is not full
    is_proposed: bool  # a component that nobody has confirmed counts too

    @property
    def unexplained(self) -> Amount:
        return Amount(
            self.wealth.currency, max(self.wealth.value - self.evidenced.value - self.claimed.value, Decimal())
        )

    @property
    def percent_unexplained(self) -> int:
        return round(100 * self.unexplained.value / self.wealth.value)

    @property
    def lines(self) -> list[Fact]:
        """For a page. Each leads to the holding that it rests on."""
        figures = {
            "Net wealth on file": self.wealth,
            "Explained, with full evidence": self.evidenced,
            "Explained, without full evidence": self.claimed,
            "Unexplained": self.unexplained,
        }
        plain = self.basis.but(cells={}, due=None, disputed=False)
        proposed = plain.but(confirmation="proposed" if self.is_proposed else None)
        return [
            (proposed if n else plain).but(text=text, amount=sum_) for n, (text, sum_) in enumerate(figures.items())
        ]


def reconcile(facts: Iterable[Fact]) -> list[Reconciliation]:
    by_currency: dict[str, list[Fact]] = defaultdict(list)
    for fact in facts:
        if fact.amount and fact.status in IN_FORCE and not fact.challenges:
            by_currency[fact.amount.currency].append(fact)
    found = (_reconcile(currency, facts) for currency, facts in by_currency.items())
    return sorted(filter(None, found), key=lambda one: -one.wealth.value)


def gaps_in(facts: Iterable[Fact], from_percent: int) -> list[Reconciliation]:
    """Return the gaps in the account that the client has given, for the advisor to ask about."""
    facts = list(facts)
    has_account = any(
        fact.field == COMPONENTS and fact.status in IN_FORCE and (fact.amount or not fact.monitor) for fact in facts
    )
    return unexplained_in(facts, from_percent) if has_account else []


def unexplained_in(facts: Iterable[Fact], from_percent: int) -> list[Reconciliation]:
    """Return each currency in which at least that share of the wealth is unexplained."""
    return [gap for gap in reconcile(facts) if gap.unexplained.value and gap.percent_unexplained >= from_percent]


def _reconcile(currency: str, facts: list[Fact]) -> Reconciliation | None:
    holdings = [fact for fact in facts if fact.field in SIGNS and _counts(fact)]
    if (wealth := sum((SIGNS[fact.field] * _value(fact) for fact in holdings), Decimal())) <= 0:
        return None
    ranked = sorted((fact for fact in facts if fact.field == COMPONENTS), key=_is_evidenced)
    components = {(fact.cells.get("component"), fact.amount): fact for fact in ranked}.values()  # told twice, it is one
    return Reconciliation(
        basis=max(holdings, key=lambda fact: (SIGNS[fact.field] * _value(fact), fact.id)),
        wealth=Amount(currency, wealth),
        evidenced=Amount(currency, sum((_value(one) for one in components if _is_evidenced(one)), Decimal())),
        claimed=Amount(currency, sum((_value(one) for one in components if not _is_evidenced(one)), Decimal())),
        is_proposed=any(one.confirmation == "proposed" for one in components),
    )


def _counts(holding: Fact) -> bool:
    """What has ended, what recurs, and what belongs to another member of the household is not the client's wealth."""
    return holding.status == "current" and not (holding.has_ended or PERIOD in holding.cells or holding.person)


def _value(fact: Fact) -> Decimal:
    return abs(fact.amount.value) if fact.amount else Decimal()


def _is_evidenced(component: Fact) -> bool:
    return component.cells.get(COVERAGE) == "full"
