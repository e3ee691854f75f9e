"""This module archives a client or brings them back, when compliance or the core system says so. It removes nothing."""

from django.contrib.auth.models import User

from memory.service.case_references import clean_reference
from memory.service.transaction import (
    Actor,
    compliance_access,
    write_in_transaction,
)
from memory.store.change_log import Action
from memory.store.draft import Draft

LIFECYCLE_STAGE = "lifecycle-stage"  # the field by which a core system archives a client
BECAUSE_OF_CORE = "the core system says so"


def archive(user: User, client_id: str, *, archived: bool, reference: str) -> None:
    """Archive a client's memory, or bring it back. Archiving what is archived already counts as its review."""

    def change(draft: Draft) -> None:
        set_archived(draft, archived, because=clean_reference(reference))

    write_in_transaction(Actor.user(user, compliance_access), client_id, change)


def set_archived(draft: Draft, archived: bool, because: str) -> None:
    """Put the draft's client in the archive or take them out of it, and log that."""
    client = draft.client
    if archived:
        if client.archived:
            draft.log(Action.LEFT_ARCHIVED, because=because)
        else:
            draft.log(Action.ARCHIVED, because=because)
        client.reviewed_on = draft.today
    else:
        if client.archived:
            draft.log(Action.UNARCHIVED, because=because)
            client.fingerprints = {}  # so that the next sync looks at everything
        client.reviewed_on = None
    client.archived = archived


def follow_lifecycle(draft: Draft) -> None:
    """Archive the client, or bring them back, if their lifecycle stage has changed in that respect."""
    stages = draft.find(field=[LIFECYCLE_STAGE], status=["current"])
    if not stages:
        return
    archived = any(stage.text in draft.rules.schema.archived_stages for stage in stages)
    if archived != draft.client.core_archived:
        draft.client.core_archived = archived
        set_archived(draft, archived, BECAUSE_OF_CORE)
