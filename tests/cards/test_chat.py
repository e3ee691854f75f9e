"""The chat makes cards of notes and answers queries. These tests use the real local reader."""

from datetime import date

import pytest
from django.utils import timezone

from cards.models import Message
from cards.save_answer import give_answers
from memory import service
from memory.access import Refused
from memory.models import Client
from memory.text.values import Amount, When
from tests.support import PlainJudge, make_fact

NOTE = "Lunch with Markus. He owns a flat in Arosa worth CHF 1.2m. He has taken up sailing."
NEXT_YEAR = timezone.localdate().year + 1


def ids(cards):
    return [card.id for card in cards]


def texts(exchange):
    return [hit.fact.text for hit in exchange.found]


def test_a_note_becomes_a_checklist_and_nothing_is_saved_before_the_answer(bank):
    before = bank.files()
    flat, sailing = bank.say(NOTE).checklist
    assert str(flat.new.amount) == "CHF 1,200,000"
    assert sailing.new.field == "interests"
    assert bank.files() == before
    assert {card.id for card in bank.cards()} == {flat.id, sailing.id}  # so they reach the dashboard

    give_answers(
        bank.advisor, [service.Reply(flat.id, "add", flat.seal), service.Reply(sailing.id, "decline", sailing.seal)]
    )
    [saved] = bank.mined()
    assert saved.status == "current"
    assert saved.origin == "chat-observed"
    assert saved.said_by == "Anna Berger"
    assert "Arosa" in saved.text
    assert bank.cards() == []
    assert bank.problems() == []


def test_an_allowlisted_topic_is_confirmed_too_when_the_advisor_says_it(bank):
    [card] = bank.say("I will send him the mortgage comparison by Friday.").cards
    assert card.new.topic == "actions"
    assert card.new.cells["owner"] == "Anna Berger"
    assert bank.mined() == []


def test_a_conflict_gets_its_own_card_and_disputes_nothing_until_it_is_answered(bank):
    bank.night("Our flat in Arosa is worth CHF 900,000.")
    bank.answer("add")
    exchange = bank.say(NOTE)
    [conflict] = [card for card in exchange.cards if card not in exchange.checklist]
    assert conflict.kind == "conflict"
    [stored] = bank.mined()
    assert stored.disputed is False
    bank.answer("update", conflict)
    assert {str(fact.amount): fact.status for fact in bank.mined()} == {
        "CHF 900,000": "history",
        "CHF 1,200,000": "current",
    }


def test_a_card_is_checked_again_if_the_memory_has_moved_since_the_note(bank):
    [card] = bank.say("He owns a flat in Arosa worth CHF 1.2m.").cards
    [mailed] = [other for other in bank.night("Our flat in Arosa is worth CHF 900,000.") if other.id != card.id]
    bank.answer("add", mailed)
    with pytest.raises(service.Stale):
        bank.answer("add", card)
    [changed] = bank.cards()
    assert changed.id == card.id
    assert changed.kind == "conflict"


def test_an_answer_that_the_card_does_not_offer_saves_nothing(bank):
    before = bank.files()
    [card] = bank.say("He has taken up sailing.").cards
    with pytest.raises(Refused, match="cannot be answered"):
        bank.answer("update", card)
    assert bank.files() == before


def test_saying_it_twice_makes_one_card_and_a_repeat_of_a_saved_fact_none(bank):
    first = bank.say("He has taken up sailing.")
    second = bank.say("He has taken up sailing.")
    assert ids(first.cards) == ids(second.cards)
    assert ids(second.cards) == ids(bank.cards())
    bank.answer("add")
    assert len(bank.say("He goes sailing these days.").known) == 1
    assert bank.cards() == []


def test_an_excluded_remark_is_refused_and_missing_from_the_history(bank, client):
    exchange = bank.say("He had a knee operation last week. He has taken up sailing.")
    assert exchange.reply.excluded is True
    assert len(exchange.cards) == 1
    assert Message.objects.get().text == "[not stored] He has taken up sailing."
    page = client.get("/chat/?client=C-1").text
    assert "A remark was not stored" in page
    assert "knee" not in page
    assert "knee" not in bank.written()


def test_what_is_not_understood_offers_the_form(bank, client):
    page = client.post("/chat/", {"client": "C-1", "text": "Thanks, see you."}, follow=True).text
    assert "/clients/C-1/do/add/" in page


@pytest.mark.parametrize(
    ("pinned", "text", "choices"),
    [
        ("C-1", "He has taken up sailing with Julia Senn.", ["C-1", "C-2"]),
        ("C-1", "Julia has taken up sailing.", ["C-1", "C-2"]),
        ("", "Julia has taken up sailing.", ["C-2"]),
        ("C-1", "Lindemann called, he has taken up sailing.", ["C-1"]),
    ],
)
def test_a_note_that_may_be_about_someone_else_asks_whose_it_is(bank, pinned, text, choices):
    before = bank.files()
    [card] = bank.say(text, pinned).cards
    assert [button.option for button in card.buttons] == [*choices, "decline"]
    bank.answer("C-2", card)
    [filed] = bank.cards()
    assert filed.client.id == "C-2"
    assert filed.kind == "new"
    assert bank.files() == before


@pytest.mark.parametrize(
    "opening", ["Senn called, she", "senn called, she", "Call with Mrs Senn: she", "Julia Senn", "Senn's husband"]
)
def test_a_note_that_opens_with_another_client_is_offered_for_that_client(bank, client, opening):
    [card] = bank.say(f"{opening} has taken up sailing.").cards
    assert card.client.id == "C-2"
    assert "For <b>Julia Senn</b>, not Markus Frei" in client.get("/chat/?client=C-1").text


@pytest.mark.parametrize("opening", ["Markus called,", "He called,", "Kunde hat angerufen,", "Good call today,"])
def test_a_heading_without_a_strangers_name_leaves_the_note_with_the_pinned_client(bank, opening):
    [card] = bank.say(f"{opening} he has taken up sailing.").checklist
    assert card.client.id == "C-1"


def test_a_question_beside_a_note_is_about_the_notes_client(bank):
    bank.accept(make_fact("interests", "Plays golf"))
    exchange = bank.say("Senn called, she owns a flat in Arosa. What are her hobbies?")
    assert exchange.answers[0].query.clients == ("C-2",)
    assert "called" not in exchange.cards[0].new.text


def test_each_line_of_a_note_goes_to_the_client_that_it_opens_with(bank):
    exchange = bank.say("Frei has taken up sailing.\nSenn called.\nShe owns a flat in Arosa worth CHF 1.2m.", "")
    assert [(card.client.id, card.new.field) for [card] in exchange.checklists] == [
        ("C-1", "interests"),
        ("C-2", "held-away-assets"),
    ]


def test_across_the_book_a_full_name_is_enough(bank):
    assert [card.client.id for card in bank.say("Julia Senn has taken up sailing.", "").cards] == ["C-2"]


def test_a_query_is_answered_from_the_memory_and_never_writes(bank):
    bank.accept(
        make_fact("promises", "Waive the custody fee", cells={"owner": "Anna Berger", "state": "open"}),
        make_fact("next-steps", "Send the will", cells={"owner": "Markus Frei", "state": "open"}),
        make_fact("held-away-assets", "Segelboot", quote="Wir besitzen ein Segelboot am Bodensee."),
    )
    before = bank.files()
    assert texts(bank.say("What did we promise him?")) == ["Waive the custody fee"]
    assert texts(bank.say("Does he own a boat?")) == ["Segelboot"]
    assert texts(bank.say("Does he own a vineyard?")) == []
    assert texts(bank.say("What are his hobbies?")) == []
    assert bank.files() == before
    assert bank.cards() == []


def test_a_query_across_the_book_heeds_its_time(bank):
    bank.accept(make_fact("expected-inflows", "Sale of the firm", due=When(NEXT_YEAR, 6)))
    later = make_fact("expected-inflows", "Shares vest", due=When(NEXT_YEAR + 2))
    service.record_facts("C-2", [later], judge=PlainJudge())
    assert texts(bank.say("Who has a liquidity event next year?", "")) == ["Sale of the firm"]
    assert texts(bank.say("which inflows does senn expect?", "")) == ["Shares vest"]


def test_an_answer_shows_both_sides_of_a_dispute_with_their_sources(bank, client):
    bank.accept(make_fact("stated-goals", "Chalet: old plan", amount=Amount.parse("CHF 2,000,000")))
    bank.record(
        make_fact("stated-goals", "Chalet: new plan", amount=Amount.parse("CHF 2,600,000"), on=date(2026, 4, 1))
    )
    page = client.post("/chat/", {"client": "C-1", "text": "What are his goals?"}, follow=True).text
    assert page.index("CHF 2,000,000") < page.index("Against that") < page.index("CHF 2,600,000")
    assert page.count(">Disputed<") == 2
    assert "Email, 1 Apr 2026" in page


def test_a_colleague_gets_no_answer_about_the_client(bank, otto):
    bank.accept(make_fact("interests", "Plays golf"))
    bank.advisor = otto
    assert texts(bank.say("Who plays golf?", "")) == []
    assert texts(bank.say("What are the hobbies of Markus Frei?", "")) == []


def test_forget_in_chat_shows_the_fact_and_does_not_act(bank):
    bank.accept(make_fact("held-away-assets", "Owns the yacht Zephyr"))
    assert texts(bank.say("Forget the yacht")) == [fact.text for fact in bank.facts(field="held-away-assets")]


def test_a_note_that_opens_like_a_request_to_forget_is_still_read(bank):
    bank.accept(make_fact("stated-goals", "Wants a flat in Brissago"))
    exchange = bank.say("Forget the Brissago idea, he now wants to buy a vineyard in Sion for CHF 2m.")
    assert [str(card.new.amount) for card in exchange.cards] == ["CHF 2,000,000"]
    assert texts(exchange) == ["Wants a flat in Brissago"]


def test_a_note_that_ends_in_a_question_gets_a_card_and_an_answer(bank):
    bank.accept(make_fact("interests", "Plays golf"))
    exchange = bank.say("He owns a flat in Arosa worth CHF 1.2m, what are his hobbies?")
    assert [str(card.new.amount) for card in exchange.cards] == ["CHF 1,200,000"]
    assert texts(exchange) == ["Plays golf"]


def test_a_question_without_its_mark_makes_no_card(bank):
    exchange = bank.say("Is Markus married")
    assert len(exchange.answers) == 1
    assert bank.cards() == []


def test_what_was_taken_for_a_question_can_be_read_as_a_note(bank, client):
    message = {"client": "C-1", "text": "He has bought a flat in Arosa for CHF 1.2m?"}
    assert "That was a note" in client.post("/chat/", message, follow=True).text
    client.post("/chat/", message | {"as_note": "yes"})
    assert [str(card.new.amount) for card in bank.cards()] == ["CHF 1,200,000"]


def test_a_sentence_that_gave_no_fact_is_named(bank):
    exchange = bank.say("He has taken up sailing. The weather was awful all through lunch.")
    assert exchange.reply.unread == ["The weather was awful all through lunch."]


def test_a_reminder_is_a_task_of_the_advisors_even_with_a_question_mark(bank):
    [card] = bank.say("Remind me on 4 March to call him about the mortgage?").checklist
    assert card.new.field == "next-steps"
    assert card.new.due.day == 4
    assert "Name the client" in bank.say("Remind me on 4 March to water the plants", "").problem


def test_a_reminder_with_only_a_day_does_not_cost_the_note_beside_it(bank):
    sailing, reminder = bank.say("He has taken up sailing. Remind me on 4 March.").checklist
    assert sailing.new.field == "interests"
    assert reminder.new.text == "Follow up"


def test_an_excluded_reminder_is_on_no_card(bank):
    assert bank.say("Remind me on 4 March to ask Julia Senn about her chemotherapy").cards == []


def test_each_excluded_sentence_has_its_own_mark_and_the_lines_stay(bank):
    text = "He had a knee operation. His wife has cancer. He votes for the Greens.\r\nHe has taken up sailing."
    exchange = bank.say(text)
    assert exchange.text == "[not stored] [not stored] [not stored]\nHe has taken up sailing."
    assert exchange.refusal.startswith("3 remarks were not stored.")


def test_no_word_of_an_excluded_question_is_stored(bank):
    bank.say("How did his chemotherapy go?")
    assert "chemo" not in str(list(Message.objects.values()))


def test_more_questions_than_are_answered_are_refused(bank):
    with pytest.raises(Refused, match="at most 5 questions"):
        bank.say("Who plays golf? " * 6)


def test_an_answer_about_a_client_who_has_left_the_book_is_no_longer_shown(bank, client, otto):
    bank.accept(make_fact("interests", "Plays golf"))
    assert texts(bank.say("What are the hobbies of Markus Frei?", "")) == ["Plays golf"]
    Client.objects.filter(pk="C-1").update(advisor=otto)
    page = client.get("/chat/").text
    assert "can no longer be shown" in page
    assert "Plays golf" not in page


def test_a_message_past_the_limit_is_refused_and_stays_in_the_box(bank, client):
    page = client.post("/chat/", {"text": "word " * 900}).text
    assert "at most 4,000" in page
    assert "word word" in page
    assert Message.objects.count() == 0


@pytest.mark.slow
def test_a_few_words_without_a_verb_are_answered_and_no_note_is_lost(bank):
    bank.accept(make_fact("tax-advisor", "Treuhand Moser does the tax return"), make_fact("interests", "Plays golf"))
    assert texts(bank.say("frei tax adviser", "")) == ["Treuhand Moser does the tax return"]
    assert bank.say("next meeting").answers[0].sentence == "No such meeting is on file or in the calendar."
    assert bank.say("Clients over CHF 5m with green eyes").answers[0].query.clients == ()
    assert bank.cards() == []

    assert "Which client" in bank.say("inheritance 2m next year", "").problem
    assert bank.say("tax adviser Sandra Meili").cards
    terse = bank.say("hates golf")
    assert terse.cards
    assert "Plays golf" in texts(terse)
