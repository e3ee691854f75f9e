"""The edges that the tests of the parsers leave out: extreme figures, the ends of the calendar, whole cells."""

from datetime import date
from decimal import Decimal

import pytest
from hypothesis import strategies as st

from memory.text.dates.finding import find_dates
from memory.text.finding_amounts import find_amounts, find_percents
from memory.text.recurring_sums import find_period
from memory.text.values import Amount, When
from remy.sources.core import amount_cells, date_cells, text_cells
from tests.system.properties.damage import NUMBERS, alarm

FIGURES = [*NUMBERS, "1", "00", "13", "29", "31", "0000", "0001", "2026", "9999", "1'000", "1.2e+99", "½", "①", "1,5"]
MONEY = "CHF TCHF Fr. $ € % k m Mio. billion trillion hundred thousand half million zwei-einhalb mille between and to"
TIME = "in ago vor next last end of Q4 H2 week KW days weeks months years Feb May Friday Easter summer tomorrow by the"
joints = st.sampled_from([" ", " ", " ", "", ".", ",", "-", "/", "'", ":", "(", ")"])
days = st.dates() | st.sampled_from([date.min, date.max, date(2028, 2, 29)])


def phrases(words, longest):
    pieces = st.tuples(st.sampled_from(FIGURES) | st.sampled_from(words.split()), joints).map("".join)
    return st.lists(pieces, min_size=1, max_size=longest).map(lambda parts: "".join(parts)[:-1] or "0")


def read_column(column):
    currencies = [text_cells.text_of(cell) for cell in reversed(column)]
    amounts = amount_cells.read_amounts(column, currencies=currencies) + amount_cells.read_amounts(
        column, currencies=[""] * len(column)
    )
    assert all(Amount.parse(str(one)) == one for one in amounts if isinstance(one, Amount))
    for answers in (
        date_cells.read_dates(column),
        amount_cells.read_percents(column),
        text_cells.read_texts(column, choices=["low"]),
    ):
        assert len(answers) == len(column)


def test_every_amount_found_can_be_stored(fuzz):
    def read(text):
        assert all(Amount.parse(str(found.value)) == found.value for found in find_amounts(text))
        assert all(found.value.is_finite() for found in find_percents(text))

    fuzz(read, phrases(MONEY, 6), 150)


def test_every_date_found_can_be_stored_on_any_day(fuzz):
    def read(case):
        text, today, past = case
        for found in find_dates(text, today=today, past=past):
            assert When.parse(str(found.value)) == found.value
            assert found.value.first_day <= found.value.last_day

    fuzz(read, st.tuples(phrases(TIME, 5), days, st.booleans()), 150)


def test_any_column_is_read_or_refused_cell_by_cell(fuzz):
    typed = st.decimals(allow_nan=False) | st.floats().map(Decimal) | days
    fuzz(read_column, st.lists(phrases("CHF usd $ k Mio % May feb T Z p.a.", 3) | typed, max_size=4), 100)


@pytest.mark.parametrize("piece", ["9", "9,", "1-", "1% ", "million ", "CHF 1 ", "1.1.", "next ", "\n", "é"])
def test_long_repetitive_values_are_read_in_time(piece):
    text = piece * (10_000 // len(piece))
    with alarm():
        find_dates(text, today=date(2026, 3, 2))  # which finds the amounts too
        find_percents(text)
        find_period(text)
        read_column([text * 20])
