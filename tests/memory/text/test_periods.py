"""The span of days that a question asks about. Today is Wednesday, 10 March 2027."""

from datetime import date

import pytest

from memory.text.dates.periods_in_questions import find_days

TODAY = date(2027, 3, 10)


@pytest.mark.parametrize(
    ("question", "first", "last"),
    [
        ("What is due in the next two weeks?", "2027-03-10", "2027-03-24"),
        ("due within 30 days", "2027-03-10", "2027-04-09"),
        ("over the next fortnight", "2027-03-10", "2027-03-24"),
        ("Was läuft in den nächsten drei Monaten ab?", "2027-03-10", "2027-06-10"),
        ("ces six derniers mois", "2026-09-10", "2027-03-10"),
        ("Chi non sento da un anno?", "2026-03-10", "2027-03-10"),
        ("not seen for over a year", "2026-03-10", "2027-03-10"),
        ("last met more than six months ago", None, "2026-09-10"),
        ("meetings next week", "2027-03-15", "2027-03-21"),
        ("le trimestre prochain", "2027-04-01", "2027-06-30"),
        ("in Q4 2028", "2028-10-01", "2028-12-31"),
        ("in the first half of 2028", "2028-01-01", "2028-06-30"),
        ("Who has money coming in next year?", "2028-01-01", "2028-12-31"),
        ("payments in March", "2027-03-01", "2027-03-31"),
        ("before 2030", None, "2029-12-31"),
        ("bis 30. Juni", None, "2027-06-30"),
        ("What is new since October?", "2026-10-01", None),
        ("between 2028 and 2030", "2028-01-01", "2030-12-31"),
        ("What is overdue?", None, "2027-03-09"),
    ],
)
def test_a_span_of_days_is_read(question, first, last):
    days = find_days(question, TODAY).value
    assert tuple(day and str(day) for day in days) == (first, last)


@pytest.mark.parametrize("question", ["What does he earn a year?", "May I call her?", "Who has CHF 2,030?"])
def test_other_words_are_no_days(question):
    assert find_days(question, TODAY) is None
