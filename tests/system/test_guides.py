"""The guides to the code name only files that exist."""

import ast
import re

from tests.support import ROOT

SOURCE = [path for package in ("remy", "cards", "memory", "policies") for path in (ROOT / package).rglob("*.py")]


def test_the_architecture_page_names_only_files_that_exist():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    named = re.findall(r"`([\w/]+\.py)`", page)
    files = [*SOURCE, *(ROOT / "tests").rglob("*.py")]
    missing = [name for name in named if not any(path.match(name) for path in files)]
    assert named
    assert missing == []


def test_a_packages_docstring_names_only_modules_that_exist():
    modules = {path.stem for path in SOURCE} | {path.parent.name for path in SOURCE}
    missing = []
    for path in SOURCE:
        if path.name == "__init__.py":
            docstring = ast.get_docstring(ast.parse(path.read_text(encoding="utf-8"))) or ""
            missing += [
                (path.parent.name, name) for name in re.findall(r"`([a-z_]+)`", docstring) if name not in modules
            ]
    assert missing == []
