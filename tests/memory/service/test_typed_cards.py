"""What an advisor types stays out of the client's folder until they answer its card."""

from datetime import date

import pytest

from memory import service
from memory.briefs.meeting_facts import MeetingFacts
from memory.models import Client
from memory.queries.history import versions_of
from policies.loading import rulebook
from tests.support import PlainJudge, make_fact

GOALS = "stated-goals"


def type_in(bank, text, field=GOALS):
    """Type a fact in the chat, and return its card."""
    [card_id] = service.propose(bank.advisor, "C-1", [make_fact(field, text, kind="chat")], judge=PlainJudge()).cards
    return card_named(bank, card_id)


def card_named(bank, card_id):
    return next(card for card in bank.cards() if card.id == card_id)


def undo(bank, result):
    return service.undo_revision(bank.advisor, "C-1", result.revision, judge=PlainJudge())


def answer(bank, option, card):
    [given] = service.answer(bank.advisor, "C-1", [service.Reply(card.id, option, card.seal)], judge=PlainJudge())
    return given


def every_version(bank):
    """Return each page as it has ever read, and the change log."""
    client = Client.objects.get(pk="C-1")
    versions = []
    for page in rulebook().schema.pages:
        versions += versions_of(client, page, set())
    return "".join(version.body for version in versions) + bank.page("changes")


@pytest.fixture
def disputed(bank):
    """Return the card on which a mail's "boat: ketch" challenges the stored "boat: sloop"."""
    bank.accept(make_fact(GOALS, "boat: sloop"))
    bank.record(make_fact(GOALS, "boat: ketch", on=date(2026, 5, 4)))
    [card] = bank.cards()
    return card


def test_an_answer_to_a_typed_card_is_one_revision(bank):
    card = type_in(bank, "boat: yawl")
    before = Client.objects.get().revision
    assert answer(bank, "add", card).revision == before + 1


def test_a_declined_entry_is_never_on_a_page_even_if_the_answer_is_undone(bank):
    card = type_in(bank, "boat: yawl")
    undo(bank, answer(bank, "decline", card))
    answer(bank, "decline", card_named(bank, card.id))
    assert "yawl" not in every_version(bank)
    assert card.new.id in bank.page("changes")


def test_a_mail_that_repeats_a_declined_entry_raises_nothing(bank):
    answer(bank, "decline", type_in(bank, "boat: yawl"))
    bank.record(make_fact(GOALS, "boat: yawl"))
    assert bank.cards() == []


@pytest.mark.parametrize("option", ["add", "open", "decline"])
def test_undo_takes_a_typed_fact_off_the_pages_and_asks_again(bank, option):
    card = type_in(bank, "boat: yawl")
    assert undo(bank, answer(bank, option, card)) == card.id
    assert bank.standing(GOALS) == {}
    answer(bank, "add", card_named(bank, card.id))
    assert bank.standing(GOALS) == {"boat: yawl": "current"}


def test_undo_of_an_edit_brings_the_typed_card_back(bank):
    card = type_in(bank, "boat: yawl")
    undo(bank, bank.edit(card, {"text": "boat: cutter"}))
    assert bank.standing(GOALS) == {}
    assert [reopened.new.text for reopened in bank.cards()] == ["boat: yawl"]


def test_a_refused_answer_writes_nothing_and_shows_the_card_anew(bank):
    card = type_in(bank, "boat: yawl")
    bank.record(make_fact(GOALS, "boat: sloop"))
    files = bank.files()
    with pytest.raises(service.Stale):
        answer(bank, "add", card)
    assert bank.files() == files
    assert card_named(bank, card.id).stored.text == "boat: sloop"


@pytest.mark.parametrize(
    ("option", "current"),
    [("update", ["boat: yawl"]), ("keep", ["boat: sloop"]), ("add", ["boat: ketch", "boat: sloop", "boat: yawl"])],
)
def test_the_first_answer_on_a_disputed_fact_settles_every_value_that_the_card_shows(bank, disputed, option, current):
    card = type_in(bank, "boat: yawl")
    assert [fact.text for fact in card.earlier] == ["boat: ketch"]
    answer(bank, option, card)
    assert sorted(fact.text for fact in bank.facts(field=GOALS, status="current")) == current
    assert bank.cards() == []


def test_a_typed_card_follows_the_answer_to_its_rival(bank, disputed):
    card = type_in(bank, "boat: yawl")
    answer(bank, "update", disputed)
    card = card_named(bank, card.id)
    assert card.stored.text == "boat: ketch"
    assert answer(bank, "update", card).outcome == "update"


def test_a_typed_card_does_not_show_a_forgotten_fact(bank):
    sloop = make_fact(GOALS, "boat: sloop")
    bank.accept(sloop)
    card = type_in(bank, "boat: yawl")
    bank.forget(sloop)
    assert "sloop" not in card_named(bank, card.id).question.model_dump_json()


def test_the_brief_gives_as_before_only_what_was_current(bank, disputed):
    card = type_in(bank, "boat: yawl")
    answer(bank, "update", card)
    meeting_facts = MeetingFacts(bank.facts(), "Markus Frei", date(2026, 6, 1), rulebook())
    assert meeting_facts.replaced[card.new.id].text == "boat: sloop"
