"""Mail, meetings and cards belong to the client, and follow them to another advisor."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from cards.card import open_cards
from memory import service
from memory.access import NotFound, Refused, clients_of
from memory.mining.after_a_handover import AFTER_HANDOVER
from memory.models import Handover, Unfiled
from memory.queries.appointments import appointments_of
from remy.accounts import move_book_and_cover
from tests.support import CLIENTS, Bank, make_fact, source

SAILING = "I love sailing on the lake."


@pytest.fixture
def bank(bank):
    bank.refresh()
    return bank


@pytest.fixture
def successor(bank, otto):
    return Bank(bank.home, otto)


def subjects(bank):
    return sorted(fact.text for fact in bank.facts(field="interaction-log"))


def plan(bank, days, *, owner="anna", status="CONFIRMED"):
    starts = timezone.now() + timedelta(days)
    lines = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "BEGIN:VEVENT",
        "UID:review@test",
        "SUMMARY:Yearly review",
        f"DTSTART:{starts:%Y%m%dT%H%M00Z}",
        "DURATION:PT1H",
        f"STATUS:{status}",
        "ATTENDEE:mailto:markus@frei.example",
        "END:VEVENT",
        "END:VCALENDAR",
    ]
    bank.put(f"{owner}/calendar.ics", "\r\n".join(lines))


def ask_whose(advisor, choices):
    Unfiled.of(advisor, choices, [make_fact("interests", "Curling")], "a note").save()


@pytest.mark.parametrize("first", ["anna", "otto"])
def test_the_nights_mail_reaches_the_new_advisor_whoever_runs_first(bank, successor, first):
    bank.mail(SAILING)
    bank.export_clients(advisor="otto")
    in_turn = (bank, successor) if first == "anna" else (successor, bank)
    for book in in_turn:
        assert book.refresh().state == "complete"
    assert [card.client.id for card in successor.cards()] == ["C-1"]
    assert bank.cards() == []


def test_a_former_advisors_mail_is_read_for_a_month_and_at_least_once(bank, otto):
    service.hand_over(bank.advisor, "C-1", otto)
    Handover.objects.update(at=timezone.now() - AFTER_HANDOVER - timedelta(1))
    for subject in ("Before", "Long after"):
        bank.mail("Thank you.", subject=subject)
        bank.refresh()
    assert subjects(bank) == ["Before"]


def test_a_successor_reads_a_leavers_mail_and_goes_on_syncing(bank, successor):
    bank.mail("Thank you.", subject="Unread")
    call_command("deactivate", "anna", "--to", "otto")
    bank.export_clients(tax_residence="Portugal")
    assert successor.refresh().state == "complete"
    assert clients_of(successor.advisor).count() == 2
    assert subjects(bank) == ["Unread"]
    assert bank.standing("tax-residence")["Portugal"] == "current"


def test_a_leavers_unreadable_file_is_named_only_to_a_sole_successor(bank, successor):
    bank.put("anna/Senn.pdf", b"damaged")
    call_command("deactivate", "anna")
    bank.export_clients(advisor="otto")
    assert source(successor.refresh(), "handover")["detail"] == "Not all of Anna Berger's documents could be read."
    call_command("deactivate", "anna", "--to", "otto")
    assert "Senn.pdf" in source(successor.refresh(), "handover")["detail"]


def test_a_meeting_follows_and_shows_once(bank, successor):
    plan(bank, 3)
    bank.refresh()
    service.hand_over(bank.advisor, "C-1", successor.advisor)
    assert appointments_of(successor.advisor).count() == 1
    assert not appointments_of(bank.advisor)
    plan(bank, 3, owner="otto")
    successor.refresh()
    assert appointments_of(successor.advisor).count() == 1


def test_a_meeting_far_ahead_is_followed_in_the_former_advisors_calendar(bank, otto):
    plan(bank, 60)
    bank.refresh()
    service.hand_over(bank.advisor, "C-1", otto)
    Handover.objects.update(at=timezone.now() - AFTER_HANDOVER * 2, read_at=timezone.now())
    plan(bank, 70)
    bank.refresh()
    assert appointments_of(otto).get().starts > timezone.now() + timedelta(69)
    plan(bank, 70, status="CANCELLED")
    bank.refresh()
    assert not appointments_of(otto)


def test_the_meeting_of_the_day_before_a_handover_is_recorded(bank, otto):
    plan(bank, -1)
    service.hand_over(bank.advisor, "C-1", otto)
    bank.refresh()
    assert subjects(bank) == ["Yearly review"]


def test_the_new_advisors_calendar_says_whether_a_meeting_took_place(bank, successor):
    service.hand_over(bank.advisor, "C-1", successor.advisor)
    plan(bank, -1, owner="otto")
    successor.refresh()
    plan(bank, -1, status="CANCELLED")
    bank.refresh()
    assert [fact.status for fact in bank.facts(field="interaction-log")] == ["current"]


def test_a_whose_card_goes_with_the_last_of_its_clients(bank, successor):
    ask_whose(bank.advisor, ["C-1", "C-2"])
    service.hand_over(bank.advisor, "C-1", successor.advisor)
    assert successor.cards() == []
    bank.export("clients", [client | {"advisor": "otto"} for client in CLIENTS])
    successor.refresh()
    assert bank.cards() == []
    successor.answer("C-2")
    assert [fact.text for fact in bank.facts("C-2", field="interests")] == ["Curling"]


def test_a_whose_card_is_passed_on_if_it_is_about_the_client_who_left(bank, successor):
    ask_whose(bank.advisor, ["C-1", "C-2"])
    service.hand_over(bank.advisor, "C-1", successor.advisor)
    with pytest.raises(Refused):
        bank.answer("C-1")
    assert "pass" in [button.option for button in bank.cards()[0].buttons]
    bank.answer("pass")
    assert bank.cards() == []
    assert successor.cards()[0].buttons[0].option == "C-1"
    with pytest.raises(Refused, match="no colleague"):
        successor.answer("pass")


def test_a_deputys_whose_card_stays_with_the_book_when_the_cover_ends(bank, successor):
    today = timezone.localdate()
    cover = move_book_and_cover.grant_cover(bank.advisor, successor.advisor, today, today, by=bank.advisor)
    [card] = successor.say("Markus loves sailing on the lake.", client=None).cards
    move_book_and_cover.end_cover(cover, by=bank.advisor)
    assert open_cards(successor.advisor) == []
    with pytest.raises(NotFound):
        successor.answer("decline", card)
    assert [open_card.id for open_card in bank.cards()] == [card.id]
