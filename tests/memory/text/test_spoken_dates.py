"""Tests dates as they come from speech recognition, from dialect and from hurried notes."""

import pytest

from memory.text.dates.finding import find_dates
from tests.memory.text.parsing import TODAY, cases, dates


@cases("""
    the thirty first of march                   | 2026-03-31
    end of march thirty first                   | 2026-03-31
    june twenty-second                          | 2026-06-22
    july eleven                                 | 2026-07-11
    by the fourteenth                           | 2026-03-14
    the first of next month                     | 2026-04-01
    march twenty twenty eight                   | 2028-03
    in two thousand and thirty                  | 2030
    since nineteen ninety-four                  | 1994
    am einundzwanzigsten Mai                    | 2026-05-21
    bis zum Zwanzigsten                         | 2026-03-20
    erschte jänner zweituusigachtezwänzg        | 2028-01-01
    le quatorze juillet                         | 2026-07-14
    en deux mille neuf                          | 2009
    fin deux mille trente et un                 | 2031-12-31
    septembre vingt-neuf                        | 2029-09
    entro il dodici ottobre                     | 2026-10-12
    nel duemilatrentadue                        | 2032
    el veinte de junio de 2027                  | 2027-06-20
""")
def test_a_spoken_date_is_read_like_a_written_one(text: str, expected: str) -> None:
    assert dates(text) == expected


def test_a_spoken_date_keeps_its_place_in_the_text() -> None:
    text = "from the twenty-third of april twenty twenty seven until Friday, please"
    spans = [text[found.start : found.end] for found in find_dates(text, today=TODAY)]
    assert spans == ["twenty-third of april twenty twenty seven", "Friday"]


@cases("""
    Ändi Septämber              | 2026-09-30
    am Mäntig                   | 2026-03-16
    bis Friitig                 | 2026-03-13
    nächscht Johr               | 2027
    übernächscht Herbscht       | 2027
    das mach i morn             | 2026-03-12
    hüt                         | 2026-03-11
    sit em Juni                 | 2025-06
    el viernes                  | 2026-03-13
    a finales de enero          | 2027-01-31
    el año que viene            | 2027
    dentro de dos semanas       | 2026-03-25
""")
def test_swiss_german_and_spanish_dates_are_read(text: str, expected: str) -> None:
    assert dates(text) == expected


@cases("""
    by Thu                      | 2026-03-12
    Rückruf bis Fr.             | 2026-03-13
    Freitag in einer Woche      | 2026-03-20
    by end Oct                  | 2026-10-31
    mid-Jan                     | 2027-01
    bonus 80k, Feb.             | 2027-02
    YE                          | 2026-12-31
    YE27                        | 2027-12-31
    by EOM                      | 2026-03-31
    bis Ende 28                 | 2028-12-31
    Q1 27                       | 2027
    end Q1 27                   | 2027-03-31
    Q2 next yr                  | 2027
    in Q3                       | 2026
    spring 27                   | 2027
    by the autumn               | 2026
    retire in 10y               | 2036
    in 3 wks                    | 2026-04-01
    wk of 9 Nov                 | 2026-11
    KW 20                       | 2026-05
    before Christmas            | 2026-12
    vor Ostern 2027             | 2027-03
    closing 31.7.               | 2026-07-31
    by 25/6                     | 2026-06-25
    3 March 28                  | 2028-03-03
""")
def test_the_shorthand_of_notes_is_read(text: str, expected: str) -> None:
    assert dates(text) == expected


@cases("""
    Sept '27                    | 2027-09
    in Sept 27                  | 2027-09
    ab Sept. 27                 | 2027-09
    im Juni 24                  | 2024-06
    Okt. 27                     | 2027-10
    Ende März 28                | 2028-03-31
    on Sept. 27                 | 2026-09-27
    Sept. 27th                  | 2026-09-27
    Sept. 12                    | 2026-09-12
    June 28                     | 2026-06-28
    im Februar 5 Wochen         | 2027-02
    im Juni 30 Gäste            | 2026-06
    due January 31              | 2027-01-31
    Sept. 27                    |
""")
def test_two_digits_after_a_month_are_a_year_or_a_day_by_their_words(text: str, expected: str) -> None:
    assert dates(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "the first may be better, and we may second that",
        "on the second floor, on the first or second try",
        "twenty thirty people, maybe twenty thirty",
        "Sie ist Ende 30, er Ende fünfzig.",
        "Sei mai stato a Roma? Chiami dopo le 18.",
        "le code est quatre sept un neuf",
        "bis Fr. 500, bis Fr. Meier, signed by Mo, on Sun Life",
        "a fall of twenty percent in a year",
        "invested in 10y Treasuries",
        "in estate planning, in summer we sail",
        "la fin de mes études, buen fin de semana",
        "a hut, ein Hut, por la mañana, Placido Domingo",
        "Schönen Sonntag",
        "by 6/5, on 24/7 call",
    ],
)
def test_words_that_only_resemble_a_date_are_none(text: str) -> None:
    assert dates(text) == ""
