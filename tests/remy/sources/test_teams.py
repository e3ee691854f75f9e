import json
from datetime import datetime
from typing import Any

import pytest

from memory.facts.items import Block, Item, Party, Unread
from tests.remy.sources.files import ZURICH, cause, items, read, said

TOM = Party("Tom Frei")
MESSAGE = {
    "id": "17",
    "chatId": "19:desk",
    "messageType": "message",
    "createdDateTime": "2026-10-01T08:00:00Z",
    "from": {"user": {"displayName": "Tom Frei"}},
    "body": {"contentType": "text", "content": "Reto sold the flat <today>."},
}


@pytest.mark.parametrize("export", [MESSAGE, [MESSAGE], {"value": [MESSAGE]}, [{"value": [MESSAGE]}, {"value": []}]])
def test_a_message_is_read_alone_in_a_list_or_in_pages(export: Any) -> None:
    assert items("chat.json", json.dumps(export)) == [
        Item(
            kind="teams",
            identity="19:desk/17",
            ref="17",
            at=datetime(2026, 10, 1, 10, tzinfo=ZURICH),
            sender=TOM,
            blocks=(Block(TOM, "Reto sold the flat <today>."),),
        )
    ]


def test_mentions_are_names_and_quoted_replies_are_dropped() -> None:
    html = '<blockquote><b>Anna</b><p>Old words.</p></blockquote><p><at id="0">Anna</at>, he sold.</p><p>Today.</p>'
    [item] = items("chat.json", json.dumps(MESSAGE | {"body": {"contentType": "html", "content": html}}))
    assert said(item) == "Anna, he sold.\nToday."


@pytest.mark.parametrize(
    "change",
    [
        {"messageType": "systemEventMessage", "from": None},
        {"deletedDateTime": "2026-10-01T09:00:00Z"},
        {"from": {"user": None, "application": {"displayName": "Reminder bot"}}},
    ],
)
def test_system_deleted_and_bot_messages_yield_nothing(change: dict[str, Any]) -> None:
    assert read("chat.json", json.dumps(MESSAGE | change)) == []


def test_a_name_has_plain_spaces() -> None:
    [item] = items("chat.json", json.dumps(MESSAGE | {"from": {"user": {"displayName": "Tom\xa0Frei "}}}))
    assert item.sender == TOM


def test_broken_json_is_refused_with_the_place() -> None:
    assert cause("chat.json", '{"value":\n[1 2]}') == "not valid JSON at line 2, column 4"


def test_a_damaged_message_spoils_no_other() -> None:
    unread, item = read("chat.json", json.dumps([MESSAGE | {"createdDateTime": "soon"}, MESSAGE]))
    assert isinstance(unread, Unread)
    assert unread.part == "message 1"
    assert isinstance(item, Item)


def test_other_json_is_refused_not_passed_over() -> None:
    assert cause("a.json", '{"name": "Reto"}').startswith("not a Teams chat export")
