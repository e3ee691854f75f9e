"""Brings back the database from `kb/`, or both from a backup. It can be repeated."""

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

from django.conf import settings
from django.contrib.auth.models import Group, User

from memory import service
from memory.access import ADVISOR, Refused
from memory.models import Appointment, Client, Mined
from policies import files
from policies.models import PolicyVersion
from remy.models import Position, SeenFile, SyncedExport
from remy.ops import identity, tables
from remy.ops.backup import TABLES

Words = Mapping[str, Sequence[str]]  # by the id of a purge or an erasure
UNFINISHED = "A restore is running, or did not finish. If it has stopped, run the same `remy restore` again."
BEHIND = "The database lacks a removal or a decision that kb/ knows of."
NO_LEDGER = (
    "This machine had no kb/.remy/removals/, so Remy knows of no forget, removal, hold or handover since the backup. "
    "If you have a newer copy of that folder, lay it over this one and run: remy restore"
)


@dataclass
class Outcome:
    clients: int = 0
    rebuilt: int = 0
    removals_repeated: int = 0
    repeated: list[service.Repeated] = field(default_factory=list)  # the removals and all other decisions
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        lines = [*self.problems, f"Rebuilt {self.rebuilt} of {self.clients} clients."]
        if self.repeated:
            lines.append("Applied again:")
            lines += (f"  {one}" for one in self.repeated)
        return [*lines, *self.notes]


def restore(report: Callable[[str], None], words: Words | None = None) -> Outcome:
    ledger = service.Ledger(words=words)
    lines, problems = tables.filed_away()
    with _under_way():
        outcome = _restore(lambda: lines, None, ledger, report, is_fresh=identity.is_lost())
    outcome.problems += problems
    return outcome


def restore_backup(archive: Path, report: Callable[[str], None], words: Words | None = None) -> Outcome:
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
        homes = folder / "kb" / "home"
        ledger = service.Ledger(homes, words)
        is_alone = not service.has_a_ledger()
        is_fresh = identity.is_lost() or not Client.objects.exists()
        later = tables.filed_away_since((folder / TABLES).stat().st_mtime) if is_fresh else []
        with _under_way():
            if is_fresh:
                _take_over(folder / "kb")
            outcome = _restore(
                partial(_lines_in, folder / TABLES), homes, ledger, report, is_fresh=is_fresh, later=later
            )
        if is_fresh and is_alone:
            outcome.notes.append(NO_LEDGER)
        return outcome


def bring_level(*, may_restore: bool) -> str:
    """Restore a database that was put back from before a removal or a decision. Return why Remy cannot run, if so."""
    if identity.is_lost():
        return identity.LOST
    if _marker().exists():
        return UNFINISHED
    identity.join()
    service.start_ledger()
    try:
        if service.is_database_behind():
            if not may_restore:
                return BEHIND
            print(f"{BEHIND} Remy restores it.", *restore(lambda _: None).lines(), sep="\n", file=sys.stderr)
    except Refused as refusal:
        return f"{refusal} Remy does not run until `remy restore` has succeeded."
    return ""


@contextmanager
def _under_way() -> Iterator[None]:
    """Keep every other command from running, until a restore has come to its end."""
    files.replace(_marker(), "")
    yield
    _marker().unlink()


def _marker() -> Path:
    return Path(settings.REMY_HOME, "unfinished-restore")


def _take_over(kb: Path) -> None:
    """Take the backup's rules and their history. The ledger only ever grows."""
    PolicyVersion.objects.all().delete()
    shutil.rmtree(files.own_folder() / "policies", ignore_errors=True)
    for ours in (files.bank_folder(), files.own_folder()):
        if (kb / ours.name).is_dir():
            shutil.copytree(kb / ours.name, ours, dirs_exist_ok=True)


def _restore(
    lines: Callable[[], Iterable[str]],
    homes: Path | None,
    ledger: service.Ledger,
    report: Callable[[str], None],
    *,
    is_fresh: bool,
    later: Sequence[str] = (),
) -> Outcome:
    """`later` are the users and cover as the knowledge base has had them since the backup."""
    outcome = Outcome()
    user_named = partial(_advisor_named, outcome)
    ledger.write_down()
    PolicyVersion.restore()
    tables.load_users(lines())
    tables.load_users(later)
    for client, is_changed, problem in service.restore_clients(user_named, homes):
        outcome.clients += 1
        outcome.rebuilt += is_changed
        if problem:
            outcome.problems.append(f"{client} was not restored: {problem}.")
        report(f"Restoring client {outcome.clients}")
    if is_fresh:
        tables.load_the_rest(lines())
    elif outcome.rebuilt:
        _read_the_sources_again()
    outcome.notes += tables.keep_access_ended(later)
    removals, decisions = ledger.apply(user_named)
    outcome.removals_repeated = len(removals)
    outcome.repeated = sorted([*removals, *decisions], key=lambda one: (one.client, one.at))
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
