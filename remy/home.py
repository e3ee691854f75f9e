"""The data folder, created on first use."""

import secrets
from pathlib import Path

from filelock import FileLock


def secret_key(home: Path) -> str:
    """The key that signs sessions. It stands outside `kb/`, which holds no credentials."""
    path = home / "secret-key"
    if not path.exists():
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(home / "locks" / ".setup"):
            if not path.exists():
                draft = path.with_suffix(".new")
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(48))
                draft.replace(path)
    return path.read_text()
