"""What is left out of a statement's words, and which way its sum goes. None of this needs a model."""

from datetime import date

import pytest

from memory.reading.extract.asset_or_debt import side_of
from memory.reading.extract.values.words_for_enums import is_borne_out
from memory.reading.extract.wording.pronouns import with_names
from memory.reading.extract.wording.statement_text import statement_of
from memory.reading.statements import Correspondence, Excerpt, Passage
from memory.text.words_of_change import tells_that_it_is_done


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
        ("It costs ninety and, no I tell a lie, two hundred thousand francs.", "It costs two hundred thousand francs."),
        ("We spend sixty, I mean, eighty thousand a year.", "We spend eighty thousand a year."),
        ("It opens by, so by the first of June. First of June 2030.", "It opens by the first of June 2030."),
        ("So, basically, I have, like, a flat in Bern, right, which is let.", "I have a flat in Bern, which is let."),
        ("Five percent is, that's my limit.", "Five percent is my limit."),
        ("Je touche, enfin, on touche, quoi, 9000 francs, tu vois.", "On touche 9000 francs."),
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
        "The roof is 90,000 francs, sorry, and the boat 80,000.",
        "I want two hectares of vines, not a castle, no, for about 1.5 million.",
        "I don't know, it may be sold.",
        "Ben is buying it with my daughter, Jane, and my nephew, Ben, in May.",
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
        ("Gold: 400k usd left. sorry 450", "Gold: 450k usd left."),
        ("I have um two flats in the town", "I have two flats in the town."),
        ("Herr Ehm kümmert sich um das Haus, er wohnt dort.", "Herr Ehm kümmert sich um das Haus, er wohnt dort."),
        ("Barn, Emmental ......: 300,000", "Barn, Emmental: 300,000."),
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


def exchanged(*texts, role="turn"):
    """The advisor and the client take turns. In a mail, the advisor's words are quoted."""
    passages = []
    for n, text in enumerate(texts):
        if n % 2:
            passages.append(Passage(text, "client", date(2026, 3, 2), role, "client"))
        else:
            passages.append(
                Passage(text, "advisor", date(2026, 3, 2), "turn" if role == "turn" else "quoted", "advisor")
            )
    return statement_of([Excerpt(n, 0, len(text)) for n, text in enumerate(texts)], passages, "en")


@pytest.mark.parametrize(
    ("turns", "statement"),
    [
        (["The Engelberg flat.", "We let it all year."], "The Engelberg flat: We let it all year."),
        (["The Engelberg flat.", "No, that went long ago."], "The Engelberg flat. — No, that went long ago."),
        (["I'll post it by the 9th.", "Of June."], "I'll post it by the 9th of June."),
        (["What is it worth?", "Call it 2.6.", "2.6 million euros."], "What is it worth? — Call it 2.6 million euros."),
        (
            ["Who is the buyer?", "Talwerk.", "Tal?", "Talwerk. They sign in May."],
            "Who is the buyer? — Talwerk. They sign in May.",
        ),
    ],
)
def test_a_talk_keeps_only_the_turns_that_it_needs(turns, statement):
    assert exchanged(*turns) == statement


@pytest.mark.parametrize(
    ("question", "answer", "named"),
    [
        ("Shall we meet in Bern or in Thun?", "The latter, always.", "In Thun, always."),
        ("Bern, Biel or Thun?", "The second, always.", "The second, always."),
    ],
)
def test_an_answer_names_its_option_where_that_is_certain(question, answer, named):
    assert exchanged(question, answer, role="text") == f"{question} — {named}"


def test_a_question_on_another_matter_is_left_out():
    asked = "Will the bonus come to us? And would Monday suit for lunch?"
    assert exchanged(asked, "Yes, the bonus will.", role="text") == "Will the bonus come to us? — Yes, the bonus will."
    assert "Monday" in exchanged(asked, "Yes.", role="text")


@pytest.mark.parametrize(
    ("spoken", "statement"),
    [
        ("It came to 40,000. Francs. No, my brother pays half.", "It came to 40,000 francs. My brother pays half."),
        ("We agree on that. No weapons in the portfolio.", "We agree on that. No weapons in the portfolio."),
    ],
)
def test_a_turn_loses_the_traces_of_interruptions(spoken, statement):
    assert worded(spoken) == statement


@pytest.mark.parametrize(
    ("note", "statement"),
    [
        ("Mtg w/ the trustees next yr", "Meeting with the trustees next year."),
        ("Nr. 4, the barn,Emmental,CHF 300,000", "The barn, Emmental, CHF 300,000."),
        ("Q4 bonus is CHF 80,000", "Q4 bonus is CHF 80,000."),
        ("Has land in BC and will sow 2 + 3 hectares", "Has land in BC and will sow 2 + 3 hectares."),
    ],
)
def test_shorthand_is_written_out(note, statement):
    assert worded(note, role="text") == statement


@pytest.mark.parametrize(
    ("before", "statement"),
    [
        ("I write for Mr Roth. ", "Urs Roth is selling the mill."),
        ("I saw Mr Roth with his brother. ", "He is selling the mill."),
        ("I met Mr Roth's gardener. ", "He is selling the mill."),
        ("I saw Mr Roth and Beat Imhof. ", "He is selling the mill."),
        ("", "He is selling the mill."),
    ],
)
def test_a_pronoun_becomes_the_clients_name_only_where_nobody_else_can_be_meant(before, statement):
    text = "He is selling the mill."
    item = Correspondence((Passage(before + text, "other", date(2026, 3, 2)),), clients=("Urs Roth",))
    assert with_names(text, Excerpt(0, len(before), len(before + text)), item) == statement


def test_a_cell_needs_a_word_that_bears_it_out():
    assert is_borne_out("relationship", "relative", "My daughter Ada helps me with the papers.")
    assert not is_borne_out("level", "low", "I would rather hold cash until the spring.")
    assert not is_borne_out("relationship", "adviser", "My daughter Ada helps me with the papers.")


@pytest.mark.parametrize(
    ("text", "is_done"),
    [
        ("Could you sign the form? — All done.", True),
        ("Ist erledigt.", True),
        ("Once that is done, send me the form.", False),
        ("The transfer is done but the form is missing.", False),
    ],
)
def test_what_is_done_is_no_open_task(text, is_done):
    assert tells_that_it_is_done(text) == is_done
