"""These two writes settle an id that the client master seems to have given to another person."""

from django.contrib.auth.models import User

from memory.access import COMPLIANCE, NotFound, Refused, roles_of
from memory.check.judge import Judge
from memory.check.same_person_behind_id import BORN, NAME
from memory.models import Client
from memory.queries.reused_ids import may_see_person, next_id
from memory.service.archiving import set_archived
from memory.service.mirror_sync import CoreRecord, mirror_export
from memory.service.record import Tally
from memory.service.transaction import require_present, write_as_user
from memory.store.change_log import Action
from memory.store.draft import Draft

LONGEST_ID = 64  # characters that a client's id can have


def confirm_person(user: User, record: CoreRecord, *, judge: Judge) -> None:
    """Take the client master's new name and birth date as those of the person on file."""

    def change(draft: Draft) -> None:
        draft.log(Action.CONFIRMED_PERSON)
        draft.client.name = record.name
        for rows in record.exports.values():
            mirror_export(draft, rows.only(NAME, BORN), judge, Tally())

    write_as_user(user, record.client_id, change, access=_access_to_person_on_file, needs_a_model=True)


def _access_to_person_on_file(user: User, client: Client) -> None:
    """Let in whoever may know whom the memory is about."""
    if not may_see_person(user, client.id):
        raise NotFound(f"{user} has no client {client.id}.")
    require_present(client)


def replace_person(user: User, record: CoreRecord) -> str:
    """Archive the earlier person's memory, and open an empty one for the new person. Return its id."""
    no_such_client = NotFound(f"{user} has no client {record.client_id}.")
    advisor = record.advisor
    if advisor is None:
        raise no_such_client
    new_id = next_id(record.client_id)

    def access(user: User, client: Client) -> None:
        """Let the advisor of either person, and compliance, write to both memories."""
        is_entitled = user == advisor or may_see_person(user, record.client_id) or COMPLIANCE in roles_of(user)
        if not is_entitled:
            raise no_such_client

    def archive_old_memory(draft: Draft) -> None:
        if len(new_id) > LONGEST_ID:
            raise Refused("This id is too long to be used twice. Give the new client an id of their own.")
        was_erased = not draft.client.revision
        if was_erased:
            return
        draft.log(Action.NOTED_REUSED_ID)
        if not draft.client.archived:
            set_archived(draft, archived=True, because="the id is now another person's")

    def open_new_memory(draft: Draft) -> None:
        if draft.client.revision:
            return
        draft.client.name = record.name
        draft.client.advisor = advisor
        draft.client.core_advisor = advisor.get_username()
        draft.rebuild = True
        draft.log(Action.OPENED_MEMORY, details=[advisor], because="the id was another person's before")

    write_as_user(user, record.client_id, archive_old_memory, access=access)
    write_as_user(user, new_id, open_new_memory, access=access)
    return new_id
