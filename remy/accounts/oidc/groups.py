"""Gives roles by the groups that the provider names.

A group counts only as the provider spells it. `Legal` is not Keycloak's `/Choir/Legal`, nor even its `/Legal`.
"""

from django.conf import settings

from memory.access import ROLES, Refused
from memory.text.strings import is_guid


def roles_of_groups(groups: list[str]) -> set[str]:
    """Return the roles that the bank gives to these groups."""
    held = {_normalise(group) for group in groups}
    return {role for group, role in read_group_roles() if group in held}


def read_group_roles() -> list[tuple[str, str]]:
    """Return the pairs of group and role in REMY_OIDC_GROUPS. Raise Refused if there is none, or a faulty one."""
    how_to_write = f"REMY_OIDC_GROUPS must list GROUP=ROLE, with roles among {', '.join(ROLES)}."
    if not settings.REMY_OIDC_GROUPS:
        raise Refused(how_to_write)
    pairs = []
    for entry in settings.REMY_OIDC_GROUPS:
        group, _, role = entry.rpartition("=")
        if not group or role.strip() not in ROLES:
            raise Refused(how_to_write)
        pairs.append((_normalise(group.strip()), role.strip()))
    return pairs


def explain_no_role(groups: list[str]) -> str:
    """Say that the groups give no role, and why if the bank names its groups in another way than the provider."""
    explanation = "You are in no group that may use Remy."
    sent = {_naming_of(group) for group in groups}
    listed = {_naming_of(group) for group, _ in read_group_roles()}
    if sent and sent.isdisjoint(listed):
        explanation += f" The provider names groups by {min(sent)}, and REMY_OIDC_GROUPS by {min(listed)}."
    return explanation


def _normalise(group: str) -> str:
    """Return an id in lower case. In a name or a path, another case may mean another group."""
    if is_guid(group):
        return group.lower()
    return group


def _naming_of(group: str) -> str:
    if is_guid(group):
        return "object id"
    if group.startswith("/"):
        return "full path"
    return "name"
