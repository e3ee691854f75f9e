"""This module finds the copies of a client's journal that a restore can see, which the ledger surveys first."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from memory.models import Client
from memory.store.decision import Decision
from memory.store.folder import JOURNAL, homes_folder, read_text, set_aside_folder
from memory.store.journal import BrokenJournal, JournalStep, Replay, complete_lines, replay
from memory.store.ledger_files import decisions_in, stored_steps
from memory.store.rows_from_folder import replay_folder


def folders_by_client(homes: Path) -> dict[str, list[Path]]:
    """Return each client's folders. There are two after a handover, once an older copy is laid over a newer."""
    folders = defaultdict(list)
    for folder in sorted(homes.glob("*/clients/*/")):
        folders[folder.name].append(folder)
    return dict(folders)


def newest_folder(folders: Iterable[Path]) -> tuple[Path, Replay]:
    """Return the folder with the latest write, or on a tie the longest journal, and that journal's replay."""
    replays = {folder: replay_folder(folder) for folder in folders}

    def recency(folder: Path) -> tuple[object, int]:
        steps = replays[folder].steps
        return steps[-1].header.at, len(steps)

    newest = max(replays, key=recency)
    return newest, replays[newest]


def has_a_folder(client_id: str = "*") -> bool:
    """Return whether the knowledge base has a journal of this client, or of any."""
    return any(homes_folder().glob(f"*/clients/{client_id}/{JOURNAL}"))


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
    incoming_folders = folders_by_client(source)
    present_folders = folders_by_client(homes_folder())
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
                _, replayed = newest_folder(incoming_folders[client_id])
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
