"""Gathers the lists of one screening run from `inbox/lists/` and the bank's URLs, and says which were used."""

from contextlib import closing
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from django.conf import settings

from remy.sources.http import Service
from remy.sources.inbox import files_in
from remy.sources.run_report import Outage, SourceStatus
from remy.sources.watchlists.list_formats import LARGEST_FILE, read_lists
from remy.sources.watchlists.listing import Watchlist

LONGEST_FILE_NAME = 100  # characters
ATTEMPTS = 7  # of a download, which spread over a minute: the EU's server fails in bursts


def read_watchlists(today: date, old_after_days: int) -> tuple[list[Watchlist], SourceStatus]:
    """Read every list afresh. Return the lists, and a status that says which were used and what went wrong."""
    status = SourceStatus("lists")
    folder_errors: list[OSError] = []
    files = list(files_in(Path(settings.REMY_HOME, "inbox", "lists"), folder_errors))
    status.supplied = bool(files or settings.REMY_LIST_URLS)
    for error in folder_errors:
        if not isinstance(error, FileNotFoundError):
            status.report_openly(f"A folder of lists cannot be read: {error.strerror}.")

    with TemporaryDirectory() as folder:
        downloads = _download_lists(Path(folder), status)
        watchlists, problems = read_lists(files + downloads)
    status.problems += problems
    status.usable = bool(watchlists)
    status.read = sum(len(watchlist.listings) for watchlist in watchlists)
    for watchlist in watchlists:
        status.notes += _describe_watchlist(watchlist, today, old_after_days)
    return watchlists, status


def _describe_watchlist(watchlist: Watchlist, today: date, old_after_days: int) -> list[str]:
    """Return the sentences that say which list was used, and whether it is old or lacks its aliases."""
    title = f"{watchlist.publisher} list"
    if watchlist.issued:
        title += f" of {watchlist.issued}"
    notes = [f"Used the {title} ({watchlist.file_name}), with {len(watchlist.listings)} entries."]
    if watchlist.aliases_apart == 0:
        notes.append("Its aliases were not checked, because alt.csv is not there.")
    if watchlist.issued:
        age = (today - watchlist.issued).days
        if age > old_after_days:
            notes.append(f"It is {age} days old.")
    return notes


def _download_lists(folder: Path, status: SourceStatus) -> list[Path]:
    """Download the list at each of the bank's URLs into the folder. Note in the status those that fail."""
    paths = []
    for number, url in enumerate(settings.REMY_LIST_URLS, 1):
        path = folder / str(number) / _file_name_for(url)
        path.parent.mkdir()
        try:
            _download(url, path)
        except Outage as outage:
            status.report_openly(f"List {number} was not fetched: {outage}.")
        else:
            paths.append(path)
    return paths


def _download(url: str, path: Path) -> None:
    """Save what is at the URL, or raise Outage. Stop once the file is so large that the reader will refuse it."""
    service = Service(path.name, attempts=ATTEMPTS)
    with closing(service), service.download(url) as response, path.open("wb") as file:
        for chunk in response.iter_bytes():
            if file.tell() > LARGEST_FILE:
                break
            file.write(chunk)


def _file_name_for(url: str) -> str:
    """Return the host and file name of a URL. The name is shown, so it never has the query, which can hold a token."""
    parts = urlsplit(url)
    name = f"{parts.hostname} {Path(parts.path).name}"
    return name.strip()[:LONGEST_FILE_NAME]
