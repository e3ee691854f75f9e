"""Keeps a secret of the server's environment with the server that it is used for.

An admin can name its variable without knowing the secret, and must not be able to have it sent to a server of theirs.
"""

from urllib.parse import parse_qsl, urlsplit

from remy.configuration.descriptions import SECRET_VARIABLE, SOURCE_ADDRESS
from remy.models import ConfigChange, Connection


def is_for_another_server(variable: str, url: str) -> bool:
    """Return whether sources use the variable, or one has used it, and none of them at this address's server."""
    known = [_server_of(address) for address in _addresses_with(variable)]
    return bool(known) and _server_of(url) not in known


def _addresses_with(variable: str) -> list[str]:
    """Return the addresses of the sources that use the variable, or else that of the last one that did."""
    in_use = Connection.objects.filter(secret_env=variable).values_list("url", flat=True)
    if in_use:
        return list(in_use)
    for change in ConfigChange.objects.filter(kind=ConfigChange.Kind.SOURCE).order_by("-at", "-pk"):
        if change.before.get(SECRET_VARIABLE) == variable:
            return [change.before[SOURCE_ADDRESS]]
    return []


def _server_of(url: str) -> tuple[str, list[str]]:
    """Return the host and port of an address, and the server at which Microsoft 365 is told to sign in."""
    address = urlsplit(url)
    host = address.netloc.rpartition("@")[2].lower()
    logins = [value for name, value in parse_qsl(address.query) if name == "login"]
    return host, logins
