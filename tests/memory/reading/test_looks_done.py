"""A sent mail fulfils a promise only if it says that this very thing has been done."""

import time

import pytest

from memory.reading.reader import Reader
from policies.loading import rulebook
from tests.benchmarks.completion.score import looks_done, score


@pytest.fixture
def reader(home):
    return Reader(rulebook())


@pytest.mark.parametrize(
    "text",
    [
        "I'll send it tomorrow.",
        "I haven't sent it yet.",
        "Once the transfer has been made, I will let you know.",
        "Thank you for the attached form.",
        "I've asked the tax team to prepare the statement.",
        "Haben Sie den Betrag schon überwiesen?",
        "Ich sende Ihnen die Offerte am Freitag.",
        "Je n'ai pas encore réservé la table.",
        "Le invierò il rapporto domani.",
    ],
)
def test_what_is_not_done_is_no_claim_and_needs_no_model(reader, text):
    assert reader.done_claims_in(text) == []
    assert reader._loaded is None


def test_only_the_clause_that_delivers_is_a_claim(reader):
    text = "Dear Mr Keller,\nAttached is the tax statement; the comparison will follow tomorrow."
    assert reader.done_claims_in(text) == ["Attached is the tax statement"]


def test_a_claim_that_the_screen_excludes_is_left_out(reader):
    assert reader.done_claims_in("I have paid the invoice for your chemotherapy.") == []


def test_a_mail_keeps_a_promise_made_in_another_language(reader):
    items = ["Send the tax statement", "Send the mortgage comparison"]
    assert looks_done(reader, "Anbei wie versprochen der Steuerauszug.", items) == {items[0]}


@pytest.mark.parametrize(
    ("mail", "kept", "other"),
    [
        ("Here is the tax statement for 2025.", "Send the 2025 tax statement", "Send the 2024 tax statement"),
        ("Anbei der Bericht zum dritten Quartal.", "Send the Q3 report", "Send the Q2 report"),
        ("J'ai appelé M. Favre.", "Call Mr Favre", "Call Mr Genoud"),
        ("I have paid CHF 8,000 to Marco.", "Pay Marco CHF 8,000", "Pay Marco CHF 3,000"),
        ("I have paid CHF 8,000 to Marco.", "Pay Marco CHF 8,000", "Pay Marco EUR 8,000"),
        ("We have sold the Roche shares.", "Sell the Roche shares", "Buy the Roche shares"),
    ],
)
def test_a_promise_that_differs_in_one_detail_stays_open(reader, mail, kept, other):
    assert looks_done(reader, mail, [kept, other]) == {kept}
    assert not looks_done(reader, mail, [other])


def test_a_claim_that_suits_two_promises_keeps_neither(reader):
    items = ["Send the 2025 tax statement", "Send the 2024 tax statement"]
    assert not looks_done(reader, "Attached is the tax statement.", items)


def test_the_subject_completes_only_a_claim_that_names_nothing_else(reader):
    items = ["Send the pension analysis"]
    subject = "Re: Pension analysis"
    assert looks_done(reader, "Here it is, as promised.", items, subject)
    assert not looks_done(reader, "Here is the wine list.", items, subject)
    assert not looks_done(reader, "Here it is, as promised.", items, f"{subject}\nWine_list.pdf")


@pytest.mark.parametrize("piece", ["habe ", "ist ge", "a", "not attached, "])
def test_a_hostile_mail_is_read_quickly(reader, piece):
    start = time.process_time()
    reader.done_claims_in(piece * (100_000 // len(piece)))
    assert time.process_time() - start < 3


@pytest.mark.slow
@pytest.mark.score
@pytest.mark.parametrize(("name", "precision", "recall"), [("dev", 0.97, 0.89), ("held-out", 0.93, 0.63)])
def test_the_labelled_mails_score_no_worse_than_measured(reader, name, precision, recall):
    figures = score(reader, name)
    assert figures["precision"] >= precision
    assert figures["recall"] >= recall
