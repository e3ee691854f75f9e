"""Describes each kind of configuration in words. A version holds only what is listed here, so never a secret."""

from dataclasses import dataclass, field
from typing import TypeAlias

from django.contrib.auth.models import User

from memory.access import ADMIN
from remy.accounts.oidc.models import Identity
from remy.models import ConfigChange, Connection, DefaultSchedule, Schedule

SOURCE_ADDRESS = "Address"
SECRET_VARIABLE = "Variable with the secret"

Configured: TypeAlias = User | Connection | DefaultSchedule | Schedule


@dataclass(frozen=True)
class Description:
    """Says how one person, schedule or source is set up."""

    kind: ConfigChange.Kind
    subject: str
    settings: dict[str, str]
    usernames: list[str] = field(default_factory=list)  # of those whom it concerns


def describe_stored(row: Configured) -> Description | None:
    """Describe the row as the database has it, whatever a form has done to this copy. Return None if it has none."""
    stored = type(row)._default_manager.filter(pk=row.pk).first()
    if stored is None:
        return None
    if isinstance(stored, User):
        return _describe_person(stored)
    if isinstance(stored, Connection):
        return _describe_source(stored)
    return _describe_schedule(stored)


def roles_given_to(user: User) -> list[str]:
    """Return the user's roles in alphabetical order, also while they are deactivated."""
    roles = {group.name for group in user.groups.all()}
    if user.is_superuser:
        roles.add(ADMIN)
    return sorted(roles)


def _describe_person(user: User) -> Description:
    settings = {
        "Name": user.get_full_name(),
        "Address": user.email,
        "Roles": ", ".join(roles_given_to(user)),
        "State": "active" if user.is_active else "deactivated",
    }
    identity = Identity.objects.filter(user=user).first()
    if identity:
        settings["Work account"] = str(identity)
        if not identity.is_confirmed:
            settings["Work account"] += ", not confirmed"
    return Description(ConfigChange.Kind.PERSON, user.username, settings, [user.username])


def _describe_source(connection: Connection) -> Description:
    settings = {
        "Kind": connection.kind,
        SOURCE_ADDRESS: connection.url,  # A connection refuses one with a password or an unknown setting.
        "For": str(connection.advisor or "everyone"),
        SECRET_VARIABLE: connection.secret_env,
        "State": "paused" if connection.paused else "on",
    }
    usernames = [connection.advisor.username] if connection.advisor else []
    return Description(ConfigChange.Kind.SOURCE, str(connection), settings, usernames)


def _describe_schedule(schedule: DefaultSchedule | Schedule) -> Description:
    settings = {"Timing": schedule.in_words, "Time zone": schedule.zone, "State": "paused" if schedule.paused else "on"}
    if isinstance(schedule, DefaultSchedule):
        return Description(ConfigChange.Kind.SCHEDULE, str(schedule), settings)
    settings["Follows the default"] = "no" if schedule.is_own else "yes"
    return Description(ConfigChange.Kind.SCHEDULE, str(schedule), settings, [schedule.advisor.username])
