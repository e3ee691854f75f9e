"""Stores which inbox files were read, which items could not be, and where the original of each item lies."""

from django.conf import settings
from django.db import models

from memory.models import Worded
from memory.text.markers import REMOVED


class SeenFile(Worded):
    """Marks an inbox file that need not be opened again. Its path could say too much, so only a digest is kept."""

    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    origin = models.CharField(max_length=64)
    source = models.CharField(max_length=16)
    stamp = models.CharField(max_length=64)
    book = models.CharField(max_length=64, blank=True)  # set if some of it concerned nobody in that book
    problem = models.TextField(blank=True)
    has_pointers = models.BooleanField(default=False)  # not if a release without them has mined it

    class Meta:
        constraints = [models.UniqueConstraint(fields=["advisor", "origin"], name="one_seen_file")]

    def __str__(self) -> str:
        return self.origin[:8]

    def strike(self) -> None:
        self.problem = f"{REMOVED} is unread."
        self.save(update_fields=["problem"])


class UnreadItem(Worded):
    """Keeps the remark on an unread item that no client's folder lists, so that later runs name it too."""

    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    source = models.CharField(max_length=16)
    remark = models.TextField()  # with the screened name
    day = models.DateField()

    def __str__(self) -> str:
        return f"{self.source} of {self.day}"


class Pointer(models.Model):
    """Says where the original of an item lies. It holds ids and digests, and no name of a file, folder or person."""

    id = models.CharField(primary_key=True, max_length=32)
    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # Digests of what a fact's source calls the item: with its file's name, and with that name screened.
    key = models.CharField(max_length=32, db_index=True)
    screened_key = models.CharField(max_length=32, db_index=True)
    day = models.DateField()
    connection = models.ForeignKey("Connection", models.CASCADE, null=True, related_name="+")  # none for the inbox
    origin = models.CharField(max_length=64)  # the digest of a file's path, or the connection's part
    place = models.TextField(blank=True)  # within that

    def __str__(self) -> str:
        return self.id[:8]
