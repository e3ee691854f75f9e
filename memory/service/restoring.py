"""The folders rebuild the database, and the database yields the folders for a backup."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from django.contrib.auth.models import User

from memory.models import Client, Entry, PageRow, Screening, Unfiled
from memory.service.copies import folders_in, newest_of
from memory.service.following import follow_client
from memory.store.folder import JOURNAL, LOG, folder_of, homes, lock, log_head, page_text
from memory.store.inspection import strays
from memory.store.journal import log_of
from memory.store.publisher import keep_aside, publish, read_text, set_aside
from memory.store.rebuilding import rebuild_rows, story_in
from memory.store.replaying import BrokenJournal, Story
from policies.loading import rulebook


class Restored(NamedTuple):
    client: str
    is_changed: bool = False
    problem: str = ""


def restore(user_named: Callable[[str], User], source: Path | None = None) -> Iterator[Restored]:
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
