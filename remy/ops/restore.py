"""Brings back the database from `kb/`, or both from a backup. A restore can be repeated."""

import json
import shutil
import sys
import tarfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.contrib.auth.models import Group, User
from django.core import serializers
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Model

from memory import service
from memory.access import ADVISOR, Refused
from memory.models import Appointment, Cover, Mined
from memory.queries.client_counts import bank_has_clients
from memory.queries.unchecked import all_clients
from policies import files
from policies.models import PolicyVersion
from remy.configuration.versions import restore_changes
from remy.models import DailyCount, Position, SeenFile, SyncedExport, UnreadItem
from remy.ops import lost_database, settings_copy
from remy.ops.backup import TABLES

Words = Mapping[str, Sequence[str]]  # what compliance has typed again, by the id of a purge or an erasure
UNFINISHED = "A restore is running, or did not finish. If it has stopped, run the same `remy restore` again."
BEHIND = "The database lacks a removal or a decision that kb/ knows of."
NO_LEDGER = (
    "This machine had no kb/.remy/removals/, so Remy knows of no forget, removal, hold or handover since the backup. "
    "If you have a newer copy of that folder, lay it over this one and run: remy restore"
)
USER_MODEL = "auth.user"


@dataclass
class RestoreReport:
    """Says what a restore did, and what it could not do."""

    clients: int = 0
    rebuilt: int = 0
    removals_repeated: int = 0
    repeated: list[service.Repeated] = field(default_factory=list)  # the removals and all other decisions
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        """Return the report for a person to read."""
        lines = [*self.problems, f"Rebuilt {self.rebuilt} of {self.clients} clients."]
        if self.repeated:
            lines.append("Applied again:")
            lines += (f"  {decision}" for decision in self.repeated)
        return [*lines, *self.notes]


def restore(report: Callable[[str], None], words: Words | None = None) -> RestoreReport:
    """Rebuild the database from the knowledge base."""
    ledger = service.Ledger(words=words)
    lines, problems = settings_copy.read_filed_away()
    with _under_way():
        outcome = _restore(lambda: lines, None, ledger, report, is_fresh=lost_database.is_lost())
    outcome.problems += problems
    return outcome


def restore_backup(archive: Path, report: Callable[[str], None], words: Words | None = None) -> RestoreReport:
    """Bring back the database and the knowledge base from a backup.

    Over a live system only the clients go back: users, rules, schedules and the read log stay as they are.
    """
    with _unpacked(archive) as folder:
        if service.has_a_folder() and not lost_database.is_same_bank(folder / "kb"):
            raise Refused(f"{archive} is a backup of another bank. Nothing was changed.")
        homes = folder / "kb" / "home"
        ledger = service.Ledger(homes, words)
        had_a_ledger = service.has_a_ledger()
        is_fresh = lost_database.is_lost() or not bank_has_clients()
        later_lines = []
        if is_fresh:
            later_lines = settings_copy.filed_away_since((folder / TABLES).stat().st_mtime)
        with _under_way():
            if is_fresh:
                _take_over_policies_and_ledger(folder / "kb")
            read_lines = partial(_lines_in, folder / TABLES)
            outcome = _restore(read_lines, homes, ledger, report, is_fresh=is_fresh, later_lines=later_lines)
        if is_fresh and not had_a_ledger:
            outcome.notes.append(NO_LEDGER)
        return outcome


@contextmanager
def _unpacked(archive: Path) -> Iterator[Path]:
    """Unpack a backup into a temporary folder, and refuse a file that is not one."""
    for leftover in settings.REMY_HOME.glob("restoring-*"):  # of a restore that was killed
        shutil.rmtree(leftover)
    with TemporaryDirectory(prefix="restoring-", dir=settings.REMY_HOME) as name:
        folder = Path(name)
        try:
            with tarfile.open(archive, "r:gz") as opened:
                opened.extractall(folder, filter="data")
        except (tarfile.TarError, EOFError, zlib.error, FileNotFoundError, IsADirectoryError):
            raise Refused(f"{archive} is missing, damaged, or no backup of Remy's. Nothing was changed.") from None
        if not (folder / TABLES).is_file():
            raise Refused(f"{archive} is no backup of Remy's. Nothing was changed.")
        yield folder


def restore_if_behind(*, may_restore: bool) -> str:
    """Restore a database that was put back from before a removal or a decision. Return why Remy cannot run, if so."""
    if lost_database.is_lost():
        return lost_database.LOST
    if _unfinished_marker().exists():
        return UNFINISHED
    lost_database.pair_with_knowledge_base()
    service.start_ledger()
    try:
        if service.is_database_behind():
            if not may_restore:
                return BEHIND
            outcome = restore(report=lambda progress: None)
            print(f"{BEHIND} Remy restores it.", *outcome.lines(), sep="\n", file=sys.stderr)
    except Refused as refusal:
        return f"{refusal} Remy does not run until `remy restore` has succeeded."
    return ""


@contextmanager
def _under_way() -> Iterator[None]:
    """Keep every other command from running, until a restore has come to its end."""
    files.replace(_unfinished_marker(), "")
    yield
    _unfinished_marker().unlink()


def _unfinished_marker() -> Path:
    return Path(settings.REMY_HOME, "unfinished-restore")


def _take_over_policies_and_ledger(kb: Path) -> None:
    """Take the backup's rules and their history. The ledger only ever grows."""
    PolicyVersion.objects.all().delete()
    shutil.rmtree(files.own_folder() / "policies", ignore_errors=True)
    for folder in (files.bank_folder(), files.own_folder()):
        backed_up = kb / folder.name
        if backed_up.is_dir():
            shutil.copytree(backed_up, folder, dirs_exist_ok=True)


def _restore(
    read_lines: Callable[[], Iterable[str]],
    homes: Path | None,
    ledger: service.Ledger,
    report: Callable[[str], None],
    *,
    is_fresh: bool,
    later_lines: Sequence[str] = (),
) -> RestoreReport:
    """Restore the users, the clients and the other rows, and then apply the ledger.

    `read_lines` gives the saved rows, of which only a fresh database takes more than the users. `later_lines` are the
    users and cover as the knowledge base has had them since the backup.
    """
    outcome = RestoreReport()
    user_named = partial(_advisor_named, outcome)
    ledger.write_down()
    PolicyVersion.restore()
    load_users(read_lines())
    load_users(later_lines)
    for client, is_changed, problem in service.restore_clients(user_named, homes):
        outcome.clients += 1
        outcome.rebuilt += is_changed
        if problem:
            outcome.problems.append(f"{client} was not restored: {problem}.")
        report(f"Restoring client {outcome.clients}")
    if is_fresh:
        load_other_rows(read_lines())
    elif outcome.rebuilt:
        _read_the_sources_again()
    outcome.problems += restore_changes()
    outcome.notes += keep_access_ended(later_lines)
    removals, decisions = ledger.apply(user_named)
    outcome.removals_repeated = len(removals)
    outcome.repeated = sorted([*removals, *decisions], key=lambda decision: (decision.client, decision.at))
    lost_database.pair_with_knowledge_base()
    return outcome


def _advisor_named(outcome: RestoreReport, username: str) -> User:
    """Return the user whom a journal names. An unknown one is created as an advisor who cannot sign in yet."""
    user, is_new = User.objects.get_or_create(username=username, defaults={"password": "!"})
    if is_new:
        advisors, _ = Group.objects.get_or_create(name=ADVISOR)
        user.groups.add(advisors)
        outcome.problems.append(f"Only the name of the user {username} is known. Complete it with `remy adduser`.")
    return user


def _read_the_sources_again() -> None:
    """Have the next refresh read every source again, since they may have more than the memory now holds.

    Each client's own marks keep the rest from counting twice.
    """
    Mined.objects.exclude(scope__in=all_clients().values("pk")).exclude(scope=Mined.ERASED).delete()
    Appointment.objects.update(recorded=False)
    for table in (SeenFile, Position, SyncedExport, UnreadItem):
        table._default_manager.all().delete()


def _lines_in(path: Path) -> Iterator[str]:
    with path.open(encoding="utf-8", newline="\n") as file:
        yield from file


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
