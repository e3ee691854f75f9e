"""The import contracts that keep reads behind the access check fail when they are broken."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import memory.models
from memory.models import contents

ROOT = Path(__file__).parents[2]
LINTER = shutil.which("lint-imports", path=Path(sys.executable).parent)
READS = "A client's memory is read only through the queries"
VIEWS = "Views are not a library"


def lint_with(folder, module, statement):
    """Run the project's contracts on an empty copy of its modules, of which one has the given statement."""
    for package in ("remy", "cards", "memory", "policies"):
        for path in (ROOT / package).rglob("*.py"):
            copy = folder / path.relative_to(ROOT)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.touch()
    (folder / module).write_text(statement)
    shutil.copy(ROOT / "pyproject.toml", folder)
    return subprocess.run([LINTER, "--no-cache"], cwd=folder, capture_output=True, encoding="utf-8")


needs_the_linter = pytest.mark.skipif(LINTER is None, reason="import-linter is not installed")


@needs_the_linter
@pytest.mark.parametrize(
    ("module", "statement", "contract"),
    [
        ("cards/queue.py", "from memory.models.contents import FactRow", READS),
        ("memory/views/client_pages.py", "from memory.models import contents", READS),
        ("remy/views.py", "from memory.views.fact_drawer import drawer_of", VIEWS),
    ],
)
def test_a_forbidden_import_breaks_its_contract(tmp_path, module, statement, contract):
    result = lint_with(tmp_path, module, statement)
    assert result.returncode == 1
    assert f"{contract} BROKEN" in result.stdout


@needs_the_linter
def test_the_queries_may_import_the_tables(tmp_path):
    result = lint_with(tmp_path, "memory/queries/facts.py", "from memory.models.contents import FactRow")
    assert result.returncode == 0


def test_the_models_package_offers_no_way_round_the_contract():
    for name, value in vars(memory.models).items():
        assert getattr(value, "__module__", None) != contents.__name__, name
