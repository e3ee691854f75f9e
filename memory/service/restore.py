"""The folders rebuild the database, and the database yields the folders for a backup."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from django.contrib.auth.models import User

from memory.models import Client, Entry, PageRow, Screening, Unfiled
from memory.service.following import follow_client
from memory.store.decision import Decision
from memory.store.folder import JOURNAL, LOG, folder_of, homes, lock, log_head, page_text, set_aside_folder
from memory.store.journal import BrokenJournal, Step, Story, log_of, replay
from memory.store.ledger import decisions_in, id_of, steps_of
from memory.store.publish import keep_aside, publish, read_text, set_aside
from memory.store.restore import rebuild_rows, story_in
from memory.store.verify import strays
from policies.loading import rulebook


class Restored(NamedTuple):
    client: str
    is_changed: bool = False
    problem: str = ""


def restore_clients(user_named: Callable[[str], User], source: Path | None = None) -> Iterator[Restored]:
    """From the advisors' homes in the knowledge base, or in a backup. A client who has no folder there stays."""
    for client_id, copies in folders_in(source or homes()).items():
        with lock(client_id):
            try:
                yield Restored(client_id, _restore(copies, user_named))
            except BrokenJournal as broken:
                yield Restored(client_id, problem=str(broken))


def _restore(copies: list[Path], user_named: Callable[[str], User]) -> bool:
    """Make the client's rows and folder those of the newest of the copies. Return whether the rows have changed."""
    schema = rulebook().schema
    folder, story = newest_of(copies)
    known = Client.objects.filter(pk=folder.name).first()
    ours = list(Entry.objects.filter(client=folder.name).order_by("revision").values_list("journal", flat=True))
    theirs = [step.line for step in story.steps]
    if known and ours == theirs:
        client = known
    else:
        if known and ours != theirs[: len(ours)]:  # what is rolled back is not destroyed
            keep_aside(known, JOURNAL, "".join(ours))
        if known:
            _ask_whose_again(known, story)
        written = [path for path, text in files_of(known) if read_text(homes().parent / path) == text] if known else []
        client = rebuild_rows(folder, story, user_named(story.steps[-1].payload.advisor), schema)
        if known and known.advisor_id != client.advisor_id and len(theirs) > len(ours):
            follow_client(client, known.advisor_id)
        Screening.objects.filter(client=client).delete()  # its findings may be among what is undone
        for path in written:  # Remy's own, so there is no edit in them to keep
            (homes().parent / path).unlink()
    for present in list(homes().glob(f"*/clients/{client.id}")):
        if present != folder:
            _clear_superseded(client, present, "".join(theirs))
        if present != folder_of(client) and not any(present.iterdir()):
            present.rmdir()
        elif present != folder_of(client):
            set_aside(client, present)
    client.published_in = ""
    for path in strays(client):
        set_aside(client, path)
    publish(client, schema, everything=True)
    return client is not known


def _ask_whose_again(client: Client, story: Story) -> None:
    """Open each "Whose is this?" card again whose answer the restore undoes, so that its facts are not lost."""
    kept = {step.hash for step in story.steps}
    entries = Entry.objects.filter(client=client).order_by("revision").values_list("hash", "at")
    first_undone = next((at for hash_, at in entries if hash_ not in kept), None)
    if first_undone:
        filed = Unfiled.objects.filter(answer=client.id, answered_at__gte=first_undone)
        filed.filter(data=[]).delete()  # its item is read again
        filed.update(answer="", answered_at=None)


def _clear_superseded(client: Client, folder: Path, restored: str) -> None:
    """Delete the files that Remy wrote for another state of the client, but keep a journal that holds more."""
    try:
        story = story_in(folder)
    except BrokenJournal:
        return
    journal = "".join(step.line for step in story.steps)
    if journal == restored and folder == folder_of(client):
        return
    if not restored.startswith(journal):
        keep_aside(client, JOURNAL, journal)
    for name, (_, body) in story.pages.items():
        page = folder / f"{name}.md"
        if (read_text(page) or "").partition("\n---\n\n")[2] == body:
            page.unlink()
    log = (log_of(payload.changes, header.revision, header.at, header.actor) for _, _, header, payload in story.steps)
    if read_text(folder / LOG) == log_head(client) + "".join(log):
        (folder / LOG).unlink()
    (folder / JOURNAL).unlink()


def files_of(client: Client) -> Iterator[tuple[Path, str]]:
    """Each file of the folder as the database has it, by its path in the knowledge base."""
    folder, schema = folder_of(client).relative_to(homes().parent), rulebook().schema
    entries = list(Entry.objects.filter(client=client).order_by("revision").values_list("journal", "log"))
    yield folder / JOURNAL, "".join(journal for journal, _ in entries)
    yield folder / LOG, "".join(log for _, log in entries)
    for page in PageRow.objects.filter(client=client):
        yield folder / f"{page.name}.md", page_text(client, page, schema)


def has_a_folder(client_id: str = "*") -> bool:
    return any(homes().glob(f"*/clients/{client_id}/{JOURNAL}"))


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
