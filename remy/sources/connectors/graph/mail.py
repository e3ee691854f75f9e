"""Reads mail. A delta for each folder says what is new, and each mail is then read from its MIME source."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta

from django.utils import timezone
from pydantic import AwareDatetime

from memory.facts.items import Item, Unread
from remy.sources.connectors.graph.area import Area
from remy.sources.connectors.graph.client import BATCH_SIZE, Entity, quote_literal, quote_segment, unless_gone
from remy.sources.connectors.interface import Cursor, FetchedBatch, FetchRequest, Wanted
from remy.sources.files.accepted_formats import read_bytes
from remy.sources.files.file import Unreadable
from remy.sources.http import Refusal

UNWANTED_FOLDERS = ("drafts", "junkemail", "deleteditems", "outbox")  # Graph's names for them, in every language
FIELDS = "receivedDateTime,isDraft,webLink"  # what Graph is asked to send of each mail
REMEMBERED = 2000  # mails that are not fetched again when they are opened, flagged or filed
MOST_REFUSED = 3  # folders: one that fails must not hold up the rest, but more are an outage
MOST_REFUSED_MAILS = 10  # in one run; the rest then wait, since Graph seems to be at fault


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


class Position:
    """How far a mailbox has been read: each folder's link, the mails that were read last, and those that wait."""

    def __init__(self, cursor: Cursor, folders: Collection[str]) -> None:
        self.links = {key: link for key, link in cursor.get("links", {}).items() if key in folders}
        self.recent = deque[str](cursor.get("recent", ()), REMEMBERED)
        self.waiting: dict[str, MailEntry] = {}  # by id; one that is refused again goes to the end
        for stored in cursor.get("waiting", ()):
            entry = MailEntry.model_validate(stored)
            self.waiting[entry.id] = entry
        self.refused: set[str] = set()  # the ids, in this run
        self.problems: list[str] = []
        self.is_given_up = False  # for this run

    def note_refusal(self, entry: MailEntry, refusal: Refusal) -> None:
        """Leave a mail for the next run, and name it by its time, since its sender and subject could name a client."""
        self.waiting[entry.id] = entry
        self.refused.add(entry.id)
        mail = "a mail"
        if entry.received_date_time:
            mail = f"the mail of {timezone.localtime(entry.received_date_time):%Y-%m-%d %H:%M}"
        self.problems.append(f"{refusal} for {mail}. The next run asks again.")
        if len(self.refused) == MOST_REFUSED_MAILS or refusal.status == 401:  # which refuses Remy, and not one mail
            self.is_given_up = True
            self.problems.append("further mails wait for the next run.")

    def as_cursor(self) -> Cursor:
        waiting = []
        for entry in self.waiting.values():
            waiting.append(entry.model_dump(mode="json", by_alias=True, exclude_none=True))
        return {"links": dict(self.links), "recent": list(self.recent), "waiting": waiting}


class Mailbox(Area):
    """The mails in an advisor's mailbox."""

    reads = "mail"
    permissions = "Mail.Read"

    def probe(self, address: str) -> str:
        user = self.directory.path_of(address)
        # Folders can be listed with a lesser permission than bodies.
        next(self.client.listings(Entity, self.client.url(f"{user}/messages", top=1, select="body")))
        return f"{len(self._list_folders(user))} folders"

    def fetch(self, request: FetchRequest) -> Iterator[FetchedBatch]:
        """Yield the new mails of each folder, and then those that an earlier run could not get.

        If a folder is refused, raise that after the others are read.
        """
        user = self.directory.path_of(request.address)
        folders = {folder.key: folder for folder in self._list_folders(user)}
        position = Position(request.cursor, folders)
        from_earlier_runs = list(position.waiting.values())
        refusals = []
        for key, folder in folders.items():
            # Without a filter on the date, which would end the delta silently at 5,000 mails.
            start = self.client.url(f"{user}/mailFolders/{quote_segment(folder.id)}/messages/delta", select=FIELDS)
            try:
                for changes in self.client.changes(MailEntry, start, position.links.get(key)):
                    found = self._read_new_mails(user, changes.entities, position, request)
                    position.links[key] = changes.link
                    yield FetchedBatch(found, position.as_cursor())
                    if position.is_given_up:
                        break
            except Refusal as refusal:
                if refusal.status != 404:
                    refusals.append(refusal)
            if len(refusals) == MOST_REFUSED or position.is_given_up:
                break

        for first in range(0, len(from_earlier_runs), BATCH_SIZE):
            found = self._read_new_mails(user, from_earlier_runs[first : first + BATCH_SIZE], position, request)
            yield FetchedBatch(found, position.as_cursor())
        if position.problems:
            yield FetchedBatch(problems=position.problems)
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
        self, user: str, entries: list[MailEntry], position: Position, request: FetchRequest
    ) -> list[Item | Unread]:
        """Return the items of the mails that were not read recently. A mail that is refused waits for the next run."""
        found = []
        for entry in entries:
            if not entry.may_be_new or entry.key in position.recent or entry.id in position.refused:
                continue
            if position.is_given_up:
                position.waiting.setdefault(entry.id, entry)
                continue
            position.waiting.pop(entry.id, None)
            try:
                items = self._read_mail(user, entry, request.since, request.now)
            except Refusal as refusal:
                if refusal.status != 404:
                    position.note_refusal(entry, refusal)
                continue
            if items:
                found += items
                position.recent.append(entry.key)
        return found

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
        except Unreadable as error:
            return [Unread(str(error))]
        items = []
        for found in read_bytes("mail.eml", source, now=now, modified=entry.received_date_time):
            if isinstance(found, Item):
                found = replace(found, link=entry.web_link or "", place=entry.id)
            items.append(found)
        return items
