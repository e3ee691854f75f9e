"""A mailbox by IMAP. Folders are opened read-only and bodies peeked at, so nothing is marked as read."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from urllib.parse import unquote

from memory.facts.items import Item, Unread
from memory.text.strings import digest
from remy.sources.connectors.imap.folders import folders_to_read
from remy.sources.connectors.imap.session import Folder, FolderRefused, Session
from remy.sources.connectors.interface import Batch, FetchRequest, ItemSource, Part, Wanted
from remy.sources.files import limits, read_bytes
from remy.sources.status import Outage

PAGE = 50  # mails
INVITED_WITHIN = timedelta(days=365)  # before its event


class Imap(ItemSource):
    title = "IMAP mailbox"
    example = "imaps://anna@mail.bank.example"
    settings = ("skip",)

    def __init__(self, url: str, secret_env: str) -> None:
        super().__init__(url, secret_env)
        address = self.address
        if address.scheme not in ("imap", "imaps") or not (address.hostname and address.username):
            raise Outage(f"write the address as {self.example}")
        self._session = Session(address, unquote(address.username), self.read_secret)

    def parts(self) -> Mapping[str, Part]:
        return {"mail": Part("mail", self._fetch, self._find)}

    def test(self, address: str) -> str:
        folders = self._folders()
        self._session.examine(next((one for one in folders if one.name == "inbox"), None) or Folder("INBOX"))
        return f"Signed in. Remy would read {len(folders)} folders."

    def close(self) -> None:
        self._session.close()

    def _folders(self) -> list[Folder]:
        skipped = self.options.get("skip", "").split(",")
        return folders_to_read(self._session.folders(), self._session.namespaces(), skipped)

    def _fetch(self, this: FetchRequest) -> Iterator[Batch]:
        """The cursor has each folder's UIDVALIDITY and the highest UID that was read."""
        folders = self._folders_by_key()
        cursor = {key: place for key, place in this.cursor.items() if key in folders}
        for key, folder in folders.items():
            try:
                validity, following = self._session.examine(folder)
            except FolderRefused:
                yield Batch(problems=["a folder cannot be opened."])
                continue
            known, last = cursor.get(key, (validity, 0))
            last = last if known == validity else 0  # the mining log then knows the mails by their Message-ID
            uids = self._session.uids_after(last, this.since) if following != last + 1 else []
            for start in range(0, len(uids), PAGE):
                some = uids[start : start + PAGE]
                found = [one for uid in some for one in self._read(f"{key} {validity}", uid, this.now)]
                cursor[key] = [validity, some[-1]]
                yield Batch(found, cursor)
            cursor[key] = [validity, max(last, following - 1, *uids[-1:])]
        yield Batch(cursor=cursor)

    def _find(self, wanted: Wanted) -> Iterator[Item | Unread]:
        """A place is a folder's key, its UIDVALIDITY and a UID. A mail that was moved is found by its Message-ID."""
        if not wanted.may_be_in_a_mail:
            return
        folder_place, _, uid = wanted.place.rpartition(" ")
        for key, folder in self._folders_by_key().items():
            if wanted.place and not folder_place.startswith(key):
                continue
            try:
                validity, _ = self._session.examine(folder)
            except FolderRefused:
                continue
            here = f"{key} {validity}"
            if not wanted.place:
                for found in self._search(wanted):
                    yield from self._read(here, found, wanted.now)
            elif here == folder_place:
                yield from self._read(here, int(uid), wanted.now)

    def _search(self, wanted: Wanted) -> list[int]:
        day_before = wanted.day - timedelta(days=1)  # the server's days may be those of another zone
        if wanted.message_id:
            return self._session.uids_of(wanted.message_id) or self._session.uids_with(wanted.message_id, day_before)
        if wanted.kind == "calendar":
            return self._session.uids_with(wanted.ref, day_before - INVITED_WITHIN)
        return self._session.uids_sent(day_before, wanted.day + timedelta(days=2))

    def _folders_by_key(self) -> dict[str, Folder]:
        return {digest(folder.wire_name)[:16]: folder for folder in self._folders()}

    def _read(self, folder_place: str, uid: int, now: datetime) -> Iterator[Item | Unread]:
        if mail := self._session.peek(uid, limits.FILE_SIZE.most):
            if mail.content is None:
                yield Unread(limits.FILE_SIZE.cause)
            else:
                for found in read_bytes("mail.eml", mail.content, now=now, modified=mail.received):
                    yield replace(found, place=f"{folder_place} {uid}") if isinstance(found, Item) else found
