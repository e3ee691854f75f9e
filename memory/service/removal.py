"""Carries out what a purge or an erasure has recorded that it touches.

The record holds ids and positions, and no words. The first time and every repeat, after a crash or on an older copy,
work from it alone, so each changes the same passages and no others.
"""

import json
import logging
import time
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import partial
from typing import Literal

from django.apps import apps
from django.db import DatabaseError, connection, transaction
from django.db.backends.utils import CursorWrapper
from django.forms import model_to_dict

from memory.access import Refused
from memory.facts.fact import Fact, Value
from memory.models import Client, FactRow, Mined, Removal, Worded
from memory.queries.traces import texts_in
from memory.service import outcomes
from memory.service.writing import catch_up, each_locked, write_alone
from memory.store.changes import Action
from memory.store.draft import Draft
from memory.store.folder import lock
from memory.store.ledger import certificates, decision_files
from memory.store.publish import remove_files_of
from memory.store.scrub import Cut, Eraser, after_cuts, rewrite, texts_of
from memory.store.verify import faults_in_journal
from memory.text.account_names import people_in
from memory.text.mail_addresses import ADDRESS_MARK, addresses_in, mark_of
from memory.uploads import delete_upload
from policies import files
from policies.loading import rulebook
from policies.rules.schema import BELONGS_TO, CONFIRMED_ADDRESSES


class Touch(Value):
    """One thing that a removal changes: a fact that goes whole, words in a place of a folder, a row or an upload.

    A `passage` is cut out of a row that otherwise stays.
    """

    kind: Literal["fact", "words", "row", "passage", "upload"]
    client: str = ""
    id: str
    cuts: tuple[Cut, ...] = ()
    spares_source: bool = False  # of a fact: only its passage is barred from mining, and not the whole source


def id_of_row(row: Worded) -> str:
    return f"{row._meta.label_lower} {row.pk}"


def touches_of(removal: Removal) -> list[Touch]:
    return [Touch.model_validate(touch) for touch in removal.touched or ()]


def carry_out(removal: Removal, actor: str) -> bool:
    """Do whatever is left of a certified removal, and return whether any folder or row still had to change."""
    touches = touches_of(removal)
    has_changed = False
    folders = {touch.client for touch in touches if touch.kind in ("fact", "words")}
    for client in Client.objects.filter(pk__in=folders).order_by("pk"):
        if _is_left_to_do(client, touches):
            write_alone(client.id, actor, partial(strike, removal=removal))
            has_changed = True
    for touch in touches:
        if touch.kind in ("row", "passage"):
            before = _texts_of_row(touch)
            if touch.kind == "row":
                _strike_row(touch, removal)
            else:
                _cut_row(touch)
            has_changed = has_changed or _texts_of_row(touch) != before
        elif touch.kind == "upload":
            delete_upload(touch.id)
    if removal.kind == Removal.Kind.ERASURE and Client.objects.filter(pk=removal.client).exists():
        with lock(removal.client):
            delete_client(removal.client)
        has_changed = True
    return has_changed


def strike(draft: Draft, removal: Removal) -> None:
    """Make the removal's changes in one client's whole past."""
    client = draft.client
    require_sound_journal(client)
    touches = touches_of(removal)
    cuts = _cuts_in(client, touches)
    states = states_of(client, _facts_in(client, touches))
    # The draft must not load a fact before it is rewritten.
    latest = {fact.id: fact for fact in states}
    barred = {fact.id for fact in latest.values() if fact.status != "history"}
    spared = {state.id for state in states_of(client, [touch.id for touch in touches if touch.spares_source])}
    eraser = Eraser(lambda place, slot, text: after_cuts(cuts[place], slot, text), states, barred, spared)
    draft.resealed = rewrite(client, eraser)
    draft.rebuild = True
    client.rewritten = True
    draft.log(Action.REMOVED_WORDS, because=str(removal))
    for fact in draft.find(id=eraser.gone):
        outcomes.retire(draft, fact, "purged", Action.PURGED, str(removal))


def require_sound_journal(client: Client) -> None:
    """Refuse a journal that does not verify, since new digests would vouch for whatever was done to it."""
    for fault in faults_in_journal(client):
        raise Refused(f"Client {client.id} does not verify: {fault}.")


@transaction.atomic
def delete_client(client_id: str) -> None:
    """Delete a client's rows, but keep the marks of their items and addresses, so that neither is mined again."""
    marks = Mined.objects.filter(scope=client_id)
    kept = [Mined(scope=Mined.ERASED, mark=one.mark, source=one.source) for one in marks]
    for address in _own_addresses(client_id):
        kept.append(Mined(scope=Mined.ERASED, mark=mark_of(address), source=ADDRESS_MARK))
    Mined.objects.bulk_create(kept, ignore_conflicts=True)
    marks.delete()
    Client.objects.filter(pk=client_id).delete()


def _own_addresses(client_id: str) -> set[str]:
    """Return each address that the client has had, from the core system or confirmed by the advisor."""
    rows = FactRow.objects.filter(client=client_id, until=None, status__in=("current", "history"))
    addresses = set()
    for row in rows.filter(field__in=("email", "household", CONFIRMED_ADDRESSES)).select_related("client"):
        fact = row.fact
        holders = (row.client.name, *people_in(row.client.name))
        if fact.field == "email" or fact.cells.get(BELONGS_TO) in holders:
            addresses.update(addresses_in(fact.text))
        elif fact.text in holders:
            addresses.update(addresses_in(fact.cells.get("email", "")))
    return addresses


def states_of(client: Client, fact_ids: Collection[str]) -> list[Fact]:
    """Return every state of the facts, and of those that were merged into them."""
    rows = FactRow.objects.filter(client=client).exclude(status="purged")
    ids = set(fact_ids)
    merged = rows.filter(status="merged").values_list("fact_id", flat=True)
    # A card that was edited twice is two steps from the fact that it became.
    while further := set(merged.filter(data__successor__in=list(ids))) - ids:
        ids |= further
    return [row.fact for row in rows.filter(fact_id__in=ids).order_by("pk")]


def _is_left_to_do(client: Client, touches: Sequence[Touch]) -> bool:
    if states_of(client, _facts_in(client, touches)):
        return True
    cuts = _cuts_in(client, touches)
    for place, texts in texts_of(client).items() if cuts else ():
        if any(after_cuts(cuts[place], slot, text) != text for slot, text in texts):
            return True
    return False


def _facts_in(client: Client, touches: Sequence[Touch]) -> set[str]:
    return {touch.id for touch in touches if touch.kind == "fact" and touch.client == client.id}


def _cuts_in(client: Client, touches: Sequence[Touch]) -> dict[str, list[Cut]]:
    cuts: dict[str, list[Cut]] = defaultdict(list)
    for touch in touches:
        if touch.client == client.id and touch.kind != "row" and touch.cuts:
            cuts[touch.id] += touch.cuts
    return cuts


def _strike_row(touch: Touch, removal: Removal) -> None:
    """After a restore another row can have the same key, so the row must still hold what it was listed for."""
    row = _row_of(touch)
    if row is None:
        return
    ids = {removal.client, *(one.id for one in touches_of(removal) if one.kind == "fact")}
    if any(text in ids or after_cuts(touch.cuts, "", text) != text for text in texts_in(row)):
        row.strike()


def _cut_row(touch: Touch) -> None:
    def cut(value: object) -> object:
        if isinstance(value, dict):
            return {name: cut(part) for name, part in value.items()}
        if isinstance(value, list):
            return [cut(part) for part in value]
        return after_cuts(touch.cuts, "", value) if isinstance(value, str) else value

    row = _row_of(touch)
    if row is None:
        return
    changed = {name: cut(value) for name, value in model_to_dict(row).items() if cut(value) != value}
    if changed:
        type(row)._default_manager.filter(pk=row.pk).update(**changed)


def _texts_of_row(touch: Touch) -> list[str]:
    row = _row_of(touch)
    return texts_in(row) if row else []


def _row_of(touch: Touch) -> Worded | None:
    label, _, key = touch.id.partition(" ")
    row: Worded | None = apps.get_model(label)._default_manager.filter(pk=key).first()
    return row


logger = logging.getLogger(__name__)
UNFILED_CARDS = "cards.jsonl.gz"
PATIENCE = 50  # tenths of a second
NOTHING_OLDER = """
    SELECT pg_snapshot_xmin(pg_current_snapshot()) > %(now)s::xid8 AND NOT EXISTS (
        SELECT FROM (
            SELECT backend_xmin FROM pg_stat_activity WHERE datname IS NULL OR datname = current_database()
            UNION SELECT s.xmin FROM pg_replication_slots s
        ) AS readers (oldest) WHERE age(oldest) >= age(%(now)s::xid8::xid)
    )
"""


def sweep() -> bool:
    """Whether nothing is left to do. What fails now is tried again by the next command or run."""
    done = Removal.objects.exclude(done_at=None).order_by("done_at")
    if not (unswept := list(done.filter(swept=False))):
        return True
    try:
        for certificate in done.values(*Removal.CERTIFIED):
            if not (path := certificates() / f"{certificate['id']}.json").exists():
                files.replace(path, json.dumps(certificate, default=str) + "\n")
        for removal in unswept:
            carry_out(removal, removal.approved_by or removal.requested_by)
            if removal.kind == Removal.Kind.ERASURE:
                remove_files_of(removal.client)
                for path in decision_files(removal.client):
                    path.unlink(missing_ok=True)
        (files.own_folder() / UNFILED_CARDS).unlink(missing_ok=True)  # it is written anew within a minute
        for client in each_locked(Client.objects.filter(rewritten=True)):
            catch_up(client, rulebook().schema)
        is_clean = _compact() and not Client.objects.filter(rewritten=True).exists()
    except (OSError, DatabaseError, Refused):
        logger.exception("A purge or erasure could not be finished.")
        return False
    return is_clean and bool(done.filter(pk__in=[removal.pk for removal in unswept]).update(swept=True))


def _compact() -> bool:
    """Deleted rows linger in free pages and in SQLite's write-ahead log, until both are written afresh."""
    if connection.in_atomic_block:
        return False
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            tables = connection.introspection.django_table_names(only_existing=True)
            # The planner's statistics quote sample values.
            return _vacuum(cursor, tables) and _vacuum(cursor, ["pg_statistic"])
        cursor.execute("VACUUM")
        is_blocked, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_blocked


def _vacuum(cursor: CursorWrapper, tables: list[str]) -> bool:
    """PostgreSQL copies a deleted row along for as long as any older transaction could still see it."""
    [now] = cursor.execute("SELECT pg_current_xact_id()::text").fetchone()
    for _ in range(PATIENCE):
        if cursor.execute(NOTHING_OLDER, {"now": now}).fetchone()[0]:
            cursor.execute(f"VACUUM (FULL, ANALYZE) {', '.join(map(connection.ops.quote_name, tables))}")
            return True
        time.sleep(0.1)
    return False
