"""Defines the base of the tables that hold a client's words outside the folders."""

from django.db import models


class Worded(models.Model):
    """This is the base of each table outside the clients' folders that can hold someone's words.

    Purge, erasure and requests for access search all of its subclasses.
    """

    class Meta:
        abstract = True

    @property
    def concerns(self) -> str | None:
        """The client's id, if it is one client's."""
        return getattr(self, "client_id", None)

    def strike(self) -> None:
        """Remove the row's words. A table whose rows must outlive their words overrides this."""
        self.delete()
