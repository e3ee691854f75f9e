import difflib
from typing import Any

from django.http import Http404

from memory import service


def diff_of(before: str, after: str, context: int = 3) -> list[tuple[str, str]]:
    """Lines, each with its sign: `+`, `-`, a space, or `@` for a gap."""
    lines = list(difflib.unified_diff(before.splitlines(), after.splitlines(), lineterm="", n=context))
    return [(line[0], "" if line[0] == "@" else line[1:]) for line in lines[3:]]


def version_among(known: list[service.Version], number: int) -> dict[str, Any]:
    """With no number, the latest."""
    if not 0 < (number := number or len(known)) <= len(known):
        raise Http404
    before, shown = known[number - 2].body if number > 1 else "", known[number - 1]
    return {"versions": known[::-1], "shown": shown, "diff": diff_of(before, shown.body, context=4)}
