"""Refuses an export that is older than its last good copy, far shorter, or cut off in its last row."""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from django.forms import model_to_dict

from memory.facts.fact import Fact
from memory.models import Client
from memory.queries.facts import facts_of
from memory.queries.reused_ids import current_id
from memory.queries.unchecked import all_clients
from memory.text.countries import country_code
from memory.text.values import Amount
from policies.rulebook import Rulebook
from policies.rules.schema import Column, Field
from remy.models import SyncedExport
from remy.sources.core.admin_acceptance import IF_INTENDED
from remy.sources.core.column_types import TypedValue, columns_of, fields_of, values_in
from remy.sources.core.date_cells import Placeholder
from remy.sources.core.export_table import ExportFile, ExportTable, TableError
from remy.sources.core.feed import Feed
from remy.sources.core.text_cells import RefusedCell, text_of

FEW_ROWS = 5  # Losing fewer is ordinary, whatever share of a small export they are.

# A lost digit makes a number ten times smaller, and the true value may have risen meanwhile.
SUSPECT_FALL = 5
# How many times smaller than every other amount of its column a new one is, before it counts as cut.
OUTLIER_FACTOR = 1000
OUTLIER_FACTOR_AFTER_A_CHANGE = 20  # if the file used to end in a line break
HALF_A_DAY = re.compile(r"\d{4}\D\d\d\D\d")  # as in 2027-01-1


def admit_file(name: str, file: ExportFile, feed: Feed, rules: Rulebook, *, accept: bool) -> None:
    """Record the file as the last good copy of its export, or raise TableError."""
    table = feed.table
    new = SyncedExport(
        name=name,
        day=file.day,
        modified=file.modified,
        rows=len(table.rows),
        size=file.path.stat().st_size,
        terminated=table.terminated,
        columns=list(feed.claims),
    )
    last = SyncedExport.objects.filter(name=name).first()
    is_already_admitted = last is not None and last.modified == new.modified and last.size == new.size
    was_terminated = last is not None and last.terminated
    if not accept and not is_already_admitted and _ends_in_mid_cell(table, name, rules, was_terminated=was_terminated):
        raise TableError(
            f"{feed.name}: it ends in mid-line, and the last cell of row {table.rows[-1].number} looks cut short. "
            "If the file is whole, end it with a line break."
        )
    admit(new, feed.name, rules, accept=accept)


def admit(new: SyncedExport, label: str, rules: Rulebook, *, accept: bool) -> None:
    """Save the record as the last good copy, or raise TableError. `accept` vouches for an older or much shorter one."""
    last = SyncedExport.objects.filter(name=new.name).first()
    if last is None:
        new.save()
        return
    objection = find_objection(new, last, rules.exports.most_rows_lost_percent)
    if objection and not accept:
        raise TableError(f"{label}: {objection}. {IF_INTENDED}")
    new.strays = last.strays
    if model_to_dict(last) != model_to_dict(new):
        new.save()


def find_objection(new: SyncedExport, last: SyncedExport, most_lost_percent: int) -> str:
    """Return why the new copy should not replace the last one, or "" if it may."""
    if (new.day, int(new.modified)) < (last.day, int(last.modified)):  # A copy may keep only whole seconds.
        return f"it is older than the export of {last.day} that was synced before"
    has_lost_all = last.rows > 0 and new.rows == 0
    if has_lost_all or has_lost_many(last.rows, new.rows, most_lost_percent):
        return f"it has {new.rows} rows where the last had {last.rows}, so it may be cut short"
    return ""


def has_lost_many(rows_before: int, rows_now: int, most_lost_percent: int) -> bool:
    """Return whether a copy has shrunk by more than is ordinary."""
    lost = rows_before - rows_now
    return lost >= FEW_ROWS and lost * 100 > rows_before * most_lost_percent


# A file that ends without a line break was either saved so, or cut within its last row. Nothing in the bytes shows
# which it is. So the last cell is compared with the value on file, and with its column.


def _ends_in_mid_cell(table: ExportTable, export: str, rules: Rulebook, *, was_terminated: bool) -> bool:
    """Return whether the last row looks cut. `was_terminated` says that the last good copy did end in a line break."""
    if not table.open_columns:
        return False
    client_id = current_id(text_of(table.rows[-1].cells["client_id"]))
    client = all_clients().filter(pk=client_id).first()
    if was_terminated and _is_id_or_advisor_cut(table, client):
        return True
    for field in fields_of(export, rules):
        for column in columns_of(field, rules):
            if column.name not in table.open_columns:
                continue
            on_file = facts_of(client, field=field.id, status="current") if client else []
            if _is_value_cut(table, field, column, on_file, rules, was_terminated=was_terminated):
                return True
    return False


def _is_id_or_advisor_cut(table: ExportTable, client: Client | None) -> bool:
    """Return whether the last row ends in a new client id or advisor that is the beginning of another."""
    if "client_id" in table.open_columns and client is None and _stops_within_a_word(_texts_in(table, "client_id")):
        return True
    if "advisor" not in table.open_columns:
        return False
    if client and text_of(table.rows[-1].cells["advisor"]) == client.core_advisor:
        return False
    return _stops_within_a_word(_texts_in(table, "advisor"))


def _is_value_cut(
    table: ExportTable, field: Field, column: Column, on_file: list[Fact], rules: Rulebook, *, was_terminated: bool
) -> bool:
    """Return whether the last row's value in this column looks cut."""
    values = values_in(table, column, rules.exports)
    last = values[-1]
    stored = {fact.cell(column) for fact in on_file if fact.origin == "core-sync"}
    stored.discard("")
    if isinstance(last, RefusedCell | Placeholder) or str(last) in stored:  # Neither will change a value.
        return False

    places = table.places[text_of(table.rows[-1].cells["client_id"])]
    replaced = stored - {str(values[place]) for place in places}
    if field.holds != "events" and any(_is_shortened(last, old, column) for old in replaced):
        return True
    if isinstance(last, Amount):
        factor = OUTLIER_FACTOR_AFTER_A_CHANGE if was_terminated else OUTLIER_FACTOR
        return not replaced and _is_far_smaller(last, values[:-1], factor)

    texts = _texts_in(table, column.name)
    if isinstance(last, date):
        return _has_lost_digits(texts)
    if not last or not was_terminated or column.type == "percent":
        return False
    if field.compare_as == "country":
        last_country = re.split("[,;]", texts[-1])[-1].strip()
        if not country_code(last_country):
            return True
    return _stops_within_a_word(texts)


def _texts_in(table: ExportTable, column_name: str) -> list[str]:
    return [text_of(row.cells[column_name]).casefold() for row in table.rows]


def _is_shortened(new: TypedValue, old: str, column: Column) -> bool:
    """Return whether a cut could have made the new value out of the old one, or out of one near it."""
    if not new:
        return True
    if column.type not in ("amount", "percent"):
        return old.casefold().startswith(str(new).casefold())
    old_digits = re.sub(r"[^\d.]", "", old)
    new_digits = re.sub(r"[^\d.]", "", str(new))
    if not re.fullmatch(r"\d+(\.\d+)?", old_digits):
        return False
    if column.type == "amount" and Decimal(new_digits) * SUSPECT_FALL <= Decimal(old_digits):
        return True
    return old_digits != new_digits and old_digits.startswith(new_digits)


def _is_far_smaller(last: Amount, others: Sequence[TypedValue], factor: int) -> bool:
    """Return whether every other amount is more than `factor` times the last. Zeros do not count."""
    sizes = [abs(other.value) for other in others if isinstance(other, Amount) and other.value]
    if not last.value or not sizes:
        return False
    return abs(last.value) * factor < min(sizes)


def _has_lost_digits(texts: list[str]) -> bool:
    """Return whether the last date is spelt like the others of its column, but for its last digits."""
    *shapes, last_shape = (re.sub(r"\d", "0", text) for text in texts)
    if last_shape in shapes:
        return False
    if HALF_A_DAY.fullmatch(last_shape):
        return True
    return any(shape.startswith(f"{last_shape}0") for shape in shapes)


def _stops_within_a_word(texts: list[str]) -> bool:
    """Return whether the last cell is the beginning of another in its column, as "Switz" is."""
    *others, last = texts
    if last in others:
        return False
    return any(other.startswith(last) and other[len(last)].isalnum() for other in others)
