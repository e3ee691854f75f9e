"""Works out how much of a client's wealth its components account for. It converts only at the bank's rates."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from memory.facts.currency_conversion import Rates, note_on_rates
from memory.facts.fact import IN_FORCE, Fact
from memory.facts.wealth_totals import REFERENCE_CURRENCY, SIGNS, counts_as_wealth, currency_of, reasons_not_to_count
from memory.text.values import Amount

COMPONENTS = "wealth-origin"  # the field that says where the wealth came from
COVERAGE = "evidence_coverage"  # the cell that says how fully a component is evidenced
FIELDS_RECONCILED = (COMPONENTS, REFERENCE_CURRENCY, *SIGNS)


@dataclass(frozen=True)
class Reconciliation:
    """A client's net wealth in one currency, set against the components that explain it."""

    basis: Fact  # the largest holding
    wealth: Amount
    evidenced: Amount
    claimed: Amount  # by components whose evidence is not full
    is_proposed: bool  # a component that nobody has confirmed counts too
    in_other_currencies: tuple[Amount, ...] = ()  # what components explain beyond the wealth in their own currency
    rates_of: date | None = None  # the day of the oldest rate that it uses

    @property
    def remainder(self) -> Amount:
        """Return the wealth that no component in its currency accounts for. It is never below zero."""
        remainder = self.wealth.value - self.evidenced.value - self.claimed.value
        return Amount(self.wealth.currency, max(remainder, Decimal()))

    @property
    def percent_remaining(self) -> int:
        return round(100 * self.remainder.value / self.wealth.value)

    @property
    def is_comparable(self) -> bool:
        """Return whether no exchange rate is lacking to tell how much is unexplained."""
        return not (self.remainder.value and self.in_other_currencies)

    @property
    def verdict(self) -> str:
        """Return what is to be said of the remainder."""
        if self.is_comparable:
            return "unexplained"
        return f"not comparable with an origin of {' and '.join(map(str, self.in_other_currencies))}"

    @property
    def note(self) -> str:
        """Return the sentence that must stand beside the figures if any was converted."""
        return note_on_rates(self.rates_of)

    @property
    def summary(self) -> str:
        """Return the remainder, the wealth and the verdict as one clause."""
        if self.remainder == self.wealth:
            return f"all of {self.wealth} is {self.verdict}"
        return f"{self.remainder} of {self.wealth} is {self.verdict}"

    @property
    def lines(self) -> list[Fact]:
        """Return the four figures as rows for a page. Each leads to the holding that it rests on."""
        row = self.basis.but(cells={}, due=None, disputed=False)
        explaining_row = row.but(confirmation="proposed" if self.is_proposed else None)
        wealth_label = "Net wealth on file"
        if self.note:
            wealth_label += f". {self.note}"
        return [
            row.but(text=wealth_label, amount=self.wealth),
            explaining_row.but(text="Explained, with full evidence", amount=self.evidenced),
            explaining_row.but(text="Explained, without full evidence", amount=self.claimed),
            explaining_row.but(text=self.verdict[0].upper() + self.verdict[1:], amount=self.remainder),
        ]


def reconcile(facts: Iterable[Fact], rates: Rates) -> list[Reconciliation]:
    """Return a reconciliation in the client's currency, and one for each that has no rate. The largest leads."""
    facts = list(facts)
    own_currency = currency_of(facts) or rates.home
    by_currency: dict[str, list[Fact]] = defaultdict(list)
    days_of_rates = []
    for fact, amount in _sums_that_count(facts):
        rate = rates.between(amount.currency, own_currency)
        if rate and amount.currency != own_currency:
            by_currency[own_currency].append(fact.but(amount=rates.convert(amount, own_currency)))
            days_of_rates.append(rate.day)
        else:
            by_currency[amount.currency].append(fact)

    surpluses = _surpluses_in(by_currency)
    reconciliations = []
    for currency, facts_in_currency in by_currency.items():
        reconciliation = _reconcile(currency, facts_in_currency)
        if reconciliation is None:
            continue
        if currency == own_currency:
            reconciliation = replace(reconciliation, rates_of=min(days_of_rates, default=None))
        others = tuple(surplus for surplus in surpluses if surplus.currency != currency)
        reconciliations.append(replace(reconciliation, in_other_currencies=others))
    return sorted(reconciliations, key=lambda reconciliation: -reconciliation.wealth.value)


def gaps_in(facts: Iterable[Fact], rates: Rates, from_percent: int) -> list[Reconciliation]:
    """Return each currency in which no component in that currency accounts for at least this share of the wealth."""
    return [gap for gap in reconcile(facts, rates) if gap.remainder.value and gap.percent_remaining >= from_percent]


def _sums_that_count(facts: list[Fact]) -> list[tuple[Fact, Amount]]:
    """Return the holdings, debts and components that count, each with its amount."""
    uncounted = reasons_not_to_count(facts)
    sums = []
    for fact in facts:
        is_a_component = fact.field == COMPONENTS and fact.status in IN_FORCE
        is_a_holding = fact.field in SIGNS and counts_as_wealth(fact) and fact.id not in uncounted
        if fact.amount and not fact.challenges and (is_a_component or is_a_holding):
            sums.append((fact, fact.amount))
    return sums


def _surpluses_in(by_currency: dict[str, list[Fact]]) -> list[Amount]:
    """Return by how much the components exceed the wealth in each currency. That may be held in another one now."""
    surpluses = []
    for currency, facts in sorted(by_currency.items()):
        explained = sum(map(_value, _distinct_components(facts)), Decimal())
        wealth = max(sum(map(_signed_value, _holdings_among(facts)), Decimal()), Decimal())
        if explained > wealth:
            surpluses.append(Amount(currency, explained - wealth))
    return surpluses


def _holdings_among(facts: list[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.field in SIGNS]


def _reconcile(currency: str, facts: list[Fact]) -> Reconciliation | None:
    """Set the components against the holdings in one currency. Return None if there is no net wealth."""
    holdings = _holdings_among(facts)
    wealth = sum(map(_signed_value, holdings), Decimal())
    if wealth <= 0:
        return None
    components = _distinct_components(facts)
    evidenced = Decimal()
    claimed = Decimal()
    for component in components:
        if _is_evidenced(component):
            evidenced += _value(component)
        else:
            claimed += _value(component)
    return Reconciliation(
        basis=max(holdings, key=lambda holding: (_signed_value(holding), holding.id)),
        wealth=Amount(currency, wealth),
        evidenced=Amount(currency, evidenced),
        claimed=Amount(currency, claimed),
        is_proposed=any(component.confirmation == "proposed" for component in components),
    )


def _distinct_components(facts: list[Fact]) -> list[Fact]:
    """Return the components. One that was told twice counts once, as its evidenced telling if it has one."""
    distinct = {}
    for fact in sorted(facts, key=_is_evidenced):
        if fact.field == COMPONENTS:
            distinct[fact.cells.get("component"), fact.amount] = fact
    return list(distinct.values())


def _value(fact: Fact) -> Decimal:
    """Return the fact's amount without its sign, or zero."""
    if not fact.amount:
        return Decimal()
    return abs(fact.amount.value)


def _signed_value(holding: Fact) -> Decimal:
    """Return what the holding adds to net wealth. A debt is negative, however its source wrote it."""
    return SIGNS[holding.field] * _value(holding)


def _is_evidenced(component: Fact) -> bool:
    return component.cells.get(COVERAGE) == "full"
