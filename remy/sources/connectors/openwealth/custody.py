"""Assets, liabilities and weights, summed from the custodian's own valuations."""

from collections.abc import Collection
from datetime import date
from decimal import Decimal

from django.utils import timezone

from remy.sources.connectors.openwealth.api import Answer, Api, Cells, Shape, Unusable

COLUMNS: dict[str, tuple[str, ...]] = {
    "clients": ("currency", "managed_assets", "liabilities"),
    "bands": ("asset_class", "weight", "state"),  # the state stays empty: another source's is about another weight
}
LOANS = ("credit", "mortgage", "fixedLoan", "callableLoan")
CLASSES = {
    "Cash": "cash fixedDeposit callableDeposit",
    "Bonds": "bond",
    "Equities": "equity",
    "Funds": "fund",
    "Commodities": "commodity",
    "Crypto assets": "cryptoAsset",
    "Derivatives": "option future fxForward fxSwap fxOption interestRateSwap totalReturnSwap creditDefaultSwap",
    "Other": "",
}
CLASS_OF = {kind: name for name, kinds in CLASSES.items() for kind in kinds.split()}


class Money(Shape):
    amount: Decimal
    currency: str


class Valuation(Shape):
    value_in_position_currency: Money
    value_in_reference_currency: Money | None = None


class Instrument(Shape):
    type: str


class Account(Shape):
    id: str


class Position(Shape):
    id: str
    account: Account
    position_date: date
    financial_instrument: Instrument
    valuation: Valuation

    @property
    def value(self) -> Money:
        return self.valuation.value_in_reference_currency or self.valuation.value_in_position_currency


def read(api: Api, customer: str, exports: Collection[str]) -> Answer:
    today = timezone.localdate()
    found = api.every(list[Position], f"{customer}/positions", date=today.isoformat())
    positions = {(one.account.id, one.id): one for one in found}.values()  # pages can overlap
    if not positions:
        return Answer()
    currency, *others = {position.value.currency for position in positions}
    if others:
        raise Unusable("the positions share no reference currency, and Remy converts none")
    held, owed = dict.fromkeys(CLASSES, Decimal()), Decimal()
    for position in positions:
        kind, amount = position.financial_instrument.type, position.value.amount
        if kind not in LOANS:
            held[CLASS_OF.get(kind, "Other")] += amount
        elif amount > 0:
            raise Unusable("a loan is valued above zero, so it is not clear who owes it")
        else:
            owed -= amount
    total = sum(held.values(), Decimal())
    weights: list[Cells] = [
        {"asset_class": name, "weight": round(100 * amount / total, 2)} for name, amount in held.items() if total > 0
    ]
    return Answer(
        rows={
            "clients": [{"currency": currency, "managed_assets": total, "liabilities": owed}],
            "bands": [row for row in weights if row["weight"]],
        },
        fillers={"bands": [row for row in weights if not row["weight"]]},  # a class that was sold may be below its band
        as_of=min(today, *(position.position_date for position in positions)),
    )
