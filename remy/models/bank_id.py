"""Stores the id that ties the database to its knowledge base."""

from django.db import models


class Bank(models.Model):
    """Holds one row. The knowledge base that belongs to this database has the same id."""

    id = models.CharField(primary_key=True, max_length=16)

    def __str__(self) -> str:
        return self.id
