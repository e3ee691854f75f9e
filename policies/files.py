"""Where the policy files stand: Remy's defaults, and the bank's copies."""

import difflib
import hashlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from django.conf import settings

from policies.rulebook import TITLES

SHIPPED = Path(__file__).parent / "client-wiki-policies"


def bank_folder() -> Path:
    return Path(settings.REMY_HOME, "kb", "client-wiki-policies")


def own_folder() -> Path:
    """For what belongs in the knowledge base and to no client."""
    return Path(settings.REMY_HOME, "kb", ".remy")


def signature() -> tuple[object, ...]:
    """Changes whenever one of the bank's files does."""
    stats = ((path, path.lstat()) for path in sorted(bank_folder().rglob("*.md")))
    return bank_folder(), *((path, stat.st_ino, stat.st_ctime_ns, stat.st_size) for path, stat in stats)


@cache
def shipped(name: str) -> str:
    return _place(SHIPPED, name).read_text(encoding="utf-8")


def label_of(name: str, text: str) -> str:
    return f"{'shipped' if text == shipped(name) else 'bank'}-{hashlib.sha256(text.encode()).hexdigest()[:8]}"


def copies_of(name: str) -> list[Path]:
    """The first counts. A policy may also stand beside SKILL.md, which is where people tend to drop it."""
    return [
        path for path in dict.fromkeys([_place(bank_folder(), name), bank_folder() / f"{name}.md"]) if path.is_file()
    ]


def save(name: str, text: str) -> None:
    """Without a copy of its own, the bank follows the default through later upgrades."""
    kept = None if text == shipped(name) else _place(bank_folder(), name)
    if kept:
        replace(kept, text)
    for path in reversed(copies_of(name)):
        if path != kept:
            path.unlink()


def replace(path: Path, content: str | bytes) -> None:
    """A reader sees the old file or the new, and never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise


def misnamed() -> Iterator[str]:
    for path in sorted(bank_folder().rglob("*")):
        if path.is_file() and not path.name.startswith("."):
            for name in difflib.get_close_matches(path.name.partition(".")[0].lower(), TITLES, n=1, cutoff=0.85):
                if path not in copies_of(name)[:1] and path.suffix.lower() in (".md", ".txt"):
                    yield f"{path.name} is not read. Remy looks for {_place(Path(), name)}."


def _place(folder: Path, name: str) -> Path:
    return folder / ("" if name == "SKILL" else "policies") / f"{name}.md"
