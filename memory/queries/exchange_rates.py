"""Reads what a total needs: the bank's exchange rates, and the currency in which each client counts."""

from collections.abc import Collection
from decimal import Decimal

from django.db.models import QuerySet

from memory.facts.currency_conversion import Rate, Rates
from memory.facts.wealth_totals import REFERENCE_CURRENCY
from memory.models import Client, ExchangeRate
from memory.queries.facts import current_texts


def bank_rates() -> Rates:
    """Return the rates that the bank has supplied. There may be none."""
    rows = ExchangeRate.objects.order_by("target", "source")
    return Rates(Rate(row.source, row.target, Decimal(row.value), row.day) for row in rows)


def reference_currencies(clients: QuerySet[Client] | Collection[Client]) -> dict[str, str]:
    """Return the reference currency by client id, for the clients of whom the client master gives one."""
    return current_texts(clients, REFERENCE_CURRENCY)
