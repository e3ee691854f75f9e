"""Brings back the database from `kb/`, or both from a backup. It can be repeated."""

import shutil
import tarfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.contrib.auth.models import Group, User

from memory import service
from memory.access import ADVISOR, Refused
from memory.models import Appointment, Client, Mined
from policies import files
from policies.models import PolicyVersion
from remy.models import Position, SeenFile, SyncedExport
from remy.recovery import identity, tables
from remy.recovery.backup import TABLES


@dataclass
class Outcome:
    clients: int = 0
    rebuilt: int = 0
    removals_repeated: int = 0
    problems: list[str] = field(default_factory=list)


def restore(report: Callable[[str], None]) -> Outcome:
    lines, problems = tables.filed_away()
    outcome = _restore(lambda: lines, None, report, is_fresh=identity.is_lost())
    outcome.problems += problems
    return outcome


def restore_backup(archive: Path, report: Callable[[str], None]) -> Outcome:
    """Over a live system only the clients go back: users, rules, schedules and the read log stay as they are."""
    for leftover in settings.REMY_HOME.glob("restoring-*"):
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
        if service.has_a_folder() and not identity.is_same_bank(folder / "kb"):
            raise Refused(f"{archive} is a backup of another bank. Nothing was changed.")
        if is_fresh := identity.is_lost() or not Client.objects.exists():
            _take_over(folder / "kb")
        return _restore(partial(_lines_in, folder / TABLES), folder / "kb" / "home", report, is_fresh=is_fresh)


def _take_over(kb: Path) -> None:
    """The backup's rules and their history. The ledger only ever grows."""
    ledger = files.own_folder() / "removals.jsonl"
    known = ledger.read_text() if ledger.exists() else ""
    PolicyVersion.objects.all().delete()
    shutil.rmtree(files.own_folder() / "policies", ignore_errors=True)
    for ours in (files.bank_folder(), files.own_folder()):
        if (kb / ours.name).is_dir():
            shutil.copytree(kb / ours.name, ours, dirs_exist_ok=True)
    if known:
        files.replace(ledger, known + ledger.read_text())


def _restore(
    lines: Callable[[], Iterable[str]], homes: Path | None, report: Callable[[str], None], *, is_fresh: bool
) -> Outcome:
    outcome = Outcome()
    PolicyVersion.restore()
    tables.load_users(lines())
    for client, is_changed, problem in service.restore(partial(_advisor_named, outcome), homes):
        outcome.clients, outcome.rebuilt = outcome.clients + 1, outcome.rebuilt + is_changed
        outcome.problems += [f"{client} was not restored: {problem}."] if problem else []
        report(f"Restoring client {outcome.clients}")
    if is_fresh:
        tables.load_the_rest(lines())
    elif outcome.rebuilt:
        _read_the_sources_again()
    outcome.removals_repeated = service.apply_ledger()
    identity.join()
    return outcome


def _advisor_named(outcome: Outcome, username: str) -> User:
    user, is_new = User.objects.get_or_create({"password": "!"}, username=username)
    if is_new:
        user.groups.add(Group.objects.get_or_create(name=ADVISOR)[0])
        outcome.problems.append(f"Only the name of the user {username} is known. Complete it with `remy adduser`.")
    return user


def _read_the_sources_again() -> None:
    """They may have more than the memory now holds. Each client's own marks keep the rest from counting twice."""
    Mined.objects.exclude(scope__in=Client.objects.values("pk")).exclude(scope=Mined.ERASED).delete()
    Appointment.objects.update(recorded=False)
    for table in (SeenFile, Position, SyncedExport):
        table._default_manager.all().delete()


def _lines_in(path: Path) -> Iterator[str]:
    with path.open(encoding="utf-8", newline="\n") as file:
        yield from file
