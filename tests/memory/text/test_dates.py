"""Tests dates as they are written."""

import time
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memory.text.dates.finding import find_dates
from memory.text.values import When
from tests.memory.text.parsing import assert_spans_do_not_overlap, cases, dates


@cases("""
    03.04.2026                  | 2026-04-03
    3.4.26                      | 2026-04-03
    3.4.                        | 2026-04-03
    Wir sehen uns am 3.4.       | 2026-04-03
    Risposta entro 27.11        | 2026-11-27
    Réponse d'ici au 4.12       | 2026-12-04
    2026-04-03T10:00:00Z        | 2026-04-03
    25/04/2026 or 04/25/2026    | 2026-04-25 2026-04-25
    15 March 2027               | 2027-03-15
    March 15                    | 2026-03-15
    Sept. 3rd, 2027             | 2027-09-03
    the 31st of January         | 2027-01-31
    1er décembre                | 2026-12-01
    20. Nov.                    | 2026-11-20
    20. Nov. 2027               | 2027-11-20
    3 Sept. 2027                | 2027-09-03
    entro il 15 gennaio         | 2027-01-15
    by the 20th                 | 2026-03-20
    let's say the 16th          | 2026-03-16
    make it the 16th            | 2026-03-16
    sorry, make that the 16th   | 2026-03-16
    no, the 16th                | 2026-03-16
    on the 5th of next month    | 2026-04-05
    bis zum 5.                  | 2026-04-05
    29 February                 | 2028-02-29
    Friday 13 March             | 2026-03-13
    Freitag, den 13.3.          | 2026-03-13
    Fr. 13. März                | 2026-03-13
    Monday 9 March              | 2026-03-09
    du 3 au 5 mai 2027          | 2027-05-03 2027-05-05
    15 June next year           | 2027-06-15
    on 3 May 2026 CHF 500       | 2026-05-03
""")
def test_a_written_day_is_read_day_first_and_lies_ahead(text: str, expected: str) -> None:
    assert dates(text) == expected


@cases("""
    tomorrow                    | 2026-03-12
    the day after tomorrow      | 2026-03-13
    übermorgen                  | 2026-03-13
    Ich rufe morgen an          | 2026-03-12
    Morgen fliege ich           | 2026-03-12
    heute Morgen                | 2026-03-11
    Je l'ai vu hier             | 2026-03-10
    domani                      | 2026-03-12
    by Friday                   | 2026-03-13
    Wednesday                   | 2026-03-18
    this Wednesday              | 2026-03-11
    next Friday                 | 2026-03-13
    Friday next week            | 2026-03-20
    nächste Woche Freitag       | 2026-03-20
    vendredi de la semaine prochaine | 2026-03-20
    a week on Friday            | 2026-03-20
    Friday week                 | 2026-03-20
    last Friday                 | 2026-03-06
    venerdì scorso              | 2026-03-06
    le lundi prochain           | 2026-03-16
    in two weeks                | 2026-03-25
    in drei Tagen               | 2026-03-14
    tra due settimane           | 2026-03-25
    three days ago              | 2026-03-08
""")
def test_a_relative_day_counts_from_the_day_of_writing(text: str, expected: str) -> None:
    assert dates(text) == expected


@cases("""
    Ende März                   | 2026-03-31
    end of November             | 2026-11-30
    fin février 2028            | 2028-02-29
    fine anno                   | 2026-12-31
    by year end                 | 2026-12-31
    Jahresende                  | 2026-12-31
    fin de l'année prochaine    | 2027-12-31
    Ende 2027                   | 2027-12-31
    end of the month            | 2026-03-31
    end of next week            | 2026-03-20
    end of Q2                   | 2026-06-30
    end of the quarter          | 2026-03-31
    end of the third quarter    | 2026-09-30
""")
def test_the_end_of_a_period_is_its_last_day(text: str, expected: str) -> None:
    assert dates(text) == expected


@cases("""
    in June                     | 2026-06
    in May                      | 2026-05
    mid-March                   | 2026-03
    next March                  | 2027-03
    a settembre                 | 2026-09
    im Mai nächsten Jahres      | 2027-05
    August 2027                 | 2027-08
    in six months               | 2026-09
    next month                  | 2026-04
    retire in 2030.             | 2030
    Nel 2030 mia figlia         | 2030
    in five years               | 2031
    next year                   | 2027
    l'an prochain               | 2027
    quest'anno                  | 2026
    spring 2028                 | 2028
    next summer                 | 2026
    Q2 2027                     | 2027
""")
def test_precision_is_never_invented(text: str, expected: str) -> None:
    assert dates(text) == expected


@cases("""
    since June                  | 2025-06
    seit dem 20. November       | 2025-11-20
    depuis fin novembre         | 2025-11-30
    last March                  | 2025-03
    il 15 gennaio scorso        | 2026-01-15
""")
def test_a_cue_turns_a_date_to_the_past(text: str, expected: str) -> None:
    assert dates(text) == expected


def test_the_caller_can_turn_dates_to_the_past_unless_they_say_next() -> None:
    assert dates("on Friday, in June, next Monday", past=True) == "2026-03-06 2025-06 2026-03-16"


@pytest.mark.parametrize(
    "text",
    [
        "on Mondays, every Friday, le lundi, jeden Montag, ogni venerdì, every year in June",
        "on the 25th of each month, the last Friday of the month",
        "Buon fine settimana",
        "Guten Morgen, am Morgen bin ich hier",
        "Morgen!",
        "this may take long, option 3 may be better, they march on",
        "August and April called, as did Jan. A letter by August Meier.",
        "Non ci sono mai stato",
        "03/04/2026",
        "31 February 2027",
        "CHF 2000, 2000 francs, 2000 shares, 2000 a month",
        "on the 20th floor, il 20%, the 3rd time",
        "say the 16th floor, entro 2.10 milioni di azioni, entro 1.10%",
        "The ratio is 1.5. We meet at 10.10.",
        "Rue du Lac 4, 2000 Neuchâtel, +41 32 2019 2020",
        "in a few days, at the end of the day",
    ],
)
def test_habits_names_verbs_and_ambiguous_figures_are_no_dates(text: str) -> None:
    assert dates(text) == ""


# Random texts are joined from these, so that they come close to dates.
PIECES = [*"0139./- \nİ٣", "31", "2026", "May", "end of ", "next ", "Friday", "in ", " years", " ago", "the ", "th"]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(
    st.text() | st.lists(st.sampled_from(PIECES), max_size=20).map("".join),
    st.dates(date(1990, 1, 1), date(2100, 1, 1)),
)
def test_any_text_gives_real_dates_that_do_not_overlap(text: str, today: date) -> None:
    found_dates = find_dates(text, today=today)
    assert_spans_do_not_overlap(found_dates, text)
    for found in found_dates:
        assert When.parse(str(found.value)) == found.value


@pytest.mark.parametrize("piece", ["1", "1.", "a-", " ", "in ", "1 May "])
def test_long_repetitive_text_is_read_quickly(piece: str) -> None:
    started = time.process_time()
    dates(piece * (5_000 // len(piece)))
    assert time.process_time() - started < 5
