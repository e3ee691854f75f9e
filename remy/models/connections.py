"""Stores the live sources that the bank has set up, and how far each has been read."""

from urllib.parse import parse_qsl, unquote, urlsplit

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.utils import timezone

from remy.sources.connectors.interface import ItemSource, LiveSource
from remy.sources.connectors.kinds import CORE_KINDS, KINDS, class_of
from remy.sources.run_report import Outage

USUAL_PORTS = (143, 443, 993, 5432)  # of IMAP, HTTPS, IMAPS and PostgreSQL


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

    def open(self) -> LiveSource:
        """Return the connector for this source."""
        return class_of(self.kind)(self.url, self.secret_env)

    def twin(self) -> "Connection | None":
        """Return another connection that reads the same source for the same advisor, however its address is spelt."""
        others = Connection.objects.filter(kind=self.kind).exclude(pk=self.pk).order_by("pk")
        if self.advisor_id:
            others = others.filter(models.Q(advisor=self.advisor_id) | models.Q(advisor=None))
        for other in others:
            if _place_of(other.url) == _place_of(self.url):
                return other
        return None

    def note_state(self, problem: str = "", *, advisor: User | None = None, part: str = "") -> None:
        """Record how the last contact went. The problem is an `Outage`'s cause, which names no client."""
        state = {"at": timezone.now(), "problem": problem}
        if not problem:
            state["worked_at"] = state["at"]
        is_known = SourceState.objects.filter(connection=self, advisor=advisor, part=part).update(**state)
        if not is_known:
            SourceState.objects.create(connection=self, advisor=advisor, part=part, **state)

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


def _place_of(url: str) -> tuple[object, ...]:
    """Return what an address points to, without its scheme, letter case, a usual port or the order of its settings."""
    address = urlsplit(unquote(url).strip().casefold())
    host = address.netloc
    for port in USUAL_PORTS:
        host = host.removesuffix(f":{port}")
    options = {(name, value) for name, value in parse_qsl(address.query) if name != "skip"}
    return host, address.path.rstrip("/"), options


class SourceState(models.Model):
    """Records how the last contact with a connection went: a test, or one part of it in one advisor's run."""

    TEST = "test"  # stands for the part

    connection = models.ForeignKey(Connection, models.CASCADE, related_name="+")
    advisor = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    part = models.CharField(max_length=32, blank=True)
    at = models.DateTimeField()
    problem = models.TextField(blank=True)
    worked_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"state of {self.connection}"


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
