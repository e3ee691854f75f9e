"""This table records who has read which clients."""

from django.db import models


class Read(models.Model):
    """A read is one line of the read log. It names users and clients by id alone, and outlives both."""

    at = models.DateTimeField(auto_now_add=True, db_index=True)
    user = models.CharField(max_length=150)
    what = models.CharField(max_length=100)
    clients = models.TextField()  # ids, each between spaces

    def __str__(self) -> str:
        return f"{self.user} read {self.what}"
