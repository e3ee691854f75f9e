"""Reads the bank's exchange rates from their table in `inbox/core/`. A table with any bad row is refused whole."""

from datetime import date
from decimal import Decimal

from django.utils import timezone

from memory.facts.currency_conversion import Rate
from policies.rules.exports import ExportsPolicy
from remy.sources.core.amount_cells import read_currencies, read_numbers
from remy.sources.core.column_types import chosen_way
from remy.sources.core.csv_and_xlsx import read_table
from remy.sources.core.date_cells import read_dates
from remy.sources.core.export_file_names_and_checks import RATES, ExportFile, with_banks_headings
from remy.sources.core.export_table import ExportTable, TableError
from remy.sources.core.text_cells import Cell, RefusedCell

# Each column, with the other ways in which it may be headed.
COLUMNS = {
    "from": ("from currency", "currency"),
    "to": ("to currency",),
    "rate": ("exchange rate", "Kurs"),
    "units": ("unit", "per"),
    "date": ("as of", "Datum"),
}
REQUIRED = ("from", "to", "rate")


def read_rate_table(file: ExportFile, policy: ExportsPolicy) -> ExportTable:
    """Return the file's table, or raise TableError."""
    return read_table(file.path, columns=with_banks_headings(COLUMNS, RATES, policy), required=REQUIRED)


def rates_in(table: ExportTable, file: ExportFile, policy: ExportsPolicy) -> list[Rate]:
    """Return the latest rate of each pair of currencies. Raise TableError with the first cell that cannot be used."""
    decimal_mark = chosen_way(policy.decimal_mark)
    sources = read_currencies(_cells(table, "from"))
    targets = read_currencies(_cells(table, "to"))
    values = read_numbers(_cells(table, "rate"), decimal=decimal_mark)
    units = read_numbers(_cells(table, "units"), decimal=decimal_mark)
    days = read_dates(_cells(table, "date"), order=chosen_way(policy.date_order))

    rates: dict[tuple[str, str, date], Rate] = {}
    for place, row in enumerate(table.rows):
        where = f"{file.path.name}, row {row.number}"
        source = _currency(sources[place], f"{where}, from")
        target = _currency(targets[place], f"{where}, to")
        value = _positive(values[place], f"{where}, rate")
        if units[place] is not None:
            value /= _positive(units[place], f"{where}, units")
        day = _past_day(days[place] or file.day, f"{where}, date")
        rate = Rate(source, target, value, day)
        if rates.setdefault((source, target, day), rate) != rate:
            raise TableError(f"{where}: an earlier row has another rate from {source} to {target} for that day.")

    latest = {}
    for rate in sorted(rates.values(), key=lambda rate: rate.day):
        if rate.source != rate.target:
            latest[rate.source, rate.target] = rate
    return list(latest.values())


def _cells(table: ExportTable, column: str) -> list[Cell]:
    return [row.cells.get(column, "") for row in table.rows]


def _currency(code: str | RefusedCell, where: str) -> str:
    if isinstance(code, RefusedCell):
        raise TableError(f"{where}: it {code.problem}.")
    if not code:
        raise TableError(f"{where}: the currency is missing.")
    return code


def _positive(number: Decimal | RefusedCell | None, where: str) -> Decimal:
    if isinstance(number, RefusedCell):
        raise TableError(f"{where}: it {number.problem}.")
    if number is None or number <= 0:
        raise TableError(f"{where}: it must be a number above zero.")
    return number


def _past_day(day: date | RefusedCell, where: str) -> date:
    if isinstance(day, RefusedCell):
        raise TableError(f"{where}: it {day.problem}.")
    if day > timezone.localdate():
        raise TableError(f"{where}: it is in the future.")
    return day
