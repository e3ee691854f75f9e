"""Takes over the bank's exchange rates from their table in `inbox/core/`.

A table with any bad row is refused whole. Then, and in an outage, the last rates stay.
"""

from datetime import date
from decimal import Decimal

from django.db import transaction
from django.utils import timezone

from memory.facts.currency_conversion import Rate
from memory.models import ExchangeRate
from policies.rulebook import Rulebook
from policies.rules.exports import ExportsPolicy
from remy.models import SyncedExport
from remy.sources.core.admin_acceptance import IF_INTENDED, Doubts
from remy.sources.core.amount_cells import read_currencies, read_numbers
from remy.sources.core.column_types import chosen_way
from remy.sources.core.csv_and_xlsx import read_table
from remy.sources.core.date_cells import read_dates
from remy.sources.core.expected_columns import with_banks_headings
from remy.sources.core.export_table import ExportFile, ExportTable, TableError
from remy.sources.core.older_or_cut_short import admit
from remy.sources.core.text_cells import Cell, RefusedCell
from remy.sources.run_report import SourceStatus

RATES = "exchange rates"  # the one table that is about no client, so that core-exports.md need not list it
RATE_FILES = ("exchange_rates", "fx_rates", "rates")

# Each column, with the other ways in which it may be headed.
COLUMNS = {
    "from": ("from currency", "currency"),
    "to": ("to currency",),
    "rate": ("exchange rate", "Kurs"),
    "units": ("unit", "per"),
    "date": ("as of", "Datum"),
}
REQUIRED = ("from", "to", "rate")

RATES_ARE_GONE = (
    "The file is no longer supplied. If you accept that, Remy drops the last rates, and adds up no amounts "
    "in different currencies."
)


def sync_rates(file: ExportFile | None, rules: Rulebook, status: SourceStatus, doubts: Doubts, *, accept: bool) -> None:
    """Replace the stored rates by those in the file, if there is one, and report in `status`."""
    last_good = SyncedExport.objects.filter(name=RATES).first()
    if file is None and last_good is None:
        return
    try:
        with transaction.atomic():
            if file:
                _store(_admit(file, last_good, rules, accept=accept))
                status.notes.append(f"Used {file.path.name} of {file.day}.")
            elif not doubts.must_wait(RATES, RATES_ARE_GONE):
                _store([])
                SyncedExport.objects.filter(name=RATES).delete()
            else:
                raise TableError(f"The exchange rates are missing. {IF_INTENDED}")
    except TableError as error:
        problem = str(error)
        if last_good:
            problem += f" The rates of {last_good.day} stay."
        status.report_openly(problem)


def _admit(file: ExportFile, last_good: SyncedExport | None, rules: Rulebook, *, accept: bool) -> list[Rate]:
    """Return the file's rates and record it as the last good copy, or raise TableError."""
    table = read_rate_table(file, rules.exports)
    if table.open_columns and last_good and last_good.terminated and not accept:
        raise TableError(f"{file.path.name}: it ends in mid-line, so it may be cut short. If not, add a line break.")
    rates = rates_in(table, file, rules.exports)
    size = file.path.stat().st_size
    copy = SyncedExport(RATES, file.day, file.modified, rows=len(table.rows), size=size, terminated=table.terminated)
    admit(copy, file.path.name, rules, accept=accept)
    return rates


def _store(rates: list[Rate]) -> None:
    rows = [ExchangeRate(source=rate.source, target=rate.target, value=str(rate.value), day=rate.day) for rate in rates]
    ExchangeRate.objects.all().delete()
    # Another advisor's run may be storing the same rows just now.
    ExchangeRate.objects.bulk_create(rows, ignore_conflicts=True)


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
