"""Runs npm's oidc-provider, a certified OpenID provider, and plays the browser that goes there and back."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import httpx2
import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.support import ROOT

LIBRARY = ROOT / ".venv" / "oidc" / "node_modules" / "oidc-provider" / "lib" / "index.js"
KEY, OTHER_KEY = (rsa.generate_private_key(65537, 2048) for _ in range(2))
SECRET = "the client's secret: 100%+thirty-two bytes"
ANNA = {"sub": "s-1", "preferred_username": "anna", "name": "Anna Berger", "groups": ["PB-Advisors", "Choir"]}
DISCOVERY = "/.well-known/openid-configuration"


class Provider:
    def __init__(self, folder, remy_url):
        self.folder = folder
        self.redirect_uri = f"{remy_url}/sign-in/oidc/done/"
        self.browser = httpx2.Client(verify=False)  # it speaks plain HTTP, and loading the certificates takes long
        client = {"redirect_uris": [self.redirect_uri]}
        key = jwt.algorithms.RSAAlgorithm.to_jwk(KEY, as_dict=True) | {"kid": "k1", "key_ops": ["sign", "verify"]}
        configuration = {
            "clients": [
                client | {"client_id": "remy", "client_secret": SECRET},
                client | {"client_id": "public", "token_endpoint_auth_method": "none"},
            ],
            "jwks": {"keys": [key]},
            "cookies": {"keys": ["for the tests"]},
            "claims": {
                "profile": ["name", "preferred_username", "groups", "hasgroups", "upn"],
                "email": ["email", "email_verified"],
            },
        }
        self._write("configuration", configuration)
        self.reset()
        command = ["node", Path(__file__).with_suffix(".mjs"), LIBRARY, folder]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().strip()
        assert self.url, "oidc-provider did not start"

    def reset(self):
        self.changes = {}
        self.expect()
        (self.folder / "requests").write_text("")

    def expect(self, userinfo=None, **claims):
        """Say who signs in next, with these claims in the ID token. By default the userinfo has the same."""
        claims = without_none(ANNA | claims)
        self.scene = {"accountId": claims["sub"], "id_token": claims, "userinfo": userinfo or claims}
        self._write("scene", self.scene | {"changes": self.changes})

    def alter(self, path, status=200, headers=None, **body):
        """Change the provider's answers at a path, for what a sound provider cannot be made to do."""
        self.changes[path] = {"status": status, "headers": headers or {}, "body": body}
        self._write("scene", self.scene | {"changes": self.changes})

    def sign_in(self, browser, *, wanted="", invitation="", **claims):
        """Go through a sign-in with these claims, and return Remy's answer when the browser comes back."""
        self.expect(**claims)
        self._set_out(browser, wanted, invitation)
        return browser.get(self.redirect_uri, self.brought_back)

    def forge(self, browser, *, key=KEY, algorithm="RS256", state=None, **claims):
        """Go through a sign-in in which the provider's ID token is swapped for one with these claims."""
        asked = self._set_out(browser, "")
        now = int(time.time())
        usual = {"iss": self.url, "aud": "remy", "iat": now, "exp": now + 300, "nonce": asked["nonce"], **ANNA}
        self.id_token = jwt.encode(without_none(usual | claims), key, algorithm, {"kid": "k1"})
        self.alter("/token", id_token=self.id_token)
        return browser.get(self.redirect_uri, self.brought_back | {"state": state or asked["state"]})

    def asked(self, path):
        """Return the requests that have come for a path."""
        requests = map(json.loads, (self.folder / "requests").read_text().splitlines())
        return [request for request in requests if request["path"] == path]

    def _set_out(self, browser, wanted, invitation=""):
        """Follow the redirects from Remy through the provider, up to the one back. Return what Remy has asked."""
        query = {"next": wanted}
        if invitation:
            browser.post("/welcome/", {"code": invitation})
            query["invited"] = ""
        url = browser.get("/sign-in/oidc/", query)["Location"]
        asked = dict(parse_qsl(urlsplit(url).query))
        self.browser.cookies.clear()
        while not url.startswith(self.redirect_uri):
            assert url.startswith(f"{self.url}/")
            url = str(self.browser.get(url).next_request.url)
        self.brought_back = dict(parse_qsl(urlsplit(url).query))
        return asked

    def _write(self, name, content):
        (self.folder / f"{name}.json").write_text(json.dumps(content))


def without_none(claims):
    return {name: value for name, value in claims.items() if value is not None}


@contextmanager
def running(remy_url="http://testserver"):
    if not (shutil.which("node") and LIBRARY.exists()) and not os.environ.get("CI"):
        pytest.skip("needs Node.js and npm's oidc-provider, which .ci/run installs")
    with tempfile.TemporaryDirectory() as folder:
        provider = Provider(Path(folder), remy_url)
        try:
            yield provider
        finally:
            provider.browser.close()
            provider.process.terminate()
            provider.process.communicate()
