"""What is left out of a statement's words, and which way its sum goes. None of this needs a model."""

from datetime import date

import pytest

from memory.reading.extract.direction import side_of
from memory.reading.extract.wording import statement_of
from memory.reading.statements import Excerpt, Passage


def worded(*texts, role="turn", language="en"):
    """The texts are those of two speakers in turn."""
    passages = [Passage(text, "client", date(2026, 3, 2), role, str(n % 2)) for n, text in enumerate(texts)]
    return statement_of([Excerpt(n, 0, len(text)) for n, text in enumerate(texts)], passages, language)


@pytest.mark.parametrize(
    ("spoken", "statement"),
    [
        ("It costs sixty, no, sorry, eighty thousand francs.", "It costs eighty thousand francs."),
        ("I'll send it by the 3rd, or, no, make it the 5th.", "I'll send it by the 5th."),
        ("Okay. Yeah, the fee is 40. 40,000 a year. Sorry, that's the doorbell.", "The fee is 40,000 a year."),
        ("i own the mill, which is next to the.", "I own the mill."),
    ],
)
def test_speech_loses_its_slips_and_asides(spoken, statement):
    assert worded(spoken) == statement


@pytest.mark.parametrize(
    "spoken",
    [
        "It was ninety in the end, not eighty.",
        "I have two million, no debts, and three hundred thousand in cash.",
        "The flat is worth 900,000, no mortgage, and the barn 700,000.",
        "Sorry, the Engelberg flat is sold.",
    ],
)
def test_speech_keeps_what_is_no_slip(spoken):
    assert worded(spoken) == spoken


def test_a_yes_stays_only_where_it_answers_a_question():
    assert worded("You sold the mill in May.", "Yes, exactly.") == "You sold the mill in May."
    assert worded("Did you sell the mill?", "Yes, exactly.") == "Did you sell the mill? — Yes, exactly."


@pytest.mark.parametrize(
    ("written", "statement"),
    [
        ("Dear Mr Roth, shall I renew the deposit?", "Shall I renew the deposit?"),
        ("Mr Roth has asked me to tell you that he is selling the mill.", "Mr Roth is selling the mill."),
        ("Je vous informe que la maison est vendue.", "La maison est vendue."),
        ("Barn, Emmental ....... CHF 300,000", "Barn, Emmental: CHF 300,000."),
        ("I did not tell you that I own a mill.", "I did not tell you that I own a mill."),
    ],
)
def test_writing_loses_its_greeting_and_preamble(written, statement):
    assert worded(written, role="text") == statement


@pytest.mark.parametrize(
    ("field", "text", "side"),
    [
        ("outside-liabilities", "Savings account, Talbank: CHF 80,000", "held-away-assets"),
        ("outside-liabilities", "Account overdrawn, Talbank: CHF 80,000", "outside-liabilities"),
        ("planned-outflows", "I have lent my nephew CHF 80,000.", "held-away-assets"),
        ("held-away-assets", "The buyer pays CHF 2m for the mill.", "expected-inflows"),
        ("held-away-assets", "My CHF 2m bond pays 3% a year.", "held-away-assets"),
    ],
)
def test_plain_words_decide_the_side_of_a_sum(field, text, side):
    assert side_of(field, text, is_clients_own_word=True) == side
