"""Syncs one advisor's clients from the core exports."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection

from django.contrib.auth.models import User

from memory import service
from memory.access import advisors, clients_of
from memory.briefs.occasion import LiveRead
from memory.models import Client
from memory.reading.reader import Reader
from policies.rulebook import Rulebook
from remy.jobs.work import Work
from remy.models import SyncedExport
from remy.sources.exports import CLIENTS, find_exports, read_export
from remy.sources.mirror import mirror_rows, text_of
from remy.sources.status import SourceStatus
from remy.sources.tables import Row, TableError

CLIENT_ID = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9._-]{0,62}[A-Za-z0-9])?")  # it names a folder


def sync_core(work: Work, *fields: str) -> None:
    """A monitor names the fields that it relies on, and only their exports are read with the client master."""
    declared = work.rules.schema.fields
    only = {CLIENTS, *(declared[name].export for name in fields if name in declared)} if fields else None
    known = clients_of(work.advisor).filter(advisor=work.advisor).in_bulk()
    status, tally = _sync(work.advisor, known, work.reader, work.report, accept=work.accept_exports, only=only)
    work.sources.append(status)
    work.tally += tally


def read_live(client: Client, exports: Collection[str], reader: Reader) -> LiveRead:
    """Syncs one client now, because something is about to rely on the figures."""
    status, _ = _sync(client.advisor, {client.id: client}, reader, lambda _: None, only=exports, opens=False)
    client.refresh_from_db()
    return LiveRead(status.supplied, tuple(status.problems))


def _sync(
    advisor: User,
    known: dict[str, Client],
    reader: Reader,
    report: Callable[[str], None],
    *,
    accept: bool = False,
    only: Collection[str] | None = None,
    opens: bool = True,
) -> tuple[SourceStatus, service.Tally]:
    """`only` limits it to some exports. Unless it `opens` new ones, it keeps to the known clients."""
    rules, status, tally = reader.rules, SourceStatus("core"), service.Tally()
    wanted = [name for name in rules.exports.exports if only is None or name in only]
    found, unknown = find_exports(rules)
    files = {name: file for name, file in found.items() if name in wanted}
    last_synced = dict(SyncedExport.objects.filter(name__in=wanted).values_list("name", "day"))
    status.supplied = bool(files or last_synced)
    status.notes += [f"{name} is not an export that core-exports.md names." for name in unknown]

    tables = {}
    for name in wanted:
        try:
            if name in files:
                tables[name] = read_export(name, files[name], rules, accept=accept)
                status.notes.append(f"Used {files[name].path.name} of {files[name].day}.")
            elif name in last_synced:
                raise TableError(f"The export “{name}” is missing.")
        except TableError as error:
            fallback = f" Its values are those of the sync of {last_synced[name]}." if name in last_synced else ""
            status.problems.append(f"{error}{fallback}")
    status.usable = CLIENTS in tables or (bool(tables) and CLIENTS not in files.keys() | last_synced.keys())

    listed = {}
    if CLIENTS in tables:
        rows = [row for row in tables[CLIENTS].rows if opens or text_of(row.cells["client_id"]) in known]
        listed = _listed(rows, files[CLIENTS].path.name, advisor, known, _advisors_by_name(rules), status)
    records = {key: service.CoreRecord(key, client.name, None) for key, client in known.items()} | listed
    # Once the client master drops a client, their absence from the other exports says nothing either.
    covered = listed if CLIENTS in tables else records
    for name, table in tables.items():
        values, refused = mirror_rows(name, files[name], table, covered, rules)
        status.problems += refused
        for client_id in covered:
            records[client_id].exports[name] = values[client_id]

    for n, record in enumerate(covered.values() if tables else (), 1):
        report(f"Syncing client {n} of {len(covered)}")
        tally += service.sync(record, judge=reader)
    if tally.pop("waiting", 0):
        status.problems.append("Free text waits for the next run, because the exclusion screen could not run.")
    status.read = len(covered) if tables else 0
    return status, tally


def _advisors_by_name(rules: Rulebook) -> dict[str, User]:
    users = {user.get_username().lower(): user for user in advisors()}
    listed = (entry for entry in rules.exports.advisors if entry.username in users)
    names = {name.lower(): users[entry.username] for entry in listed for name in entry.also_named}
    return {user.email.lower(): user for user in users.values() if user.email} | names | users


def _listed(
    table: list[Row],
    file: str,
    advisor: User,
    known: dict[str, Client],
    colleagues: dict[str, User],
    status: SourceStatus,
) -> dict[str, service.CoreRecord]:
    """The clients that the client master gives to this advisor, or takes from them."""
    problems, unassigned = status.problems, []
    rows_of: dict[str, list[Row]] = defaultdict(list)
    for row in table:
        rows_of[text_of(row.cells["client_id"])].append(row)
    records = {}
    for client_id, rows in rows_of.items():
        owners = [colleagues.get(text_of(row.cells["advisor"]).lower()) for row in rows]
        if client_id not in known and advisor not in owners:
            unassigned += [] if any(owners) else rows
            continue
        name, where = (
            text_of(rows[0].cells["name"]),
            f"{file}, row {rows[owners.index(advisor) if advisor in owners else 0].number}",
        )
        if not CLIENT_ID.fullmatch(client_id):
            problems.append(f"{where}: a client id has letters and digits, with only . _ or - between them.")
        elif any(row.cells != rows[0].cells for row in rows):
            problems.append(f"{file}, rows {rows[0].number} and {rows[-1].number}: they differ, for one client id.")
        elif not name:
            problems.append(f"{where}: the name is empty.")
        elif owners[0] is None:
            problems.append(f"{where}: the advisor is not an advisor in Remy, so {client_id} stays where it is.")
        else:
            records[client_id] = service.CoreRecord(client_id, name[:300], owners[0])
    if unassigned:
        # A bank may bring its advisors in one by one. But if no row is anybody's, the column is misread.
        (problems if len(unassigned) == len(table) else status.notes).append(
            f"{file} has {len(unassigned)} rows, the first of them row {unassigned[0].number}, whose advisor is not "
            "an advisor in Remy. Add the user, or list their other name in core-exports.md."
        )
    if missing := sorted(key for key, client in known.items() if key not in rows_of and not client.archived):
        named = ", ".join(missing[:5]) + (f" and {len(missing) - 5} more" if missing[5:] else "")
        problems.append(f"{file} no longer lists {named}, so it may be cut short. The last synced values stay.")
    return records
