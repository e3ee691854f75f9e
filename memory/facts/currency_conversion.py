"""Adds up amounts. Across currencies it uses only the rates that the bank has supplied, and says so."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from memory.text.values import Amount


@dataclass(frozen=True)
class Rate:
    """On `day`, one unit of the `source` currency was worth `value` of the `target` currency."""

    source: str
    target: str
    value: Decimal
    day: date


class Rates:
    """Converts by the bank's rates: as quoted, the other way round, or through the bank's own currency."""

    def __init__(self, rates: Iterable[Rate] = ()) -> None:
        quoted = tuple(rates)
        self.quoted = quoted
        self._by_pair: dict[tuple[str, str], Rate] = {}
        for rate in quoted:
            self._by_pair[rate.target, rate.source] = Rate(rate.target, rate.source, 1 / rate.value, rate.day)
        for rate in quoted:  # A quoted rate beats one that is worked out.
            self._by_pair[rate.source, rate.target] = rate
        # The bank's own currency is the one that most rates name. In a tie it is one that they are quoted in.
        named = Counter(rate.target for rate in quoted)
        named.update(rate.source for rate in quoted)
        self.home = max(named, key=named.__getitem__, default="")

    def between(self, source: str, target: str) -> Rate | None:
        """Return the rate from one currency to another, or None if the bank's rates do not give it."""
        if (source, target) in self._by_pair:
            return self._by_pair[source, target]
        first = self._by_pair.get((source, self.home))
        second = self._by_pair.get((self.home, target))
        if first is None or second is None:
            return None
        return Rate(source, target, first.value * second.value, min(first.day, second.day))

    def convert(self, amount: Amount, currency: str) -> Amount | None:
        """Return the amount in whole units of another currency, or None if there is no rate for it."""
        if amount.currency == currency:
            return amount
        rate = self.between(amount.currency, currency)
        if rate is None:
            return None
        return Amount(currency, (amount.value * rate.value).to_integral_value())


@dataclass(frozen=True)
class Total:
    """A total has one part, and a further one for each currency that could not be converted."""

    parts: tuple[Amount, ...]
    rates_of: date | None = None  # the day of the oldest rate that it uses

    def __str__(self) -> str:
        return " and ".join(map(_in_words, self.parts))

    @property
    def note(self) -> str:
        """What must be said beside the total, if anything."""
        return " ".join(self.notes)

    @property
    def notes(self) -> list[str]:
        """The note's sentences."""
        sentences = []
        if self.rates_of:
            sentences.append(note_on_rates(self.rates_of))
        unconverted = [part.currency for part in self.parts[1:] if part.currency]
        if unconverted:
            sentences.append(f"Not added up: the bank supplies no rate for {' or '.join(unconverted)}.")
        return sentences


def add_up(amounts: Iterable[Amount], rates: Rates, currency: str = "") -> Total:
    """Return the total in a currency, such as a client's reference currency.

    If none is given, amounts of one currency stay in it, and those of several are added up in the bank's own.
    """
    sums: dict[str, Decimal] = defaultdict(Decimal)
    for amount in amounts:
        sums[amount.currency] += amount.value
    if not currency and len(sums.keys() - {""}) > 1:
        currency = rates.home

    totals: dict[str, Decimal] = defaultdict(Decimal)
    days = []
    for source, value in sums.items():
        part = Amount(source, value)
        rate = rates.between(source, currency)
        if rate and source != currency:
            part = rates.convert(part, currency) or part
            days.append(rate.day)
        totals[part.currency] += part.value

    parts = [Amount(name, value) for name, value in totals.items()]
    parts.sort(key=lambda part: (not part.currency, part.currency != currency, -part.value))
    return Total(tuple(parts), min(days, default=None))


def note_on_rates(day: date | None) -> str:
    """Return the sentence that says of which day the rates behind a figure are, or nothing if it used none."""
    if day is None:
        return ""
    return f"At the bank's rates of {day.day} {day:%b %Y}."


def _in_words(amount: Amount) -> str:
    if amount.currency:
        return str(amount)
    return f"{amount} (currency not stated)"
