"""This module saves and loads the rows that no client's journal holds, as lines of JSON that any database can load.

A backup has all of them. Those that a restore from the knowledge base alone needs are also filed away in `kb/.remy/`.
"""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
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
from memory.models import Cover, Handover, Mined, Pulse, Setback
from memory.queries.table_access import is_rebuilt_from_folders, unsaved_rows_of
from memory.queries.unchecked import all_clients, all_unfiled_cards
from policies import files
from policies.models import PolicyVersion, Proposal
from remy.accounts.oidc.models import Identity
from remy.configuration.versions import file_away_changes
from remy.models import Bank, BookJob, Connection, DailyCount, DefaultSchedule, Invitation, Schedule
from remy.ops import lost_database

SETTINGS = "bank.jsonl.gz"  # the file in kb/.remy/ for users, cover, schedules and connections
USER_MODEL = "auth.user"
USER_FIELDS_WITHOUT_CREDENTIALS = (
    "username",
    "first_name",
    "last_name",
    "email",
    "is_active",
    "is_staff",
    "is_superuser",
    "groups",
)
OUR_PACKAGES = ("remy", "cards", "memory", "policies")
# A backup leaves these out. Policy versions and the bank's identity are in kb/, and so are the clients' own marks.
# Pulses and setbacks only describe the running system. A sign-in link that was used since must not work again.
NOT_BACKED_UP = (PolicyVersion, Mined, Pulse, Setback, Bank, Invitation)


def lines_for_backup() -> Iterator[str]:
    """Yield a line for each user, and for each of Remy's rows that the knowledge base cannot rebuild."""
    tables: list[QuerySet[Any]] = [User.objects.all()]
    for model in apps.get_models():
        is_ours = model.__module__.partition(".")[0] in OUR_PACKAGES
        if is_ours and model not in NOT_BACKED_UP and not is_rebuilt_from_folders(model):
            tables.append(model._default_manager.all())
    tables.append(Mined.objects.exclude(scope__in=all_clients().values("pk")))
    return _serialize(tables)


def _serialize(tables: Iterable[QuerySet[Any]], **options: Any) -> Iterator[str]:
    """Yield a line for each row. It names a user by their username, which outlives their key."""
    for table in tables:
        user_columns = [field.name for field in table.model._meta.fields if field.related_model is User]
        rows = table.order_by("pk")
        if user_columns:
            rows = rows.select_related(*user_columns)
        for row in rows.iterator():
            yield serializers.serialize("jsonl", [row], use_natural_foreign_keys=True, **options)


def file_away() -> None:
    """Bring `kb/.remy/` up to date with what a restore from the knowledge base alone needs."""
    models: list[type[Model]] = [Identity, Cover, DefaultSchedule, Schedule, Connection, Proposal, Handover, BookJob]
    tables = [model._default_manager.all() for model in models]
    tables.append(Mined.objects.filter(scope=Mined.ERASED))
    user_lines = _serialize([User.objects.all()], fields=USER_FIELDS_WITHOUT_CREDENTIALS)
    card_lines = _serialize([all_unfiled_cards(), unsaved_rows_of(all_clients()), Postponement.objects.all()])
    with FileLock(settings.REMY_HOME / "locks" / "filing-away"):
        _write_if_changed(SETTINGS, chain(user_lines, _serialize(tables)))
        _write_if_changed(service.UNFILED_CARDS, card_lines)
        file_away_changes()


def _write_if_changed(name: str, lines: Iterable[str]) -> None:
    path = files.own_folder() / name
    content = gzip.compress("".join(lines).encode(), mtime=0)  # Without a time, the same lines give the same bytes.
    if not path.exists() or path.read_bytes() != content:
        files.replace(path, content)


def file_away_if_possible() -> None:
    """File the rows away, and ignore a failure. This runs after each command and each minute, so it is tried again."""
    with suppress(OSError, Error):
        if not lost_database.is_lost():
            file_away()


def read_filed_away() -> tuple[list[str], list[str]]:
    """Return the lines that are filed away in the knowledge base, and a sentence on each file that is damaged."""
    lines = []
    problems = []
    for name in (SETTINGS, service.UNFILED_CARDS):
        path = files.own_folder() / name
        if not path.exists():
            continue
        try:
            text = gzip.decompress(path.read_bytes()).decode()
        except (EOFError, zlib.error, gzip.BadGzipFile):
            problems.append(f"{name} in kb/.remy/ is damaged, so what it held was not restored.")
        else:
            lines += text.split("\n")[:-1]
    return lines, problems


def filed_away_since(timestamp: float) -> list[str]:
    """Return the lines in the knowledge base, if they were written after that moment."""
    path = files.own_folder() / SETTINGS
    if not path.exists() or path.stat().st_mtime < timestamp:
        return []
    lines, _ = read_filed_away()
    return lines


def keep_access_ended(later_lines: Sequence[str]) -> list[str]:
    """Take away the access that had ended by the time of these lines. Return a sentence on each."""
    later_users = {}
    later_cover_ids = set()
    for line in later_lines:
        row = json.loads(line)
        if row["model"] == USER_MODEL:
            later_users[row["fields"]["username"]] = row["fields"]
        elif row["model"] == "memory.cover":
            later_cover_ids.add(row["pk"])

    notes = []
    for user in User.objects.filter(username__in=later_users).order_by("username"):
        later_user = later_users[user.username]
        if user.is_active and not later_user["is_active"]:
            User.objects.filter(pk=user.pk).update(is_active=False)
            notes.append(f"{user} stays deactivated.")
        later_roles = [name for [name] in later_user["groups"]]
        for role in user.groups.exclude(name__in=later_roles):
            user.groups.remove(role)
            notes.append(f"{user} stays without the role {role}.")
    for cover in Cover.objects.filter(advisor__username__in=later_users).exclude(pk__in=later_cover_ids):
        notes.append(f"The {cover} for {cover.advisor} stays ended.")
        cover.delete()
    return notes


def load_users(lines: Iterable[str]) -> None:
    """Add the users among the lines who do not exist yet.

    Each keeps their key if it is free, since the mining log knows them by it.
    """
    for row in _deserialize(line for line in lines if _is_a_user(line)):
        user = row.object
        if User.objects.filter(username=user.username).exists():
            continue
        _reset_sequences([User])
        if User.objects.filter(pk=user.pk).exists():
            user.pk = None
        if not user.password:
            user.set_unusable_password()
        row.save()
    _reset_sequences([User])


@transaction.atomic
def load_other_rows(lines: Iterable[str]) -> None:
    """Load all rows but the users, once the clients are there. A row about a client who is not there is left out."""
    DailyCount.objects.all().delete()  # A worker counts even while there is no client, and those days would clash.
    client_ids = set(all_clients().values_list("pk", flat=True))
    loaded_models: set[type[Model]] = set()
    for row in _deserialize(line for line in lines if not _is_a_user(line)):
        if not _clients_named_by(row.object) <= client_ids:
            continue
        if isinstance(row.object, Mined):
            row.object.pk = None  # The journals' marks have taken the keys.
            if Mined.objects.filter(scope=row.object.scope, mark=row.object.mark).exists():
                continue
        row.save()
        loaded_models.add(type(row.object))
    _reset_sequences(loaded_models)


def _clients_named_by(row: Model) -> set[object]:
    return {getattr(row, "client_id", None), getattr(row, "pinned_id", None)} - {None}


def _is_a_user(line: str) -> bool:
    return bool(json.loads(line)["model"] == USER_MODEL)


def _reset_sequences(models: Iterable[type[Model]]) -> None:
    """Have the database give new rows keys above those that were loaded."""
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models)):
            cursor.execute(statement)


def _deserialize(lines: Iterable[str]) -> Iterator[Any]:
    return serializers.deserialize("jsonl", lines, ignorenonexistent=True)
