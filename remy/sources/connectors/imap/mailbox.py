"""Fetches a mailbox's new mails folder by folder, and finds one of them again."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from urllib.parse import unquote

from memory.facts.items import Item, Unread
from memory.text.digests_and_ids import digest
from remy.sources.connectors.imap.folders import Folder, folders_to_read
from remy.sources.connectors.imap.session import FolderRefused, FolderState, MailRefused, Session
from remy.sources.connectors.interface import Cursor, FetchedBatch, FetchRequest, ItemSource, SourcePart, Wanted
from remy.sources.files.accepted_formats import read_bytes
from remy.sources.files.file import FILE_SIZE
from remy.sources.run_report import Outage

BATCH_SIZE = 50  # mails
MOST_REFUSED = 10  # new mails of a folder in one run; the rest of it then waits, since the server seems to be at fault
INVITED_WITHIN = timedelta(days=365)  # how long before its event an invitation is looked for


class Imap(ItemSource):
    """One advisor's mailbox."""

    title = "IMAP mailbox"
    example = "imaps://anna@mail.bank.example"
    settings = ("skip",)

    def __init__(self, url: str, secret_env: str) -> None:
        super().__init__(url, secret_env)
        address = self.address
        if address.scheme not in ("imap", "imaps") or not (address.hostname and address.username):
            raise Outage(f"write the address as {self.example}")
        self._session = Session(address, unquote(address.username), self.read_secret)

    def parts(self) -> Mapping[str, SourcePart]:
        return {"mail": SourcePart("mail", self._fetch, self._find)}

    def test(self, address: str) -> str:
        folders = self._list_folders()
        inbox = Folder("INBOX")
        for folder in folders:
            if folder.name == "inbox":
                inbox = folder
                break
        self._session.examine(inbox)
        return f"Signed in. Remy would read {len(folders)} folders."

    def close(self) -> None:
        self._session.close()

    def _fetch(self, request: FetchRequest) -> Iterator[FetchedBatch]:
        """Yield the new mails of each folder.

        The cursor has each folder's UIDVALIDITY, the highest UID that was asked for, and then any that were refused.
        """
        folders = self._list_folders_by_key()
        cursor = {key: position for key, position in request.cursor.items() if key in folders}
        for key, folder in folders.items():
            try:
                state = self._session.examine(folder)
            except FolderRefused:
                yield FetchedBatch(problems=["a folder cannot be opened."])
                continue
            yield from self._fetch_folder(key, state, cursor, request)
        yield FetchedBatch(cursor=cursor)

    def _fetch_folder(
        self, key: str, state: FolderState, cursor: Cursor, request: FetchRequest
    ) -> Iterator[FetchedBatch]:
        """Yield the open folder's new mails, after those that were refused before, and move the cursor."""
        validity, last_uid, *refused = cursor.get(key, (state.validity, 0))
        if validity != state.validity:  # It was renumbered. The mining log knows the old mails by their Message-ID.
            validity = state.validity
            last_uid = 0
            refused = []
        uids = list(refused)
        if state.next_uid != last_uid + 1:
            uids += self._session.uids_after(last_uid, request.since)
        most_refused = len(refused) + MOST_REFUSED
        for start in range(0, len(uids), BATCH_SIZE):
            found: list[Item | Unread] = []
            for uid in uids[start : start + BATCH_SIZE]:
                if len(refused) == most_refused:
                    break
                if uid in refused:
                    refused.remove(uid)
                try:
                    found += self._read_mail(f"{key} {validity}", uid, request.now)
                except MailRefused:
                    refused.append(uid)
                last_uid = max(last_uid, uid)
            cursor[key] = [validity, last_uid, *refused]
            yield FetchedBatch(found, dict(cursor))
            if len(refused) == most_refused:
                yield FetchedBatch(
                    problems=["the server refuses many mails of a folder. The next run goes on from there."]
                )
                return
        cursor[key] = [validity, max(last_uid, state.next_uid - 1), *refused]
        if refused:
            yield FetchedBatch(
                problems=[f"the server refuses {len(refused)} of a folder's mails. The next run asks again."]
            )

    def _find(self, wanted: Wanted) -> Iterator[Item | Unread]:
        """Yield what may be the wanted item.

        A place is a folder's key, its UIDVALIDITY and a UID. A mail that was moved is found by its Message-ID.
        """
        if not wanted.may_be_in_a_mail:
            return
        wanted_folder, _, wanted_uid = wanted.place.rpartition(" ")
        for key, folder in self._list_folders_by_key().items():
            if wanted.place and not wanted_folder.startswith(key):
                continue
            try:
                state = self._session.examine(folder)
            except FolderRefused:
                continue
            folder_place = f"{key} {state.validity}"
            if not wanted.place:
                for uid in self._search(wanted):
                    with suppress(MailRefused):
                        yield from self._read_mail(folder_place, uid, wanted.now)
            elif folder_place == wanted_folder:
                yield from self._read_mail(folder_place, int(wanted_uid), wanted.now)

    def _search(self, wanted: Wanted) -> list[int]:
        """Return the mails of the open folder that may hold the wanted item."""
        day_before = wanted.day - timedelta(days=1)  # the server's days may be those of another zone
        if wanted.message_id:
            return self._session.uids_of(wanted.message_id) or self._session.uids_with(wanted.message_id, day_before)
        if wanted.kind == "calendar":
            return self._session.uids_with(wanted.ref, day_before - INVITED_WITHIN)
        return self._session.uids_sent(day_before, wanted.day + timedelta(days=2))

    def _list_folders(self) -> list[Folder]:
        skipped = self.options.get("skip", "").split(",")
        return folders_to_read(self._session.folders(), self._session.namespaces(), skipped)

    def _list_folders_by_key(self) -> dict[str, Folder]:
        """Return the folders to read by a digest of their names, since a cursor must hold no name."""
        return {digest(folder.wire_name)[:16]: folder for folder in self._list_folders()}

    def _read_mail(self, folder_place: str, uid: int, now: datetime) -> Iterator[Item | Unread]:
        """Yield the items in one mail of the open folder, each with its place."""
        mail = self._session.peek(uid, FILE_SIZE.most)
        if not mail:
            return
        if mail.content is None:
            yield Unread(FILE_SIZE.cause)
            return
        for found in read_bytes("mail.eml", mail.content, now=now, modified=mail.received):
            if isinstance(found, Item):
                found = replace(found, place=f"{folder_place} {uid}")
            yield found
