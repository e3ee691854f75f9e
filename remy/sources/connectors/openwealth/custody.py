"""Sums a client's assets, liabilities and weights from the custodian's own valuations."""

from collections.abc import Collection
from datetime import date, timedelta
from decimal import Decimal

from django.utils import timezone

from remy.sources.connectors.openwealth.api import Api, Cells, ClientRows, Shape, Unusable

COLUMNS: dict[str, tuple[str, ...]] = {
    "clients": ("currency", "managed_assets", "liabilities"),
    "bands": ("asset_class", "weight", "state"),  # the state stays empty: another source's is about another weight
}
DAYS_BACK = 6  # how far back positions are looked for: past Easter, and the night after it
# OpenWealth's types of instrument that are debts, and the asset class of the others.
LOANS = ("credit", "mortgage", "fixedLoan", "callableLoan")
TYPES_BY_CLASS = {
    "Cash": ("cash", "fixedDeposit", "callableDeposit"),
    "Bonds": ("bond",),
    "Equities": ("equity",),
    "Funds": ("fund",),
    "Commodities": ("commodity",),
    "Crypto assets": ("cryptoAsset",),
    "Derivatives": (
        "option",
        "future",
        "fxForward",
        "fxSwap",
        "fxOption",
        "interestRateSwap",
        "totalReturnSwap",
        "creditDefaultSwap",
    ),
    "Other": (),  # every type that is not listed
}


class Money(Shape):
    """An amount in a currency."""

    amount: Decimal
    currency: str


class Valuation(Shape):
    """What a position is worth."""

    value_in_position_currency: Money
    value_in_reference_currency: Money | None = None


class Instrument(Shape):
    """What a position holds, such as a bond."""

    type: str


class Account(Shape):
    """The account that a position is in."""

    id: str
    type: str = ""


class Position(Shape):
    """One holding or debt on one day."""

    id: str
    account: Account
    position_date: date
    financial_instrument: Instrument | None = None  # a position in a cash account has none
    valuation: Valuation

    @property
    def instrument_type(self) -> str:
        if self.financial_instrument:
            return self.financial_instrument.type
        if self.account.type == "cashAccount":
            return "cash"
        raise Unusable("a position outside a cash account does not say what it holds")

    @property
    def value(self) -> Money:
        """Return the value in the client's reference currency, if it is given."""
        return self.valuation.value_in_reference_currency or self.valuation.value_in_position_currency


def read_client(api: Api, customer_path: str, exports: Collection[str]) -> ClientRows:
    """Return a client's totals, and the weight of each asset class, from their latest positions."""
    today = timezone.localdate()
    positions = _latest_positions(api, customer_path, today)
    if not positions:
        return ClientRows()
    currencies = {position.value.currency for position in positions}
    if len(currencies) > 1:
        raise Unusable("the positions share no reference currency, and Remy converts none")

    assets_by_class, liabilities = _sum_positions(positions)
    assets = sum(assets_by_class.values(), Decimal())
    held: list[Cells] = []
    not_held: list[Cells] = []  # a class that was sold may be below its band
    if assets > 0:
        for asset_class, amount in assets_by_class.items():
            weight = round(100 * amount / assets, 2)
            row: Cells = {"asset_class": asset_class, "weight": weight}
            if weight:
                held.append(row)
            else:
                not_held.append(row)
    totals: Cells = {"currency": currencies.pop(), "managed_assets": assets, "liabilities": liabilities}
    oldest = min(position.position_date for position in positions)
    return ClientRows(rows={"clients": [totals], "bands": held}, fillers={"bands": not_held}, as_of=min(today, oldest))


def _latest_positions(api: Api, customer_path: str, today: date) -> Collection[Position]:
    """Return the positions of the last day that has any. At night and on a holiday, today has none."""
    for days in range(DAYS_BACK + 1):
        day = today - timedelta(days=days)
        listed = api.list_all(list[Position], f"{customer_path}/positions", date=day.isoformat())
        if listed:
            by_id = {(position.account.id, position.id): position for position in listed}  # batches can overlap
            return by_id.values()
    return []


def _sum_positions(positions: Collection[Position]) -> tuple[dict[str, Decimal], Decimal]:
    """Return the assets by class, and the liabilities as a positive amount."""
    assets_by_class = dict.fromkeys(TYPES_BY_CLASS, Decimal())
    liabilities = Decimal()
    for position in positions:
        instrument_type = position.instrument_type
        amount = position.value.amount
        if instrument_type not in LOANS:
            assets_by_class[_asset_class(instrument_type)] += amount
        elif amount > 0:
            raise Unusable("a loan is valued above zero, so it is not clear who owes it")
        else:
            liabilities -= amount
    return assets_by_class, liabilities


def _asset_class(instrument_type: str) -> str:
    for asset_class, types in TYPES_BY_CLASS.items():
        if instrument_type in types:
            return asset_class
    return "Other"
