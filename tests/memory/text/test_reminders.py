"""Typed tasks and reminders, in four languages."""

from datetime import date

import pytest

from memory.text.reminders import is_reminder, read_task

SATURDAY = date(2027, 1, 2)


@pytest.mark.parametrize(
    ("typed", "text", "due"),
    [
        ("Remind me on 4 Jan to call Urs.", "Call Urs", "2027-01-04"),
        ("remind me to call Urs on Monday", "Call Urs", "2027-01-04"),
        ("Can you remind me tomorrow about the offer, please?", "The offer", "2027-01-03"),
        ("Remind me in two weeks to ask about 8 Jan", "Ask about 8 Jan", "2027-01-16"),
        ("Remind me next week to call", "Call", "2027-01-04"),
        ("Remind me in March that the loan ends", "The loan ends", "2027-03"),
        ("Remind me to send the 2026 statement", "Send the 2026 statement", None),
        ("Reminder: a new card for Lea by Friday", "A new card for Lea", "2027-01-08"),
        ("Erinnere mich am 4. Januar daran, Urs anzurufen.", "Urs anzurufen", "2027-01-04"),
        ("Erinner mich bitte am 4.1. an die Offerte", "Die Offerte", "2027-01-04"),
        ("Kannst du mich morgen an die Offerte erinnern?", "Die Offerte", "2027-01-03"),
        ("Rappelle-moi le 4 janvier d’appeler Chloé", "Appeler Chloé", "2027-01-04"),
        ("Rappelez-moi de relancer le notaire lundi", "Relancer le notaire", "2027-01-04"),
        ("Ricordami il 4 gennaio di chiamare Luca", "Chiamare Luca", "2027-01-04"),
        ("Ricordami di inviare l'offerta entro venerdì.", "Inviare l'offerta", "2027-01-08"),
    ],
)
def test_a_reminder_gives_its_task_and_date(typed, text, due):
    assert is_reminder(typed)
    task = read_task(typed, today=SATURDAY)
    assert task.text == text
    assert (task.due and str(task.due)) == due


@pytest.mark.parametrize(
    "typed",
    [
        "Remind me what he said on Friday",
        "Remind me of his wife's name",
        "Remind me who her lawyer is?",
        "Erinnere mich, wann wir uns getroffen haben",
        "Rappelle-moi le nom de son notaire",
        "Ricordami chi è Luca",
        "He asked us to remind him on Friday",
        "The reminder went out on 4 Jan",
    ],
)
def test_a_question_or_a_remark_is_no_reminder(typed):
    assert not is_reminder(typed)


@pytest.mark.parametrize(
    ("typed", "due"),
    [
        ("Send the proposal by 12 Jan for the pitch on 20 Jan", "2027-01-12"),
        ("Send the minutes of 15 December", None),
        ("Offerte bis Mitte Januar", "2027-01"),
        ("Call on 31 Feb", None),
    ],
)
def test_a_date_that_is_not_the_plain_deadline_stays_in_the_wording(typed, due):
    task = read_task(typed, today=SATURDAY)
    assert task.text == typed
    assert (task.due and str(task.due)) == due
