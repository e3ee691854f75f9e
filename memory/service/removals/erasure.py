"""In an erasure, two people remove a client's whole memory, and the mentions of them that both have ticked."""

from collections.abc import Iterator, Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from memory.access import SECURITY, NotFound, Refused, overseen_client
from memory.check.same_person_behind_id import check_digits
from memory.facts.fact import IN_FORCE, Fact
from memory.models import Client, Removal
from memory.models.contents import Entry, FactRow
from memory.queries.mentions_of_a_person import PersonSearch
from memory.queries.phrases_in_folders import Search, worded_rows
from memory.service.case_references import check_removal_reference
from memory.service.removals.carry_out import delete_client
from memory.service.removals.checklist import (
    FolderPlanner,
    Outside,
    RemovalPlan,
    StoredText,
    TickedLines,
    Trace,
    is_spoiled,
    require_possible,
)
from memory.service.removals.cleanup import sweep
from memory.service.removals.purge import copies_of, sources_of
from memory.service.transaction import Actor, compliance_or_security_access, require_no_hold, write_in_transaction
from memory.store.change_log import Action
from memory.store.draft import Draft
from memory.store.folder import lock
from memory.stored_uploads import read_uploads
from memory.text.phrase_search import WORD
from policies.rules.screening import FINDINGS

FIELDS_ABOUT_A_PERSON = ("connections", "referrals")  # Each of their facts speaks of one other person.
MIN_NAME_LETTERS = 3  # A shorter name would be found everywhere.
LEFT_OUT = "The person who asked has left it out."


def plan_erasure(user: User, client_id: str, names: Sequence[str]) -> RemovalPlan:
    """Return what an erasure would touch besides the client's own folder. `names` are what to look for."""
    client = overseen_client(user, client_id, also=SECURITY)
    _require_erasable(client)
    return list_for_erasure(client, _names_to_look_for(client, names))


def request_erasure(
    user: User, client_id: str, *, names: Sequence[str], reference: str, choice: TickedLines | None = None
) -> Removal:
    """Ask for an erasure, with the lines that are ticked on the list of `plan_erasure`."""
    plan = plan_erasure(user, client_id, names)
    names = _names_to_look_for(Client.objects.get(pk=client_id), names)
    ticked_keys = {trace.key for trace in plan.ticked(choice)}
    names_without_domains = [name.partition("@")[0] for name in names]
    removal = Removal(
        kind=Removal.Kind.ERASURE,
        client=client_id,
        reference=check_removal_reference(reference, names_without_domains, min_letters=MIN_NAME_LETTERS),
        requested_by=user.get_username(),
        names=names,
        ticks={trace.key: trace.key in ticked_keys for trace in plan.traces if not trace.stays},
    )

    def change(draft: Draft) -> None:
        if Removal.objects.filter(kind=Removal.Kind.ERASURE, client=client_id).exists():
            raise Refused("An erasure of this client is waiting already.")
        removal.save()
        draft.log(Action.REQUESTED_ERASURE, because=removal.reference)

    write_in_transaction(Actor.user(user, compliance_or_security_access), client_id, change)
    return removal


def withdraw_erasure(user: User, removal_id: str) -> None:
    """Call an erasure off. The request stays on record, without the names."""
    removal, client = _waiting_erasure(user, removal_id)

    def change(draft: Draft) -> None:
        _waiting_erasure(user, removal_id)  # Someone may have called it off before the lock was taken.
        removal.kind = Removal.Kind.CALLED_OFF
        removal.called_off_by = draft.actor
        removal.called_off_at = draft.now
        removal.names = []
        removal.ticks = {}
        removal.swept = True  # Nothing was removed, so no clean-up is left for the overview to wait for.
        removal.save()
        draft.log(Action.CALLED_OFF_ERASURE, because=removal.reference)

    write_in_transaction(Actor.user(user, compliance_or_security_access), client.id, change)


def plan_waiting_erasure(user: User, removal_id: str) -> RemovalPlan:
    """Return the list as it stands now. The second person can untick more, but cannot tick what the first left out."""
    removal, client = _waiting_erasure(user, removal_id)
    plan = list_for_erasure(client, removal.names)
    plan.earlier = removal.ticks
    for trace in plan.traces:
        was_left_out = removal.ticks.get(trace.key) is False
        if was_left_out and not trace.stays:
            trace.stays = LEFT_OUT
    return plan


def erase(user: User, removal_id: str, choice: TickedLines | None = None) -> Removal:
    """Approve and carry out an erasure. The approver must not be the requester."""
    removal, client = _waiting_erasure(user, removal_id)
    if user.get_username() == removal.requested_by:
        raise Refused("A second person must approve the erasure that you asked for.")
    _require_erasable(client)
    plan = plan_waiting_erasure(user, removal_id)
    ticked = plan.ticked(choice)
    require_possible(ticked)

    # The certificate and the folder's end are one step. The sweep does the rest, and is repeated after a crash.
    with lock(client.id), transaction.atomic():
        removal, client = _waiting_erasure(user, removal_id)
        _require_erasable(client)
        plan.record_in(removal, ticked)
        removal.approved_by = user.get_username()
        removal.done_at = timezone.now()
        removal.revisions = client.revision
        removal.last_hash = Entry.objects.get(client=client, revision=client.revision).hash
        removal.name_check = check_digits(client.name)
        removal.names = []
        removal.ticks = {}
        removal.save()
        delete_client(client.id)
    sweep()
    return Removal.objects.get(pk=removal.pk)


def _waiting_erasure(user: User, removal_id: str) -> tuple[Removal, Client]:
    """Return an erasure that waits for approval, and its client, if the user may act on them."""
    removal = Removal.objects.filter(pk=removal_id, kind=Removal.Kind.ERASURE, done_at=None).first()
    if removal is None:
        raise NotFound("No such erasure is waiting.")
    return removal, overseen_client(user, removal.client, also=SECURITY)


def _require_erasable(client: Client) -> None:
    """Refuse under a legal hold, and where the erasure would silence a screening finding."""
    require_no_hold(client)
    findings = FactRow.objects.filter(client=client, field=FINDINGS, until=None)
    if findings.filter(status="held").exists():
        raise Refused(f"Client {client.id} cannot be erased until compliance has settled its screening.")
    if findings.filter(status="current").exists() and not client.core_archived:
        raise Refused(
            f"Client {client.id} has a confirmed screening match, and cannot be erased until the core system has "
            "offboarded them."
        )


def _names_to_look_for(client: Client, names: Sequence[str]) -> list[str]:
    """Return the client's name and the further ones, each once."""
    for name in names:
        letters = "".join(WORD.findall(name))
        if len(letters) < MIN_NAME_LETTERS:
            raise Refused("A name to look for has at least three letters.")
    return list(dict.fromkeys([client.name, *names]))


def list_for_erasure(client: Client, names: Sequence[str]) -> RemovalPlan:
    """Return the list for an erasure. The caller has checked the user's access."""
    person = PersonSearch(names, own=[client.id])
    client_facts = list(FolderPlanner(client).facts.values())
    traces = list(_in_other_folders(client, person, client_facts))
    traces += _outside_the_folders(client, person, client_facts)
    return RemovalPlan(traces, namesakes=person.namesakes)


def _in_other_folders(client: Client, person: PersonSearch, client_facts: list[Fact]) -> Iterator[Trace]:
    """Yield the lines for each folder that names the person, or has a fact of theirs."""
    # What was first filed under the wrong client is still in that client's past.
    retracted_elsewhere = FactRow.objects.filter(status="retracted", until=None).exclude(client=client)
    misfiled_ids = copies_of(client_facts, retracted_elsewhere)
    other_clients = {*person.folders(Client.objects.all()), *Client.objects.filter(pk__in=misfiled_ids)}
    for other in sorted(other_clients, key=str):
        yield from _in_folder(FolderPlanner(other), person, misfiled_ids.get(other.id, set()))


def _in_folder(folder: FolderPlanner, person: PersonSearch, misfiled_ids: set[str]) -> Iterator[Trace]:
    """Yield a line for each misfiled fact, which goes whole, and for each other mention of the person."""
    searches = person.searches(folder.texts, folder.client.id)

    def searches_for(fact: Fact | None) -> list[Search]:
        if fact and fact.id in misfiled_ids:
            return []
        return searches

    for fact_id in sorted(misfiled_ids):
        yield folder.whole(folder.facts[fact_id])
    for trace in folder.traces(searches_for, _is_about_the_person):
        if trace.fact and trace.fact.field == FINDINGS and trace.fact.status not in IN_FORCE:
            trace.stays = ""  # It was signed as no match, and only loses the name.
        yield trace


def _is_about_the_person(fact: Fact, passages: list[StoredText]) -> bool:
    """Return whether the person is the fact's subject, so that it would be left as a fact about nobody."""
    slots = {passage.slot for passage in passages}
    if "person" in slots or "cell person" in slots:
        return True
    if fact.field in FIELDS_ABOUT_A_PERSON and "text" in slots and not fact.cells.get("person"):
        return True
    return is_spoiled(fact, passages)


def _outside_the_folders(client: Client, person: PersonSearch, client_facts: list[Fact]) -> Iterator[Trace]:
    """Yield the lines for the rows and uploads that name the person, or from which their facts came."""
    outside = Outside()
    for row, texts in worded_rows():
        if row.concerns == client.id:  # The client's own rows go with the folder.
            continue
        trace = outside.row(row, texts, person.searches(texts, row.concerns), [client.id])
        if trace:
            yield trace
    sources = sources_of(client_facts)
    for upload in read_uploads():
        trace = outside.upload(upload, person.searches(upload.texts), is_a_source=upload.is_among(sources, client))
        if trace:
            yield trace
