"""Stores the failed sign-ins that the throttle counts."""

from django.db import models


class SignInAttempt(models.Model):
    """Records a sign-in that has not succeeded."""

    name = models.CharField(max_length=64, db_index=True)  # a keyed digest
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"attempt at {self.at}"
