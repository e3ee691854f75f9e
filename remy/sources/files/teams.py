"""Reads Teams chats as Microsoft Graph gives them: a page of chatMessages, a list of them, or one."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from memory.facts.items import Block, Item, Party, Unread
from remy.sources.decoding import decode
from remy.sources.files.file import Contents, File, Unreadable, cause_of
from remy.sources.files.html_text import html_to_text
from remy.sources.files.tables import split_lines
from remy.sources.files.unwrapping_lines import one_line

Json = dict[str, Any]


def read(file: File) -> Contents:
    """Yield an item for each message that a person wrote. A damaged message is reported and spoils no other."""
    export = json.loads(decode(file.read()))
    messages = list(_messages_in(export))
    if messages and not any(map(_is_chat_message, messages)):
        raise Unreadable("not a Teams chat export: it holds no chatMessage")
    for number, message in enumerate(messages, 1):
        try:
            if item := _make_item(message, file):
                yield item
        except Exception as error:
            yield Unread(cause_of(error, "a chatMessage with id, time and body"), file.locate(f"message {number}"))


def _messages_in(value: Any) -> Iterator[Any]:
    """Yield the messages in a list, a page or a thread."""
    match value:
        case list(entries) | {"value": list(entries)}:
            for entry in entries:
                yield from _messages_in(entry)
        case {"replies": list(replies)}:  # a post in a channel
            yield value
            yield from _messages_in(replies)
        case _:
            yield value


def _is_chat_message(value: Any) -> bool:
    """Return whether the value has any of the keys that mark a chatMessage."""
    match value:
        case {"messageType": _} | {"chatId": _} | {"from": {"user": _}}:
            return True
    return False


def _make_item(message: Json, file: File) -> Item | None:
    """Return the message as an item, or None for a system event, a deleted message, a bot or a picture alone."""
    is_system_event = message.get("messageType", "message") != "message"
    if is_system_event or message.get("deletedDateTime") or "@removed" in message:
        return None
    sender = message["from"] or {}
    if not sender.get("user"):
        return None
    text = _new_text(message["body"])
    if not text:
        return None
    author = _make_party(sender["user"])
    return Item(
        kind="teams",
        identity=f"{_chat_id(message)}/{message['id']}",  # Ids are times in milliseconds, unique only within a chat.
        ref=str(message["id"]),
        at=file.to_bank_zone(datetime.fromisoformat(message["createdDateTime"])),
        subject=one_line(message.get("subject") or ""),
        sender=author,
        parties=_mentioned_people(message),
        blocks=(Block(author, text),),
    )


def _chat_id(message: Json) -> str:
    """Return the id of the message's chat or channel."""
    if chat_id := message.get("chatId"):
        return str(chat_id)
    channel = message.get("channelIdentity") or {}
    return str(channel.get("channelId", ""))


def _mentioned_people(message: Json) -> tuple[Party, ...]:
    """Return each person whom the message @-mentions, once."""
    people = []
    for mention in message.get("mentions") or []:
        mentioned = mention.get("mentioned") or {}
        if user := mentioned.get("user"):
            people.append(_make_party(user))
    return tuple(dict.fromkeys(people))


def _new_text(body: Json) -> str:
    """Return a message's text without blank lines and without what it quotes."""
    content = body["content"] or ""
    if str(body.get("contentType")).lower() != "html":
        return "\n".join(filter(None, split_lines(content)))
    # A reply quotes in a blockquote, or in an attachment, which has no text here.
    lines = split_lines(html_to_text(content))
    return "\n".join(line for line in lines if line and not line.startswith(">"))


def _make_party(user: Json) -> Party:
    name = one_line(user.get("displayName") or "")
    address = user.get("email") or user.get("userPrincipalName") or ""
    return Party(name, address.lower())
