"""Lets a person say whom the client master means by an id that has stopped."""

from dataclasses import dataclass

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from memory import service
from memory.access import ADVISOR, COMPLIANCE, NotFound, Refused, clients_of, note_read, roles_of
from memory.check.same_person_behind_id import Identity
from memory.models import Client, Removal
from memory.queries.reused_ids import (
    core_id_of,
    current_id,
    ids_with_another_person,
    may_see_person,
    next_id,
    persons_on_file,
)
from memory.queries.unchecked import all_clients
from memory.reading.reader import Reader
from memory.text.digests_and_ids import digest
from memory.web.requests import SignedIn
from policies.loading import rulebook
from remy.jobs.core_sync.sync import CoreSync, read_live
from remy.jobs.runner import enqueue
from remy.models import StoppedId
from remy.sources.core.expected_columns import CLIENTS

# The two answers: it is the same person as on file, or another.
SAME = "same"
ANOTHER = "another"


@dataclass(frozen=True)
class Doubt:
    """An id with the two people whom it may mean. `on_file` is None for a user who may not know the earlier one."""

    core_id: str
    record: service.CoreRecord
    on_file: Identity | None
    is_erased: bool

    @property
    def listed(self) -> Identity:
        """Return the person whom the client master now lists under the id."""
        return self.record.person

    @property
    def new_id(self) -> str:
        """Return the id that another person's memory would get."""
        return next_id(self.record.client_id)

    @property
    def seal(self) -> str:
        """Return a digest that changes whenever the question would, so that a stale answer is noticed."""
        return digest(self.record.client_id, self.listed)[:16]


def doubt_about(user: User, core_id: str) -> Doubt:
    """Read the client master now, and return what there is to decide about this id."""
    core_id = core_id_of(core_id)
    client_id = current_id(core_id)
    client = all_clients().filter(pk=client_id).first()
    may_see = may_see_person(user, client_id)
    is_compliance = COMPLIANCE in roles_of(user)
    sync = CoreSync(user, [client or Client(id=client_id)], rulebook(), only=[CLIENTS], is_spot_check=True)
    sync.read()
    record = sync.records.get(core_id)
    if not (may_see or is_compliance or (record and record.advisor == user)):
        raise NotFound(f"{user} has no client {core_id}.")
    if not record or not record.advisor:
        raise Refused(" ".join([f"Remy cannot read {core_id} in the client master just now.", *sync.status.problems]))

    is_erased = Removal.has_erased(client_id)
    if not (ids_with_another_person({record.client_id: record.person}) or (is_erased and is_compliance)):
        raise Refused(f"There is nothing to decide: the client master means the same person by {core_id} as before.")
    on_file = None
    if client and may_see:
        on_file = persons_on_file([client])[client.id]
        note_read(user, "whose id it is", [client])
    return Doubt(core_id, record, on_file, is_erased)


def settle(user: User, doubt: Doubt, answer: str) -> str:
    """Carry out the answer, sync the client whom the id now means, and return what happened in words."""
    reader = Reader(rulebook())
    client_id = doubt.record.client_id
    if answer == ANOTHER:
        client_id = service.replace_person(user, doubt.record)
        outcome = f"{doubt.listed.name} has a new memory, {client_id}."
        if not doubt.is_erased:
            outcome += " The earlier client's memory is archived."
    elif answer == SAME and doubt.on_file:
        service.confirm_person(user, doubt.record, judge=reader)
        outcome = f"{doubt.core_id} keeps its memory, as {doubt.listed.name}."
    else:
        raise Refused("Only the client's advisor or compliance can say that it is the same person as on file.")
    StoppedId.objects.filter(pk=doubt.record.client_id).delete()
    read_live(all_clients().get(pk=client_id), reader.rules.exports.exports, reader)
    return outcome


@require_http_methods(["GET", "POST"])
def identify(request: SignedIn, client_id: str) -> HttpResponse:
    """Show an advisor or compliance the two people whom an id may mean, and take their answer."""
    if roles_of(request.user).isdisjoint({ADVISOR, COMPLIANCE}):
        raise NotFound(f"{request.user} has no client {client_id}.")
    doubt = doubt_about(request.user, client_id)
    if request.method == "GET":
        return render(request, "identify.html", {"doubt": doubt})
    if request.POST.get("seen") != doubt.seal:
        messages.warning(request, "The client master has changed meanwhile. Please look again.")
        return redirect("identify", client_id)
    messages.success(request, settle(request.user, doubt, request.POST.get("answer", "")))
    advisor = doubt.record.advisor
    if advisor and advisor.is_active:
        enqueue(advisor)  # Mail that waited for this client is read, and Today's notice goes.
    client = clients_of(request.user).filter(pk=current_id(doubt.core_id)).first()
    if client:
        return redirect("client", client.id)
    return redirect("home")
