"""Whose client is whose, as the client master has it."""

import re
import unicodedata
from collections import Counter, defaultdict

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from memory import service
from memory.access import advisors
from memory.models import Client, Removal
from policies.rulebook import Rulebook
from remy.accounts.oidc.models import Identity
from remy.models import UnopenedClient
from remy.sources.core.cells import Cell, loose_id, text_of
from remy.sources.core.exports import IF_INTENDED
from remy.sources.core.tables import Row
from remy.sources.status import SourceStatus, counted, list_briefly

CLIENT_ID = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9._-]{0,62}[A-Za-z0-9])?")  # it names a folder


def _as_name(cell: Cell) -> str:
    """Return an advisor's name without what typing adds: letter case, wide letters and a closing full stop."""
    return unicodedata.normalize("NFKC", text_of(cell)).lower().removesuffix(".")


def _by_name(candidates: QuerySet[User], rules: Rulebook) -> dict[str, User]:
    """Return the users by whatever the client master may call them, except one who chose their own username."""
    unconfirmed = Identity.objects.filter(is_confirmed=False).values("user")
    users = {user.get_username().lower(): user for user in candidates.exclude(pk__in=unconfirmed)}
    listed = (entry for entry in rules.exports.advisors if entry.username in users)
    names = {name.lower(): users[entry.username] for entry in listed for name in entry.also_named}
    holders = Counter(user.email.lower() for user in users.values() if user.email)
    addresses = {user.email.lower(): user for user in users.values() if holders[user.email.lower()] == 1}
    return {_as_name(name): user for name, user in (addresses | names | users).items()}


def listed_clients(
    table: list[Row],
    file: str,
    advisor: User,
    known: dict[str, Client],
    rules: Rulebook,
    status: SourceStatus,
    *,
    accept: bool,
) -> dict[str, service.CoreRecord]:
    """The clients that the client master gives to this advisor, or takes from them."""
    problems, unassigned, colleagues = status.problems, [], _by_name(advisors(), rules)
    leavers = _by_name(User.objects.exclude(pk__in=advisors()), rules)
    rows_of: dict[str, list[Row]] = defaultdict(list)
    for row in table:
        rows_of[text_of(row.cells["client_id"])].append(row)
    missing = sorted(key for key, client in known.items() if key not in rows_of and not client.archived)
    respelt = {} if accept else {loose_id(key): key for key in missing}
    records = {}
    for client_id, rows in rows_of.items():
        owners = [colleagues.get(_as_name(row.cells["advisor"])) for row in rows]
        if client_id not in known and advisor not in owners:
            unassigned += [] if any(owners) else rows
            continue
        name, where = (
            text_of(rows[0].cells["name"]),
            f"{file}, row {rows[owners.index(advisor) if advisor in owners else 0].number}",
        )
        leaver = leavers.get(_as_name(rows[0].cells["advisor"]))
        if leaver and client_id in known and leaver.get_username() == known[client_id].core_advisor:
            owners[0] = leaver  # The client was handed over, and the client master has yet to catch up.
        if not CLIENT_ID.fullmatch(client_id):
            problems.append(f"{where}: a client id has letters and digits, with only . _ or - between them.")
        elif client_id not in known and loose_id(client_id) in respelt:
            earlier = respelt[loose_id(client_id)]
            problems.append(f"{where}: {client_id} looks like {earlier} misspelt, so it opens no client. {IF_INTENDED}")
        elif any(row.cells != rows[0].cells for row in rows):
            problems.append(f"{file}, rows {rows[0].number} and {rows[-1].number}: they differ, for one client id.")
        elif not name:
            problems.append(f"{where}: the name is empty.")
        elif owners[0] is None:
            problems.append(f"{where}: the advisor is not an advisor in Remy, so {client_id} stays where it is.")
        else:
            records[client_id] = service.CoreRecord(client_id, name[:300], owners[0])
    if unassigned:
        first = "the first of them row" if unassigned[1:] else "row"
        # A bank may bring its advisors in one by one. But if no row is anybody's, the column is misread.
        (problems if len(unassigned) == len(table) else status.notes).append(
            f"{file} has {counted(len(unassigned), 'row')}, {first} {unassigned[0].number}, whose advisor is not "
            "an advisor in Remy. Add the user, or list their other name in core-exports.md."
        )
    if missing:
        named = list_briefly(missing)
        problems.append(f"{file} no longer lists {named}, so it may be cut short. The last synced values stay.")
    return records


def note_unopened(table: list[Row], reused: dict[str, str], rules: Rulebook) -> None:
    """Keep the ids of the client master's present clients who have no memory, for compliance to see."""
    opened = set(Client.objects.values_list("pk", flat=True))
    erasures = Removal.objects.filter(kind=Removal.Kind.ERASURE).exclude(done_at=None)
    erased = set(erasures.values_list("client", flat=True))
    stage_column = rules.schema.fields["lifecycle-stage"].column
    unopened = {}
    for row in table:
        key = text_of(row.cells["client_id"])
        client_id = reused.get(key, key)[:64]
        has_left = text_of(row.cells.get(stage_column, "")).lower() in rules.schema.archived_stages
        if client_id and client_id not in opened and client_id not in erased and not has_left:
            unopened[client_id] = text_of(row.cells["advisor"])[:150]
    if unopened != dict(UnopenedClient.objects.values_list("pk", "advisor")):
        with transaction.atomic():
            UnopenedClient.objects.all().delete()
            rows = [UnopenedClient(id=key, advisor=named) for key, named in unopened.items()]
            UnopenedClient.objects.bulk_create(rows, ignore_conflicts=True)
