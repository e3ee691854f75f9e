"""Keeps a copy of the users, cover, schedules, connections, respelt ids and unfiled cards in `kb/.remy/`.

No client's journal holds these rows, and a restore from the knowledge base alone needs them. They are kept as lines of
JSON, which any database can load.
"""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core import serializers
from django.db import Error
from django.db.models import Model, QuerySet
from filelock import FileLock

from cards.models import Postponement
from memory import service
from memory.models import Cover, Handover, Mined
from memory.queries.table_access import unsaved_rows_of
from memory.queries.unchecked import all_clients, all_unfiled_cards
from policies import files
from policies.models import Proposal
from remy.accounts.oidc.models import Identity
from remy.configuration.versions import file_away_changes
from remy.models import BookJob, Connection, DefaultSchedule, RespeltId, Schedule
from remy.ops import lost_database

SETTINGS = "bank.jsonl.gz"  # the file in kb/.remy/ for users, cover, schedules and connections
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


def serialize(tables: Iterable[QuerySet[Any]], **options: Any) -> Iterator[str]:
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
    tables.append(RespeltId.objects.all())
    tables.append(Mined.objects.filter(scope=Mined.ERASED))
    user_lines = serialize([User.objects.all()], fields=USER_FIELDS_WITHOUT_CREDENTIALS)
    card_lines = serialize([all_unfiled_cards(), unsaved_rows_of(all_clients()), Postponement.objects.all()])
    with FileLock(settings.REMY_HOME / "locks" / "filing-away"):
        _write_if_changed(SETTINGS, chain(user_lines, serialize(tables)))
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
