"""Tests amounts as they come from speech recognition, from dialect and from hurried notes."""

from decimal import Decimal

import pytest

from memory.text.finding_amounts import currency_in, find_amounts
from memory.text.numbers import find_numbers
from memory.text.recurring_sums import find_period
from memory.text.values import Found
from tests.memory.text.parsing import amounts, cases


@cases("""
    one point eight million             | 1800000
    one point two five million          | 1250000
    2 point 5 million                   | 2500000
    nought point oh five                | 0.05
    zwei komma drei millionen           | 2300000
    null Komma fünfundsiebzig           | 0.75
    un virgule deux                     | 1.2
    deux virgule vingt-cinq millions    | 2250000
    due virgola cinque                  | 2.5
    un million deux                     | 1200000
    un million deux cent cinquante      | 1250000
    un milione e due                    | 1200000
    un milione e duecentomila           | 1200000
    three million six                   | 3600000
    sept mille cinq                     | 7500
    ottomilatre                         | 8300
    four thousand and five              | 4005
    four fifty thousand                 | 450000
    nine fifty                          | 950
    six twenty-five k                   | 625000
    füfzg                               | 50
    zwänzgtuusig                        | 20000
    drühundertfüfenachtzgtuusig         | 385000
    nünhunderttuusig                    | 900000
    eis komma zwöi Millione             | 1200000
    e halbi Million                     | 500000
    e Million                           | 1000000
    trecentomila                        | 300000
    centottantasettemila                | 187000
    treinta y cinco mil                 | 35000
    quinientos veinte mil               | 520000
    trescientos mil                     | 300000
    tres millones y medio               | 3500000
    dos mil millones                    | 2000000000
""")
def test_a_spoken_numeral_is_read_whole(text: str, expected: str) -> None:
    assert find_numbers(text) == [Found(Decimal(expected), 0, len(text))]


@cases("""
    it came to 12. Million, euros.              | EUR 12,000,000
    about 250,000. Dollars. I think             | USD 250,000
    so 3,5. Millionen Franken.                  | CHF 3,500,000
    eighty thousand, sterling.                  | GBP 80,000
    we hold 2m, dollars, euros and francs       | 2,000,000
    it was 2m, CHF 500 went on fees             | 2,000,000; CHF 500
    two million canadian, I think               | CAD 2,000,000
    öppe 640'000 Franke                         | CHF 640,000
    füfzg Stutz                                 | CHF 50
    son unos 120 mil euros                      | EUR 120,000
    we paid 2 mil for it                        | 2,000,000
    noventa mil dólares                         | USD 90,000
    a farm worth R 14m                          | ZAR 14,000,000
    Ipoteca di 2,45 mio presso la banca         | 2,450,000
    1,2 mln di euro                             | EUR 1,200,000
    Hypo 600k Saron                             | 600,000
    rent of 3,400 a month                       | 3,400
    Miete 2'900/Mt.                             | 2,900
    no no seicentomila                          | 600,000
    two to three hundred thousand               | 200,000
    deux mille cinq par mois                    | 2,500
    a million two summers ago                   | 1,000,000
    due milioni e tre figli                     | 2,000,000
    tra un milione e due                        | 1,000,000
    es sind nun hunderttausend                  | 100,000
    at one point fifty thousand was gone        | 50,000
""")
def test_an_amount_is_read_in_its_sentence(text: str, expected: str) -> None:
    assert amounts(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "the coffee was four fifty francs",
        "one million twenty-five, I think",
        "disons deux mille cinq",
        "we sold in two thousand twelve",
        "It was 2020. Millions of people stayed home.",
        "Das war die 2. Million.",
        "a trek in Nepal",
        "Tel., 20m",
        "the lake is 300 m from the house",
        "an 18k gold watch, 3m Saron",
        "Herr Franke 2026",
        "two hundred a month",
    ],
)
def test_what_is_ambiguous_or_no_money_is_no_amount(text: str) -> None:
    assert find_amounts(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "see you at nine thirty",
        "two fifteen pm",
        "once more, très bien",
        "Goldman Sachs, nun gut",
        "ein Eis",
        "oh well",
    ],
)
def test_times_and_words_of_other_languages_are_no_numbers(text: str) -> None:
    assert find_numbers(text) == []


def test_a_count_of_things_that_have_a_number_is_no_hundred() -> None:
    assert [number.value for number in find_numbers("two twenty-year loans")] == [2, 20]


def test_a_surname_names_no_currency() -> None:
    assert currency_in("Frau Franke am Rand der Sitzung") == ""


@cases("""
    5k/mth              | month
    CHF 5'800/m         | month
    25k p.m.            | month
    4'000 im Monet      | month
    1.800 al mes        | month
    30k/qtr             | quarter
    GBP 140k pa         | year
    96k a yr            | year
    80k/J.              | year
    58k/an              | year
    pro Johr            | year
    al año              | year
    at 5.30 p.m.        |
    CHF 900/m²          |
    my pa will call     |
""")
def test_shorthand_names_a_period(text: str, expected: str) -> None:
    assert (find_period(text) or "") == expected
