"""Keeps the wording of a fact and its figures in step while an advisor changes one of them."""

from datetime import date
from decimal import Decimal

from memory.text.dates.finding import find_dates
from memory.text.finding_amounts import find_amounts
from memory.text.numbers import find_numerals
from memory.text.values import Amount, When

SCALES = (1_000, 1_000_000, 1_000_000_000)  # that a bare figure such as "2.5" may stand for


def names_amount(text: str, amount: Amount) -> bool:
    """Return whether the text names the amount, in any spelling and with or without its currency."""
    return any(_is_same(found.value, amount) for found in find_amounts(text))


def names_date(text: str, when: When, *, said_on: date) -> bool:
    """Return whether the text gives the date in figures. "By Friday" may have been misread, and so does not count."""
    for found in find_dates(text, today=said_on):
        if found.value == when and any(map(str.isdigit, text[found.start : found.end])):
            return True
    return False


def with_amount_corrected(text: str, old: Amount, new: Amount) -> str | None:
    """Return the text with the new amount in place of the old, or None if that cannot be done safely."""
    amounts = find_amounts(text)
    outdated = [found for found in amounts if _is_same(found.value, old) and not _is_same(found.value, new)]
    if outdated:
        # Beside a second figure, the old one may be right where it stands: "bought for 1m, now worth 1.4m".
        if len(amounts) > 1:
            return None
        text = f"{text[: outdated[0].start]}{new}{text[outdated[0].end :]}"
    if old.value != new.value and _names_bare_figure(text, old.value):
        return None
    return text


def _is_same(written: Amount, amount: Amount) -> bool:
    """Return whether two amounts are equal, where a missing currency matches any."""
    if written.value != amount.value:
        return False
    return not written.currency or not amount.currency or written.currency == amount.currency


def _names_bare_figure(text: str, value: Decimal) -> bool:
    """Return whether the figure stands without a currency, or as "2.5" with its millions understood."""
    amounts = find_amounts(text)
    for numeral in find_numerals(text):
        if any(found.start <= numeral.start < found.end for found in amounts):
            continue
        if numeral.value == value:
            return True
        is_fraction = numeral.value != numeral.value.to_integral_value()
        if is_fraction and any(numeral.value * scale == value for scale in SCALES):
            return True
    return False
