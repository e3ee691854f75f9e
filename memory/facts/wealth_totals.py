"""Adds up what a client owns and owes, with the bank and elsewhere."""

from collections.abc import Iterable
from dataclasses import dataclass

from memory.facts.currency_conversion import Rates, Total, add_up
from memory.facts.double_counting import HELD_AWAY, counts_as_wealth, note_on_uncounted, reasons_not_to_count
from memory.facts.fact import UP_TO, Fact
from memory.text.values import Amount

REFERENCE_CURRENCY = "reference-currency"  # the id of the field
MANAGED = "managed-assets"
OWED_HERE = "liabilities"
OWED_ELSEWHERE = "outside-liabilities"
# The fields that make up net wealth, and whether each adds to it or is taken off.
SIGNS = {MANAGED: 1, HELD_AWAY: 1, OWED_HERE: -1, OWED_ELSEWHERE: -1}


@dataclass(frozen=True)
class Holdings:
    """Holds a client's four totals. Each is in their reference currency, as far as the bank's rates allow."""

    here: Total
    elsewhere: Total
    owed_here: Total
    owed_elsewhere: Total
    items_elsewhere: list[tuple[Fact, str]]  # the largest first, each with any reason why it is not counted
    has_a_range: bool

    @property
    def lines(self) -> list[tuple[str, Total]]:
        """The totals that have anything in them, each with its label."""
        totals = {
            "With us": self.here,
            "Elsewhere": self.elsewhere,
            "Owed to us": self.owed_here,
            "Owed elsewhere": self.owed_elsewhere,
        }
        return [(label, total) for label, total in totals.items() if total.parts]

    @property
    def percent_here(self) -> int | None:
        """The bank's share of the assets on file, or None unless both totals are in one and the same currency."""
        if len(self.here.parts) != 1 or len(self.elsewhere.parts) != 1:
            return None
        [here] = self.here.parts
        [elsewhere] = self.elsewhere.parts
        if not here.currency or here.currency != elsewhere.currency or min(here.value, elsewhere.value) <= 0:
            return None
        return round(100 * here.value / (here.value + elsewhere.value))

    @property
    def notes(self) -> list[str]:
        """What must be said beside the totals, each sentence once."""
        notes = []
        for _, total in self.lines:
            notes += total.notes
        if self.has_a_range:
            notes.append("A range counts at its lower end.")
        if any(fact.disputed and fact.amount for fact, _ in self.items_elsewhere):
            notes.append("An amount elsewhere is disputed. Until its card is answered, what is on file counts.")
        reasons = [reason for _, reason in self.items_elsewhere if reason]
        if reasons:
            notes.append(note_on_uncounted(reasons))
        return list(dict.fromkeys(notes))


def holdings_in(facts: list[Fact], rates: Rates) -> Holdings:
    """Add up the confirmed amounts. What has ended, recurs or is another member's does not count."""
    holdings = [fact for fact in facts if fact.field in SIGNS and counts_as_wealth(fact)]
    elsewhere = [fact for fact in holdings if fact.field == HELD_AWAY]
    reasons = reasons_not_to_count(facts)
    counted = [fact for fact in holdings if fact.id not in reasons]
    currency = currency_of(facts)

    def total_of(field_id: str) -> Total:
        amounts = [fact.amount for fact in counted if fact.field == field_id and fact.amount and fact.amount.value]
        if SIGNS[field_id] < 0:  # Some systems write a debt with a minus.
            amounts = [Amount(amount.currency, abs(amount.value)) for amount in amounts]
        return add_up(amounts, rates, currency)

    def place_of(fact: Fact) -> tuple[object, ...]:
        """Return a sort key: the client's currency, the others, no currency, no sum. In each the largest leads."""
        if fact.amount is None:
            return (True,)
        amount = rates.convert(fact.amount, currency) or fact.amount
        is_foreign = amount.currency != currency
        return False, is_foreign, not amount.currency, amount.currency, -amount.value

    return Holdings(
        here=total_of(MANAGED),
        elsewhere=total_of(HELD_AWAY),
        owed_here=total_of(OWED_HERE),
        owed_elsewhere=total_of(OWED_ELSEWHERE),
        items_elsewhere=[(fact, reasons.get(fact.id, "")) for fact in sorted(elsewhere, key=place_of)],
        has_a_range=any(UP_TO in fact.cells for fact in counted),
    )


def currency_of(facts: list[Fact]) -> str:
    """Return the client's reference currency, or else that of their managed assets, or else nothing."""
    reference = current_in(facts, REFERENCE_CURRENCY)
    if reference:
        return reference.text
    managed = current_in(facts, MANAGED)
    if managed and managed.amount:
        return managed.amount.currency
    return ""


def current_in(facts: Iterable[Fact], field_id: str) -> Fact | None:
    """Return the current value of a field that holds one."""
    for fact in facts:
        if fact.field == field_id and fact.status == "current":
            return fact
    return None
