"""Records each change to people, schedules and sources: who made it, when, and the state before and after.

The knowledge base gets a file for each, so that no restore can lose one.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from django.contrib.auth.models import User
from django.core import serializers
from django.core.serializers.base import DeserializationError
from django.db import transaction

from policies import files
from remy.configuration.descriptions import Configured, Description, describe_stored
from remy.models import ConfigChange, SeenChange

Author: TypeAlias = User | str
# The authors who are no user. A username has no space, so none can pass for them.
COMMAND_LINE = "the command line"
SIGN_ON = "single sign-on"


@contextmanager
def versioned(row: Configured, *, by: Author, note: str = "") -> Iterator[None]:
    """Record how the block adds, changes or deletes the row, in the same transaction."""
    with transaction.atomic():
        before = describe_stored(row)
        yield
        record_difference(before, row, by=by, note=note)


def record_difference(before: Description | None, row: Configured, *, by: Author, note: str = "") -> None:
    """Record how the stored row differs from an earlier description of it, if it does."""
    after = describe_stored(row)
    described = after or before
    if described is None or before == after:
        return
    usernames = set(described.usernames)
    if before:
        usernames.update(before.usernames)
    opens_no_client = described.kind == ConfigChange.Kind.SCHEDULE
    is_a_new_person = described.kind == ConfigChange.Kind.PERSON and before is None
    record(
        described.kind,
        described.subject,
        _summarise(described.subject, before, after),
        by=by,
        before=before.settings if before else {},
        after=after.settings if after else {},
        note=note,
        concerns=usernames,
        tells_them=not (opens_no_client or is_a_new_person or by == SIGN_ON),
        is_for_compliance=not opens_no_client,
    )


def record(
    kind: ConfigChange.Kind,
    subject: str,
    summary: str,
    *,
    by: Author,
    before: dict[str, str] | None = None,
    after: dict[str, str] | None = None,
    note: str = "",
    concerns: Iterable[User | str] = (),
    tells_them: bool = True,
    is_for_compliance: bool = True,
) -> None:
    """Record a change. Call this directly for one that is no row's setting, such as the move of a book."""
    usernames = "".join(f" {username} " for username in sorted(map(str, concerns)))
    change = ConfigChange.objects.create(
        kind=kind,
        subject=subject,
        summary=summary,
        by=str(by),
        before=before or {},
        after=after or {},
        note=note,
        concerns=usernames,
        tells=usernames if tells_them else "",
        is_for_compliance=is_for_compliance,
    )
    if isinstance(by, User):
        SeenChange.objects.create(change=change, user=by)


def _summarise(subject: str, before: Description | None, after: Description | None) -> str:
    if before is None:
        return f"Added {subject}"
    if after is None:
        return f"Removed {subject}"
    if before.settings["State"] == after.settings["State"]:
        return f"Changed {subject}"
    verbs = {"active": "Reactivated", "deactivated": "Deactivated", "on": "Resumed", "paused": "Paused"}
    return f"{verbs[after.settings['State']]} {subject}"


def file_away_changes() -> None:
    """Write a file for each change that the knowledge base does not have yet."""
    unfiled = set(ConfigChange.objects.values_list("pk", flat=True)) - _filed_ids()
    for change in ConfigChange.objects.in_bulk(unfiled).values():
        files.replace(_folder() / f"{change.pk}.json", serializers.serialize("json", [change], indent=1))


def restore_changes() -> list[str]:
    """Load the changes that only the knowledge base has. Return a sentence on each file that is damaged."""
    problems = []
    for change_id in sorted(_filed_ids() - set(ConfigChange.objects.values_list("pk", flat=True))):
        path = _folder() / f"{change_id}.json"
        try:
            for row in serializers.deserialize("json", path.read_bytes(), ignorenonexistent=True):
                row.save()
        except (DeserializationError, UnicodeDecodeError):
            problems.append(f"changes/{path.name} in kb/.remy/ is damaged, so the history lacks that change.")
    return problems


def _filed_ids() -> set[str]:
    return {path.stem for path in _folder().glob("*.json")}


def _folder() -> Path:
    return files.own_folder() / "changes"
