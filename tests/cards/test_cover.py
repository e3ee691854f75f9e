"""A deputy sees a colleague's book while the cover lasts, and a handover moves a client for good."""

from datetime import timedelta

import pytest
from django.utils import timezone

from memory import service
from memory.access import NotFound, Refused, clients_of
from remy.accounts import move_book_and_cover
from remy.accounts.users import add_user
from tests.support import Bank, make_fact

TODAY = timezone.localdate()


def cover(bank, deputy, first=0, last=5):
    days = (TODAY + timedelta(first), TODAY + timedelta(last))
    granted = move_book_and_cover.grant_cover(bank.advisor, deputy, *days, by=bank.advisor)
    move_book_and_cover.finish_jobs()
    return granted


def test_a_deputy_acts_under_their_own_name_while_the_cover_lasts(bank, otto):
    bank.record(make_fact("interests", "Golf"))
    granted = cover(bank, otto, -1)
    deputy = Bank(bank.home, otto)
    deputy.answer("add")
    assert [fact.confirmed_by for fact in bank.facts(field="interests")] == ["otto"]
    assert "granted cover by otto" in bank.page("changes")
    assert "UTC, by otto" in bank.page("changes")
    move_book_and_cover.end_cover(granted, by=bank.advisor)
    assert not clients_of(otto)


def test_cover_grants_nothing_outside_its_dates_or_at_second_hand(bank, otto, monkeypatch):
    third = add_user("tina", name="Tina Third", email="tina@bank.example", role="advisor")
    cover(bank, otto, 2, 5)
    cover(Bank(bank.home, otto), third, 0, 9)
    seen = []
    for day in (1, 2, 5, 6):
        monkeypatch.setattr("django.utils.timezone.localdate", lambda day=day: TODAY + timedelta(day))
        seen.append((clients_of(otto).count(), clients_of(third).count()))
    assert seen == [(0, 0), (2, 0), (2, 0), (0, 0)]


def test_a_deputys_run_leaves_the_colleagues_clients_where_they_are(bank, otto):
    cover(bank, otto, -1)
    files = bank.files()
    assert bank.refresh(otto).state == "complete"
    assert bank.files() == files


def test_only_another_advisor_can_be_a_deputy_and_no_deputy_hands_over(bank, otto):
    for deputy in (bank.advisor, add_user("ada", name="Ada Admin", email="ada@bank.example", role="admin")):
        with pytest.raises(Refused, match="two different advisors"):
            cover(bank, deputy)
    cover(bank, otto, -1)
    with pytest.raises(Refused, match="deputy cannot"):
        service.hand_over(otto, "C-1", bank.advisor)


def test_a_handover_moves_the_folder_with_its_history_and_open_cards(bank, otto):
    bank.record(make_fact("interests", "Golf"))
    [card] = bank.cards()
    log = bank.page("changes")
    service.hand_over(bank.advisor, "C-1", otto)
    assert not bank.path("index").exists()
    assert bank.page("changes", advisor="otto").startswith(log)
    assert bank.cards() == []
    [moved] = Bank(bank.home, otto).cards()
    assert moved.id == card.id
    assert bank.problems() == []
    with pytest.raises(NotFound):
        bank.answer("add", card)


def test_a_handover_by_hand_holds_until_the_core_system_names_someone_new(bank, otto):
    service.hand_over(bank.advisor, "C-1", otto)
    assert bank.refresh(bank.advisor).state == "complete"
    assert bank.refresh(otto).state == "complete"
    assert [client.id for client in clients_of(otto)] == ["C-1"]
    for named in ("otto", "anna"):
        bank.export_clients(advisor=named)
        bank.refresh(otto)
    assert not clients_of(otto)
