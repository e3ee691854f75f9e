from django.db import models


class PolicyVersion(models.Model):
    """A bank's own copy of a policy file that was valid, verbatim. The newest stands in for a broken file."""

    name = models.CharField(max_length=200, db_index=True)
    text = models.TextField()
    seen_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.name} of {self.seen_at:%Y-%m-%d %H:%M}"
