"""A restore rebuilds the database from the folders. For a backup, the database gives the folders' files.

This module also finds the copies of a client's journal that a restore can see, which the ledger surveys first.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from django.contrib.auth.models import User

from memory.models import Client, Screening, Unfiled
from memory.models.contents import Entry, PageRow
from memory.service.pass_on_to_new_advisor import follow_client
from memory.store.decision import Decision
from memory.store.folder import JOURNAL, LOG, folder_of, homes_folder, lock, read_text, set_aside_folder
from memory.store.front_matter import log_head, page_text, read_body
from memory.store.journal import BrokenJournal, JournalStep, Replay, complete_lines, replay
from memory.store.ledger_files import decisions_in, stored_steps
from memory.store.publish import publish, set_aside, write_aside
from memory.store.rows_from_folder import rebuild_rows, replay_folder
from memory.store.verify import stray_files
from policies.loading import rulebook
from policies.rules.schema import Schema

UserNamed = Callable[[str], User]  # returns the user with a username, and may create them


class Restored(NamedTuple):
    """This says what a restore did for one client."""

    client: str
    is_changed: bool = False  # their rows were rebuilt
    problem: str = ""  # why they were left as they are


def restore_clients(user_named: UserNamed, source: Path | None = None) -> Iterator[Restored]:
    """Restore each client from the advisors' homes in the knowledge base, or in a backup at `source`.

    A client who has no folder there stays as they are.
    """
    for client_id, folders in _folders_by_client(source or homes_folder()).items():
        with lock(client_id):
            try:
                yield Restored(client_id, is_changed=_restore_client(folders, user_named))
            except BrokenJournal as error:
                yield Restored(client_id, problem=str(error))


def _restore_client(folders: list[Path], user_named: UserNamed) -> bool:
    """Make the client's rows and folder those of the newest of the folders. Return whether the rows have changed."""
    schema = rulebook().schema
    folder, replayed = _newest_folder(folders)
    stored_client = Client.objects.filter(pk=folder.name).first()
    entries = Entry.objects.filter(client=folder.name).order_by("revision")
    stored_lines = list(entries.values_list("journal", flat=True))
    restored_lines = [step.line for step in replayed.steps]

    if stored_client is None:
        client = rebuild_rows(folder, replayed, user_named(replayed.steps[-1].payload.advisor), schema)
    elif stored_lines == restored_lines:
        client = stored_client
    else:
        rolls_back = stored_lines != restored_lines[: len(stored_lines)]
        if rolls_back:  # What is rolled back is not destroyed.
            write_aside(stored_client, JOURNAL, "".join(stored_lines))
        client = _replace_rows(stored_client, folder, replayed, user_named, schema)

    _clear_other_folders(client, folder, "".join(restored_lines))
    client.published_in = ""
    for path in stray_files(client):
        set_aside(client, path)
    publish(client, schema, everything=True)
    return client is not stored_client


def _replace_rows(stored: Client, folder: Path, replayed: Replay, user_named: UserNamed, schema: Schema) -> Client:
    """Replace the rows of a client whom the database has in another state, and return the new client."""
    _reopen_unfiled_cards(stored, replayed)
    unedited_files = _unedited_files(stored)
    goes_forward = len(replayed.steps) > Entry.objects.filter(client=stored).count()
    client = rebuild_rows(folder, replayed, user_named(replayed.steps[-1].payload.advisor), schema)
    if goes_forward and stored.advisor_id != client.advisor_id:
        follow_client(client, stored.advisor_id)
    Screening.objects.filter(client=client).delete()  # Its findings may be among what is undone.
    for path in unedited_files:  # They are Remy's own, so there is no edit in them to keep.
        path.unlink()
    return client


def _unedited_files(client: Client) -> list[Path]:
    """Return the files of the client's folder that are exactly as the database has them."""
    paths = []
    for relative_path, text in files_of(client):
        path = homes_folder().parent / relative_path
        if read_text(path) == text:
            paths.append(path)
    return paths


def _reopen_unfiled_cards(client: Client, replayed: Replay) -> None:
    """Open each "Whose is this?" card again whose answer the restore undoes, so that its facts are not lost."""
    kept_hashes = {step.hash for step in replayed.steps}
    for entry_hash, at in Entry.objects.filter(client=client).order_by("revision").values_list("hash", "at"):
        if entry_hash not in kept_hashes:
            filed_since = Unfiled.objects.filter(answer=client.id, answered_at__gte=at)
            filed_since.filter(data=[]).delete()  # Its item is read again.
            filed_since.update(answer="", answered_at=None)
            return


def _clear_other_folders(client: Client, restored_folder: Path, restored_journal: str) -> None:
    """Leave the client one folder, in their advisor's home, without files of another state of their memory."""
    for folder in list(homes_folder().glob(f"*/clients/{client.id}")):
        if folder != restored_folder:
            _clear_superseded(client, folder, restored_journal)
        if folder == folder_of(client):
            continue
        if any(folder.iterdir()):
            set_aside(client, folder)
        else:
            folder.rmdir()


def _clear_superseded(client: Client, folder: Path, restored_journal: str) -> None:
    """Delete the files that Remy wrote for another state of the client, but keep a journal that holds more."""
    try:
        replayed = replay_folder(folder)
    except BrokenJournal:
        return
    journal = "".join(step.line for step in replayed.steps)
    if journal == restored_journal and folder == folder_of(client):
        return
    if not restored_journal.startswith(journal):
        write_aside(client, JOURNAL, journal)
    for name, (_, body) in replayed.pages.items():
        page = folder / f"{name}.md"
        if read_body(page) == body:
            page.unlink()
    log = log_head(client) + "".join(step.log for step in replayed.steps)
    if read_text(folder / LOG) == log:
        (folder / LOG).unlink()
    (folder / JOURNAL).unlink()


def _folders_by_client(homes: Path) -> dict[str, list[Path]]:
    """Return each client's folders. There are two after a handover, once an older copy is laid over a newer."""
    folders = defaultdict(list)
    for folder in sorted(homes.glob("*/clients/*/")):
        folders[folder.name].append(folder)
    return dict(folders)


def _newest_folder(folders: Iterable[Path]) -> tuple[Path, Replay]:
    """Return the folder with the latest write, or on a tie the longest journal, and that journal's replay."""
    replays = {folder: replay_folder(folder) for folder in folders}

    def recency(folder: Path) -> tuple[object, int]:
        steps = replays[folder].steps
        return steps[-1].header.at, len(steps)

    newest = max(replays, key=recency)
    return newest, replays[newest]


def files_of(client: Client) -> Iterator[tuple[Path, str]]:
    """Yield each file of the client's folder as the database has it: its path in the knowledge base, and its text."""
    folder = folder_of(client).relative_to(homes_folder().parent)
    schema = rulebook().schema
    entries = list(Entry.objects.filter(client=client).order_by("revision").values_list("journal", "log"))
    yield folder / JOURNAL, "".join(journal for journal, _ in entries)
    yield folder / LOG, "".join(log for _, log in entries)
    for page in PageRow.objects.filter(client=client):
        yield folder / f"{page.name}.md", page_text(client, page, schema)


def has_a_folder(client_id: str = "*") -> bool:
    """Return whether the knowledge base has a journal of this client, or of any."""
    return any(homes_folder().glob(f"*/clients/{client_id}/{JOURNAL}"))


# The copies of a journal


@dataclass
class Journal:
    """This is one copy of a client's journal."""

    steps: list[JournalStep]

    @cached_property
    def decisions(self) -> list[Decision]:
        return list(decisions_in(self.steps))

    @property
    def removal_ids(self) -> set[str]:
        """Return the ids of the purges and erasures that have been carried out in it."""
        return {decision.removal for decision in self.decisions if decision.removal}

    @property
    def last(self) -> JournalStep:
        return self.steps[-1]

    def continues(self, other: "Journal") -> bool:
        """Return whether it has the other journal's last write."""
        return any(step.id == other.last.id for step in self.steps)


@dataclass
class JournalCopies:
    """These are the sound copies of one client's journal: in the database, in folders, and set aside."""

    client: str
    restored: Journal | None  # what the client will have once the folders are read
    trusted: list[Journal]  # the database's and the folders'
    set_aside: list[Journal]

    @property
    def all(self) -> list[Journal]:
        return [*self.set_aside, *self.trusted]


def find_copies(source: Path) -> Iterator[JournalCopies]:
    """Yield the copies of each client's journal, for a restore from the advisors' homes in `source`."""
    incoming_folders = _folders_by_client(source)
    present_folders = _folders_by_client(homes_folder())
    clients = Client.objects.in_bulk()
    for client_id in sorted({*incoming_folders, *present_folders, *clients}):
        trusted = []
        restored = None
        if client_id in clients:
            steps = stored_steps(clients[client_id])
            if steps:
                restored = Journal(steps)
                trusted.append(restored)
        folders = incoming_folders.get(client_id, []) + present_folders.get(client_id, [])
        trusted += _sound_journals(sorted({folder / JOURNAL for folder in folders}), client_id)
        if client_id in incoming_folders:
            with suppress(BrokenJournal):
                _, replayed = _newest_folder(incoming_folders[client_id])
                restored = Journal(replayed.steps)
        yield JournalCopies(client_id, restored, trusted, _sound_journals(journals_set_aside(client_id), client_id))


def journals_set_aside(client_id: str) -> list[Path]:
    """Return the journals that were set aside alone, and those within a whole folder."""
    return sorted((set_aside_folder() / client_id).rglob(f"*{JOURNAL}"))


def read_journal(path: Path, client_id: str) -> Journal | None:
    """Return the journal in a file, or None if it is not a sound journal of this client."""
    try:
        steps = replay(complete_lines(read_text(path) or "")).steps
    except BrokenJournal:
        return None
    if not steps or any(step.header.client != client_id for step in steps):
        return None
    return Journal(steps)


def _sound_journals(paths: Iterable[Path], client_id: str) -> list[Journal]:
    journals = []
    for path in paths:
        journal = read_journal(path, client_id)
        if journal:
            journals.append(journal)
    return journals
