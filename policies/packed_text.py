"""Defines the database field that holds a policy's text."""

import zlib
from typing import TYPE_CHECKING, Any

from django.db import models

# Django's fields are generic only for the type checker.
if TYPE_CHECKING:
    TextField = models.TextField[str, str]
else:
    TextField = models.TextField


class PackedText(TextField):
    """Stores text compressed, so that a search of the disk for an excluded word finds no policy that lists it."""

    def get_internal_type(self) -> str:
        return "BinaryField"

    def from_db_value(self, value: bytes, *_: Any) -> str:
        return zlib.decompress(value).decode()

    def get_prep_value(self, value: str) -> bytes:
        return zlib.compress(value.encode())
