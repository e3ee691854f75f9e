"""Reads mail. A delta for each folder says what is new, and each mail is then read from its MIME source."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta

from pydantic import AwareDatetime

from memory.facts.items import Item, Unread
from remy.sources.connectors.graph.base import Area
from remy.sources.connectors.graph.client import quote_literal, quote_segment, unless_gone
from remy.sources.connectors.graph.shapes import Entity
from remy.sources.connectors.interface import Batch, FetchRequest, Wanted
from remy.sources.files import limits, read_bytes
from remy.sources.http import Refusal

UNWANTED_FOLDERS = ("drafts", "junkemail", "deleteditems", "outbox")  # Graph's names for them, in every language
FIELDS = "receivedDateTime,isDraft,webLink"  # what Graph is asked to send of each mail
REMEMBERED = 2000  # mails that are not fetched again when they are opened, flagged or filed
MOST_REFUSED = 3  # folders: one that fails must not hold up the rest, but more are an outage


class MailFolder(Entity):
    """A folder of a mailbox."""

    child_folder_count: int | None = None


class MailEntry(Entity):
    """A mail as a list or a delta shows it, without its content."""

    received_date_time: AwareDatetime | None = None
    is_draft: bool | None = None
    web_link: str | None = None

    @property
    def may_be_new(self) -> bool:
        """Return whether the change may bring a mail to read, unlike a removal, a draft or a change of flags."""
        if self.is_removed or self.is_draft:
            return False
        has_left_drafts = self.is_draft is False
        return self.received_date_time is not None or has_left_drafts


class Mail(Area):
    """The mails in an advisor's mailbox."""

    reads = "mail"
    permissions = "Mail.Read"

    def probe(self, address: str) -> str:
        user = self.directory.path_of(address)
        # Folders can be listed with a lesser permission than bodies.
        next(self.client.listings(Entity, self.client.url(f"{user}/messages", top=1, select="body")))
        return f"{len(self._list_folders(user))} folders"

    def fetch(self, request: FetchRequest) -> Iterator[Batch]:
        """Yield the new mails of each folder. If a folder is refused, raise that after the others are read.

        The cursor has each folder's link, and digests of the mails that were read last.
        """
        user = self.directory.path_of(request.address)
        folders = {folder.key: folder for folder in self._list_folders(user)}
        old_links = request.cursor.get("links", {})
        links = {key: link for key, link in old_links.items() if key in folders}
        recent = deque[str](request.cursor.get("recent", ()), REMEMBERED)
        refusals = []
        for key, folder in folders.items():
            # Without a filter on the date, which would end the delta silently at 5,000 mails.
            start = self.client.url(f"{user}/mailFolders/{quote_segment(folder.id)}/messages/delta", select=FIELDS)
            try:
                for changes in self.client.changes(MailEntry, start, links.get(key)):
                    found, read_keys = self._read_new_mails(user, changes.entities, recent, request)
                    recent += read_keys  # A mail counts as recent only once its whole batch is fetched.
                    links[key] = changes.link
                    yield Batch(found, {"links": dict(links), "recent": list(recent)})
            except Refusal as refusal:
                if refusal.status != 404:
                    refusals.append(refusal)
                if len(refusals) == MOST_REFUSED:
                    break
        if refusals:
            raise refusals[0]

    def find(self, wanted: Wanted) -> Iterator[Item | Unread]:
        """Yield the items of each mail that may hold the wanted one.

        A place is a mail's id, which stays the same when it is filed elsewhere.
        """
        if not wanted.may_be_in_a_mail:
            return
        user = self.directory.path_of(wanted.address)
        entries: Iterable[MailEntry]
        if wanted.place:
            entries = [MailEntry(id=wanted.place)]
        else:
            entries = self._search(user, wanted)
        for entry in entries:
            with unless_gone():
                yield from self._read_mail(user, entry, date.min, wanted.now)

    def _search(self, user: str, wanted: Wanted) -> Iterator[MailEntry]:
        """Look by Message-ID, or else among the mails of those days."""
        if wanted.message_id:
            condition = f"internetMessageId eq {quote_literal(wanted.message_id)}"
        elif wanted.kind == "calendar":  # the calendar has the event itself
            return
        else:
            since = wanted.day - timedelta(days=1)
            before = wanted.day + timedelta(days=2)
            condition = f"receivedDateTime ge {since}T00:00:00Z and receivedDateTime lt {before}T00:00:00Z"
        url = self.client.url(f"{user}/messages", filter=condition, select=FIELDS)
        yield from self.client.list_all(MailEntry, url)

    def _read_new_mails(
        self, user: str, entries: list[MailEntry], recent: Collection[str], request: FetchRequest
    ) -> tuple[list[Item | Unread], list[str]]:
        """Return the items of the mails that were not read recently, and the keys of those mails."""
        found = []
        read_keys = []
        for entry in entries:
            if not entry.may_be_new or entry.key in recent or entry.key in read_keys:
                continue
            with unless_gone():
                items = self._read_mail(user, entry, request.since, request.now)
                if items:
                    found += items
                    read_keys.append(entry.key)
        return found, read_keys

    def _list_folders(self, user: str) -> list[MailFolder]:
        """Return all folders but the unwanted ones and those within them."""
        unwanted_ids = set()
        for name in UNWANTED_FOLDERS:
            folder = self.client.get_or_none(MailFolder, self.client.url(f"{user}/mailFolders/{name}", select="id"))
            if folder:
                unwanted_ids.add(folder.id)
        return list(self._walk_folders(user, f"{user}/mailFolders", unwanted_ids))

    def _walk_folders(self, user: str, path: str, unwanted_ids: set[str]) -> Iterator[MailFolder]:
        """Yield the wanted folders that are listed at a path, each followed by those within it."""
        url = self.client.url(path, select="id,childFolderCount", top=100)
        for folder in self.client.list_all(MailFolder, url):
            if folder.id in unwanted_ids:
                continue
            yield folder
            if folder.child_folder_count != 0:
                children = f"{user}/mailFolders/{quote_segment(folder.id)}/childFolders"
                with unless_gone():
                    yield from self._walk_folders(user, children, unwanted_ids)

    def _read_mail(self, user: str, entry: MailEntry, since: date, now: datetime) -> list[Item | Unread]:
        """Download a mail and return its items. A draft, or a mail from before the day, has none."""
        path = f"{user}/messages/{quote_segment(entry.id)}"
        if not entry.received_date_time or entry.is_draft is None:
            entry = self.client.get(MailEntry, self.client.url(path, select=FIELDS))
        received = entry.received_date_time or now
        if entry.is_draft or received.date() < since:
            return []
        try:
            source = self.client.download(self.client.url(f"{path}/$value"))
        except limits.Unreadable as error:
            return [Unread(str(error))]
        items = []
        for found in read_bytes("mail.eml", source, now=now, modified=entry.received_date_time):
            if isinstance(found, Item):
                found = replace(found, link=entry.web_link or "", place=entry.id)
            items.append(found)
        return items
