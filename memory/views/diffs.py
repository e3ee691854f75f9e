import difflib


def diff_of(before: str, after: str, context: int = 3) -> list[tuple[str, str]]:
    """Lines, each with its sign: `+`, `-`, a space, or `@` for a gap."""
    lines = list(difflib.unified_diff(before.splitlines(), after.splitlines(), lineterm="", n=context))
    return [(line[0], "" if line[0] == "@" else line[1:]) for line in lines[3:]]
