"""Reads from the client master which clients there are, and whose client each is."""

import re
import unicodedata
from collections import Counter, defaultdict

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from memory import service
from memory.access import advisors
from memory.models import Client
from memory.queries.client_counts import client_ids
from policies.rulebook import Rulebook
from remy.accounts.oidc.models import Identity
from remy.models import StoppedId, UnopenedClient
from remy.sources.core.admin_acceptance import IF_INTENDED
from remy.sources.core.export_table import ExportRow
from remy.sources.core.text_cells import Cell, text_of
from remy.sources.run_report import SourceStatus, counted, list_briefly

# Up to 64 letters and digits, with only . _ or - between them, since an id names a folder.
CLIENT_ID = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9._-]{0,62}[A-Za-z0-9])?")
BAD_ROW = "A row of the client master has a bad or repeated id, no name, or an advisor who is not in Remy."
RESPELT = f"The client master spells some ids otherwise than before. {IF_INTENDED}"
LONGEST_NAME = 300  # characters of a client's name that are stored


def listed_clients(
    table: list[ExportRow],
    file_name: str,
    advisor: User,
    known: dict[str, Client],
    rules: Rulebook,
    status: SourceStatus,
    doubted_spellings: dict[str, str],
) -> dict[str, service.CoreRecord]:
    """Return a record for each client whom the client master gives to this advisor, or takes from them.

    A client whose rows cannot be used is left out, with a problem in `status`. So is each new spelling of a known
    id that is in `doubted_spellings`.
    """
    advisors_by_name = users_by_name(advisors(), rules)
    leavers_by_name = users_by_name(User.objects.exclude(pk__in=advisors()), rules)
    rows_by_id: dict[str, list[ExportRow]] = defaultdict(list)
    for row in table:
        rows_by_id[text_of(row.cells["client_id"])].append(row)
    listed = {*rows_by_id, *doubted_spellings.values()}
    missing = sorted(core_id for core_id, client in known.items() if core_id not in listed and not client.archived)

    records = {}
    unassigned: list[ExportRow] = []
    for core_id, rows in rows_by_id.items():
        row_advisors = [advisors_by_name.get(normalise_name(row.cells["advisor"])) for row in rows]
        if core_id not in known and advisor not in row_advisors:
            if not any(row_advisors):
                unassigned += rows
            continue

        first = rows[0]
        name = text_of(first.cells["name"])
        new_advisor = row_advisors[0]
        leaver = leavers_by_name.get(normalise_name(first.cells["advisor"]))
        if leaver and core_id in known and leaver.get_username() == known[core_id].core_advisor:
            new_advisor = leaver  # The client was handed over, and the client master has yet to catch up.
        cited_row = first
        if advisor in row_advisors:
            cited_row = rows[row_advisors.index(advisor)]
        where = f"{file_name}, row {cited_row.number}"

        cause = BAD_ROW
        if not CLIENT_ID.fullmatch(core_id):
            problem = f"{where}: a client id has letters and digits, with only . _ or - between them."
        elif core_id in doubted_spellings:
            earlier = doubted_spellings[core_id]
            problem = f"{where}: {core_id} looks like {earlier} misspelt, so it opens no client. {IF_INTENDED}"
            cause = RESPELT
        elif any(row.cells != first.cells for row in rows):
            problem = f"{file_name}, rows {first.number} and {rows[-1].number}: they differ, for one client id."
        elif not name:
            problem = f"{where}: the name is empty."
        elif new_advisor is None:
            problem = f"{where}: the advisor is not an advisor in Remy, so {core_id} stays where it is."
        else:
            records[core_id] = service.CoreRecord(core_id, name[:LONGEST_NAME], new_advisor)
            continue
        status.report(problem, cause=cause)

    if unassigned:
        _report_unassigned(unassigned, len(table), file_name, status)
    if missing:
        _report_missing(missing, file_name, status)
    return records


def _report_missing(core_ids: list[str], file_name: str, status: SourceStatus) -> None:
    """Report the clients who have left the client master without being closed."""
    doubt = "so it may be cut short. The last synced values stay."
    cause = f"{file_name} no longer lists some clients, {doubt}"
    status.report(f"{file_name} no longer lists {list_briefly(core_ids)}, {doubt}", cause=cause)


def _report_unassigned(rows: list[ExportRow], table_size: int, file_name: str, status: SourceStatus) -> None:
    """Report the rows whose advisor Remy does not know."""
    first = f"row {rows[0].number}"
    if len(rows) > 1:
        first = f"the first of them {first}"
    message = (
        f"{file_name} has {counted(len(rows), 'row')}, {first}, whose advisor is not "
        "an advisor in Remy. Add the user, or list their other name in core-exports.md."
    )
    # A bank may bring its advisors in one by one. But if no row is anybody's, the column is misread.
    if len(rows) == table_size:
        status.report_openly(message)
    else:
        status.notes.append(message)


def users_by_name(candidates: QuerySet[User], rules: Rulebook) -> dict[str, User]:
    """Return the users by whatever the client master may call them, except one who chose their own username."""
    unconfirmed = Identity.objects.filter(is_confirmed=False).values("user")
    by_username = {user.get_username().lower(): user for user in candidates.exclude(pk__in=unconfirmed)}

    # Where two users have one name, a username beats a listed name, and that beats an address.
    by_name = {}
    address_count = Counter(user.email.lower() for user in by_username.values() if user.email)
    for user in by_username.values():
        if address_count[user.email.lower()] == 1:
            by_name[user.email.lower()] = user
    for entry in rules.exports.advisors:
        if entry.username in by_username:
            for name in entry.also_named:
                by_name[name.lower()] = by_username[entry.username]
    by_name.update(by_username)
    return {normalise_name(name): user for name, user in by_name.items()}


def normalise_name(cell: Cell) -> str:
    """Return an advisor's name without what typing adds: letter case, wide letters, commas and a closing full stop."""
    without_commas = text_of(text_of(cell).replace(",", " "))
    return unicodedata.normalize("NFKC", without_commas).lower().removesuffix(".")


def save_unopened_clients(table: list[ExportRow], reused_ids: dict[str, str], rules: Rulebook) -> None:
    """Keep the ids of the client master's present clients whom no run looks after, for compliance to see.

    They have no memory, or their id is that of an erased or archived one.
    """
    active = client_ids(archived=False)
    archived = client_ids(archived=True)
    stopped = set(StoppedId.objects.values_list("pk", flat=True))
    stage_column = rules.schema.fields["lifecycle-stage"].column
    unopened = {}
    for row in table:
        core_id = text_of(row.cells["client_id"])
        # The id and the advisor's name are cut to the widths of the model's columns.
        client_id = reused_ids.get(core_id, core_id)[:64]
        stage = text_of(row.cells.get(stage_column, "")).lower()
        if stage:
            has_left = stage in rules.schema.archived_stages
        else:
            has_left = client_id in archived and client_id not in stopped
        if client_id and client_id not in active and not has_left:
            unopened[client_id] = text_of(row.cells["advisor"])[:150]
    if unopened == dict(UnopenedClient.objects.values_list("pk", "advisor")):
        return
    rows = [UnopenedClient(id=client_id, advisor=advisor) for client_id, advisor in unopened.items()]
    with transaction.atomic():
        UnopenedClient.objects.all().delete()
        UnopenedClient.objects.bulk_create(rows, ignore_conflicts=True)
