"""Handles a sale: what is sold is worth nothing to the client any more, and its price is money that comes in."""

import re
from collections.abc import Sequence
from dataclasses import replace

from memory.check.slots import HOLDINGS, PROCEEDS
from memory.facts.fact import ENDED, PERIOD, UP_TO
from memory.reading.statements import Statement
from memory.text.plain_spelling import flatten
from policies.rules.schema import Schema

BOUGHT = re.compile(r"\b(?:(?:we|i|have|has) bought|gekauft|(?:ai|avons) achete|(?:ho|abbiamo|he|hemos) compra[td]o)\b")
SOLD = re.compile(r"\b(?:sold|(?<!wird )verkauft|verchauft|vendue?s?|vendut[oaie]|vendid[oa]s?)\b")


def tells_of_a_sale(text: str) -> bool:
    return bool(SOLD.search(flatten(text)))


def tells_of_a_purchase(text: str) -> bool:
    return bool(BOUGHT.search(flatten(text))) and not tells_of_a_sale(text)


def with_proceeds(statements: Sequence[Statement], schema: Schema) -> list[Statement]:
    """Split each sale with a price into the end of the asset and the money that comes in.

    The price is not offered again if another statement has it. The ending counts only if the asset is on file.
    """
    offered = {statement.amount for statement in statements if statement.field == PROCEEDS}
    has_proceeds = PROCEEDS in schema.fields
    result = []
    for statement in statements:
        is_a_priced_sale = statement.field == HOLDINGS and ENDED in statement.cells and statement.amount
        if not is_a_priced_sale:
            result.append(statement)
            continue
        ending_cells = _cells_without(statement, PERIOD, UP_TO)
        result.append(replace(statement, amount=None, due=None, cells=ending_cells, tentative=has_proceeds))
        if has_proceeds and statement.amount not in offered:
            result.append(replace(statement, field=PROCEEDS, cells=_cells_without(statement, ENDED)))
    return result


def _cells_without(statement: Statement, *names: str) -> dict[str, str]:
    return {name: cell for name, cell in statement.cells.items() if name not in names}
