"""Every card but a screening finding offers "Never store", which purges its fact and nothing else."""

import json

import pytest
from django.apps import apps

from cards.models import Message
from cards.save_answer import give_answer, undo_answer
from memory import service
from memory.access import NotFound, Refused
from memory.mining.manual_filing import refile, reopen
from memory.models import Client, Removal, Unfiled
from memory.models.contents import QuestionRow
from policies.loading import rulebook
from remy.api.fact_and_card_json import card_json
from tests.remy.ops import ways
from tests.remy.ops.test_decisions import every_way
from tests.support import PlainJudge, make_fact

SECRET = "rests: at the lakeside retreat"
QUOTE = "Since the scare I rest at the lakeside retreat."
HTMX = {"HTTP_HX_REQUEST": "true"}


def everything(bank):
    """Return every file that Remy has written, and every row of its database."""
    rows = [list(model._default_manager.values()) for model in apps.get_models()]
    return bank.written() + json.dumps(rows, default=str).lower()


def secret(**more):
    return make_fact("interests", SECRET, quote=QUOTE, **more)


def beside(fact, text, quote):
    """Return another fact from the same source."""
    return make_fact("interests", text).but(origin=fact.origin, sources=(fact.source.but(quote=quote),))


def card_on(bank, text):
    return next(card for card in bank.cards() if card.new.text == text)


def note(bank, text, client="C-1"):
    """Return a chat message, and the secret as a fact from it."""
    message = Message.objects.create(user=bank.advisor, pinned_id=client, text=text, reply={"clients": ["C-1"]})
    fact = secret(kind="chat")
    return message, fact.but(sources=(fact.source.but(ref=str(message)),))


@pytest.mark.django_db(transaction=True)
def test_exclude_leaves_a_log_line_and_none_of_the_words(bank):
    bank.record(secret())
    [card] = bank.cards()
    bank.answer("open", card)
    assert "exclude" in card_json(card, rulebook().schema)["options"]
    bank.answer("exclude")
    assert "lakeside" not in everything(bank)
    assert f"did not store a passage · answer “exclude” to {card.id}" in bank.page("changes")
    assert bank.cards() == []
    assert bank.problems() == []


def test_exclude_is_recorded_once_as_the_advisors_answer_and_cannot_be_undone(bank):
    bank.record(secret())
    [card] = bank.cards()
    bank.answer("exclude", card)
    bank.answer("exclude", card)
    [answer] = QuestionRow.objects.get(pk=card.id).question.answers
    assert answer.by == "anna"
    assert answer.option == "exclude"
    assert answer.outcome == "not stored"
    assert Removal.objects.count() == 1
    with pytest.raises(Refused):
        undo_answer(bank.advisor, card.id)


def test_the_other_side_of_a_conflict_stays_and_is_no_longer_disputed(bank):
    bank.accept(make_fact("interests", "rests: at home"))
    bank.record(secret())
    bank.answer("exclude")
    assert bank.standing("interests") == {"rests: at home": "current"}
    assert "lakeside" not in everything(bank)


def test_the_rest_of_the_source_stays_and_can_still_be_mined_but_the_passage_cannot(bank):
    fact = secret(kind="document")
    bank.record(fact, beside(fact, "sport: rowing", "I row."), beside(fact, "health: calm", QUOTE))
    bank.answer("exclude", card_on(bank, SECRET))
    bank.record(beside(fact, SECRET, QUOTE), beside(fact, "music: cello", "I play the cello."))
    assert {card.new.text for card in bank.cards()} == {"sport: rowing", "health: calm", "music: cello"}
    assert card_on(bank, "sport: rowing").new.source.quote == "I row."
    assert "lakeside" not in everything(bank)


def test_a_reread_takes_nothing_more_from_the_source(bank):
    fact = secret()
    bank.record(fact)
    bank.answer("exclude")
    service.record_missed("C-1", [beside(fact, SECRET, "I rest at the lakeside retreat")], judge=PlainJudge())
    assert bank.cards() == []


def test_a_typed_fact_leaves_the_chat_and_the_rest_of_the_note_stays(bank):
    message, fact = note(bank, f"He rows.\nLunch was long.  {QUOTE} More soon.")
    service.propose(bank.advisor, "C-1", [fact, beside(fact, "sport: rowing", "He rows.")], judge=PlainJudge())
    bank.answer("exclude", card_on(bank, SECRET))
    message.refresh_from_db()
    assert message.text == "He rows.\nLunch was long.  [removed] More soon."
    assert "lakeside" not in everything(bank)
    reply = service.Reply(bank.cards()[0].id, "add", bank.cards()[0].seal)
    service.answer(bank.advisor, "C-1", [reply], judge=PlainJudge())
    assert bank.standing("interests") == {"sport: rowing": "current"}


def test_a_typed_card_that_was_asked_against_it_stays(bank):
    bank.record(secret())
    service.propose(bank.advisor, "C-1", [make_fact("interests", "rests: never", kind="chat")], judge=PlainJudge())
    bank.answer("exclude", card_on(bank, SECRET))
    [card] = bank.cards()
    assert card.new.text == "rests: never"
    assert card.kind == "new"
    assert "lakeside" not in everything(bank)


def test_a_whose_card_is_emptied_and_no_folder_is_touched(bank):
    _, fact = note(bank, QUOTE, client=None)
    Unfiled.of(bank.advisor, ["C-1", "C-2"], [fact], "mark").save()
    revisions = list(Client.objects.order_by("pk").values_list("revision"))
    bank.answer("exclude")
    assert "lakeside" not in everything(bank)
    assert bank.cards() == []
    assert list(Client.objects.order_by("pk").values_list("revision")) == revisions


def test_what_an_undone_answer_to_a_whose_card_has_left_goes_too(bank):
    Unfiled.of(bank.advisor, ["C-1", "C-2"], [secret()], "mark").save()
    [card] = bank.cards()
    bank.answer("C-1")
    reopen(bank.advisor, card.id)
    bank.answer("exclude")
    assert "lakeside" not in everything(bank)


def test_what_wrong_client_has_left_in_the_first_folder_goes_too(bank):
    fact = secret()
    bank.record(fact)
    refile(bank.advisor, Client.objects.get(pk="C-1"), fact.source, Client.objects.get(pk="C-2"))
    bank.answer("exclude")
    assert "lakeside" not in everything(bank)


def test_a_legal_hold_and_a_stranger_are_refused(bank, otto):
    bank.record(secret())
    [card] = bank.cards()
    with pytest.raises(NotFound):
        give_answer(otto, card.id, "exclude", seen=card.seal)
    Client.objects.filter(pk="C-1").update(hold="Case 7")
    with pytest.raises(Refused, match="legal hold"):
        bank.answer("exclude")
    assert bank.standing("interests") == {SECRET: "held"}


def test_the_browser_shows_what_will_go_before_it_goes(bank, client):
    bank.record(secret())
    [card] = bank.cards()
    assert f"/cards/{card.id}/exclude/" in client.get("/today/").text
    assert "cannot be undone" in client.get(f"/cards/{card.id}/exclude/", **HTMX).text
    assert len(bank.cards()) == 1
    done = client.post(f"/cards/{card.id}/answer/", {"option": "exclude"}, **HTMX).text
    assert "Removed for good." in done
    assert "Undo" not in done


@every_way
@pytest.mark.parametrize("origin", ["mined", "typed", "unfiled"])
def test_no_restore_brings_it_back(bank, way, origin):
    text = "Lunch." if origin == "mined" else f"Lunch. {QUOTE}"
    _, typed = note(bank, text)
    if origin == "mined":
        bank.record(secret())
    elif origin == "typed":
        service.propose(bank.advisor, "C-1", [typed], judge=PlainJudge())
    else:
        Unfiled.of(bank.advisor, ["C-1", "C-2"], [typed], "mark").save()
    backup = ways.back_up(bank.home)
    bank.answer("exclude")
    way(bank.home, backup)
    assert bank.cards() == []
    assert "lakeside" not in everything(bank)


def test_a_whose_card_is_not_raised_again_after_a_backup_from_before_its_mail(bank):
    backup = ways.back_up(bank.home)
    [card] = bank.night("Frei owns a boathouse in Meggen, worth CHF 700,000.", sender="Otto Graf <otto@bank.example>")
    assert card.kind == "attribution"
    bank.answer("exclude")
    ways.backup_with_only_the_ledger_left(bank.home, backup)
    bank.refresh()
    assert "boathouse" not in everything(bank)
