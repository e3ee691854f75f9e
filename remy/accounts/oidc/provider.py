"""The authorization code flow, with PKCE. The provider's tokens are checked and dropped."""

import hashlib
import os
from contextlib import closing
from importlib.util import find_spec
from typing import Any, NamedTuple
from urllib.parse import quote_plus, urlencode

from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode
from pydantic import BaseModel

from memory.access import Refused
from remy.sources.http import Service, require_tls

Claims = dict[str, Any]
# Public-key only: with HS256, whoever knows the client's secret could sign.
ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"]
CLOCK_SKEW, PATIENCE = 60, 15  # seconds


class Endpoints(BaseModel):
    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    token_endpoint_auth_methods_supported: list[str] = ["client_secret_basic"]


class Grant(BaseModel):
    id_token: str


class Attempt(NamedTuple):
    """The verifier and the nonce derive from the state, so the session holds no secret."""

    state: str
    return_to: str

    def derived(self, purpose: str) -> str:
        return salted_hmac(f"remy.accounts.oidc.{purpose}", self.state, algorithm="sha256").hexdigest()


def authorization_url(attempt: Attempt) -> str:
    if not find_spec("jwt"):
        raise Refused("Remy is installed without the extra “oidc”.")
    if not settings.REMY_OIDC_CLIENT_ID:
        raise Refused("REMY_OIDC_CLIENT_ID is not set.")
    with closing(Service("the sign-in provider")) as provider:
        url = _discover(provider).authorization_endpoint
    require_tls(url)
    query = {
        "response_type": "code",
        "client_id": settings.REMY_OIDC_CLIENT_ID,
        "redirect_uri": attempt.return_to,
        "scope": settings.REMY_OIDC_SCOPES,
        "state": attempt.state,
        "nonce": attempt.derived("nonce"),
        "code_challenge": urlsafe_base64_encode(hashlib.sha256(attempt.derived("verifier").encode()).digest()),
        "code_challenge_method": "S256",
    }
    return f"{url}{'&' if '?' in url else '?'}{urlencode(query)}"


def redeem(attempt: Attempt, code: str) -> Claims:
    client_id, secret = settings.REMY_OIDC_CLIENT_ID, os.environ.get("REMY_OIDC_CLIENT_SECRET", "")
    form = {"grant_type": "authorization_code", "code": code, "redirect_uri": attempt.return_to}
    form |= {"client_id": client_id, "code_verifier": attempt.derived("verifier")}
    with closing(Service("the sign-in provider")) as provider:
        endpoints, auth = _discover(provider), None
        if secret and "client_secret_basic" in endpoints.token_endpoint_auth_methods_supported:
            auth = quote_plus(client_id), quote_plus(secret)
        elif secret:
            form["client_secret"] = secret
        grant = provider.read(Grant, "POST", endpoints.token_endpoint, data=form, auth=auth, timeout=PATIENCE)
        keys = provider.read(dict[str, Any], "GET", endpoints.jwks_uri, timeout=PATIENCE)
    claims = _verified(grant.id_token, keys)
    if claims["nonce"] != attempt.derived("nonce") or claims.get("azp", client_id) != client_id or not claims["sub"]:
        raise Refused("The provider's answer belongs to another sign-in.")
    return claims


def _discover(provider: Service) -> Endpoints:
    url = f"{settings.REMY_OIDC_ISSUER.rstrip('/')}/.well-known/openid-configuration"
    endpoints = provider.read(Endpoints, "GET", url, timeout=PATIENCE)
    if endpoints.issuer != settings.REMY_OIDC_ISSUER:
        raise Refused("The provider names another issuer than REMY_OIDC_ISSUER.")
    return endpoints


def _verified(id_token: str, keys: dict[str, Any]) -> Claims:
    import jwt

    try:
        header, known = jwt.get_unverified_header(id_token), jwt.PyJWKSet.from_dict(keys)
        key = known[header["kid"]] if "kid" in header else known.keys[0]
        return jwt.decode(
            id_token,
            key.key,
            algorithms=ALGORITHMS,
            audience=settings.REMY_OIDC_CLIENT_ID,
            issuer=settings.REMY_OIDC_ISSUER,
            leeway=CLOCK_SKEW,
            options={"require": ["exp", "iat", "sub", "nonce"]},
        )
    except (jwt.PyJWTError, KeyError, TypeError) as error:  # no such key, or one of another kind
        raise Refused(f"The provider's answer could not be verified ({type(error).__name__}).") from None
