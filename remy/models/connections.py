"""Stores the live sources that the bank has set up, and how far each has been read."""

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models

from remy.sources.connectors.interface import ItemSource, Source
from remy.sources.connectors.kinds import CORE_KINDS, KINDS, class_of
from remy.sources.status import Outage


class Connection(models.Model):
    """Names a live source and the variable that holds its secret. Without an advisor, it serves everyone."""

    kind = models.CharField(max_length=16, choices=[(kind, kind) for kind in KINDS])
    url = models.CharField("address", max_length=1000)
    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+")
    secret_env = models.CharField(
        "variable with the secret",
        max_length=100,
        validators=[RegexValidator(r"\A[A-Za-z_][A-Za-z0-9_]*\Z", "Give the name of a variable, and not the secret.")],
    )
    paused = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.kind} source {self.pk}"

    @classmethod
    def of_items(cls, advisor: User) -> "models.QuerySet[Connection]":
        """Return the connections that bring the advisor's mail, meetings and documents."""
        serving = cls.objects.filter(models.Q(advisor=advisor) | models.Q(advisor=None))
        return serving.exclude(kind__in=CORE_KINDS).order_by("pk")

    def open(self) -> Source:
        """Return the connector for this source."""
        return class_of(self.kind)(self.url, self.secret_env)

    def clean(self) -> None:
        """Check the address, and that a mailbox has an advisor and a core system has none."""
        if self.kind not in KINDS or not self.url:
            return
        try:
            source = self.open()
        except Outage as outage:
            cause = str(outage)
            raise ValidationError({"url": f"{cause[:1].upper()}{cause[1:]}."}) from None
        if not isinstance(source, ItemSource):  # a core system serves every advisor
            self.advisor = None
            return
        is_one_mailbox = source.is_personal or "mailbox" in source.options
        if is_one_mailbox and not self.advisor_id:
            raise ValidationError({"advisor": "Say whose mailbox this is."})


class Position(models.Model):
    """Records how far one part of a connection has been read for one advisor."""

    connection = models.ForeignKey(Connection, models.CASCADE, related_name="+")
    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    part = models.CharField(max_length=32)
    cursor = models.JSONField(default=dict)
    book = models.CharField(max_length=64, blank=True)  # whom and what Remy was looking for
    looking_back = models.JSONField(null=True)  # the cursor of a second pass, since that has changed

    class Meta:
        constraints = [models.UniqueConstraint(fields=["connection", "advisor", "part"], name="one_position")]

    def __str__(self) -> str:
        return f"{self.part} of {self.connection}"
