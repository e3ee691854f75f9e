"""The queue decides which cards an advisor sees, which make one card, and which can be answered together."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from cards.save_answer import give_answers
from memory import service
from memory.access import Refused
from memory.models import Appointment
from tests.support import PlainJudge, make_fact

GOALS = "stated-goals"
TODAY = timezone.localdate()
HTMX = {"headers": {"HX-Request": "true"}}


def record_retirement_years(bank, *values):
    for n, value in enumerate(values):
        bank.record(make_fact(GOALS, f"retire: {value}", on=date(2025, 1 + n, 1)))


def together(bank, cards):
    return give_answers(bank.advisor, [service.Reply(card.id, "add", card.seal) for card in cards])


def test_the_morning_shows_ten_cards_and_the_true_count_with_the_backlog_apart(bank, client):
    bank.record(*(make_fact("interests", f"Fresh {n}", on=TODAY) for n in range(13)))
    bank.record(*(make_fact("interests", f"Ancient {n}", on=date(2024, 1, 1)) for n in range(40)))
    response = client.get("/today/")
    assert len(response.context["cards"]) == 10
    assert "Ancient" not in response.text
    assert len(bank.cards()) == 53
    assert "13 questions" in response.text
    assert "3 more follow" in response.text
    assert "Import review 40" in response.text
    assert "Fresh" not in client.get("/backlog/").text


def test_a_clients_backlog_is_offered_before_their_next_meeting(bank, client):
    bank.record(*(make_fact("interests", f"Ancient {n}", on=date(2024, 1, 1)) for n in range(12)))
    assert "older question" not in client.get("/today/").text
    soon = timezone.now() + timedelta(days=3)
    Appointment.objects.create(
        advisor=bank.advisor, client_id="C-1", revision=0, starts=soon, ends=soon, all_day=False, cancelled=False
    )
    assert "12 older questions" in client.get("/today/").text
    assert client.get("/questions/?client=C-1").context["count"] == 12


def test_the_dashboard_makes_as_many_queries_for_many_cards_as_for_few(bank, client, django_assert_max_num_queries):
    bank.record(*(make_fact("interests", f"Few {n}", on=TODAY) for n in range(2)))
    with django_assert_max_num_queries(60) as few:
        client.get("/today/")
    bank.record(*(make_fact("interests", f"Many {n}", on=TODAY) for n in range(60)))
    with django_assert_max_num_queries(len(few)):
        client.get("/today/")


@pytest.mark.parametrize("first_is_saved", [True, False])
@pytest.mark.parametrize(
    ("option", "standing"),
    [("update", ["history", "history", "current"]), ("keep", ["current", None, None]), ("add", ["current"] * 3)],
)
def test_successive_values_make_one_card_whose_answer_settles_all(bank, first_is_saved, option, standing):
    record_retirement_years(bank, 2030)
    if first_is_saved:
        bank.answer("add")
    record_retirement_years(bank, 2030, 2031, 2032)
    [card] = bank.cards()
    assert [fact.text[-4:] for fact in (card.stored, *card.earlier, card.new)] == ["2030", "2031", "2032"]
    before = bank.facts()
    result = bank.answer(option)
    assert [bank.standing(GOALS).get(f"retire: {year}") for year in (2030, 2031, 2032)] == standing
    assert bank.cards() == []
    service.undo_revision(bank.advisor, "C-1", result.revision, judge=PlainJudge())
    assert bank.facts() == before
    assert len(bank.cards()) == 1
    assert bank.problems() == []


def test_the_client_list_counts_successive_values_as_one_question(bank, client):
    record_retirement_years(bank, 2030, 2031, 2032)
    client.force_login(bank.advisor)
    assert ">1 question for you" in client.get("/clients/").text


def test_declining_the_latest_value_brings_up_the_one_before(bank):
    record_retirement_years(bank, 2030, 2031, 2032)
    bank.answer("decline")
    assert [card.new.text for card in bank.cards()] == ["retire: 2031"]


def test_a_card_that_has_gained_a_value_behind_it_is_stale(bank):
    record_retirement_years(bank, 2030, 2030, 2032)
    [card] = bank.cards()
    bank.record(make_fact(GOALS, "retire: 2031", on=date(2025, 2, 1)))
    with pytest.raises(service.Stale):
        bank.answer("update", card)


def test_plain_additions_are_accepted_together_and_undone_together(bank):
    bank.record(make_fact("interests", "Golf"), make_fact(GOALS, "Retire"))
    result = together(bank, bank.cards())
    assert result.words == "Saved 2 of 2."
    assert bank.cards() == []
    service.undo_revision(bank.advisor, "C-1", result.revision, judge=PlainJudge())
    assert len(bank.cards()) == 2


@pytest.mark.parametrize(
    ("field", "text"),
    [
        (GOALS, "retire: 2032"),
        ("connections", "Jean"),
        ("payment-instructions", "Pay X"),
    ],
)
def test_nothing_else_is_accepted_together(bank, field, text):
    bank.accept(make_fact(GOALS, "retire: 2030"))
    bank.record(make_fact("interests", "Golf"), make_fact(field, text))
    with pytest.raises(Refused, match="Only plain additions"):
        together(bank, bank.cards())
    assert len(bank.cards()) == 2


def test_later_hides_a_card_until_its_day_and_answers_nothing(bank, client, monkeypatch):
    bank.record(make_fact("interests", "Golf"))
    [card] = bank.cards()
    files = bank.files()
    day = timezone.localdate() + timedelta(3)
    assert "Choose a day" in client.post(f"/cards/{card.id}/later/", {"until": "2001-01-01"}, **HTMX).text
    client.post(f"/cards/{card.id}/later/", {"until": day}, **HTMX)
    assert card.id not in client.get("/today/").text
    assert card.id in client.get("/waiting/").text
    assert bank.files() == files
    monkeypatch.setattr(timezone, "localdate", lambda *args: day)
    assert card.id in client.get("/today/").text


def test_an_import_of_old_mail_does_not_look_as_if_nothing_was_found(bank, client):
    bank.record(*(make_fact("interests", f"Ancient {n}", on=date(2024, 1, 1)) for n in range(14)))
    page = client.get("/today/").text
    assert "14 to review" in page
    assert "Remy has 14 questions" in page
