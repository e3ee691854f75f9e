"""Holds what an admin's uploads share: the largest request, the form's field, and copying the files."""

from collections.abc import Sequence
from pathlib import Path

from django.core.files.storage import FileSystemStorage
from django.core.files.uploadedfile import UploadedFile

from remy.views.upload import ManyFilesField, ManyFilesInput

LARGEST_REQUEST = 100 * 2**20  # bytes of one upload; the web server refuses more


def files_field(suffixes: Sequence[str]) -> ManyFilesField:
    """Return a form's field for several files. The browser refuses more than the server would take."""
    attributes = {"accept": ",".join(suffixes), "data-largest": LARGEST_REQUEST}
    return ManyFilesField(label="Files", widget=ManyFilesInput(attrs=attributes), max_length=200)


def copy_into(folder: Path, files: Sequence[UploadedFile]) -> list[Path]:
    """Write the files into a folder under their own names, and return their paths."""
    storage = FileSystemStorage(folder)
    return [folder / storage.save(str(file.name).lstrip(".~"), file) for file in files]
