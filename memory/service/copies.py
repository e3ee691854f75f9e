"""The copies of one client's journal that a restore can see: in the database, in folders, and set aside."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from memory.models import Client
from memory.store.decision import Decision
from memory.store.folder import JOURNAL, homes, set_aside_folder
from memory.store.ledger import decisions_in, id_of, steps_of
from memory.store.publisher import read_text
from memory.store.rebuilding import story_in
from memory.store.replaying import BrokenJournal, Step, Story, replay


@dataclass
class Journal:
    steps: list[Step]

    @cached_property
    def decisions(self) -> list[Decision]:
        return list(decisions_in(self.steps))

    @property
    def removals(self) -> set[str]:
        """The ids of the purges and erasures that have been carried out in it."""
        return {decision.removal for decision in self.decisions if decision.removal}

    @property
    def last(self) -> Step:
        return self.steps[-1]

    def continues(self, other: "Journal") -> bool:
        return id_of(other.last) in map(id_of, self.steps)


@dataclass
class Copies:
    client: str
    restored: Journal | None  # what the client will have once the folders are read
    trusted: list[Journal]  # the database's and the folders'
    set_aside: list[Journal]

    @property
    def all(self) -> list[Journal]:
        return [*self.set_aside, *self.trusted]


def folders_in(source: Path) -> dict[str, list[Path]]:
    """Return each client's folders. There are two after a handover, once an older copy is laid over a newer."""
    folders = defaultdict(list)
    for folder in sorted(source.glob("*/clients/*/")):
        folders[folder.name].append(folder)
    return dict(folders)


def newest_of(folders: Iterable[Path]) -> tuple[Path, Story]:
    stories = [(folder, story_in(folder)) for folder in folders]
    return max(stories, key=lambda one: (one[1].steps[-1].header.at, len(one[1].steps)))


def copies_for(source: Path) -> Iterator[Copies]:
    """Yield the copies of each client, for a restore from the advisors' homes in `source`. None is a broken one."""
    incoming = folders_in(source)
    present = folders_in(homes())
    known = Client.objects.in_bulk()
    for client_id in sorted({*incoming, *present, *known}):
        trusted = []
        restored = None
        if client_id in known and (steps := steps_of(known[client_id])):
            restored = Journal(steps)
            trusted.append(restored)
        journals = {folder / JOURNAL for folder in (*incoming.get(client_id, ()), *present.get(client_id, ()))}
        trusted += _sound(sorted(journals), client_id)
        if client_id in incoming:
            with suppress(BrokenJournal):
                restored = Journal(newest_of(incoming[client_id])[1].steps)
        yield Copies(client_id, restored, trusted, _sound(journals_set_aside(client_id), client_id))


def journals_set_aside(client_id: str) -> list[Path]:
    """Return those that were set aside alone, and those within a whole folder."""
    return sorted((set_aside_folder() / client_id).rglob(f"*{JOURNAL}"))


def journal_in(path: Path, client_id: str) -> Journal | None:
    """Return None if the file is not a sound journal of this client."""
    *lines, _ = (read_text(path) or "").split("\n")
    try:
        steps = replay(f"{line}\n" for line in lines).steps
    except BrokenJournal:
        return None
    if not steps or any(step.header.client != client_id for step in steps):
        return None
    return Journal(steps)


def _sound(paths: Iterable[Path], client_id: str) -> list[Journal]:
    return [journal for path in paths if (journal := journal_in(path, client_id))]
