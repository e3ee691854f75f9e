"""Keeps the passwords and tokens that an admin types into the browser.

Each is a file in `REMY_HOME/secrets/`, which is in neither the database nor a backup. A connection names it where it
would otherwise name a variable.
"""

import secrets
from pathlib import Path

from django.conf import settings

from policies import files

PREFIX = "SAVED_IN_REMY_"


def is_saved(name: str) -> bool:
    return name.startswith(PREFIX)


def new_name() -> str:
    """Return a name for a secret. Each gets its own, so that the history shows when one was replaced."""
    return PREFIX + secrets.token_hex(6).upper()


def save_secret(name: str, secret: str) -> None:
    _path_of(name).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    files.replace(_path_of(name), secret)


def saved_secret(name: str) -> str:
    """Return the secret, or nothing if this machine does not have it."""
    try:
        return _path_of(name).read_text(encoding="utf-8")
    except FileNotFoundError:
        return ""


def forget_secret(name: str) -> None:
    """Delete the secret, if the name is that of a saved one."""
    if is_saved(name):
        _path_of(name).unlink(missing_ok=True)


def _path_of(name: str) -> Path:
    return Path(settings.REMY_HOME, "secrets", name)
