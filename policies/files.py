"""Finds, reads and writes the policy files: Remy's defaults, and the bank's copies in the knowledge base."""

import difflib
import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from django.conf import settings

from policies.rulebook import TITLES

SHIPPED = Path(__file__).parent / "client-wiki-policies"
MISNAMED_FROM = 0.85  # a file whose name is this similar to a policy's was probably meant to be that policy


def bank_folder() -> Path:
    """Return the folder of the bank's copies of the policies."""
    return Path(settings.REMY_HOME, "kb", "client-wiki-policies")


def own_folder() -> Path:
    """Return Remy's own folder, for what belongs in the knowledge base and to no client."""
    return Path(settings.REMY_HOME, "kb", ".remy")


def signature() -> tuple[object, ...]:
    """Return a value that changes whenever one of the bank's files does."""
    # A page asks dozens of times, and pathlib would take most of that time.
    root = str(bank_folder())
    parts = []
    for folder, _, names in os.walk(root):
        for name in names:
            if name.endswith(".md"):
                stat = os.lstat(f"{folder}/{name}")
                parts.append((folder, name, stat.st_ino, stat.st_ctime_ns, stat.st_size))
    return root, *sorted(parts)


@cache
def shipped(name: str) -> str:
    """Return a policy's default text."""
    return _path_of(name, SHIPPED).read_text(encoding="utf-8")


def label_of(name: str, text: str) -> str:
    """Return the label by which cards and the change log cite this text, such as `bank-1a2b3c4d`."""
    origin = "shipped" if text == shipped(name) else "bank"
    checksum = hashlib.sha256(text.encode()).hexdigest()
    return f"{origin}-{checksum[:8]}"


def copies_of(name: str) -> list[Path]:
    """Return the bank's files of a policy. Only the first is read.

    A policy may also stand beside SKILL.md, which is where people tend to drop it.
    """
    places = dict.fromkeys([_path_of(name, bank_folder()), bank_folder() / f"{name}.md"])
    return [path for path in places if path.is_file()]


def save(name: str, text: str) -> None:
    """Make this text the bank's only copy of a policy.

    The default's text leaves the bank without a copy, so that it follows the default through later upgrades.
    """
    kept = None
    if text != shipped(name):
        kept = _path_of(name, bank_folder())
        replace(kept, text)
    for path in reversed(copies_of(name)):
        if path != kept:
            path.unlink()


def replace(path: Path, content: str | bytes) -> None:
    """Write a file atomically: a reader sees the old file or the new, and never a part.

    The packages above use this too. It is here because this package needs it and may import none of them.
    """
    if isinstance(content, str):
        content = content.encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.new")
    try:
        temporary.write_bytes(content)
        temporary.replace(path)
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        raise


def report_misnamed_files() -> Iterator[str]:
    """Yield a warning for each of the bank's files that looks like a policy, but is not read."""
    for path in sorted(bank_folder().rglob("*")):
        is_text_file = path.is_file() and path.suffix.lower() in (".md", ".txt")
        if not is_text_file or path.name.startswith("."):
            continue
        stem = path.name.partition(".")[0].lower()
        for name in difflib.get_close_matches(stem, TITLES, n=1, cutoff=MISNAMED_FROM):
            if path not in copies_of(name)[:1]:
                yield f"{path.name} is not read. Remy looks for {_path_of(name, Path())}."


def _path_of(name: str, folder: Path) -> Path:
    if name == "SKILL":
        return folder / "SKILL.md"
    return folder / "policies" / f"{name}.md"
