"""Teams chats, as Microsoft Graph gives them: a page of chatMessages, a list of them, or one."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from memory.facts.items import Block, Item, Party, Unread
from remy.sources.decoding import decode
from remy.sources.files import limits
from remy.sources.files.file import File, Found, cause_of
from remy.sources.files.lines import one_line, split_lines
from remy.sources.files.mail.html_text import html_to_text

Json = dict[str, Any]


def read(file: File) -> Found:
    messages = list(_messages(json.loads(decode(file.read()))))
    if messages and not any(map(_is_chat_message, messages)):
        raise limits.Unreadable("not a Teams chat export: it holds no chatMessage")
    for number, message in enumerate(messages, 1):
        try:
            if item := _item(message, file):
                yield item
        except Exception as error:
            yield Unread(cause_of(error, "a chatMessage with id, time and body"), file.locate(f"message {number}"))


def _messages(value: Any) -> Iterator[Any]:
    match value:
        case list(entries) | {"value": list(entries)}:
            for entry in entries:
                yield from _messages(entry)
        case {"replies": list(replies)}:  # a post in a channel
            yield value
            yield from _messages(replies)
        case _:
            yield value


def _is_chat_message(value: Any) -> bool:
    match value:
        case {"messageType": _} | {"chatId": _} | {"from": {"user": _}}:
            return True
    return False


def _item(message: Json, file: File) -> Item | None:
    """None for what no person said: system events, deleted messages, bots, a picture alone."""
    if message.get("messageType", "message") != "message" or message.get("deletedDateTime") or "@removed" in message:
        return None
    if not (user := (message["from"] or {}).get("user")) or not (text := _text(message["body"])):
        return None
    chat = message.get("chatId") or (message.get("channelIdentity") or {}).get("channelId", "")
    mentioned = ((mention.get("mentioned") or {}).get("user") for mention in message.get("mentions") or [])
    return Item(
        kind="teams",
        identity=f"{chat}/{message['id']}",  # ids are times in milliseconds, unique only within a chat
        ref=str(message["id"]),
        at=file.local(datetime.fromisoformat(message["createdDateTime"])),
        subject=one_line(message.get("subject") or ""),
        sender=_party(user),
        parties=tuple(dict.fromkeys(map(_party, filter(None, mentioned)))),
        blocks=(Block(_party(user), text),),
    )


def _text(body: Json) -> str:
    content = body["content"] or ""
    if str(body.get("contentType")).lower() != "html":
        return "\n".join(filter(None, split_lines(content)))
    # A reply quotes in a blockquote, or in an attachment, which has no text here.
    return "\n".join(line for line in split_lines(html_to_text(content)) if line and not line.startswith(">"))


def _party(user: Json) -> Party:
    address = user.get("email") or user.get("userPrincipalName") or ""
    return Party(one_line(user.get("displayName") or ""), address.lower())
