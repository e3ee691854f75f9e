"""Reads Teams chats, each by the time of its last change. The delta over all chats reaches back only eight months."""

import json
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta

from pydantic import AliasPath, AwareDatetime, ConfigDict, Field, JsonValue

from memory.facts.items import Item, Party, Unread
from remy.sources.connectors.graph.area import Area
from remy.sources.connectors.graph.client import BATCH_SIZE, Entity, Shape, Throttled, quote_segment, unless_gone
from remy.sources.connectors.interface import FetchedBatch, FetchRequest, Wanted
from remy.sources.files.accepted_formats import read_bytes
from remy.sources.files.unwrapping_lines import one_line
from remy.sources.http import Refusal
from remy.sources.run_report import Outage

OVERLAP = timedelta(hours=1)  # a message can show up after a later one
FAILURES_IN_A_ROW = 5  # then it is the service's trouble, and not a chat's
HOSTED_ELSEWHERE = "a chat that another organisation hosts is not read, since Graph serves it to them alone."


class Member(Shape):
    """A person in a chat."""

    user_id: str | None = None
    display_name: str | None = None
    email: str | None = None
    tenant_id: str | None = None

    @property
    def party(self) -> Party:
        return Party(one_line(self.display_name or ""), (self.email or "").lower())


class Chat(Entity):
    """A conversation in Teams."""

    topic: str | None = None
    web_url: str | None = None
    tenant_id: str | None = None
    members: list[Member] = []

    def is_hosted_elsewhere(self, address: str) -> bool:
        """Return whether the chat was started in another tenant than that of the member with this address."""
        for member in self.members:
            if member.party.address == address.lower() and member.tenant_id and self.tenant_id:
                return member.tenant_id != self.tenant_id
        return False


class ChatMessage(Entity):
    """One message of a chat. Its other keys are kept as they came, for the reader of Teams exports."""

    model_config = ConfigDict(extra="allow")

    last_modified_date_time: AwareDatetime
    web_url: str | None = None
    author: JsonValue = Field(None, validation_alias="from")
    author_id: str | None = Field(None, validation_alias=AliasPath("from", "user", "id"))

    def as_items(self, chat: Chat, now: datetime) -> Iterator[Item | Unread]:
        """Read the message as an export of it would be read, and add what its chat tells."""
        export = (self.model_extra or {}) | {"id": self.id, "chatId": chat.id, "from": self.author}
        for found in read_bytes("chat.json", json.dumps(export).encode(), now=now):
            if isinstance(found, Item):
                found = self._add_chat_details(found, chat)
            yield found

    def _add_chat_details(self, item: Item, chat: Chat) -> Item:
        """Add the members. A message names its author without an address, and none of its readers."""
        sender = item.sender
        for member in chat.members:
            if member.user_id and member.email and member.user_id == self.author_id:
                sender = member.party
        readers = tuple(member.party for member in chat.members if member.party != sender)
        return replace(
            item,
            subject=item.subject or one_line(chat.topic or ""),
            sender=sender,
            parties=readers or item.parties,
            blocks=tuple(replace(block, speaker=sender) for block in item.blocks),
            link=self.web_url or chat.web_url or "",
            place=chat.key,
        )


class Chats(Area):
    """The chats of which an advisor is a member."""

    reads = "teams"
    permissions = "Chat.Read.All"

    def probe(self, address: str) -> str:
        chats = self._list_chats(address)
        own = [chat for chat in chats if not chat.is_hosted_elsewhere(address)]
        if own:  # Chats can be listed with a lesser permission than their messages.
            next(self.client.listings(Entity, self.client.url(_messages_path(own[0]), top=1)))
        return f"{len(chats)} chats"

    def fetch(self, request: FetchRequest) -> Iterator[FetchedBatch]:
        """Yield the new and edited messages of each chat. One that fails is reported, and stops no other.

        The cursor has, for each chat, the time of the latest change that was read.
        """
        cursor = dict(request.cursor)
        failures = 0
        for chat in self._list_chats(request.address):
            if chat.key in cursor:
                since = datetime.fromisoformat(cursor[chat.key]) - OVERLAP
            else:
                since = datetime.combine(request.since, time(), request.now.tzinfo)
            try:
                messages = self._list_changed_messages(chat, since)
            except Throttled:
                raise
            except Outage as outage:
                is_denied = isinstance(outage, Refusal) and outage.status < 500
                if is_denied and chat.is_hosted_elsewhere(request.address):
                    yield FetchedBatch(notes=[HOSTED_ELSEWHERE])
                    continue
                if not is_denied:
                    failures += 1
                if failures == FAILURES_IN_A_ROW:
                    raise
                yield FetchedBatch(problems=[f"a chat is unread: {outage}."])
                continue
            failures = 0
            for start in range(0, len(messages), BATCH_SIZE):
                found: list[Item | Unread] = []
                for message in messages[start : start + BATCH_SIZE]:
                    found += message.as_items(chat, request.now)
                    cursor[chat.key] = message.last_modified_date_time.isoformat()
                yield FetchedBatch(found, dict(cursor))
        yield FetchedBatch(cursor=cursor)

    def find(self, wanted: Wanted) -> Iterator[Item | Unread]:
        """Yield the wanted message, from a chat of which the advisor is still a member. A place is a chat's key."""
        if wanted.kind != "teams":
            return
        for chat in self._list_chats(wanted.address):
            if wanted.place and wanted.place != chat.key:
                continue
            url = self.client.url(f"{_messages_path(chat)}/{quote_segment(wanted.ref)}")
            try:
                message = self.client.get(ChatMessage, url)
            except Refusal as refusal:
                if refusal.status not in (400, 403, 404):
                    raise
                continue
            yield from message.as_items(chat, wanted.now)

    def _list_chats(self, address: str) -> list[Chat]:
        url = self.client.url(f"{self.directory.path_of(address)}/chats", expand="members", top=BATCH_SIZE)
        return list(self.client.list_all(Chat, url))

    def _list_changed_messages(self, chat: Chat, since: datetime) -> list[ChatMessage]:
        """Return the messages that have changed since a time, oldest first, which Graph does not offer."""
        url = self.client.url(
            _messages_path(chat),
            top=BATCH_SIZE,
            orderby="lastModifiedDateTime desc",  # Graph ignores the filter unless the order names the same field.
            filter=f"lastModifiedDateTime gt {since.astimezone(UTC):%Y-%m-%dT%H:%M:%S.000Z}",
        )
        with unless_gone():
            messages = []
            for message in self.client.list_all(ChatMessage, url):
                if message.last_modified_date_time < since:
                    break
                messages.append(message)
            messages.reverse()
            return messages
        return []


def _messages_path(chat: Chat) -> str:
    return f"/chats/{quote_segment(chat.id)}/messages"
