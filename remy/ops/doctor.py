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
from memory.check.matching import ReaderUnavailable
from memory.models import Client, Run
from memory.queries.runs import last_of_each, worker
from memory.reading.reader import Reader
from memory.reading.statements import Correspondence, Passage
from policies.loading import rulebook
from remy.accounts.roles import accounts_to_mend
from remy.cli import prepare
from remy.models import Connection
from remy.ops.errors import trouble_with
from remy.ops.home import open_to_others
from remy.ops.language_model import count_resting, try_language_model
from remy.sources.connectors.setup import try_out
from remy.sources.core.exports import find_exports
from remy.sources.watchlists.fetching import read_watchlists

LEAST_FREE = 500 * 2**20


class Finding(NamedTuple):
    name: str
    ok: bool
    detail: str


def examine() -> Iterator[Finding]:
    yield _run("storage", _storage)
    yield (database := _run("database", _database))
    if database.ok:
        checks = {"worker": _worker, "policies": _policies, "model": _model, "sources": _sources, "users": _users}
        if settings.REMY_LLM_URL:
            checks["language model"] = _language_model
        checks |= {str(one): partial(_connection, one) for one in Connection.objects.filter(paused=False)}
        yield from (_run(name, check) for name, check in checks.items())


def _run(name: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(name, True, check())
    except (Refused, ReaderUnavailable) as refusal:
        return Finding(name, False, str(refusal))
    except (OSError, DatabaseError) as error:
        return Finding(name, False, trouble_with(error))


def _storage() -> str:
    home = settings.REMY_HOME
    for folder in (home, home / "kb", home / "locks"):
        folder.mkdir(exist_ok=True)
        with NamedTemporaryFile(dir=folder, prefix=".doctor", buffering=0) as file:
            file.write(b"x")
    if exposed := open_to_others():
        paths = ", ".join(map(str, exposed))
        raise Refused(f"Other accounts have access to {paths}. Give Remy a folder of its own, which its account owns.")
    if (free := shutil.disk_usage(home / "kb").free) < LEAST_FREE:
        raise Refused(f"Only {free // 2**20} MB are free in {home}.")
    try:
        with FileLock(home / "locks" / ".doctor"), FileLock(home / "locks" / ".doctor", timeout=0):
            raise Refused("File locks do not work on this volume, so two processes could write at once.")
    except Timeout:
        return f"{home} is private, can be written, has working locks and {free // 2**30} GB free."


def _database() -> str:
    if obstacle := prepare():
        raise Refused(obstacle)
    if behind := Client.objects.filter(unpublished=True).count():
        raise Refused(f"The folders of {behind} clients cannot be written. Nothing is lost.")
    return f"{connection.display_name}, migrated, with {Client.objects.count()} clients."


def _worker() -> str:
    is_alive, seen = worker()
    when = f"It was last seen on {timezone.localtime(seen):%Y-%m-%d at %H:%M}." if seen else "None has ever run."
    if not is_alive:
        raise Refused(f"No worker is running. {when} Start `remy serve` or `remy worker`.")
    return when


def _policies() -> str:
    if problems := rulebook().problems:
        raise Refused(" ".join(problems))
    return "All are valid."


def _model() -> str:
    sample = Correspondence((Passage("I plan to retire in 2031.", "client", timezone.localdate()),))
    if not Reader(rulebook()).read_locally(sample).statements:
        raise Refused("The model loads, but finds no fact in a plain sentence.")
    return "The local encoder answers."


def _language_model() -> str:
    works, words = try_language_model()
    if not works:
        raise Refused(words)
    if resting := count_resting():
        words += f" Items that rest after repeated failures: {resting}. `remy refresh --retry` sends them again."
    return words


def _sources() -> str:
    rules = rulebook()
    if not (exports := find_exports(rules)[0]) and not Connection.objects.exists():
        raise Refused("There is no export in inbox/core/, and no live source.")
    watchlists, lists = read_watchlists(timezone.localdate(), rules.screening.thresholds.list_is_old_after_days)
    troubled = last_of_each(Run.objects.filter(advisor__in=advisors())).exclude(state=Run.State.COMPLETE)
    problems = [*lists.problems, *["There is no sanctions list, so nobody is screened."] * (not watchlists)]
    problems += [f"The last {run.job} run of {run.advisor} was {run.state}." for run in troubled[:10]]
    if problems:
        raise Refused(" ".join(problems))
    return f"{len(exports)} exports and {len(watchlists)} lists. No job's last run had a problem."


def _users() -> str:
    if problems := accounts_to_mend():
        raise Refused(" ".join(problems))
    return "Each advisor has an address of their own."


def _connection(one: Connection) -> str:
    works, words = try_out(one)
    if not works:
        raise Refused(words)
    return words
