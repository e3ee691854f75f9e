"""These tables hold an advisor's own working state. None of it is a client's memory."""

from django.conf import settings
from django.db import models

from memory.models import Client, Worded
from memory.text.digests_and_ids import new_id


class Message(Worded):
    """A message is what an advisor typed in the chat, after the exclusion screen.

    `reply` is a `ChatReply`. It names facts by id, so it shows them as they now stand. A language model's sentences
    are kept with the ids that they cite, and go when a purge finds one of those.
    """

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    pinned = models.ForeignKey(Client, models.CASCADE, related_name="+", null=True)
    at = models.DateTimeField(auto_now_add=True)
    text = models.TextField()
    reply = models.JSONField()

    def __str__(self) -> str:
        return f"chat {self.id}"

    @property
    def concerns(self) -> str | None:
        return self.pinned_id


class Postponement(models.Model):
    """A postponement hides a card until a day. It answers nothing."""

    card = models.CharField(primary_key=True, max_length=16)
    until = models.DateField(db_index=True)

    def __str__(self) -> str:
        return f"{self.card} until {self.until}"
