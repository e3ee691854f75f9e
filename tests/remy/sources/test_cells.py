from datetime import date
from decimal import Decimal
from typing import Any

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from remy.sources.core.amount_cells import read_amounts, read_percents
from remy.sources.core.date_cells import read_dates
from remy.sources.core.text_cells import Cell, RefusedCell

APRIL_3 = date(2026, 4, 3)


def amounts(*cells: Cell, currency: str = "", **options: Any) -> list[str]:
    return [str(value) for value in read_amounts(cells, currencies=[currency] * len(cells), **options)]


def cause(value: object) -> str:
    assert isinstance(value, RefusedCell)
    return value.cause


@pytest.mark.parametrize(
    "cell",
    [
        *("2026-04-03", "2026/4/3", "2026-04-03T13:15:00.000Z", "2026-04-03 00:00:00+02:00", "20260403"),
        *("03.04.2026", "3.4.2026 14:30", "3. 4. 2026", "03-APR-2026", "03APR2026", "Friday, April 3rd, 2026"),
        *("3. April 2026", "3 avril 2026", "3 aprile 2026", APRIL_3, Decimal(20260403)),
    ],
)
def test_a_date_that_has_one_reading_needs_no_option(cell: Cell) -> None:
    assert read_dates([cell]) == read_dates([cell], order="month-first") == [APRIL_3]


@pytest.mark.parametrize("cell", ["2026-04-02T22:00:00Z", "2026-04-02 22:00:00+00", "2026-04-03T00:00:00Z"])
def test_a_time_in_utc_gives_the_day_in_the_banks_zone(cell: str) -> None:
    assert read_dates([cell]) == [APRIL_3]


def test_one_cell_settles_the_date_order_of_its_column() -> None:
    assert read_dates(["03/04/2026", "25/04/2026"])[0] == APRIL_3
    assert read_dates(["04/03/2026", "4/25/2026 2:30 PM"])[0] == APRIL_3


@pytest.mark.parametrize("others", [[], ["25.04.2026"], ["25/04/2026", "04/25/2026"]])
def test_a_date_that_nothing_settles_is_refused_with_the_option_to_set(others: list[str]) -> None:
    assert cause(read_dates(["03/04/2026", *others])[0]) == (
        "“03/04/2026” can be read two ways; set “Date order” to day-first or month-first in core-exports.md"
    )


def test_the_option_settles_the_order_and_refuses_what_contradicts_it() -> None:
    first, second = read_dates(["04/03/2026", "25/04/2026"], order="month-first")
    assert first == APRIL_3
    assert "does not fit “Date order: month-first”" in cause(second)


def test_a_two_digit_year_takes_its_century_from_the_column_or_is_refused() -> None:
    assert read_dates(["03.04.26", "01.01.2024"])[0] == APRIL_3
    assert "four digits" in cause(read_dates(["03.04.26"])[0])
    assert "four digits" in cause(read_dates(["03.04.26", "01.01.1931", "01.01.2020"])[0])


@pytest.mark.parametrize("cell", ["31.02.2026", "April 2026", "2026", "soon", Decimal(46115), "#REF!"])
def test_what_is_not_a_whole_date_is_refused_by_name(cell: Cell) -> None:
    assert f"“{cell}”" in cause(read_dates([cell])[0])


@pytest.mark.parametrize("cell", ["", " ", "-", "–", "n/a", "NULL"])
def test_a_placeholder_is_an_empty_cell(cell: str) -> None:
    assert read_dates([cell]) == read_percents([cell]) == read_amounts([cell], currencies=["CHF"]) == [None]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("1’200’000.50", "1,200,000.50"),
        ("1.200.000,50 €", "EUR 1,200,000.50"),
        ("1\u00a0200\u00a0000", "1,200,000"),
        ("Fr. 50'000.–", "CHF 50,000"),
        ("1.2 Mio.", "1,200,000"),
        ("CHF -1'200", "CHF -1,200"),
        ("−12.5", "-12.50"),
        ("12,50-", "-12.50"),
        ("($1,200.00)", "USD -1,200"),
        ("500 ISK", "ISK 500"),
        ("0.125", "0.125"),
        ("1.20000050E+06", "1,200,000.50"),
        ("1.2E7", "12,000,000"),
        (Decimal("1.234"), "1.234"),
    ],
)
def test_an_amount_is_read_with_its_sign_scale_and_currency(cell: Cell, expected: str) -> None:
    assert amounts(cell) == [expected]


def test_the_decimal_mark_comes_from_the_column_or_the_option() -> None:
    assert amounts("1.234", "12,50")[0] == amounts("1.234", decimal="comma")[0] == "1,234"
    assert amounts("1.234", "1,000,000")[0] == "1.234"
    assert "“Decimal mark”" in amounts("1.234", "500", Decimal("2.5"))[0]


@pytest.mark.parametrize("others", [[], ["EUR 1.200.000,50"]])
def test_money_as_remy_writes_it_is_in_thousands(others: list[str]) -> None:
    assert amounts("CHF 612,500", *others)[0] == "CHF 612,500"


def test_a_round_figure_is_in_thousands_unless_its_column_has_three_decimals() -> None:
    assert amounts("640.000", "12.500") == ["640,000", "12,500"]
    assert amounts("640.000", "1250.125")[0] == "640"
    assert "can be read two ways" in amounts("KWD 640,000")[0]


def test_the_currency_column_names_the_currency_and_must_agree_with_the_cell() -> None:
    assert amounts("500", "Fr. 500", currency="chf") == ["CHF 500", "CHF 500"]
    assert amounts("$500", currency="CAD") == ["CAD 500"]
    assert "both CHF and EUR" in amounts("EUR 500", currency="CHF")[0]
    assert "ISO code" in amounts("500", currency="Taler")[0]


@pytest.mark.parametrize("cell", ["ca. 500", "1.23E+11", "1,2,3", "(500", "-500-", "2-3m", "5%", "500 pcs", APRIL_3])
def test_what_is_not_exactly_one_amount_is_refused(cell: Cell) -> None:
    assert f"“{cell}”" in cause(read_amounts([cell], currencies=[""])[0])


def test_a_percentage_is_the_number_shown() -> None:
    cells: list[Cell] = ["2,5 %", "1,125", "(3%)", Decimal("0.5")]
    assert read_percents(cells) == [Decimal("2.5"), Decimal("1.125"), Decimal(-3), Decimal("0.5")]
    assert "not a percentage" in cause(read_percents(["CHF 5"])[0])


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.text("0129.,'/-() e%$m", max_size=12) | st.text() | st.dates() | st.decimals(), max_size=3))
def test_any_column_gives_one_answer_per_cell(cells: list[Cell]) -> None:
    assert len(read_dates(cells)) == len(read_percents(cells)) == len(amounts(*cells)) == len(cells)
