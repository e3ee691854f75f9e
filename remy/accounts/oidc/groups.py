"""Gives roles by the groups that the provider names, and asks Microsoft Graph where Entra has left them out.

A group counts only as the provider spells it. `Legal` is not Keycloak's `/Choir/Legal`, nor even its `/Legal`.
"""

from urllib.parse import urlsplit

from django.conf import settings
from pydantic import BaseModel

from memory.access import ROLES, Refused
from memory.text.digests_and_ids import is_guid
from remy.accounts.oidc.provider import TIMEOUT, Provider, Redeemed
from remy.sources.http import Refusal

GROUPS_AT_A_TIME = 20  # as many as Graph checks in one request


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


class Memberships(BaseModel):
    """Graph's answer: those of the groups asked about that the user is in."""

    value: list[str]


def ask_graph_for_groups(provider: Provider, redeemed: Redeemed) -> list[str]:
    """Return those of the bank's groups that the user is in, directly or through another group."""
    groups = sorted({group for group, _ in read_group_roles()})
    if not all(map(is_guid, groups)):
        raise Refused("You are in too many groups for the provider to list, so REMY_OIDC_GROUPS must use object ids.")
    scheme = urlsplit(settings.REMY_OIDC_ISSUER).scheme
    url = f"{scheme}://{redeemed.endpoints.msgraph_host}/v1.0/me/checkMemberGroups"
    held = []
    for start in range(0, len(groups), GROUPS_AT_A_TIME):
        asked = {"groupIds": groups[start : start + GROUPS_AT_A_TIME]}
        try:
            answer = provider.read(
                Memberships, "POST", url, json=asked, headers=redeemed.authorization, timeout=TIMEOUT
            )
        except Refusal as refusal:
            if refusal.status != 403:
                raise
            raise Refused("You are in too many groups for the provider to list, so Remy needs User.Read.") from None
        held += answer.value
    return held
