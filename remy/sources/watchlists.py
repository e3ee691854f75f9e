"""The lists of one screening run: the files in `inbox/lists/`, and those at the bank's URLs, fetched afresh."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone

from policies.rulebook import Rulebook
from remy.models import SyncedExport
from remy.sources.exports import admit
from remy.sources.http import Service
from remy.sources.inbox import files_in
from remy.sources.lists import LARGEST, read_lists
from remy.sources.lists.listing import Watchlist
from remy.sources.status import Outage, SourceStatus
from remy.sources.tables import TableError

PREFIX = "list of "


def read_watchlists(today: date, old_after_days: int) -> tuple[list[Watchlist], SourceStatus]:
    status, unlisted = SourceStatus("lists"), list[OSError]()
    files = list(files_in(Path(settings.REMY_HOME, "inbox", "lists"), unlisted))
    status.supplied = bool(files or settings.REMY_LIST_URLS)
    status.problems += [
        f"A folder of lists cannot be read: {error.strerror}."
        for error in unlisted
        if not isinstance(error, FileNotFoundError)
    ]
    with TemporaryDirectory() as folder:
        watchlists, problems = read_lists([*files, *_fetched(Path(folder), status)])
    status.problems += problems
    status.usable, status.read = bool(watchlists), sum(len(one.listings) for one in watchlists)
    for one in watchlists:
        issued = f" of {one.issued}" if one.issued else ""
        status.notes.append(
            f"Used the {one.publisher} list{issued} ({one.file_name}), with {len(one.listings)} entries."
        )
        if one.issued and (age := (today - one.issued).days) > old_after_days:
            status.notes.append(f"It is {age} days old.")
    return watchlists, status


def doubts_about(watchlists: list[Watchlist], rules: Rulebook, *, accept: bool) -> Iterator[str]:
    """A publisher whose entries are gone, or far fewer, is named by every run until somebody accepts that."""
    counts = Counter[str]()
    for one in watchlists:
        counts[f"{PREFIX}{one.publisher}"] += len(one.listings)
    known = SyncedExport.objects.filter(name__startswith=PREFIX)
    if accept:
        known.delete()
    for name in sorted({*counts, *known.values_list("name", flat=True)}):
        this = SyncedExport(name, timezone.localdate(), modified=0, rows=counts[name], size=0, terminated=True)
        try:
            admit(this, name, rules, accept=accept)
        except TableError:
            yield (
                f"The {name.removeprefix(PREFIX)} list {'is far shorter than before' if this.rows else 'is missing'}. "
                "If that is intended, screen once with --accept-exports."
            )


def _fetched(folder: Path, status: SourceStatus) -> Iterator[Path]:
    for n, url in enumerate(settings.REMY_LIST_URLS, 1):
        path = folder / str(n) / _name_of(url)  # never the query, which can hold a token
        path.parent.mkdir()
        try:
            with closing(Service(path.name)) as service, service.download(url) as response, path.open("wb") as file:
                for chunk in response.iter_bytes():
                    if file.tell() > LARGEST:
                        break  # the reader refuses it
                    file.write(chunk)
        except Outage as outage:
            status.problems.append(f"List {n} was not fetched: {outage}.")
        else:
            yield path


def _name_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.hostname} {Path(parts.path).name}".strip()[:100]
