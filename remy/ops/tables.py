"""The rows that no client's journal holds, as lines of JSON that any database can load."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.core import serializers
from django.core.management.color import no_style
from django.db import Error, connection, transaction
from django.db.models import Model, QuerySet
from filelock import FileLock

from cards.models import Postponement
from memory import service
from memory.models import Client, Cover, Handover, Mined, Pulse, Setback, Unfiled, Unsaved
from memory.queries.rows import is_rebuilt_from_folders
from policies import files
from policies.models import PolicyVersion, Proposal
from remy.accounts.oidc.models import Identity
from remy.models import Bank, Connection, DefaultSchedule, Schedule
from remy.ops import identity

SETTINGS = "bank.jsonl.gz"
WITHOUT_CREDENTIALS = (
    "username",
    "first_name",
    "last_name",
    "email",
    "is_active",
    "is_staff",
    "is_superuser",
    "groups",
)
OURS = ("remy", "cards", "memory", "policies")


def lines_of(tables: Iterable[QuerySet[Any]], **options: Any) -> Iterator[str]:
    for table in tables:
        users = [field.name for field in table.model._meta.fields if field.related_model is User]
        for row in (table.select_related(*users) if users else table).order_by("pk").iterator():
            yield serializers.serialize("jsonl", [row], use_natural_foreign_keys=True, **options)


def everything_else() -> Iterator[str]:
    """For a backup."""
    ours = (model for model in apps.get_models() if model.__module__.partition(".")[0] in OURS)
    left_out = (PolicyVersion, Mined, Pulse, Setback, Bank)
    rest = [
        model._default_manager.all() for model in ours if model not in left_out and not is_rebuilt_from_folders(model)
    ]
    return lines_of([User.objects.all(), *rest, Mined.objects.exclude(scope__in=Client.objects.values("pk"))])


def file_away() -> None:
    """Brings `kb/.remy/` up to date with what a restore from the knowledge base alone needs."""
    tables: list[type[Model]] = [Identity, Cover, DefaultSchedule, Schedule, Connection, Proposal, Handover]
    rows = [*(table._default_manager.all() for table in tables), Mined.objects.filter(scope=Mined.ERASED)]
    contents = {
        SETTINGS: chain(lines_of([User.objects.all()], fields=WITHOUT_CREDENTIALS), lines_of(rows)),
        service.UNFILED_CARDS: lines_of([Unfiled.objects.all(), Unsaved.objects.all(), Postponement.objects.all()]),
    }
    with FileLock(settings.REMY_HOME / "locks" / "filing-away"):
        for name, lines in contents.items():
            path, content = files.own_folder() / name, gzip.compress("".join(lines).encode(), mtime=0)
            if not path.exists() or path.read_bytes() != content:
                files.replace(path, content)


def file_away_if_possible() -> None:
    """After each command and each minute. What fails now is done then."""
    with suppress(OSError, Error):
        if not identity.is_lost():
            file_away()


def filed_away() -> tuple[list[str], list[str]]:
    """The lines, and a sentence on each file that is damaged."""
    lines, problems = [], []
    for path in filter(Path.exists, (files.own_folder() / name for name in (SETTINGS, service.UNFILED_CARDS))):
        try:
            lines += gzip.decompress(path.read_bytes()).decode().split("\n")[:-1]
        except (EOFError, zlib.error, gzip.BadGzipFile):
            problems.append(f"{path.name} in kb/.remy/ is damaged, so what it held was not restored.")
    return lines, problems


def filed_away_since(moment: float) -> list[str]:
    """Return the lines in the knowledge base, if they were written after that moment."""
    path = files.own_folder() / SETTINGS
    if path.exists() and path.stat().st_mtime >= moment:
        return filed_away()[0]
    return []


def keep_access_ended(later: Sequence[str]) -> list[str]:
    """Take away the access that had ended by the time of these lines. Return a sentence on each."""
    rows = [json.loads(line) for line in later]
    users = {row["fields"]["username"]: row["fields"] for row in rows if row["model"] == "auth.user"}
    notes = []
    for user in User.objects.filter(username__in=users).order_by("username"):
        fields = users[user.username]
        if user.is_active and not fields["is_active"]:
            User.objects.filter(pk=user.pk).update(is_active=False)
            notes.append(f"{user} stays deactivated.")
        for role in user.groups.exclude(name__in=[name for [name] in fields["groups"]]):
            user.groups.remove(role)
            notes.append(f"{user} stays without the role {role}.")
    covers = {row["pk"] for row in rows if row["model"] == "memory.cover"}
    for cover in Cover.objects.filter(advisor__username__in=users).exclude(pk__in=covers):
        notes.append(f"The {cover} for {cover.advisor} stays ended.")
        cover.delete()
    return notes


def load_users(lines: Iterable[str]) -> None:
    """One who exists already stays as they are. The others keep their keys, by which the mining log knows them."""
    for row in _rows(line for line in lines if json.loads(line)["model"] == "auth.user"):
        if not User.objects.filter(username=(user := row.object).username).exists():
            _reset_sequences([User])
            user.pk = None if User.objects.filter(pk=user.pk).exists() else user.pk
            if not user.password:
                user.set_unusable_password()
            row.save()
    _reset_sequences([User])


@transaction.atomic
def load_the_rest(lines: Iterable[str]) -> None:
    """Once the clients are there."""
    clients, loaded = {None, *Client.objects.values_list("pk", flat=True)}, set[type[Model]]()
    for row in _rows(line for line in lines if json.loads(line)["model"] != "auth.user"):
        if {getattr(row.object, name, None) for name in ("client_id", "pinned_id")} <= clients:
            if isinstance(row.object, Mined):  # whose keys the journals' marks have taken
                row.object.pk = None
                if Mined.objects.filter(scope=row.object.scope, mark=row.object.mark).exists():
                    continue
            row.save()
            loaded.add(type(row.object))
    _reset_sequences(loaded)


def _reset_sequences(models: Iterable[type[Model]]) -> None:
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models)):
            cursor.execute(statement)


def _rows(lines: Iterable[str]) -> Iterator[Any]:
    return serializers.deserialize("jsonl", lines, ignorenonexistent=True)
