"""What was purged or erased stays so, whichever older copy of the database or the folders comes back."""

import json

from memory.models import Client, Removal
from memory.service.erasing import carry_out_erasure
from memory.service.purging import carry_out_purge, states_of
from memory.service.sweeping import LEDGER, certificates, sweep
from memory.service.writing import REMY
from memory.traces import names_of
from policies import files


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
        if not (client := Client.objects.filter(pk=removal.client).first()):
            continue
        if removal.kind == Removal.Kind.ERASURE:
            removal.names, repeated = names_of(client), repeated + 1
            carry_out_erasure(removal, client, REMY)
        elif states := states_of(client, removal.facts):
            carry_out_purge(removal, client, states, REMY)
            repeated += 1
    Removal.objects.exclude(done_at=None).update(swept=False)  # for any older file that came back with the copy
    sweep()
    return repeated
