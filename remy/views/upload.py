"""Serves the page on which an advisor adds files, sees what became of each, and settles one that gave nothing.

The files join the advisor's inbox, and are read like any other.
"""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.core.files.storage import FileSystemStorage
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from memory.access import Refused, active_clients_of, client_of, clients_of
from memory.models import Client
from memory.stored_uploads import FOLDER
from memory.web.requests import SignedIn
from remy.accounts.users import require_advisor
from remy.jobs.runner import enqueue
from remy.models import Pointer, SeenFile
from remy.sources.files.accepted_formats import KINDS, refusal_of
from remy.sources.inbox import files_in, inbox_of, origin_of

LARGEST_MB = 25  # of one file

MOST_READ_LISTED = 10  # of the files that need nothing more
LONGEST_NAME = 255  # bytes that a file system takes


class ManyFilesInput(forms.FileInput):
    """Lets the browser choose several files."""

    allow_multiple_selected = True


class ManyFilesField(forms.FileField):
    """Validates each of several files."""

    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        clean_file = super().clean
        files = data or [None]  # Cleaning None raises Django's usual "required" error.
        return [clean_file(file, initial) for file in files]


def validate_upload(file: UploadedFile) -> None:
    """Refuse a file that is too large, or of a kind that Remy does not read."""
    suffix = Path(file.name or "").suffix.lower()
    if suffix not in KINDS:
        raise forms.ValidationError(f"Remy cannot read {file.name}. It is {refusal_of(suffix)}. Nothing was added.")
    if (file.size or 0) > LARGEST_MB * 2**20:
        raise forms.ValidationError(f"{file.name} is larger than {LARGEST_MB} MB. Nothing was added.")


class UploadForm(forms.Form):
    """Adds files to an advisor's inbox."""

    uploads = ManyFilesField(
        label="Files",
        widget=ManyFilesInput(attrs={"accept": ",".join(KINDS)}),
        validators=[validate_upload],
        max_length=200,
    )

    def save(self, advisor: User) -> int:
        """Store the files, and return how many they are."""
        inbox = inbox_of(advisor)
        storage = FileSystemStorage(inbox / FOLDER)  # it never overwrites
        for file in self.cleaned_data["uploads"]:
            path = inbox / FOLDER / storage.save(file.name.lstrip(".~"), file)
            # It is new, even if a file that has since been deleted had the same name.
            origin = origin_of(path, inbox)
            SeenFile.objects.filter(advisor=advisor, origin=origin).delete()
            Pointer.objects.filter(advisor=advisor, origin=origin).delete()
        return len(self.cleaned_data["uploads"])


@dataclass(frozen=True)
class AddedFile:
    """An added file is an upload that is still in the inbox, with how reading it went."""

    path: Path
    origin: str
    added_at: datetime
    is_read: bool
    problem: str
    concerns_a_client: bool

    @property
    def matches_nobody(self) -> bool:
        return self.is_read and not self.problem and not self.concerns_a_client

    @property
    def needs_attention(self) -> bool:
        return bool(self.problem) or self.matches_nobody

    @property
    def can_be_assigned(self) -> bool:
        """Whether the advisor can say whose it is. A mail or an event is known by its addresses, not by its name."""
        return self.matches_nobody and KINDS.get(self.path.suffix.lower()) in ("document", "transcript")


def files_added_by(advisor: User) -> list[AddedFile]:
    """Return the advisor's uploads, the latest first."""
    inbox = inbox_of(advisor)
    paths = {origin_of(path, inbox): path for path in files_in(inbox / FOLDER, []) if path.is_file()}
    seen = {row.origin: row for row in SeenFile.objects.filter(advisor=advisor, origin__in=paths)}
    with_clients = set(Pointer.objects.filter(advisor=advisor, origin__in=paths).values_list("origin", flat=True))

    files = []
    for origin, path in paths.items():
        row = seen.get(origin)
        added_at = datetime.fromtimestamp(path.stat().st_mtime, timezone.get_current_timezone())
        problem = row.problem if row else ""
        was_read_without_pointers = row is not None and not row.has_pointers
        concerns_a_client = origin in with_clients or was_read_without_pointers
        files.append(AddedFile(path, origin, added_at, row is not None, problem, concerns_a_client))
    return sorted(files, key=lambda file: file.added_at, reverse=True)


def files_to_list(advisor: User) -> list[AddedFile]:
    """Return every upload that needs attention, and then the latest of the others."""
    files = files_added_by(advisor)
    troubled = [file for file in files if file.needs_attention]
    others = [file for file in files if not file.needs_attention]
    return troubled + others[:MOST_READ_LISTED]


def remove_upload(advisor: User, origin: str) -> None:
    """Delete an upload that is damaged or matches no client."""
    file = _troubled_file(advisor, origin)
    if file.concerns_a_client and clients_of(advisor).filter(advisor=advisor).exclude(hold="").exists():
        raise Refused("Part of this file is on a client's record, and one of your clients is under a legal hold.")
    file.path.unlink(missing_ok=True)
    SeenFile.objects.filter(advisor=advisor, origin=origin).delete()


def assign_upload(advisor: User, origin: str, client_id: str) -> Client:
    """Put a client's name and id into the name of an upload that matched nobody, so that the next run files it."""
    file = _troubled_file(advisor, origin)
    if not file.can_be_assigned:
        raise Refused("Only a note, document or transcript that matches no client can be filed this way.")
    client = client_of(advisor, client_id)
    storage = FileSystemStorage(file.path.parent)
    label = f"{client.name} ({client.id})".replace("/", " ")
    name = storage.get_available_name(f"{label} - {file.path.name}".lstrip(".~"))
    if len(name.encode()) > LONGEST_NAME:
        raise Refused("The file's name is too long. Remove it, and add it again with the client's name in its own.")
    file.path.rename(file.path.with_name(name))
    SeenFile.objects.filter(advisor=advisor, origin=origin).delete()
    return client


def _troubled_file(advisor: User, origin: str) -> AddedFile:
    for file in files_added_by(advisor):
        if file.origin == origin and file.needs_attention:
            return file
    raise Refused("That file is no longer waiting for you.")


@require_http_methods(["GET", "POST"])
def upload(request: SignedIn) -> HttpResponse:
    """Put the advisor's files in their inbox, and start a run."""
    require_advisor(request.user)
    if request.method == "POST":
        form = UploadForm(request.POST, request.FILES)
    else:
        form = UploadForm()
    if form.is_valid():
        count = form.save(request.user)
        enqueue(request.user)
        noun = "file" if count == 1 else "files"
        messages.success(request, f"Added {count} {noun}. Any questions will appear here.")
        return redirect("today")
    clients = active_clients_of(request.user).filter(advisor=request.user).order_by("name")
    return render(request, "upload.html", {"form": form, "files": files_to_list(request.user), "clients": clients})


@require_POST
def settle_upload(request: SignedIn) -> HttpResponse:
    """Remove an upload that gave nothing, or file it under the client whom the advisor has chosen."""
    require_advisor(request.user)
    origin = request.POST.get("file", "")
    if "remove" in request.POST:
        remove_upload(request.user, origin)
        messages.success(request, "The file is removed.")
        destination = "upload"
    else:
        client = assign_upload(request.user, origin, request.POST.get("client", ""))
        messages.success(request, f"Remy reads the file again for {client.name}.")
        destination = "today"
    enqueue(request.user)  # which also ends the last run's report of the file
    return redirect(destination)
