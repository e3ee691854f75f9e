"""Teams chats, each by the time of its last change. The delta over all chats would reach back only eight months."""

import json
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from itertools import takewhile

from pydantic import AliasPath, AwareDatetime, ConfigDict, Field, JsonValue

from memory.facts.items import Item, Party, Unread
from remy.sources.connectors.graph.area import Area
from remy.sources.connectors.graph.client import PAGE, segment, unless_gone
from remy.sources.connectors.graph.shapes import Entity, Shape
from remy.sources.connectors.interface import Batch, FetchRequest, Wanted
from remy.sources.files import read_bytes
from remy.sources.files.lines import one_line
from remy.sources.http import Refusal

OVERLAP = timedelta(hours=1)  # a message can show up after a later one


class Member(Shape):
    user_id: str | None = None
    display_name: str | None = None
    email: str | None = None

    @property
    def party(self) -> Party:
        return Party(one_line(self.display_name or ""), (self.email or "").lower())


class Chat(Entity):
    topic: str | None = None
    web_url: str | None = None
    members: list[Member] = []


class Message(Entity):
    """The rest is kept as it came, for the reader of Teams exports."""

    model_config = ConfigDict(extra="allow")

    last_modified_date_time: AwareDatetime
    web_url: str | None = None
    author: JsonValue = Field(None, validation_alias="from")
    author_id: str | None = Field(None, validation_alias=AliasPath("from", "user", "id"))

    def items(self, chat: Chat, now: datetime) -> Iterator[Item | Unread]:
        """A message names its author without an address, and none of its readers."""
        addressed = {member.user_id: member.party for member in chat.members if member.user_id and member.email}
        export = (self.model_extra or {}) | {"id": self.id, "chatId": chat.id, "from": self.author}
        for found in read_bytes("chat.json", json.dumps(export).encode(), now=now):
            if isinstance(found, Item):
                sender = addressed.get(self.author_id or "", found.sender)
                found = replace(
                    found,
                    subject=found.subject or one_line(chat.topic or ""),
                    sender=sender,
                    parties=tuple(member.party for member in chat.members if member.party != sender) or found.parties,
                    blocks=tuple(replace(block, speaker=sender) for block in found.blocks),
                    link=self.web_url or chat.web_url or "",
                    place=chat.key,
                )
            yield found


class Chats(Area):
    reads = "teams"
    needs = "Chat.Read.All"

    def probe(self, address: str) -> str:
        chats = self._chats(address)
        for chat in chats[:1]:  # chats can be listed with a lesser permission than their messages
            next(self.client.pages(Entity, self.client.url(f"/chats/{segment(chat.id)}/messages", top=1)))
        return f"{len(chats)} chats"

    def fetch(self, this: FetchRequest) -> Iterator[Batch]:
        """The cursor has, for each chat, the time of the latest change that was read."""
        cursor, first = dict(this.cursor), datetime.combine(this.since, time(), this.now.tzinfo)
        for chat in self._chats(this.address):
            since = datetime.fromisoformat(cursor[chat.key]) - OVERLAP if chat.key in cursor else first
            try:
                messages = self._changed(chat, since)
            except Refusal as refusal:
                if refusal.status != 403:
                    raise
                yield Batch(problems=["Microsoft Graph refuses the messages of a chat."])
                continue
            for start in range(0, len(messages), PAGE):
                some = messages[start : start + PAGE]
                cursor[chat.key] = some[-1].last_modified_date_time.isoformat()
                yield Batch([found for message in some for found in message.items(chat, this.now)], cursor)
        yield Batch(cursor=cursor)

    def find(self, wanted: Wanted) -> Iterator[Item | Unread]:
        """A place is a chat's key. Only the chats of which the advisor is still a member are looked at."""
        if wanted.kind != "teams":
            return
        for chat in self._chats(wanted.address):
            if wanted.place not in ("", chat.key):
                continue
            url = self.client.url(f"/chats/{segment(chat.id)}/messages/{segment(wanted.ref)}")
            try:
                message = self.client.get(Message, url)
            except Refusal as refusal:
                if refusal.status not in (400, 403, 404):
                    raise
            else:
                yield from message.items(chat, wanted.now)

    def _chats(self, address: str) -> list[Chat]:
        return list(self.client.every(Chat, self.client.url(f"{self.user(address)}/chats", expand="members", top=PAGE)))

    def _changed(self, chat: Chat, since: datetime) -> list[Message]:
        """Oldest first, which Graph does not offer. It ignores the filter unless the order names the same field."""
        url = self.client.url(
            f"/chats/{segment(chat.id)}/messages",
            top=PAGE,
            orderby="lastModifiedDateTime desc",
            filter=f"lastModifiedDateTime gt {since.astimezone(UTC):%Y-%m-%dT%H:%M:%S.000Z}",
        )
        with unless_gone():
            changed = takewhile(lambda one: one.last_modified_date_time >= since, self.client.every(Message, url))
            return list(changed)[::-1]
        return []
