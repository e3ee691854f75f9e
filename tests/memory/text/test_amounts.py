"""Tests numbers, amounts, periods and percentages as they are written."""

import time
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memory.text.finding_amounts import find_amounts, find_percents
from memory.text.numbers import find_numbers
from memory.text.recurring_sums import find_period
from memory.text.values import Found
from tests.memory.text.parsing import amounts, assert_spans_do_not_overlap


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("sixty", 60),
        ("twenty-five", 25),
        ("eleven million", 11_000_000),
        ("one and a half million", 1_500_000),
        ("a million and a half", 1_500_000),
        ("one point two million", 1_200_000),
        ("half a million", 500_000),
        ("a quarter of a million", 250_000),
        ("two hundred and fifty thousand", 250_000),
        ("one million two hundred thousand", 1_200_000),
        ("fifty grand", 50_000),
        ("zweieinhalb Millionen", 2_500_000),
        ("anderthalb Mio.", 1_500_000),
        ("eine halbe Million", 500_000),
        ("eine Viertelmillion", 250_000),
        ("dreihunderttausend", 300_000),
        ("zweihundertfünfunddreißigtausend", 235_000),
        ("un million et demi", 1_500_000),
        ("deux cent mille", 200_000),
        ("quatre-vingt-dix-sept", 97),
        ("septante-cinq", 75),
        ("mezzo milione", 500_000),
        ("due milioni e mezzo", 2_500_000),
        ("centottantamila", 180_000),
        ("ventotto", 28),
        ("850mila", 850_000),
        ("1’200’000.50", "1200000.5"),
        ("1.200.000,50", "1200000.5"),
        ("1\u202f200\u202f000", 1_200_000),
        ("0.125", "0.125"),
        ("1.250 Mio.", 1_250_000),
        ("1,2 Mrd.", 1_200_000_000),
        ("2½ million", 2_500_000),
    ],
)
def test_a_numeral_is_read_whole(text: str, value: int | str) -> None:
    assert find_numbers(text) == [Found(Decimal(value), 0, len(text))]


@pytest.mark.parametrize(
    "text",
    [
        "a house, ein Haus, une maison, un mio amico",
        "the one we saw, and one of them",
        "The payment is due and we often seize the day",
        "Er sagt, es sei gut, und Otto auch",
        "Grazie mille! Thanks a million.",
        "a grand piano in Q2 on the 20th",
        "03.04.2026 14:30, +41 44 123 45 67",
    ],
)
def test_articles_idioms_and_false_friends_are_no_numbers(text: str) -> None:
    assert find_numbers(text) == []


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("two hundred a month", [200]),
        ("two million and three children", [2_000_000, 3]),
        ("between two hundred and three hundred", [200, 300]),
        ("Nel 2030 mia figlia ha due figli", [2030, 2]),
    ],
)
def test_a_numeral_does_not_swallow_its_neighbour(text: str, values: list[int]) -> None:
    assert [number.value for number in find_numbers(text)] == values


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("CHF 1’200’000", "CHF 1,200,000"),
        ("2,4 Mio. Franken", "CHF 2,400,000"),
        ("£850k", "GBP 850,000"),
        ("1,5 million d'euros", "EUR 1,500,000"),
        ("Fr. 50'000.-", "CHF 50,000"),
        ("400k in dollars", "USD 400,000"),
        ("EUR 1.200.000", "EUR 1,200,000"),
        ("1 200 000 francs", "CHF 1,200,000"),
        ("2.4m francs", "CHF 2,400,000"),
        ("3 milioni di franchi", "CHF 3,000,000"),
        ("40k CHF", "CHF 40,000"),
        ("CHF500", "CHF 500"),
        ("500CHF", "CHF 500"),
        ("TCHF 500", "CHF 500,000"),
        ("2 M€", "EUR 2,000,000"),
        ("CHF 2-3m", "CHF 2,000,000"),
        ("two to three million euros", "EUR 2,000,000"),
        ("HK$5m", "HKD 5,000,000"),
        ("$50k CAD", "CAD 50,000"),
        ("2m Singapore dollars", "SGD 2,000,000"),
        ("SEK 900", "SEK 900"),
        ("CHF 2000", "CHF 2,000"),
        ("CHF -12.50", "CHF -12.50"),
        ("4m", "4,000,000"),
        ("2,4 Mio.", "2,400,000"),
        ("10'000", "10,000"),
    ],
)
def test_an_amount_is_read_whole_with_the_currency_it_names(text: str, expected: str) -> None:
    (amount,) = find_amounts(text)
    assert str(amount.value) == expected
    assert amount.start == 0
    assert amount.end == len(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("On 3 May 2026 CHF 500 was paid", "CHF 500"),
        ("CHF 500 EUR 300", "CHF 500; EUR 300"),
        ("40k CHF 3 times", "CHF 40,000"),
        ("raise it from CHF 2m to CHF 3m", "CHF 2,000,000; CHF 3,000,000"),
        ("from 2 to 3 million", "2,000,000; 3,000,000"),
        ("zwischen 2 und 3 Mio. Franken", "CHF 2,000,000"),
        ("2m in shares and a 1.5m mortgage", "2,000,000; 1,500,000"),
        ("we will try 4m", "4,000,000"),
        ("Sono 2 mio di franchi per il mutuo", "CHF 2,000,000"),
    ],
)
def test_each_currency_goes_with_its_own_number(text: str, expected: str) -> None:
    assert amounts(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "in 2030, at 14:30 on 03.04.2026, aged 65, up 12.5%",
        "+41 44 123 45 67 or 079 123 456 78",
        "CH93 0076 2011 6238 5295 7, CHE-123.456.789",
        "10'000 shares, 20'000 Nestlé shares, 2 millions d'actions",
        "a 14m boat, a 14 m sailing yacht, 200 m2, 200 m², a 5k run, a hut at 2500m",
        "am Fr. 13. März oder Fr. 20.3.",
        "5'000 of them",
        "a few hundred thousand, several thousand francs",
    ],
)
def test_years_counts_measures_and_references_are_no_amounts(text: str) -> None:
    assert amounts(text) == ""


@pytest.mark.parametrize(
    ("text", "period"),
    [
        ("10k a month", "month"),
        ("CHF 5'000/Monat", "month"),
        ("3000 al mese", "month"),
        ("vierteljährlich", "quarter"),
        ("120k p.a.", "year"),
        ("jährlich", "year"),
        ("par an", "year"),
        ("a quarter of a million, a year ago", None),
        ("halbjährlich im Jahr 2027", None),
        ("in a month, or a month ago", None),
    ],
)
def test_a_period_says_how_often_a_sum_recurs(text: str, period: str | None) -> None:
    assert find_period(text) == period


def test_percentages_are_read_as_shown() -> None:
    text = "1.125%, 2,5 Prozent, ten per cent, un pour cent, -3 %, 5-10%, 40 francs"
    assert [str(found.value) for found in find_percents(text)] == ["1.125", "2.5", "10", "1", "-3", "5"]


# Random texts are joined from these, so that they come close to amounts.
PIECES = [*"019.,'-% \n€½İ٣", "000", "CHF", "Fr.", "m", "mio", "million", "a", "half", "cent", "und", "to", "due"]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_text_gives_spans_that_do_not_overlap(text: str) -> None:
    find_period(text)
    assert_spans_do_not_overlap(find_numbers(text), text)
    assert_spans_do_not_overlap(find_amounts(text), text)
    assert_spans_do_not_overlap(find_percents(text), text)


@pytest.mark.parametrize("piece", ["1", "1 ", "1'000", "ein", " ", "CHF ", "hundred "])
def test_long_repetitive_text_is_read_quickly(piece: str) -> None:
    started = time.process_time()
    find_amounts(piece * (5_000 // len(piece)))
    assert time.process_time() - started < 5


def test_full_width_figures_are_read_as_the_plain_ones():
    [found] = find_amounts("Das Haus （CHF １，２００，０００） ist verkauft.")
    assert str(found.value) == "CHF 1,200,000"
