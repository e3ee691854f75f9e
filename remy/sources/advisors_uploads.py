"""Takes the files that an advisor adds in the browser. They join the inbox, and are read like any other."""

from pathlib import Path
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.core.files.storage import FileSystemStorage
from django.core.files.uploadedfile import UploadedFile

from memory.stored_uploads import FOLDER
from remy.models import Pointer, SeenFile
from remy.sources.files.formats import KINDS, refusal_of
from remy.sources.inbox import inbox_of, origin_of
from remy.sources.upload_size_limits import LARGEST_MB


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
