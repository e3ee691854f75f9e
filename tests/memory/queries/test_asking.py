"""Questions in words, understood by the real encoder. Each test asks several, since setting up the book is slow."""

import pytest
from django.utils import timezone

from memory import service
from memory.check.six_questions import Match
from memory.models import Client
from memory.queries.typed.running import ask
from tests.support import CLIENTS, PlainJudge, make_fact

pytestmark = pytest.mark.slow


@pytest.fixture
def asked(book):
    def asked(question, pinned=None):
        return ask(book.advisor, question, Client.objects.filter(pk=pinned).first())

    return asked


def answers(asked, questions, pinned=None):
    return {question: [row.text for row in asked(question, pinned).rows] for question in questions}


def test_a_question_about_the_book_selects_by_its_conditions(asked):
    expected = {
        "Who is tax resident outside Switzerland?": ["C-2"],
        "Welche Kunden sind nicht in Deutschland steuerpflichtig?": ["C-1"],
        "Whose passport expires soon?": ["C-1"],
        "Which clients have no tax adviser?": ["C-2"],
        "Quels clients ont moins de 3 millions ?": ["C-2"],
        "Which clients over CHF 1m have no tax adviser?": ["C-2"],
        "Who has more than CHF 1m with us and is resident in Germany?": ["C-2"],
        "Whom have I not contacted for six months?": ["C-2"],
        "Chi non vedo da un mese?": ["C-2", "C-1"],
        "my two smallest clients": ["C-2", "C-1"],
        "UHNW clients": ["C-1"],
        "Which clients are dissatisfied?": ["C-2"],
        "Welche Kunden sind zufrieden?": ["C-1"],
        "non-UHNW clients": ["C-2"],
        "Which clients aren't tax resident in Germany?": ["C-1"],
        "Which clients have a link to Portugal?": ["C-1"],
    }
    assert {question: asked(question, "C-1").client_ids for question in expected} == expected

    inflows = asked("Who has money coming in next year?")
    assert inflows.sentence == "2 clients, CHF 5,700,000 in all."
    assert inflows.notes == ["Left out: 1 fact of this kind without a date."]


def test_a_question_about_one_client_gets_what_answers_it_and_no_more(asked):
    expected = {
        "When did we last meet?": ["Meeting: Review"],
        "When were we last in touch?": ["Mail: Thanks"],
        "What do I owe him?": ["Send the mortgage offer"],
        "Was muss er mir noch liefern?": ["Sign the form"],
        "Quand prend-il sa retraite ?": ["I want to retire at 62"],
        "How much is the chalet worth?": ["Chalet in Arosa"],
        "Does he have a dog?": [],
    }
    assert answers(asked, expected, "C-1") == expected
    assert "Lena plays the violin" in [row.text for row in asked("What does his daughter play?", "C-1").rows]
    assert asked("Does he have a dog?", "C-1").sentence == "No data on file."


def test_a_question_about_somebody_else_never_gets_the_pinned_clients_facts(asked):
    about_julia = ["When does Senn retire?", "when does julia retire", "Wann geht Frau Senn in Pension?"]
    assert answers(asked, about_julia, "C-1") == {question: ["I plan to retire in 2040"] for question in about_julia}

    about_strangers = [
        "When does Müller retire?",
        "when does müller retire",
        "When does Mr Baker retire?",
        "When does Peter Frei retire?",
        "When does his brother retire?",
        "When did I last meet Huber?",
        "What do I owe Huber?",
        "Wann geht Meier in Pension?",
        "Quand Dupont prend-il sa retraite ?",
        "Quando va in pensione Rossi?",
    ]
    assert answers(asked, about_strangers, "C-1") == {question: [] for question in about_strangers}
    about_lena = asked("When does Lena retire?", "C-1")
    assert "I want to retire at 62" not in [row.text for row in about_lena.rows]
    assert about_lena.sentence in ("No data on file.", "This comes nearest:")
    assert "no client called “Müller”" in asked("When does Müller retire?", "C-1").not_understood[0]


def test_a_condition_that_is_not_understood_is_said(asked):
    left_out = {
        "Which clients are older than 70?": "older than 70",
        "Who is tax resident in Germany or France?": "France",
        "Which left-handed clients have a meeting next week?": "left-handed",
        "Which clients except Senn have over 1m?": "except Senn",
        "Who doesn't like skiing?": "doesn't",
        "why " * 200: "at most 400 characters",
    }
    for question, words in left_out.items():
        assert words in " ".join(asked(question).not_understood), question
    assert asked("Which clients are older than 70?").sentence == "Remy cannot answer this."


def test_a_correction_is_found_by_the_subject_of_what_it_replaced(book, asked):
    [chalet] = [fact for fact in book.facts(status="current") if fact.text == "Chalet in Arosa"]
    correction = make_fact("held-away-assets", "Make that a bit more", amount="CHF 1,900,000", on=timezone.localdate())
    judge = PlainJudge()
    judge.compare = lambda new, known: [Match("different", chalet)]
    service.record_facts("C-1", [correction], judge=judge)
    book.answer("update")
    result = asked("What is the chalet worth?", "C-1")
    assert result.sentence == "Make that a bit more · CHF 1,900,000"
    [(words, row)] = result.introduced_rows[1:2]
    assert (words, row.text, row.caveats) == ("Before:", "Chalet in Arosa", ["no longer holds"])
    assert asked("What does he own in total?", "C-1").sentence == "CHF 1,900,000 and EUR 400,000 in all."


def test_a_field_is_known_by_its_name_with_or_without_a_hyphen(asked):
    [condition] = asked("Total held-away assets").query.filters
    assert condition.fields == ("held-away-assets",)
    assert not condition.about


def test_a_word_for_property_finds_each_kind_of_it(asked):
    texts = {row.text for row in asked("Welche Immobilien hat er?", "C-1").rows}
    assert texts == {"Chalet in Arosa", "Flat in Lisbon"}


def test_neither_a_german_noun_nor_anyone_leads_away_from_the_pinned_client(asked):
    assert asked("Wert Wohnung Lisbon?", "C-1").rows[0].text == "Flat in Lisbon"
    assert asked("Does anyone do his tax return?", "C-1").query.clients == ("C-1",)


def put_on_file(book, client_id, *facts):
    service.record_facts(client_id, facts, judge=PlainJudge())
    for card in book.cards():
        book.answer("add", card)


def test_a_fact_that_only_sounds_of_the_subject_is_no_sure_answer(book, asked):
    put_on_file(book, "C-1", make_fact("career", "I sit on the board of Skagerrak Wind."))
    assert "Markus Frei" not in asked("Who sails?").sentence


def test_a_list_leaves_out_what_only_shares_a_field_or_a_country_with_the_question(book, asked):
    put_on_file(
        book,
        "C-1",
        make_fact("interests", "I go fly fishing whenever I can"),
        make_fact("career", "He has taken a seat on the board of a shipping firm"),
        make_fact("stated-constraints", "Avoid US securities"),
        make_fact("personal-details", "He has no ties to the United States"),
        make_fact("held-away-assets", "Account at a bank in Portugal"),
    )
    put_on_file(
        book, "C-2", make_fact("interests", "She sails on Lake Zug"), make_fact("family", "Her son is in Boston")
    )
    expected = {
        "Who sails?": ["She sails on Lake Zug"],
        "US connection": ["Her son is in Boston"],
        "anyone with us ties": ["Her son is in Boston"],
        "who has property in portugal": ["Flat in Lisbon"],
    }
    assert answers(asked, expected) == expected


def test_a_client_who_says_that_they_have_none_counts_as_without(book, asked):
    put_on_file(book, "C-1", make_fact("stated-goals", "I signed my will at the notary's"))
    put_on_file(book, "C-2", make_fact("tax-advisor", "I have no tax adviser"), make_fact("family", "We have no will"))
    expected = {"who has no tax adviser": ["I have no tax adviser"], "clients w/o a will": ["We have no will"]}
    assert answers(asked, expected) == expected


def test_a_ranking_by_assets_has_no_percentages_and_a_condition_that_finds_nothing_is_named(book, asked):
    book.export("clients", [client | {"managed_assets": "CHF 8m", "share_of_wallet": "40%"} for client in CLIENTS])
    book.refresh()
    assert {row.text for row in asked("my top 3 clients by assets").rows} == {"Managed assets"}
    assert {row.text for row in asked("rank by share of wallet").rows} == {"Share of wallet: 40%"}

    green_eyes = asked("Clients over CHF 5m with green eyes")
    assert "CHF 5,000,000 or more" in [part.label for part in green_eyes.parts]
    assert green_eyes.notes == ["Remy found nothing on file about “green eyes”."]


def test_a_question_means_the_same_when_it_is_typed_in_a_hurry(asked):
    careful_by_hurried = {
        "who havent i called in 3 months": "Who haven't I called in 3 months?",
        "who has ties to portugal": "Who has ties to Portugal?",
        "wer hat eine wohnung": "Wer hat eine Wohnung?",
    }
    for hurried, careful in careful_by_hurried.items():
        assert asked(hurried).rows
        assert asked(hurried).rows == asked(careful).rows
