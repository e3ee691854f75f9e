"""A restore brings back the database from `kb/`, or both from a backup. It can be repeated."""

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
from memory.models import Appointment, Mined
from memory.queries.client_counts import bank_has_clients
from memory.queries.unchecked import all_clients
from policies import files
from policies.models import PolicyVersion
from remy.configuration.versions import restore_changes
from remy.models import Position, SeenFile, SyncedExport, UnreadItem
from remy.ops import backup_rows, lost_database
from remy.ops.backup import TABLES

Words = Mapping[str, Sequence[str]]  # what compliance has typed again, by the id of a purge or an erasure
UNFINISHED = "A restore is running, or did not finish. If it has stopped, run the same `remy restore` again."
BEHIND = "The database lacks a removal or a decision that kb/ knows of."
NO_LEDGER = (
    "This machine had no kb/.remy/removals/, so Remy knows of no forget, removal, hold or handover since the backup. "
    "If you have a newer copy of that folder, lay it over this one and run: remy restore"
)


@dataclass
class RestoreReport:
    """An outcome says what a restore did, and what it could not do."""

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
    lines, problems = backup_rows.read_filed_away()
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
            later_lines = backup_rows.filed_away_since((folder / TABLES).stat().st_mtime)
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


def bring_level(*, may_restore: bool) -> str:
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
    backup_rows.load_users(read_lines())
    backup_rows.load_users(later_lines)
    for client, is_changed, problem in service.restore_clients(user_named, homes):
        outcome.clients += 1
        outcome.rebuilt += is_changed
        if problem:
            outcome.problems.append(f"{client} was not restored: {problem}.")
        report(f"Restoring client {outcome.clients}")
    if is_fresh:
        backup_rows.load_other_rows(read_lines())
    elif outcome.rebuilt:
        _read_the_sources_again()
    outcome.problems += restore_changes()
    outcome.notes += backup_rows.keep_access_ended(later_lines)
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
