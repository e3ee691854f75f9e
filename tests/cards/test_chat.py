"""The chat makes cards of notes and answers queries. These tests use the real local reader."""

from datetime import date

import pytest
from django.utils import timezone

from cards.answers import give_answers
from cards.chat.intents import intents_in
from cards.models import Message
from memory import service
from memory.access import Refused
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
    [("C-1", "Julia Senn has taken up sailing.", ["C-1", "C-2"]), ("", "Julia has taken up sailing.", ["C-2"])],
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
    assert "email, 1 Apr 2026" in page


def test_a_colleague_gets_no_answer_about_the_client(bank, otto):
    bank.accept(make_fact("interests", "Plays golf"))
    bank.advisor = otto
    assert texts(bank.say("Who plays golf?", "")) == []
    assert texts(bank.say("What are the hobbies of Markus Frei?", "")) == []


def test_forget_in_chat_shows_the_fact_and_does_not_act(bank):
    bank.accept(make_fact("held-away-assets", "Owns the yacht Zephyr"))
    assert texts(bank.say("Forget the yacht")) == [fact.text for fact in bank.facts(field="held-away-assets")]


@pytest.mark.parametrize(
    ("text", "is_query"),
    [
        ("who plays golf", True),
        ("Was haben wir ihr versprochen", True),
        ("tell me about Frei", True),
        ("When he retires he wants to move to Ticino", False),
        ("Was at lunch with him, he sold the firm", False),
        ("Is selling his flat", False),
    ],
)
def test_a_query_needs_no_question_mark(text, is_query):
    assert bool(intents_in(text).queries) == is_query


def test_a_message_past_the_limit_is_refused_and_stays_in_the_box(bank, client):
    page = client.post("/chat/", {"text": "word " * 900}).text
    assert "at most 4,000" in page
    assert "word word" in page
    assert Message.objects.count() == 0
