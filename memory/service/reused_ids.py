"""An id that the client master seems to have given to another person, and the two answers that settle it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date

from django.contrib.auth.models import User
from django.db.models import F

from memory.access import COMPLIANCE, NotFound, Refused, clients_of, overseen_by, roles_of
from memory.check.matching import Judge
from memory.check.persons import Person, check_digits, is_same_person
from memory.facts.fact import Fact
from memory.models import Client, Removal
from memory.queries.client_ids import next_id
from memory.queries.facts import live_rows
from memory.service.keeping import set_archived
from memory.service.recording import Tally
from memory.service.syncing import CoreRecord, Rows, mirror_export
from memory.service.writing import require_present, write
from memory.store.changes import Action
from memory.store.draft import Draft

NAME = "name"
BORN = "date-of-birth"
EMAIL = "email"
LONGEST_ID = 64


def person_in(record: CoreRecord) -> Person:
    """Return whom the client master describes."""
    facts = [fact for rows in record.exports.values() for name in (BORN, EMAIL) for fact in rows.fields.get(name, ())]
    return _person(record.name, facts)


def persons_on_file(clients: Collection[Client]) -> dict[str, Person]:
    """Return whom each memory is about, by its id."""
    facts = defaultdict(list)
    for row in live_rows(clients).filter(field__in=[BORN, EMAIL], status="current"):
        facts[row.client_id].append(row.fact)
    return {client.id: _person(client.name, facts[client.id]) for client in clients}


def with_another_person(records: Collection[CoreRecord]) -> set[str]:
    """Return the ids whose row describes somebody else than their memory does, or than their erased memory did."""
    listed = {record.client_id: person_in(record) for record in records}
    # A memory that a restore has opened goes by its id until the first sync.
    on_file = persons_on_file(list(Client.objects.filter(pk__in=listed).exclude(name=F("pk"))))
    changed = {client_id for client_id, person in on_file.items() if not is_same_person(person, listed[client_id])}
    erasures = Removal.objects.filter(kind=Removal.Kind.ERASURE, client__in=listed).exclude(name_check="")
    for erasure in erasures.exclude(done_at=None):
        if erasure.name_check != check_digits(listed[erasure.client].name):
            changed.add(erasure.client)
    return changed


def may_see(user: User, client_id: str) -> bool:
    """Return whether the user may know whom the memory is about, and so can say that it is still the same person."""
    return clients_of(user).filter(pk=client_id).exists() or overseen_by(user).filter(pk=client_id).exists()


def confirm_person(user: User, record: CoreRecord, *, judge: Judge) -> None:
    """Take the client master's new name and birth date as those of the person on file."""

    def change(draft: Draft) -> None:
        if not may_see(user, record.client_id):
            raise NotFound(f"{user} has no client {record.client_id}.")
        require_present(draft)
        draft.log(Action.CONFIRMED_PERSON)
        draft.client.name = record.name
        for rows in record.exports.values():
            identifying = {name: facts for name, facts in rows.fields.items() if name in (NAME, BORN)}
            mirror_export(draft, Rows(rows.exported_on, identifying), judge, Tally())

    write(record.client_id, user.get_username(), change)


def replace_person(user: User, record: CoreRecord) -> str:
    """Archive the earlier person's memory, and open an empty one for the new person. Return its id."""
    advisor = record.advisor
    is_entitled = user == advisor or may_see(user, record.client_id) or COMPLIANCE in roles_of(user)
    if advisor is None or not is_entitled:
        raise NotFound(f"{user} has no client {record.client_id}.")
    new_id = next_id(record.client_id)
    if len(new_id) > LONGEST_ID:
        raise Refused("This id is too long to be used twice. Give the new client an id of their own.")

    def close(draft: Draft) -> None:
        if draft.client.revision:  # else it was erased
            draft.log(Action.NOTED_REUSED_ID)
            if not draft.client.archived:
                set_archived(draft, True, "the id is now another person's")

    def open_anew(draft: Draft) -> None:
        if not draft.client.revision:
            draft.client.name = record.name
            draft.client.advisor = advisor
            draft.client.core_advisor = advisor.get_username()
            draft.rebuild = True
            draft.log(Action.OPENED_MEMORY, details=[advisor], because="the id was another person's before")

    write(record.client_id, user.get_username(), close)
    write(new_id, user.get_username(), open_anew)
    return new_id


def _person(name: str, facts: Iterable[Fact]) -> Person:
    texts = {fact.field: fact.text for fact in facts}
    try:
        born = date.fromisoformat(texts.get(BORN, ""))
    except ValueError:
        born = None
    return Person(name, born, texts.get(EMAIL, ""))
