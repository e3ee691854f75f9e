"""Bodies from Microsoft's documentation. They are not ours to ship, so they lie beside the checkout."""

from datetime import UTC, datetime

import pytest

from memory.facts.items import Party
from remy.sources.connectors.graph import chats
from remy.sources.connectors.graph.calendar import Event
from remy.sources.connectors.graph.client import Listing
from remy.sources.connectors.graph.mail import MailEntry
from remy.sources.files.accepted_formats import read_bytes
from tests.remy.sources.files import NOW, SAMPLES, needs_samples, said

pytestmark = needs_samples


def load(shape, name):
    return shape.model_validate_json((SAMPLES / f"{name}.json").read_bytes())


@pytest.mark.parametrize(("name", "removed", "is_last"), [("page1", False, False), ("removed", True, True)])
def test_a_page_of_mail(name, removed, is_last):
    page = load(Listing[MailEntry], f"graph/mail-delta-{name}")
    assert [message.is_removed for message in page.value] == [removed, False]
    assert bool(page.delta_link) == is_last
    assert bool(page.next_link) != is_last


def test_a_whole_mail():
    message = load(MailEntry, "graph/message")
    assert message.may_be_new
    assert message.received_date_time.year == 2018
    assert "ItemID" in message.web_link


def test_an_event_in_a_windows_zone():
    event = load(Event, "graph/event-online-meeting")
    item = event.as_item(UTC)
    assert item.at == datetime(2017, 4, 15, 18, tzinfo=UTC)
    assert item.identity == event.ical_uid
    assert not item.cancelled
    assert item.sender.address
    assert len(item.parties) == 1
    assert event.online_meeting.join_url
    assert len(said(item).split()) == 6


def test_a_page_of_events():
    removed, event = load(Listing[Event], "graph/calendar-delta-removed").value
    assert removed.is_removed
    assert event.as_item(UTC).ends == datetime(2016, 12, 25, 7, 30, tzinfo=UTC)


def test_a_chat_message_is_the_same_as_in_an_export():
    [exported] = read_bytes("chat.json", (SAMPLES / "teams/chat-messages.json").read_bytes(), now=NOW)
    messages = load(Listing[chats.ChatMessage], "teams/chat-messages").value
    member = {"userId": messages[0].author_id, "displayName": "R", "email": "R@bank.example"}
    chat = chats.Chat(id=exported.identity.partition("/")[0], members=[member])
    [item] = (found for message in messages for found in message.as_items(chat, NOW))
    assert item.identity == exported.identity
    assert said(item) == said(exported)
    assert item.sender == Party("R", "r@bank.example")
