"""Mail: a delta for each folder says what is new, and each mail is then read from its MIME source."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from pydantic import AwareDatetime

from memory.facts.items import Item, Unread
from remy.sources.connectors.graph.area import Area
from remy.sources.connectors.graph.client import segment, unless_gone
from remy.sources.connectors.graph.delta import changes
from remy.sources.connectors.graph.shapes import Entity
from remy.sources.connectors.interface import Batch, FetchRequest, Wanted
from remy.sources.files import limits, read_bytes
from remy.sources.http import Refusal

UNWANTED = ("drafts", "junkemail", "deleteditems", "outbox")
FIELDS = "receivedDateTime,isDraft,webLink"
REMEMBERED = 2000  # mails that are not fetched again when they are opened, flagged or filed
MOST_REFUSED = 3  # folders: one that fails must not hold up the rest, but more are an outage


class Folder(Entity):
    child_folder_count: int | None = None


class Message(Entity):
    received_date_time: AwareDatetime | None = None
    is_draft: bool | None = None
    web_link: str | None = None

    @property
    def may_be_new(self) -> bool:
        return not (self.is_removed or self.is_draft) and bool(self.received_date_time or self.is_draft is False)


class Mail(Area):
    reads = "mail"
    needs = "Mail.Read"

    def probe(self, address: str) -> str:
        user = self.user(address)
        # Folders can be listed with a lesser permission than bodies.
        next(self.client.pages(Entity, self.client.url(f"{user}/messages", top=1, select="body")))
        return f"{len(self._folders(user))} folders"

    def fetch(self, this: FetchRequest) -> Iterator[Batch]:
        """The cursor has each folder's link, and digests of the mails that were read last."""
        user = self.user(this.address)
        folders = {folder.key: folder for folder in self._folders(user)}
        links = {key: link for key, link in this.cursor.get("links", {}).items() if key in folders}
        recent = deque[str](this.cursor.get("recent", ()), REMEMBERED)
        refusals = []
        for key, folder in folders.items():
            # Without a filter on the date, which would end the delta silently at 5,000 mails.
            start = self.client.url(f"{user}/mailFolders/{segment(folder.id)}/messages/delta", select=FIELDS)
            try:
                for page in changes(self.client, Message, start, links.get(key)):
                    found = list(self._new(user, page.entities, recent, this))
                    links[key] = page.link
                    yield Batch(found, {"links": links, "recent": list(recent)})
            except Refusal as refusal:
                refusals += [] if refusal.status == 404 else [refusal]
                if len(refusals) == MOST_REFUSED:
                    break
        if refusals:
            raise refusals[0]

    def find(self, wanted: Wanted) -> Iterator[Item | Unread]:
        """A place is a mail's id, which stays the same when it is filed elsewhere."""
        if not wanted.may_be_in_a_mail:
            return
        user = self.user(wanted.address)
        any_day = FetchRequest(wanted.address, {}, date.min, wanted.now)
        messages = [Message(id=wanted.place)] if wanted.place else self._search(user, wanted)
        for message in messages:
            with unless_gone():
                yield from self._read(user, message, any_day)

    def _search(self, user: str, wanted: Wanted) -> Iterator[Message]:
        """Look by Message-ID, or else among the mails of those days."""
        if wanted.message_id:
            literal = wanted.message_id.replace("'", "''")
            condition = f"internetMessageId eq '{literal}'"
        elif wanted.kind == "calendar":  # the calendar has the event itself
            return
        else:
            since = wanted.day - timedelta(days=1)
            before = wanted.day + timedelta(days=2)
            condition = f"receivedDateTime ge {since}T00:00:00Z and receivedDateTime lt {before}T00:00:00Z"
        yield from self.client.every(Message, self.client.url(f"{user}/messages", filter=condition, select=FIELDS))

    def _new(
        self, user: str, messages: list[Message], recent: deque[str], this: FetchRequest
    ) -> Iterator[Item | Unread]:
        """A mail counts as recent only once its whole page is fetched."""
        read = []
        for message in messages:
            if message.may_be_new and message.key not in recent and message.key not in read:
                with unless_gone():
                    if found := self._read(user, message, this):
                        read.append(message.key)
                        yield from found
        recent += read

    def _folders(self, user: str) -> list[Folder]:
        urls = (self.client.url(f"{user}/mailFolders/{name}", select="id") for name in UNWANTED)
        unwanted = {folder.id for url in urls if (folder := self.client.find(Folder, url))}

        def within(path: str) -> Iterator[Folder]:
            for folder in self.client.every(Folder, self.client.url(path, select="id,childFolderCount", top=100)):
                if folder.id not in unwanted:
                    yield folder
                    if folder.child_folder_count != 0:
                        with unless_gone():
                            yield from within(f"{user}/mailFolders/{segment(folder.id)}/childFolders")

        return list(within(f"{user}/mailFolders"))

    def _read(self, user: str, message: Message, this: FetchRequest) -> list[Item | Unread]:
        path = f"{user}/messages/{segment(message.id)}"
        if not message.received_date_time or message.is_draft is None:
            message = self.client.get(Message, self.client.url(path, select=FIELDS))
        if message.is_draft or (message.received_date_time or this.now).date() < this.since:
            return []
        try:
            source = self.client.content(self.client.url(f"{path}/$value"))
        except limits.Unreadable as error:
            return [Unread(str(error))]
        found = read_bytes("mail.eml", source, now=this.now, modified=message.received_date_time)
        link = message.web_link or ""
        return [replace(one, link=link, place=message.id) if isinstance(one, Item) else one for one in found]
