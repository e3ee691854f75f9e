"""Tells a file that was saved without a final line break from one that was cut within its last row.

Nothing in the bytes shows which it is. So the last cell is compared with the value on file, and with its column.
"""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from memory.facts.fact import Fact
from memory.models import Client
from memory.queries.client_ids import current_id
from memory.queries.facts import facts_of
from memory.text.countries import country_code
from memory.text.values import Amount
from policies.rulebook import Rulebook
from policies.rules.schema import Column, Field
from remy.sources.core.cells import Refusal, text_of
from remy.sources.core.columns import Placeholder, Typed, columns_of, fields_of, values_in
from remy.sources.core.tables import Table

FALL = 5  # A lost digit makes a number ten times smaller, and the true value may have risen meanwhile.
# How many times smaller than every other amount of its column a new one is, before it counts as cut.
OUTLIER = 1000
OUTLIER_AFTER_A_CHANGE = 20
HALF_A_DAY = re.compile(r"\d{4}\D\d\d\D\d")  # as in 2027-01-1


def ends_in_mid_cell(table: Table, export: str, rules: Rulebook, *, was_terminated: bool) -> bool:
    """Return whether the last row looks cut. `was_terminated` says that the last good copy did end in a line break."""
    if not table.open_columns:
        return False
    client = Client.objects.filter(pk=current_id(text_of(table.rows[-1].cells["client_id"]))).first()
    for name in {"client_id", "advisor"}.intersection(table.open_columns):
        is_as_before = client and (name == "client_id" or text_of(table.rows[-1].cells[name]) == client.core_advisor)
        if was_terminated and not is_as_before and _stops_within_a_word(_written(table, name)):
            return True
    for field in fields_of(export, rules):
        for column in columns_of(field, rules):
            if column.name in table.open_columns:
                on_file = facts_of(client, field=field.id, status="current") if client else []
                if _is_cut(table, field, column, on_file, rules, was_terminated=was_terminated):
                    return True
    return False


def _is_cut(
    table: Table, field: Field, column: Column, on_file: list[Fact], rules: Rulebook, *, was_terminated: bool
) -> bool:
    values = values_in(table, column, rules.exports)
    last = values[-1]
    stored = {fact.cell(column) for fact in on_file if fact.origin == "core-sync"} - {""}
    if isinstance(last, Refusal | Placeholder) or str(last) in stored:  # Neither will change a value.
        return False

    places = table.places[text_of(table.rows[-1].cells["client_id"])]
    replaced = stored - {str(values[place]) for place in places}
    if field.holds != "events" and any(_is_shortened(last, old, column) for old in replaced):
        return True
    if isinstance(last, Amount):
        factor = OUTLIER_AFTER_A_CHANGE if was_terminated else OUTLIER
        return not replaced and _is_far_smaller(last, values[:-1], factor)
    written = _written(table, column.name)
    if isinstance(last, date):
        return _has_lost_digits(written)
    if not last or not was_terminated or column.type == "percent":
        return False
    is_no_country = field.compare_as == "country" and not country_code(re.split("[,;]", written[-1])[-1].strip())
    return is_no_country or _stops_within_a_word(written)


def _written(table: Table, name: str) -> list[str]:
    return [text_of(row.cells[name]).casefold() for row in table.rows]


def _is_shortened(new: Typed, old: str, column: Column) -> bool:
    """Return whether a cut could have made the new value out of the old one, or out of one near it."""
    if not new:
        return True
    if column.type not in ("amount", "percent"):
        return old.casefold().startswith(str(new).casefold())
    before = re.sub(r"[^\d.]", "", old)
    now = re.sub(r"[^\d.]", "", str(new))
    if not re.fullmatch(r"\d+(\.\d+)?", before):
        return False
    has_fallen = column.type == "amount" and Decimal(now) * FALL <= Decimal(before)
    return has_fallen or (before != now and before.startswith(now))


def _is_far_smaller(last: Amount, others: Sequence[Typed], factor: int) -> bool:
    sizes = [abs(other.value) for other in others if isinstance(other, Amount) and other.value]
    return bool(last.value and sizes) and abs(last.value) * factor < min(sizes)


def _has_lost_digits(written: list[str]) -> bool:
    """Return whether the last date is spelt like the others of its column, but for its last digits."""
    *shapes, last = (re.sub(r"\d", "0", text) for text in written)
    if last in shapes:
        return False
    return bool(HALF_A_DAY.fullmatch(last)) or any(shape.startswith(f"{last}0") for shape in shapes)


def _stops_within_a_word(written: list[str]) -> bool:
    """Return whether the last cell is the beginning of another in its column, as "Switz" is."""
    *others, last = written
    if last in others:
        return False
    return any(other.startswith(last) and other[len(last)].isalnum() for other in others)
