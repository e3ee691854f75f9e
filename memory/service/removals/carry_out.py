"""This module carries out what a purge or an erasure has recorded that it touches.

The record holds ids and positions, and no words. The first time and every repeat, after a crash or on an older copy,
work from it alone, so each changes the same passages and no others.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import partial
from typing import Literal

from django.apps import apps
from django.db import transaction
from django.forms import model_to_dict

from memory.access import Refused
from memory.facts.fact import Fact, Value
from memory.models import Client, Mined, Removal, Worded
from memory.models.contents import FactRow
from memory.queries.phrases_in_folders import texts_in
from memory.service import outcomes
from memory.service.transaction import Actor, write_in_transaction
from memory.store.change_log import Action
from memory.store.draft import Draft
from memory.store.folder import lock
from memory.store.scrub import Cut, Scrubber, after_cuts, scrub_history, texts_of
from memory.store.verify import find_journal_problems
from memory.stored_uploads import delete_upload
from memory.text.mail_addresses import ADDRESS_MARK, addresses_in, mark_of
from memory.text.person_and_company_names import holders_of
from policies.rules.schema import BELONGS_TO, CONFIRMED_ADDRESSES

KINDS_IN_FOLDERS = ("fact", "words")  # the kinds of touch that change a client's folder


class Touch(Value):
    """A touch is one thing that a removal changes.

    It is a `fact` that goes whole, `words` in a place of a folder, a `row` outside the folders, a `passage` that is cut
    out of a row that otherwise stays, or an `upload`.
    """

    kind: Literal["fact", "words", "row", "passage", "upload"]
    client: str = ""
    id: str
    cuts: tuple[Cut, ...] = ()
    spares_source: bool = False  # of a fact: only its passage is barred from mining, and not the whole source


def touches_of(removal: Removal) -> list[Touch]:
    """Return what a removal lists. One of release 0.2 lists nothing."""
    return [Touch.model_validate(touch) for touch in removal.touched or ()]


def carry_out(removal: Removal, actor: str) -> bool:
    """Do whatever is left of a certified removal, and return whether any folder or row still had to change."""
    touches = touches_of(removal)
    has_changed = False
    client_ids = {touch.client for touch in touches if touch.kind in KINDS_IN_FOLDERS}
    for client in Client.objects.filter(pk__in=client_ids).order_by("pk"):
        if _is_left_to_do(client, touches):
            write_in_transaction(Actor.system(actor), client.id, partial(remove_from_folder, removal=removal))
            has_changed = True
    for touch in touches:
        if touch.kind in ("row", "passage"):
            has_changed |= _remove_from_row(touch, removal)
        elif touch.kind == "upload":
            delete_upload(touch.id)
    if removal.kind == Removal.Kind.ERASURE and Client.objects.filter(pk=removal.client).exists():
        with lock(removal.client):
            delete_client(removal.client)
        has_changed = True
    return has_changed


# In a client's folder


def remove_from_folder(draft: Draft, removal: Removal) -> None:
    """Make the removal's changes in the whole past of the draft's client."""
    client = draft.client
    require_sound_journal(client)
    scrubber = _scrubber_for(client, touches_of(removal))
    # The draft must not load a fact before this, or it would keep the words.
    draft.resealed = scrub_history(client, scrubber)
    draft.rebuild = True
    client.rewritten = True
    draft.log(Action.REMOVED_WORDS, because=str(removal))
    for fact in draft.find(id=scrubber.purged_ids):
        outcomes.retire(draft, fact, "purged", Action.PURGED, str(removal))


def _scrubber_for(client: Client, touches: Sequence[Touch]) -> Scrubber:
    """Return the scrubber that purges the client's listed facts and makes the listed cuts."""
    cuts_by_place = _cuts_by_place(client, touches)
    states = states_of(client, _purged_ids(client, touches))
    latest_states = {fact.id: fact for fact in states}
    # A fact in the history does not bar its export's row, which has another value by now.
    barred_ids = {fact.id for fact in latest_states.values() if fact.status != "history"}
    sparing_ids = [touch.id for touch in touches if touch.spares_source]
    spared_ids = {fact.id for fact in states_of(client, sparing_ids)}

    def reword(place: str, slot: str, text: str) -> str:
        return after_cuts(cuts_by_place[place], slot, text)

    return Scrubber(reword, states, barred_ids, spared_ids)


def require_sound_journal(client: Client) -> None:
    """Refuse a journal that does not verify, since new digests would vouch for whatever was done to it."""
    problem = next(find_journal_problems(client), None)
    if problem:
        raise Refused(f"Client {client.id} does not verify: {problem}.")


def states_of(client: Client, fact_ids: Collection[str]) -> list[Fact]:
    """Return every state of the facts, and of those that were merged into them. Tombstones are left out."""
    rows = FactRow.objects.filter(client=client).exclude(status="purged")
    merged_ids = rows.filter(status="merged").values_list("fact_id", flat=True)
    ids = set(fact_ids)
    while True:  # A card that was edited twice is two steps from the fact that it became.
        further_ids = set(merged_ids.filter(data__successor__in=list(ids))) - ids
        if not further_ids:
            break
        ids |= further_ids
    return [row.fact for row in rows.filter(fact_id__in=ids).order_by("pk")]


def _is_left_to_do(client: Client, touches: Sequence[Touch]) -> bool:
    """Return whether the client's past still has a listed fact, or a text that a listed cut fits."""
    if states_of(client, _purged_ids(client, touches)):
        return True
    cuts_by_place = _cuts_by_place(client, touches)
    if not cuts_by_place:
        return False
    for place, texts in texts_of(client).items():
        if any(after_cuts(cuts_by_place[place], slot, text) != text for slot, text in texts):
            return True
    return False


def _purged_ids(client: Client, touches: Sequence[Touch]) -> set[str]:
    return {touch.id for touch in touches if touch.kind == "fact" and touch.client == client.id}


def _cuts_by_place(client: Client, touches: Sequence[Touch]) -> dict[str, list[Cut]]:
    cuts: dict[str, list[Cut]] = defaultdict(list)
    for touch in touches:
        if touch.client == client.id and touch.kind != "row" and touch.cuts:
            cuts[touch.id] += touch.cuts
    return cuts


@transaction.atomic
def delete_client(client_id: str) -> None:
    """Delete a client's rows, but keep the marks of their items and addresses, so that neither is mined again."""
    marks = Mined.objects.filter(scope=client_id)
    kept_marks = [Mined(scope=Mined.ERASED, mark=row.mark, source=row.source) for row in marks]
    for address in _addresses_of(client_id):
        kept_marks.append(Mined(scope=Mined.ERASED, mark=mark_of(address), source=ADDRESS_MARK))
    Mined.objects.bulk_create(kept_marks, ignore_conflicts=True)
    marks.delete()
    Client.objects.filter(pk=client_id).delete()


def _addresses_of(client_id: str) -> set[str]:
    """Return each address that the client has had, from the core system or confirmed by the advisor."""
    rows = FactRow.objects.filter(client=client_id, until=None, status__in=("current", "history"))
    addresses = set()
    for row in rows.filter(field__in=("email", "household", CONFIRMED_ADDRESSES)).select_related("client"):
        fact = row.fact
        holders = (row.client.name, *holders_of(row.client.name))
        if fact.field == "email" or fact.cells.get(BELONGS_TO) in holders:
            addresses.update(addresses_in(fact.text))
        elif fact.text in holders:
            addresses.update(addresses_in(fact.cells.get("email", "")))
    return addresses


# In rows outside the folders


def id_of_row(row: Worded) -> str:
    """Return the id by which a touch names a row: its model and its key."""
    return f"{row._meta.label_lower} {row.pk}"


def _row_of(touch: Touch) -> Worded | None:
    model_label, _, key = touch.id.partition(" ")
    row: Worded | None = apps.get_model(model_label)._default_manager.filter(pk=key).first()
    return row


def _remove_from_row(touch: Touch, removal: Removal) -> bool:
    """Strike the touch's row or cut its passage, and return whether the row's texts have changed."""
    row = _row_of(touch)
    if row is None:
        return False
    texts_before = texts_in(row)
    if touch.kind == "passage":
        _cut_row(row, touch.cuts)
    elif _holds_what_was_listed(texts_before, touch, removal):
        row.strike()
    row_after = _row_of(touch)
    texts_after = texts_in(row_after) if row_after else []
    return texts_after != texts_before


def _holds_what_was_listed(texts: list[str], touch: Touch, removal: Removal) -> bool:
    """Return whether a row holds what it was listed for. After a restore, another row can have the same key."""
    removed_ids = {other.id for other in touches_of(removal) if other.kind == "fact"}
    removed_ids.add(removal.client)
    return any(text in removed_ids or after_cuts(touch.cuts, "", text) != text for text in texts)


def _cut_row(row: Worded, cuts: Sequence[Cut]) -> None:
    changed_columns = {}
    for name, value in model_to_dict(row).items():
        remainder = _cut_value(value, cuts)
        if remainder != value:
            changed_columns[name] = remainder
    if changed_columns:
        type(row)._default_manager.filter(pk=row.pk).update(**changed_columns)


def _cut_value(value: object, cuts: Sequence[Cut]) -> object:
    """Return a column's value with the cuts made in every string, however deep in its JSON."""
    if isinstance(value, dict):
        return {name: _cut_value(part, cuts) for name, part in value.items()}
    if isinstance(value, list):
        return [_cut_value(part, cuts) for part in value]
    if isinstance(value, str):
        return after_cuts(cuts, "", value)
    return value
