"""Asks the provider for the claims that its ID token leaves out.

The access token goes only to what the provider's discovery document names, and never to an address in a claim.
"""

from contextlib import closing

from django.conf import settings

from memory.access import Refused
from remy.accounts.oidc.groups import ask_graph_for_groups
from remy.accounts.oidc.provider import TIMEOUT, Claims, Provider, Redeemed
from remy.sources.run_report import Outage

SUGGESTED_USERNAME = "preferred_username"  # many providers let a user edit it


def complete_claims(redeemed: Redeemed) -> Claims:
    """Return the ID token's claims with those that it lacks.

    Raise Refused or Outage if the groups cannot be known, which is not the same as having none.
    """
    claims = redeemed.claims
    groups_claim = settings.REMY_OIDC_GROUPS_CLAIM
    with closing(Provider()) as provider:
        if _has_left_out_groups(claims) and redeemed.endpoints.msgraph_host:
            claims = claims | {groups_claim: ask_graph_for_groups(provider, redeemed)}
        if _lacks_a_claim(claims) and redeemed.endpoints.userinfo_endpoint:
            try:
                claims = _merge(claims, _ask_userinfo(provider, redeemed))
            except Outage:
                if groups_claim not in claims:  # without the other claims, a known user can still sign in
                    raise
    if _has_left_out_groups(claims):
        raise Refused("The provider has left out your groups, so Remy cannot tell your roles.")
    return claims


def _lacks_a_claim(claims: Claims) -> bool:
    wanted = {settings.REMY_OIDC_GROUPS_CLAIM, settings.REMY_OIDC_USERNAME_CLAIM or SUGGESTED_USERNAME}
    if settings.REMY_OIDC_MAILBOX_CLAIM:
        wanted.add(settings.REMY_OIDC_MAILBOX_CLAIM)
    return not wanted.issubset(claims)


def _has_left_out_groups(claims: Claims) -> bool:
    """Return whether the claims only point at the groups, as Entra's do for someone who is in more than 200."""
    groups_claim = settings.REMY_OIDC_GROUPS_CLAIM
    if groups_claim in claims:
        return False
    elsewhere = claims.get("_claim_names")
    if isinstance(elsewhere, dict) and groups_claim in elsewhere:
        return True
    return groups_claim == "groups" and bool(claims.get("hasgroups"))


def _ask_userinfo(provider: Provider, redeemed: Redeemed) -> Claims:
    url = redeemed.endpoints.userinfo_endpoint
    userinfo = provider.read(Claims, "GET", url, headers=redeemed.authorization, timeout=TIMEOUT)
    if userinfo.get("sub") != redeemed.claims["sub"]:
        raise Refused("The provider's answer belongs to another sign-in.")
    return userinfo


def _merge(claims: Claims, userinfo: Claims) -> Claims:
    """Add the userinfo to the ID token's claims, which count for more."""
    merged = userinfo | claims
    merged.pop("email_verified", None)
    for source in (userinfo, claims):  # Each vouches only for the address that it names itself.
        if "email_verified" in source and source.get("email") == merged.get("email"):
            merged["email_verified"] = source["email_verified"]
    return merged
