"""Compares two versions of a text, for the template that shows their difference."""

import difflib
from typing import Any

from django.http import Http404

from memory.queries.history import Version


def diff_of(before: str, after: str, context: int = 3) -> list[tuple[str, str]]:
    """Return the changed lines and those around them, each with its sign: `+`, `-`, a space, or `@` for a gap."""
    unified = list(difflib.unified_diff(before.splitlines(), after.splitlines(), lineterm="", n=context))
    lines = []
    for line in unified[3:]:  # the first three name the two files and the first gap
        sign = line[0]
        text = "" if sign == "@" else line[1:]
        lines.append((sign, text))
    return lines


def version_among(versions: list[Version], number: int) -> dict[str, Any]:
    """Return the context that shows one version of a page against the one before. Number 0 means the latest."""
    number = number or len(versions)
    if not 0 < number <= len(versions):
        raise Http404
    shown = versions[number - 1]
    before = ""
    if number > 1:
        before = versions[number - 2].body
    return {"versions": versions[::-1], "shown": shown, "diff": diff_of(before, shown.body, context=4)}
