"""The lists of one screening run: the files in `inbox/lists/`, and those at the bank's URLs, fetched afresh."""

from collections import Counter, defaultdict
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
from remy.sources.lists.listing import Listing, Watchlist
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
        if one.aliases_apart == 0:
            status.notes.append("Its aliases were not checked, because alt.csv is not there.")
        if one.issued and (age := (today - one.issued).days) > old_after_days:
            status.notes.append(f"It is {age} days old.")
    return watchlists, status


def admit_watchlists(watchlists: list[Watchlist], rules: Rulebook, *, accept: bool) -> Iterator[str]:
    """Name each list that is gone, far shorter or without its end, in every run until somebody accepts that."""
    counts = Counter[str]()
    last_entries = defaultdict(list)
    for one in watchlists:
        counts[f"{PREFIX}{one.publisher}"] += len(one.listings)
        if one.aliases_apart:
            counts[f"{PREFIX}{one.publisher} alias"] += one.aliases_apart
        if not one.has_an_end:
            last_entries[f"{PREFIX}{one.publisher}"].append(_key_of(one.listings[-1]))
    if accept:
        SyncedExport.objects.filter(name__startswith=PREFIX).delete()
    known = SyncedExport.objects.filter(name__startswith=PREFIX).in_bulk()
    entries = {_key_of(listing) for one in watchlists for listing in one.listings}
    for name in sorted({*counts, *known}):
        this = SyncedExport(name, timezone.localdate(), 0, counts[name], 0, terminated=True, columns=last_entries[name])
        last = known.get(name)
        if last and 0 < this.rows < last.rows and not entries.issuperset(last.columns):
            yield _doubt(name, "has lost its last entries, so it may be cut short")
            continue
        try:
            admit(this, name, rules, accept=accept)
        except TableError:
            yield _doubt(name, "is far shorter than before" if this.rows else "is missing")


def _key_of(listing: Listing) -> str:
    return f"{listing.publisher} {listing.id}"


def _doubt(name: str, what: str) -> str:
    return f"The {name.removeprefix(PREFIX)} list {what}. If that is intended, screen once with --accept-exports."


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
