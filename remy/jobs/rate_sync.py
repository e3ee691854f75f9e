"""Takes over the bank's exchange rates, if it supplies any. In an outage the last ones stay."""

from django.db import transaction

from memory.facts.currency_conversion import Rate
from memory.models import ExchangeRate
from policies.rulebook import Rulebook
from remy.jobs.export_doubts import Doubts
from remy.models import SyncedExport
from remy.sources.core.export_file_names_and_checks import IF_INTENDED, RATES, ExportFile, admit, find_exports
from remy.sources.core.export_table import TableError
from remy.sources.core.rates import rates_in, read_rate_table
from remy.sources.status import SourceStatus

RATES_ARE_GONE = (
    "The file is no longer supplied. If you accept that, Remy drops the last rates, and adds up no amounts "
    "in different currencies."
)


def sync_rates(rules: Rulebook, status: SourceStatus, doubts: Doubts, *, accept: bool) -> None:
    """Replace the stored rates by those of the newest file, and report in `status`."""
    files, _ = find_exports(rules)
    file = files.get(RATES)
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
        status.report_openly(f"{error} The rates of {last_good.day} stay." if last_good else str(error))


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
