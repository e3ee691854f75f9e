"""Shows an admin which sanctions lists Remy has, and takes the ones that they upload."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone

from memory.access import Refused
from memory.queries.client_counts import bank_has_clients
from memory.web.requests import SignedIn
from policies.loading import rulebook
from remy.admin.compliance.responses import refusals_on
from remy.admin.uploaded_files import copy_into, files_field
from remy.configuration.versions import record
from remy.models import ConfigChange
from remy.sources.core.older_or_cut_short import has_lost_many
from remy.sources.inbox import files_in
from remy.sources.watchlists.listing import Watchlist


@dataclass(frozen=True)
class ListSummary:
    """Describes one list, without its entries."""

    publisher: str
    file_name: str
    issued: date | None
    entries: int
    lacks_aliases: bool

    @property
    def is_old(self) -> bool:
        limit = rulebook().screening.thresholds.list_is_old_after_days
        return self.issued is not None and (timezone.localdate() - self.issued).days > limit


@dataclass(frozen=True)
class ListsOnHand:
    """Holds what screening has to go by."""

    lists: list[ListSummary]
    problems: list[str]

    @property
    def services(self) -> list[str]:
        """Return the hosts that each screening fetches a list from, or asks."""
        urls = filter(None, [*settings.REMY_LIST_URLS, settings.REMY_YENTE_URL])
        return list(dict.fromkeys(urlsplit(url).hostname or "" for url in urls))

    @property
    def has_old_list(self) -> bool:
        return any(summary.is_old for summary in self.lists)

    @property
    def can_screen(self) -> bool:
        return bool(self.lists or self.services)


class ListsForm(forms.Form):
    """Takes one or more files of lists."""

    uploads = files_field((".xml", ".csv", ".json", ".txt"))


def lists_on_hand() -> ListsOnHand:
    """Return the lists in `inbox/lists/`, and a sentence on each file that is none."""
    stamps = []
    for path in files_in(_uploads_folder().parent, []):
        stat = path.stat()
        stamps.append((path, stat.st_mtime_ns, stat.st_size))
    return _summarise(tuple(stamps))


@lru_cache(maxsize=1)  # A whole list takes seconds to read.
def _summarise(stamps: tuple[tuple[Path, int, int], ...]) -> ListsOnHand:
    watchlists, problems = _read([path for path, *_ in stamps])
    summaries = []
    for found in watchlists:
        lacks_aliases = found.aliases_apart == 0
        summaries.append(
            ListSummary(found.publisher, found.file_name, found.issued, len(found.listings), lacks_aliases)
        )
    return ListsOnHand(summaries, problems)


def _read(paths: Sequence[Path]) -> tuple[list[Watchlist], list[str]]:
    from remy.sources.watchlists.list_formats import read_lists  # which is slow to import

    return read_lists(paths)


def lists_page(request: SignedIn) -> HttpResponse:
    """Show the lists, and add or remove an uploaded file."""
    if "remove" in request.POST:
        for path in _uploads():
            if path.name == request.POST["remove"]:
                _remove(path, request.user)
                messages.success(request, f"Removed {path.name}.")
        return redirect("admin:lists")
    if request.method == "POST":
        form = ListsForm(request.POST, request.FILES, label_suffix="")
    else:
        form = ListsForm(label_suffix="")
    if form.is_valid():
        with refusals_on(form):
            added_lists = add_lists(form.cleaned_data["uploads"], request.user)
            if not bank_has_clients():
                return redirect("admin:setup")
            for added in added_lists:
                messages.success(request, f"Added the {added.publisher} list, with {len(added.listings):,} entries.")
            return redirect("admin:lists")
    on_hand = lists_on_hand()
    uploads = [path.name for path in _uploads()]
    main_files = {summary.file_name for summary in on_hand.lists}
    context = {
        "title": "Sanctions lists",
        "form": form,
        "on_hand": on_hand,
        "uploads": uploads,
        "folder": _uploads_folder().parent,
        "further_uploads": [name for name in uploads if name not in main_files],
    }
    return TemplateResponse(request, "admin/sources/sanctions_lists.html", context)


def add_lists(files: Sequence[UploadedFile], admin: User) -> list[Watchlist]:
    """Keep all the files in place of their earlier editions, or raise Refused and keep none."""
    with TemporaryDirectory() as folder:
        paths = copy_into(Path(folder), files)
        added, problems = _read(paths)
        if problems:
            raise Refused(f"{' '.join(problems)} Nothing was added.")
        earlier, _ = _read(_uploads())
        outdated = {old.file_name for old in earlier if any(_is_edition_of(new, old) for new in added)}
        for old in earlier:
            _refuse_if_lost(old, added, is_outdated=old.file_name in outdated)

        _uploads_folder().mkdir(parents=True, exist_ok=True)
        for path in paths:
            unfinished = Path(shutil.copyfile(path, _uploads_folder() / f".{path.name}.new"))
            unfinished.replace(_uploads_folder() / path.name)  # A run never sees a part.
            record(ConfigChange.Kind.SOURCE, path.name, f"Uploaded the sanctions list {path.name}", by=admin)
        for path in _uploads():
            if path.name in outdated - {new.name for new in paths}:
                _remove(path, admin)
    return added


def _refuse_if_lost(old: Watchlist, added: list[Watchlist], *, is_outdated: bool) -> None:
    """Raise Refused if an upload would take the place of another list, or of a later or far longer edition."""
    most_lost_percent = rulebook().exports.most_rows_lost_percent
    for new in added:
        if new.file_name == old.file_name and new.publisher != old.publisher and not is_outdated:
            raise Refused(f"The {old.publisher} list has the name {old.file_name} too. Rename the new file.")
        replaces_it = new.file_name == old.file_name or _is_edition_of(new, old)
        if replaces_it and has_lost_many(len(old.listings), len(new.listings), most_lost_percent):
            raise Refused(
                f"{new.file_name} may be cut short: it has {len(new.listings):,} of the {len(old.listings):,} entries "
                f"that Remy has. If it is right, remove {old.file_name} first."
            )
        if new.issued and old.issued and new.issued < old.issued and _is_edition_of(new, old):
            raise Refused(f"{new.file_name} is of {new.issued}, and Remy has that list of {old.issued} already.")


def _is_edition_of(new: Watchlist, old: Watchlist) -> bool:
    """Return whether two files are one list. A publisher can have several, so most entries must be in both."""
    kept = {listing.id for listing in old.listings} & {listing.id for listing in new.listings}
    return new.publisher == old.publisher and 2 * len(kept) > len(old.listings)


def _remove(path: Path, admin: User) -> None:
    path.unlink(missing_ok=True)
    record(ConfigChange.Kind.SOURCE, path.name, f"Removed the sanctions list {path.name}", by=admin)


def _uploads() -> list[Path]:
    return list(files_in(_uploads_folder(), []))


def _uploads_folder() -> Path:
    return Path(settings.REMY_HOME, "inbox", "lists", "uploads")
