"""Runs the authorization code flow with PKCE, through Authlib. The provider's tokens are checked and dropped.

Authlib comes with the extra `oidc`, so it is imported only where it is used.
"""

import os
from contextlib import closing
from dataclasses import dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, NamedTuple

from django.conf import settings
from django.utils.crypto import salted_hmac
from pydantic import BaseModel

from memory.access import Refused
from remy.sources.http import Service, require_tls

if TYPE_CHECKING:
    from httpx2 import Response

Claims = dict[str, Any]
# Public-key only: with HS256, whoever knows the client's secret could sign.
ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"]
CLOCK_SKEW = 60  # seconds by which the provider's clock may differ
TIMEOUT = 15  # seconds; shorter than REMY_TIMEOUT, because a person is waiting
LONGEST_HEADER = 16_000  # bytes of an ID token's header, which may hold a chain of certificates


class Endpoints(BaseModel):
    """What Remy needs of the provider's discovery document."""

    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    userinfo_endpoint: str = ""
    msgraph_host: str = ""  # only Entra has it
    token_endpoint_auth_methods_supported: list[str] = ["client_secret_basic"]


class Grant(BaseModel):
    """What Remy needs of the token endpoint's answer."""

    id_token: str


@dataclass(frozen=True, repr=False)
class Redeemed:
    """What a code has been exchanged for."""

    claims: Claims  # of the ID token, verified
    access_token: str
    endpoints: Endpoints

    @property
    def authorization(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.access_token}"}


class Attempt(NamedTuple):
    """One sign-in. Its verifier and nonce derive from the state, so the session holds no secret."""

    state: str
    redirect_uri: str

    @property
    def nonce(self) -> str:
        return self._derive("nonce")

    @property
    def code_verifier(self) -> str:
        return self._derive("verifier")

    def _derive(self, purpose: str) -> str:
        return salted_hmac(f"remy.accounts.oidc.{purpose}", self.state, algorithm="sha256").hexdigest()


class Provider(Service):
    """The HTTP client for the provider. Authlib sends through it, and so keeps to TLS and follows no redirect."""

    def __init__(self) -> None:
        super().__init__("the sign-in provider")

    def discover(self) -> Endpoints:
        """Fetch the provider's endpoints, and check that it is the issuer that the bank has named."""
        url = f"{settings.REMY_OIDC_ISSUER.rstrip('/')}/.well-known/openid-configuration"
        endpoints = self.read(Endpoints, "GET", url, timeout=TIMEOUT)
        if endpoints.issuer != settings.REMY_OIDC_ISSUER:
            raise Refused("The provider names another issuer than REMY_OIDC_ISSUER.")
        return endpoints

    def post(self, url: str, **options: Any) -> "Response":
        """Send Authlib's request for a token. Raise Outage unless the answer has an ID token."""
        response = self.call("POST", url, timeout=TIMEOUT, **options)
        self.parse(Grant, response)
        return response


def authorization_url(attempt: Attempt) -> str:
    """Return the address at the provider to which the browser is sent."""
    if not find_spec("authlib"):
        raise Refused("Remy is installed without the extra “oidc”.")
    if not settings.REMY_OIDC_CLIENT_ID:
        raise Refused("REMY_OIDC_CLIENT_ID is not set.")
    with closing(Provider()) as provider:
        endpoints = provider.discover()
        require_tls(endpoints.authorization_endpoint)
        client = _oauth_client(provider, endpoints, attempt)
        url, _ = client.create_authorization_url(
            endpoints.authorization_endpoint,
            state=attempt.state,
            code_verifier=attempt.code_verifier,
            nonce=attempt.nonce,
        )
    return str(url)


def redeem(attempt: Attempt, code: str) -> Redeemed:
    """Exchange the code that the browser has brought back for the user's verified claims."""
    from authlib.common.errors import AuthlibBaseError
    from joserfc.errors import JoseError

    try:
        with closing(Provider()) as provider:
            endpoints = provider.discover()
            client = _oauth_client(provider, endpoints, attempt)
            grant = client.fetch_token(
                endpoints.token_endpoint,
                grant_type="authorization_code",
                code=code,
                code_verifier=attempt.code_verifier,
            )
            keys = provider.read(dict[str, Any], "GET", endpoints.jwks_uri, timeout=TIMEOUT)
        return Redeemed(_verify(grant["id_token"], keys, attempt), grant["access_token"], endpoints)
    except Refused:
        raise
    except (AuthlibBaseError, JoseError, KeyError, TypeError, ValueError) as error:  # the last three: malformed keys
        # Only the kind of error is shown, since its words may quote the token.
        raise Refused(f"The provider's answer could not be verified ({type(error).__name__}).") from None


def _oauth_client(provider: Provider, endpoints: Endpoints, attempt: Attempt) -> Any:
    """Return Authlib's client for one attempt, which sends the secret in a way that the provider supports."""
    from authlib.integrations.httpx_client import OAuth2ClientAuth
    from authlib.oauth2.client import OAuth2Client

    secret = os.environ.get("REMY_OIDC_CLIENT_SECRET", "")
    if not secret:
        method = "none"
    elif "client_secret_basic" in endpoints.token_endpoint_auth_methods_supported:
        method = "client_secret_basic"
    else:
        method = "client_secret_post"
    client: Any = OAuth2Client(
        session=provider,
        client_id=settings.REMY_OIDC_CLIENT_ID,
        client_secret=secret,
        token_endpoint_auth_method=method,
        scope=settings.REMY_OIDC_SCOPES,
        redirect_uri=attempt.redirect_uri,
        code_challenge_method="S256",
    )
    client.client_auth_class = OAuth2ClientAuth  # the form of it that httpx2 takes
    return client


def _verify(id_token: str, keys: Any, attempt: Attempt) -> Claims:
    """Check an ID token's signature, issuer, audience, expiry and nonce, and return its claims."""
    from authlib.oidc.core import CodeIDToken
    from joserfc import jwk, jws, jwt
    from joserfc.errors import InvalidClaimError

    registry = jws.JWSRegistry(algorithms=ALGORITHMS, strict_check_header=False)  # providers add headers of their own
    registry.max_header_length = LONGEST_HEADER
    token = jwt.decode(id_token, jwk.KeySet.import_key_set(keys), registry=registry)
    claims = CodeIDToken(
        token.claims,
        token.header,
        options={
            "iss": {"essential": True, "value": settings.REMY_OIDC_ISSUER},
            "aud": {"essential": True, "value": settings.REMY_OIDC_CLIENT_ID},
            "sub": {"essential": True, "allow_blank": False},
            "exp": {"essential": True},
            "iat": {"essential": True},
        },
        params={"client_id": settings.REMY_OIDC_CLIENT_ID, "nonce": attempt.nonce},
    )
    try:
        claims.validate(leeway=CLOCK_SKEW)
    except InvalidClaimError as error:
        if error.claim in ("nonce", "azp", "sub"):
            raise Refused("The provider's answer belongs to another sign-in.") from None
        raise
    return dict(claims)
