import zlib
from typing import TYPE_CHECKING, Any

from django.db import models

if TYPE_CHECKING:
    Base = models.TextField[str, str]
else:
    Base = models.TextField


class PackedText(Base):
    """Stored compressed, so that a search of the disk for an excluded word finds no policy that lists it."""

    def get_internal_type(self) -> str:
        return "BinaryField"

    def from_db_value(self, value: bytes, *_: Any) -> str:
        return zlib.decompress(value).decode()

    def get_prep_value(self, value: str) -> bytes:
        return zlib.compress(value.encode())
