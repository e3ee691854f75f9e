"""A local OpenID provider. It signs real tokens, and holds Remy to PKCE and its client secret."""

import hashlib
import time
from base64 import b64encode, urlsafe_b64encode
from urllib.parse import parse_qsl, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.fakes import Fake

KEY, OTHER_KEY = (rsa.generate_private_key(65537, 2048) for _ in range(2))
SECRET = "the-clients-secret-of-thirty-two-bytes"
ANNA = {"sub": "s-1", "preferred_username": "anna", "name": "Anna Berger", "groups": ["PB-Advisors", "Choir"]}


class Provider(Fake):
    def sign_in(self, browser, *, key=KEY, algorithm="RS256", state=None, wanted="", **claims):
        """Go through a sign-in with these claims, and return Remy's answer when the browser comes back."""
        sent_to = browser.get("/sign-in/oidc/", {"next": wanted})["Location"]
        assert sent_to.startswith(f"{self.url}/authorize?")
        self.asked = dict(parse_qsl(urlsplit(sent_to).query))
        now = int(time.time())
        usual = {"iss": self.url, "aud": "remy", "iat": now, "exp": now + 300, "nonce": self.asked["nonce"], **ANNA}
        claims = {name: value for name, value in (usual | claims).items() if value is not None}
        self.id_token = jwt.encode(claims, key, algorithm, {"kid": "k1"})
        return browser.get(self.asked["redirect_uri"], {"code": "c0de", "state": state or self.asked["state"]})

    def answer(self, request):
        if request.path == "/.well-known/openid-configuration":
            paths = {"issuer": "", "authorization_endpoint": "/authorize", "token_endpoint": "/token", "jwks_uri": "/k"}
            return 200, {name: self.url + path for name, path in paths.items()}
        if request.path == "/k":
            return 200, {"keys": [jwt.algorithms.RSAAlgorithm.to_jwk(KEY.public_key(), as_dict=True) | {"kid": "k1"}]}
        proof = urlsafe_b64encode(hashlib.sha256(request.form["code_verifier"].encode()).digest()).decode().rstrip("=")
        given = proof, request.form["code"], request.form["redirect_uri"], request.headers["Authorization"]
        basic = "Basic " + b64encode(f"remy:{SECRET}".encode()).decode()
        if given != (self.asked["code_challenge"], "c0de", self.asked["redirect_uri"], basic):
            return 400, {"error": "invalid_grant"}
        return 200, {"id_token": self.id_token, "access_token": "unused", "token_type": "Bearer"}
