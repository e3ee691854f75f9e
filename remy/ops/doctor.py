"""Checks what Remy needs in order to run. Each check returns what it found, or raises."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone
from filelock import FileLock, Timeout

from memory.access import Refused, advisors
from memory.check.judge import ReaderUnavailable
from memory.models import Run
from memory.queries.client_counts import count_all_clients
from memory.queries.runs import last_of_each, worker
from memory.queries.unchecked import all_clients
from memory.reading.language_model.choice import chosen_model
from memory.reading.reader import Reader
from memory.reading.statements import Correspondence, Passage
from policies.ignored_lines import warnings_about
from policies.loading import rulebook
from remy.accounts.users import accounts_to_mend
from remy.admin.compliance.policy_editor.draft_notes import NO_APPROVER, lacks_an_approver
from remy.models import Connection
from remy.ops.data_folder import open_to_others
from remy.ops.disk_and_database_errors import trouble_with
from remy.ops.language_model_trial import count_resting, try_language_model
from remy.ops.migrate_at_start import prepare
from remy.sources.connectors.add_and_test import try_out
from remy.sources.core.finding_files import find_exports
from remy.sources.watchlists.files_and_downloads import read_watchlists

MEGABYTE = 2**20
GIGABYTE = 2**30
LEAST_FREE = 500 * MEGABYTE
MOST_RUNS_NAMED = 10  # of those that had a problem


class Finding(NamedTuple):
    """Holds the result of one check."""

    name: str
    ok: bool
    detail: str


def examine() -> Iterator[Finding]:
    """Yield the result of each check. Without a database, only that and the storage are checked."""
    yield _run("storage", _check_storage)
    database = _run("database", _check_database)
    yield database
    if not database.ok:
        return
    yield _run("worker", _check_worker)
    yield _run("policies", _check_policies)
    yield _run("model", _check_model)
    yield _run("sources", _check_sources)
    yield _run("users", _check_users)
    if chosen_model().url:
        yield _run("language model", _check_language_model)
    for source in Connection.objects.filter(paused=False):
        yield _run(str(source), partial(_check_connection, source))


def _run(name: str, check: Callable[[], str]) -> Finding:
    """Run one check, and turn what it returns or raises into a finding."""
    try:
        return Finding(name, True, check())
    except (Refused, ReaderUnavailable) as refusal:
        return Finding(name, False, str(refusal))
    except (OSError, DatabaseError) as error:
        return Finding(name, False, trouble_with(error))


def _check_storage() -> str:
    """Check that the data folder can be written, is private, has room, and has working file locks."""
    home = settings.REMY_HOME
    for folder in (home, home / "kb", home / "locks"):
        folder.mkdir(exist_ok=True)
        with NamedTemporaryFile(dir=folder, prefix=".doctor", buffering=0) as file:
            file.write(b"x")
    exposed = open_to_others()
    if exposed:
        paths = ", ".join(map(str, exposed))
        raise Refused(f"Other accounts have access to {paths}. Give Remy a folder of its own, which its account owns.")
    free = shutil.disk_usage(home / "kb").free
    if free < LEAST_FREE:
        raise Refused(f"Only {free // MEGABYTE} MB are free in {home}.")
    try:  # Where locks work, taking the same one twice times out.
        with FileLock(home / "locks" / ".doctor"), FileLock(home / "locks" / ".doctor", timeout=0):
            raise Refused("File locks do not work on this volume, so two processes could write at once.")
    except Timeout:
        return f"{home} is private, can be written, has working locks and {free // GIGABYTE} GB free."


def _check_database() -> str:
    """Check that the database is migrated, and that every client's folder is up to date."""
    obstacle = prepare()
    if obstacle:
        raise Refused(obstacle)
    behind = all_clients().filter(unpublished=True).count()
    if behind:
        raise Refused(f"The folders of {behind} clients cannot be written. Nothing is lost.")
    return f"{connection.display_name}, migrated, with {count_all_clients()} clients."


def _check_worker() -> str:
    is_alive, seen = worker()
    when = "None has ever run."
    if seen:
        when = f"It was last seen on {timezone.localtime(seen):%Y-%m-%d at %H:%M}."
    if not is_alive:
        raise Refused(f"No worker is running. {when} Start `remy serve` or `remy worker`.")
    return when


def _check_policies() -> str:
    """Check that the bank's files are in force and can be changed, and warn of their lines that have no effect."""
    rules = rulebook()
    warnings = warnings_about(rules)
    if rules.governance.requires_second_approver and lacks_an_approver():
        warnings.append(NO_APPROVER)
    if rules.problems:
        raise Refused(" ".join([*rules.problems, *warnings]))
    if warnings:
        return f"All are in force. Warning: {' '.join(warnings)}"
    return "All are valid."


def _check_model() -> str:
    """Check that the built-in reader finds a fact in a plain sentence."""
    sample = Correspondence((Passage("I plan to retire in 2031.", "client", timezone.localdate()),))
    if not Reader(rulebook()).read_locally(sample).statements:
        raise Refused("The model loads, but finds no fact in a plain sentence.")
    return "The local encoder answers."


def _check_language_model() -> str:
    works, words = try_language_model()
    if not works:
        raise Refused(words)
    resting = count_resting()
    if resting:
        words += f" Items that rest after repeated failures: {resting}. `remy refresh --retry` sends them again."
    return words


def _check_sources() -> str:
    """Check that there are exports and a sanctions list, and that each job's last run was complete."""
    rules = rulebook()
    exports, _ = find_exports(rules)
    if not exports and not Connection.objects.exists():
        raise Refused("There is no export in inbox/core/, and no live source.")
    watchlists, lists = read_watchlists(timezone.localdate(), rules.screening.thresholds.list_is_old_after_days)
    troubled = last_of_each(Run.objects.filter(advisor__in=advisors())).exclude(state=Run.State.COMPLETE)
    problems = list(lists.problems)
    if not watchlists:
        problems.append("There is no sanctions list, so nobody is screened.")
    problems += [f"The last {run.job} run of {run.advisor} was {run.state}." for run in troubled[:MOST_RUNS_NAMED]]
    if problems:
        raise Refused(" ".join(problems))
    return f"{len(exports)} exports and {len(watchlists)} lists. No job's last run had a problem."


def _check_users() -> str:
    problems = accounts_to_mend()
    if problems:
        raise Refused(" ".join(problems))
    return "Each advisor has an address of their own."


def _check_connection(source: Connection) -> str:
    works, words = try_out(source)
    if not works:
        raise Refused(words)
    return words
