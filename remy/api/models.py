"""Stores the tokens with which tools call the API."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from memory.text.digests_and_ids import new_id


class Token(models.Model):
    """Lets a tool act with one user's rights. It stays when revoked, since facts name the token that proposed them."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"token {self.id}"

    @property
    def state(self) -> str:
        if self.revoked_at:
            return "revoked"
        if self.expires_at <= timezone.now():
            return "expired"
        return "active"
