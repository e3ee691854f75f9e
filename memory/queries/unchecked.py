"""Gives every client and every "Whose is this?" card of the bank, with no access check.

An import contract keeps this module to the code that works for no signed-in user, such as the jobs and a backup.
"""

from django.db.models import QuerySet

from memory.models import Client, Unfiled


def all_clients() -> QuerySet[Client]:
    """Return the clients of every advisor, the archived ones too."""
    return Client.objects.all()


def all_unfiled_cards() -> QuerySet[Unfiled]:
    """Return the "Whose is this?" cards of every advisor, answered or not."""
    return Unfiled.objects.all()
