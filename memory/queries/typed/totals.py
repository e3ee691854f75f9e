"""Adds up the amounts in an answer, and notes what the total counts and leaves out."""

from collections import defaultdict

from django.utils import timezone

from memory.facts.currency_conversion import Rates, add_up
from memory.facts.fact import PERIOD, UP_TO
from memory.facts.task_wording import PAYMENTS_AHEAD
from memory.facts.wealth_totals import note_on_uncounted, reasons_not_to_count
from memory.queries.exchange_rates import reference_currencies
from memory.queries.typed.result import ResultRow
from memory.text.values import Amount

SUMS_AHEAD = (*PAYMENTS_AHEAD, "expected-inflows")
TIMES_A_YEAR = {"month": 12, "quarter": 4}


def amounts_to_add(rows: list[ResultRow]) -> list[Amount]:
    """Return the amounts that count in a sum, recurring ones by the year. What is over or a rival's does not count."""
    amounts = []
    for row in rows:
        fact = row.fact
        if fact and fact.amount and not fact.has_ended and not fact.challenges:
            times = TIMES_A_YEAR.get(fact.cells.get(PERIOD, ""), 1)
            amounts.append(Amount(fact.amount.currency, fact.amount.value * times))
    return amounts


def total_of(rows: list[ResultRow], rates: Rates, *, is_from_today: bool = False) -> tuple[str, list[str]]:
    """Return the total in words, with what the reader must know of it."""
    uncounted = _uncounted_among(rows)
    if is_from_today:
        uncounted |= _past_payments_among(rows)
    counted_rows = [row for row in rows if row.fact and row.fact.id not in uncounted]
    amounts = amounts_to_add(counted_rows)
    if not amounts:
        return "", ["None of these has an amount to add up."]
    currency = ""
    if len({row.client for row in rows}) == 1 and len({amount.currency for amount in amounts}) > 1:
        currency = reference_currencies([rows[0].client]).get(rows[0].client.id, "")
    total = add_up(amounts, rates, currency)

    counted = [row.fact for row in counted_rows if row.fact and amounts_to_add([row])]
    recurring = [fact for fact in counted if PERIOD in fact.cells]
    words = str(total)
    notes = [total.note] if total.note else []
    if len(recurring) == len(counted):
        words += " a year"
    elif recurring:
        notes.append("A recurring amount counts for one year.")
    if any(UP_TO in fact.cells for fact in counted):
        notes.append("A range counts with its lower end.")
    if any(fact.disputed for fact in counted):
        notes.append("Of a disputed amount, the one on file counts.")
    if any(fact.status == "held" for fact in counted):
        notes.append("The total includes what is unconfirmed.")
    if uncounted:
        notes.append(note_on_uncounted(uncounted.values()))
    if len(counted) < len(rows):
        notes.append(f"It rests on {len(counted)} of these {len(rows)} facts.")
    return words, notes


def _uncounted_among(rows: list[ResultRow]) -> dict[str, str]:
    """Return the holdings that the client's overview leaves out of its total too, as reasons by fact id."""
    by_client = defaultdict(list)
    for row in rows:
        if row.fact:
            by_client[row.client.id].append(row.fact)
    uncounted: dict[str, str] = {}
    for facts in by_client.values():
        uncounted.update(reasons_not_to_count(facts))
    return uncounted


def _past_payments_among(rows: list[ResultRow]) -> dict[str, str]:
    """Return the planned or expected payments whose date has passed, as reasons by fact id."""
    past = {}
    for row in rows:
        fact = row.fact
        if fact and fact.field in SUMS_AHEAD and fact.due and fact.due.last_day < timezone.localdate():
            past[fact.id] = "the date has passed"
    return past
