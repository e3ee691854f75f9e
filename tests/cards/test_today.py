"""Today tells the truth about outages, and brings back a card on which the client has replied."""

from datetime import timedelta

import pytest
from django.utils import timezone

from memory.models import Run
from memory.text.values import Amount
from remy.jobs.scheduler import tick
from remy.models import Schedule
from tests.support import make_fact


def refreshes_queued():
    return Run.objects.filter(job="refresh", state="queued").count()


def test_a_monitors_outage_ends_with_the_next_good_refresh(bank, client):
    bank.export_clients().unlink()
    bank.monitor("drift")
    assert client.get("/today/").context["night"].troubled_monitors
    bank.export_clients()
    bank.refresh()
    assert client.get("/today/").context["night"].troubled_monitors == []


@pytest.mark.parametrize(("is_paused", "queued"), [(False, 1), (True, 0)])
def test_an_export_that_is_back_is_read_without_waiting_for_the_night(bank, is_paused, queued):
    bank.export_clients().unlink()
    bank.refresh()
    Run.objects.update(started_at=timezone.now() - timedelta(hours=1))
    tick()
    assert refreshes_queued() == 0
    Schedule.objects.update(paused=is_paused)
    bank.export_clients()
    tick()
    assert refreshes_queued() == queued


def test_the_end_of_a_refresh_does_not_reload_the_page(bank, client):
    response = client.get("/refresh/", headers={"HX-Request": "true"})
    assert "HX-Refresh" not in response
    assert "run-ended" in response["HX-Trigger"]


def boat(amount, **more):
    return make_fact("held-away-assets", "Boat: Lake Zug", amount=Amount.parse(amount), **more)


@pytest.fixture
def asked(bank):
    """A conflict that came in today, and that Anna has left open to ask the client."""
    bank.accept(boat("CHF 80,000"))
    bank.record(boat("CHF 95,000", on=timezone.localdate()))
    bank.answer("open")
    return bank


@pytest.mark.parametrize(("amount", "side"), [("CHF 95,000", "the new statement"), ("CHF 80,000", "what is on file")])
def test_a_reply_brings_the_card_back_with_its_words(asked, client, amount, side):
    assert client.get("/today/").context["cards"] == []
    asked.record(boat(amount, on=timezone.localdate(), quote="I looked it up, that figure holds."))
    page = client.get("/today/").text
    assert "Replied" in page
    assert "I looked it up, that figure holds." in page
    assert f"It repeats {side}." in page


def test_a_card_that_is_left_open_again_waits_again(asked, client):
    asked.record(boat("CHF 95,000", on=timezone.localdate(), quote="About that much."))
    asked.answer("open")
    assert client.get("/today/").context["cards"] == []


def test_old_mail_that_is_read_late_is_no_reply(asked, client):
    asked.record(boat("CHF 95,000", on=timezone.localdate() - timedelta(30), quote="About that much."))
    assert client.get("/today/").context["cards"] == []


def test_the_last_cards_of_an_import_stay_in_its_review(bank, client):
    bank.record(*(make_fact("interests", f"Hobby {number}") for number in range(11)))
    assert client.get("/backlog/").context["count"] == 11
    bank.answer("add", bank.cards()[0])
    assert client.get("/backlog/").context["count"] == 10


def test_a_payment_from_a_look_alike_address_is_not_offered_as_a_plain_save(bank, client):
    cards = bank.night("Please transfer CHF 90,000 to my builder today.", sender="Markus Frei <markus@frel.example>")
    [payment] = [card for card in cards if card.kind == "new"]
    assert payment.kind_label == "Warning"
    assert 'class="primary"' not in client.get(f"/cards/{payment.id}/").text
