"""Stores the link between a user and their account at the provider."""

from django.conf import settings
from django.db import models


class Identity(models.Model):
    """Who a user is at a provider. A name can pass to someone else there; a subject cannot."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    issuer = models.CharField(max_length=255)
    subject = models.CharField(max_length=255)
    # Not while their username is one that they may have chosen themselves. The client master then gives them nobody.
    is_confirmed = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_user_per_subject")]

    def __str__(self) -> str:
        return f"{self.subject} at {self.issuer}"
