"""A restore rebuilds the database from the folders. For a backup, the database gives the folders' files."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from django.contrib.auth.models import User

from memory.models import Client, Screening, Unfiled
from memory.models.contents import Entry, PageRow
from memory.service.passing_on_cards import follow_client
from memory.service.restore.journal_copies import folders_by_client, newest_folder
from memory.store.folder import JOURNAL, LOG, folder_of, homes_folder, lock, read_text
from memory.store.front_matter import log_head, page_text, read_body
from memory.store.journal import BrokenJournal, Replay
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
    for client_id, folders in folders_by_client(source or homes_folder()).items():
        with lock(client_id):
            try:
                yield Restored(client_id, is_changed=_restore_client(folders, user_named))
            except BrokenJournal as error:
                yield Restored(client_id, problem=str(error))


def _restore_client(folders: list[Path], user_named: UserNamed) -> bool:
    """Make the client's rows and folder those of the newest of the folders. Return whether the rows have changed."""
    schema = rulebook().schema
    folder, replayed = newest_folder(folders)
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


def files_of(client: Client) -> Iterator[tuple[Path, str]]:
    """Yield each file of the client's folder as the database has it: its path in the knowledge base, and its text."""
    folder = folder_of(client).relative_to(homes_folder().parent)
    schema = rulebook().schema
    entries = list(Entry.objects.filter(client=client).order_by("revision").values_list("journal", "log"))
    yield folder / JOURNAL, "".join(journal for journal, _ in entries)
    yield folder / LOG, "".join(log for _, log in entries)
    for page in PageRow.objects.filter(client=client):
        yield folder / f"{page.name}.md", page_text(client, page, schema)
