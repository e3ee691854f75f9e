"""What was purged or erased stays so, whichever older copy of the database or the folders comes back."""

import json

from memory.models import Client, Removal
from memory.service.erasing import list_for_erasure
from memory.service.purging import list_for_purge
from memory.service.removing import carry_out, states_of
from memory.service.sweeping import LEDGER, certificates, sweep
from memory.service.writing import REMY
from memory.traces import names_of
from policies import files
from policies.screening import FINDINGS


def has_unheard_removals() -> bool:
    """Whether the knowledge base knows of one that the database does not."""
    listed = {path.stem for path in certificates().glob("*.json")}
    return bool(listed) and not listed <= set(Removal.objects.exclude(done_at=None).values_list("pk", flat=True))


def apply_ledger() -> int:
    """Returns how many had to be carried out again."""
    ledger = files.own_folder() / LEDGER
    lines = ledger.read_text().splitlines() if ledger.exists() else []
    for values in map(json.loads, [*lines, *(path.read_text() for path in certificates().glob("*.json"))]):
        if not Removal.objects.filter(pk=values["id"]).exclude(done_at=None).exists():
            Removal.objects.filter(kind=values["kind"], client=values["client"], done_at=None).delete()
            Removal(**values).save_base(raw=True)
    repeated = 0
    for removal in Removal.objects.exclude(done_at=None).order_by("done_at"):
        if removal.touched is None:
            _list_again(removal)
        repeated += carry_out(removal, REMY)
    Removal.objects.exclude(done_at=None).update(swept=False)  # for any older file that came back with the copy
    sweep()
    return repeated


def _list_again(removal: Removal) -> None:
    """Work out what a removal touches whose certificate, from an earlier release, does not say."""
    client = Client.objects.filter(pk=removal.client).first()
    if client is None:
        return
    if removal.kind == Removal.Kind.ERASURE:
        plan = list_for_erasure(client, names_of(client))
    elif ids := {fact.id for fact in states_of(client, removal.facts) if fact.field != FINDINGS}:
        plan = list_for_purge(client, ids)
    else:
        return
    # An upload may be newer than the removal, and nobody has seen it on a list.
    plan.record_in(removal, [trace for trace in plan.ticked() if trace.kind != "upload"])
