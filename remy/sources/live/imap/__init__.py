"""A mailbox by IMAP. Folders are opened read-only and bodies peeked at, so nothing is marked as read."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from urllib.parse import unquote

from memory.facts.items import Item, Unread
from memory.facts.text import digest
from remy.sources.formats import limits, read_bytes
from remy.sources.live.imap.session import Folder, FolderRefused, Session
from remy.sources.live.interface import ItemSource, Page, Part, Round
from remy.sources.status import Outage

PAGE = 50  # mails
UNWANTED_FLAGS = {"\\drafts", "\\junk", "\\trash"}
# For a server that flags none.
UNWANTED_NAMES = "drafts, junk, spam, trash, deleted items, entwürfe, papierkorb, brouillons, corbeille, bozze, cestino"


class Imap(ItemSource):
    title = "IMAP mailbox"
    example = "imaps://anna@mail.bank.example"
    settings = ("skip",)

    def __init__(self, url: str, secret_env: str) -> None:
        super().__init__(url, secret_env)
        address = self.address
        if address.scheme not in ("imap", "imaps") or not (address.hostname and address.username):
            raise Outage(f"write the address as {self.example}")
        self._session = Session(address, unquote(address.username), lambda: self.secret)

    def parts(self) -> Mapping[str, Part]:
        return {"mail": Part("mail", self._fetch)}

    def test(self, address: str) -> str:
        folders = self._folders()
        self._session.examine(next((one for one in folders if one.name == "inbox"), None) or Folder("INBOX"))
        return f"Signed in. Remy would read {len(folders)} folders."

    def close(self) -> None:
        self._session.close()

    def _folders(self) -> list[Folder]:
        unwanted = {name.strip().lower() for name in f"{UNWANTED_NAMES},{self.options.get('skip', '')}".split(",")}
        folders = self._session.folders()
        shut = [one for one in folders if one.flags & UNWANTED_FLAGS or one.name in unwanted]
        return [one for one in folders if one.is_selectable and not any(map(one.is_within, shut))]

    def _fetch(self, this: Round) -> Iterator[Page]:
        """The cursor has each folder's UIDVALIDITY and the highest UID that was read."""
        folders = {digest(folder.wire_name)[:16]: folder for folder in self._folders()}
        cursor = {key: place for key, place in this.cursor.items() if key in folders}
        for key, folder in folders.items():
            try:
                validity, following = self._session.examine(folder)
            except FolderRefused:
                yield Page(problems=["a folder cannot be opened."])
                continue
            known, last = cursor.get(key, (validity, 0))
            last = last if known == validity else 0  # the mining log then knows the mails by their Message-ID
            uids = self._session.uids_after(last, this.since) if following != last + 1 else []
            for start in range(0, len(uids), PAGE):
                some = uids[start : start + PAGE]
                found = [one for uid in some for one in self._read(uid, this.now)]
                cursor[key] = [validity, some[-1]]
                yield Page(found, cursor)
            cursor[key] = [validity, max(last, following - 1, *uids[-1:])]
        yield Page(cursor=cursor)

    def _read(self, uid: int, now: datetime) -> Iterator[Item | Unread]:
        if mail := self._session.peek(uid, limits.FILE_SIZE.most):
            if mail.content is None:
                yield Unread(limits.FILE_SIZE.cause)
            else:
                yield from read_bytes("mail.eml", mail.content, now=now, modified=mail.received)
