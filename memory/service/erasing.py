"""Erasure: two people remove a client's whole memory, and the mentions of them in other folders."""

from collections.abc import Sequence
from functools import partial

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from memory.access import SECURITY, NotFound, Refused, overseen_by, overseen_client
from memory.facts.phrases import WORD, Phrases
from memory.models import Client, Entry, FactRow, Mined, Removal
from memory.service.purging import copies_of, require_removable, require_strikable, strike, without_content
from memory.service.sweeping import sweep
from memory.service.writing import require_no_hold, write_alone
from memory.store.folder import lock
from memory.traces import folders_with, namesakes, rows_with


def request_erasure(user: User, client_id: str, *, names: Sequence[str], reference: str) -> Removal:
    """`names` are what to look for in other folders."""
    client = overseen_client(user, client_id, also=SECURITY)
    require_no_hold(client)
    if any(len("".join(WORD.findall(name))) < 3 for name in names):
        raise Refused("A name to look for has at least three letters.")
    names = list(dict.fromkeys([client.name, *names]))
    reference = without_content(reference, [name.partition("@")[0] for name in names], telling_from=3)
    values = {"reference": reference, "requested_by": user.get_username(), "names": names}
    with lock(client.id):
        removal, is_new = Removal.objects.get_or_create(values, kind=Removal.Kind.ERASURE, client=client.id)
    if not is_new:
        raise Refused("An erasure of this client is waiting already.")
    return removal


def withdraw_erasure(user: User, removal_id: str) -> None:
    removal, _ = _waiting(user, removal_id)
    with lock(removal.client):
        Removal.objects.filter(pk=removal.pk, done_at=None).delete()


def mentioning(user: User, removal: Removal) -> list[Client]:
    """The other folders that an erasure would change."""
    return _naming(removal, overseen_by(user, also=SECURITY))


def erase(user: User, removal_id: str) -> Removal:
    """By the second person."""
    removal, client = _waiting(user, removal_id)
    if user.get_username() == removal.requested_by:
        raise Refused("A second person must approve the erasure that you asked for.")
    require_no_hold(client)
    carry_out_erasure(removal, client, user.get_username())
    sweep()
    return Removal.objects.get(pk=removal.pk)


def carry_out_erasure(removal: Removal, client: Client, actor: str) -> None:
    """The client goes last, so that after a crash there is still something to approve or repeat."""
    phrases = Phrases(removal.names)
    # What was first filed under the wrong client is still in that client's past.
    ours = [row.fact for row in FactRow.objects.filter(client=client, until=None)]
    misfiled = copies_of(ours, FactRow.objects.filter(status="retracted", until=None).exclude(client=client))
    named = {other.id for other in _naming(removal, Client.objects.all())}
    others = {
        other: phrases if other.id in named else Phrases([])
        for other in Client.objects.filter(pk__in={*named, *misfiled})
    }
    spared = set(namesakes(removal.names, Client.objects.exclude(pk=client.id)))
    rows = [row for row in rows_with(phrases, naming=[client.id]) if row.concerns not in spared]
    if not removal.done_at:
        for other, wanted in others.items():
            require_removable(other, (), wanted)
        require_strikable(rows)
    for other, wanted in others.items():
        write_alone(
            other.id, actor, partial(strike, fact_ids=misfiled.get(other.id, ()), phrases=wanted, removal=removal)
        )

    with lock(client.id), transaction.atomic():
        if not removal.done_at:
            _certify(removal, actor, other_folders=len(others))
        for row in rows:
            row.strike()
        marks = Mined.objects.filter(scope=client.id)
        kept = [Mined(scope=Mined.ERASED, mark=one.mark, source=one.source) for one in marks]
        Mined.objects.bulk_create(kept, ignore_conflicts=True)
        marks.delete()
        removal.names, removal.swept = [], False
        removal.save()
        client.delete()


def _certify(removal: Removal, actor: str, *, other_folders: int) -> None:
    if not Removal.objects.filter(pk=removal.pk, done_at=None).exists():
        raise NotFound("No such erasure is waiting.")
    require_no_hold(client := Client.objects.get(pk=removal.client))
    removal.approved_by, removal.done_at = actor, timezone.now()
    removal.revisions, removal.other_folders = client.revision, other_folders
    removal.last_hash = Entry.objects.get(client=client, revision=client.revision).hash


def _naming(removal: Removal, among: QuerySet[Client]) -> list[Client]:
    """A namesake's folder is left alone."""
    others = among.exclude(pk=removal.client)
    return folders_with(removal.names, others.exclude(pk__in=namesakes(removal.names, others)))


def _waiting(user: User, removal_id: str) -> tuple[Removal, Client]:
    if not (removal := Removal.objects.filter(pk=removal_id, kind=Removal.Kind.ERASURE, done_at=None).first()):
        raise NotFound("No such erasure is waiting.")
    return removal, overseen_client(user, removal.client, also=SECURITY)
