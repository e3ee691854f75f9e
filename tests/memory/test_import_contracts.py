"""The import contracts that keep reads behind the access check fail when they are broken."""

import ast
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.contrib.auth.models import User

import memory.models
from memory.models import contents

ROOT = Path(__file__).parents[2]
LINTER = shutil.which("lint-imports", path=Path(sys.executable).parent)
READS = "A client's memory is read only through the queries"
UNCHECKED = "Only code that works for no signed-in user lists clients without the access check"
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
        ("memory/views/client_page.py", "from memory.models import contents", READS),
        ("cards/queue.py", "from memory.queries.unchecked import all_clients", UNCHECKED),
        ("remy/views/home.py", "from memory.views.fact_drawer import drawer_of", VIEWS),
    ],
)
def test_a_forbidden_import_breaks_its_contract(tmp_path, module, statement, contract):
    result = lint_with(tmp_path, module, statement)
    assert result.returncode == 1
    assert f"{contract} BROKEN" in " ".join(result.stdout.split())


@needs_the_linter
def test_the_queries_may_import_the_tables(tmp_path):
    result = lint_with(tmp_path, "memory/queries/facts.py", "from memory.models.contents import FactRow")
    assert result.returncode == 0


def test_the_models_package_offers_no_way_round_the_contract():
    for name, value in vars(memory.models).items():
        assert getattr(value, "__module__", None) != contents.__name__, name


# Most of Remy names these two models in annotations, so no import contract can tell who queries them.
GUARDED_MODELS = ("Client", "Unfiled")
MAY_QUERY = ("memory/access.py", "memory/models/", "memory/queries/", "memory/service/", "memory/store/")
BUILDERS = ("of", "id_of")  # the methods of `Unfiled` that read no row


def lines_that_reach_a_guarded_table(source):
    """Return the lines that use a guarded model for more than a type, a foreign key or building an unsaved row."""
    nodes = list(ast.walk(ast.parse(source)))
    names = set()
    harmless = set()
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module.startswith("memory"):
            names.update(alias.asname or alias.name for alias in node.names if alias.name in GUARDED_MODELS)
        harmless.update(harmless_parts_of(node))
    lines = []
    for node in nodes:
        is_by_name = isinstance(node, ast.Name) and node.id in names
        is_by_module = isinstance(node, ast.Attribute) and node.attr in GUARDED_MODELS and is_of_models(node)
        if (is_by_name or is_by_module) and node not in harmless:
            lines.append(node.lineno)
    return lines


def is_of_models(attribute):
    return "models" in ast.unparse(attribute.value)


def harmless_parts_of(node):
    for annotation in (getattr(node, "annotation", None), getattr(node, "returns", None)):
        if annotation:
            yield from ast.walk(annotation)
    if isinstance(node, ast.Attribute) and node.attr in BUILDERS:
        yield node.value
    if isinstance(node, ast.Call):
        yield node.func
        if isinstance(node.func, ast.Attribute) and node.func.attr == "ForeignKey":
            yield from node.args


@pytest.mark.parametrize(
    "source",
    [
        "from memory.models import Client; Client.objects.all()",
        "from memory.models import Client as Person; Person._default_manager.all()",
        "from memory.models.client import Client; get_object_or_404(Client, pk=1)",
        "from memory.models import Unfiled; table = Unfiled",
        "from memory import models; models.Unfiled.objects.all()",
    ],
)
def test_a_query_of_a_guarded_table_is_found(source):
    assert lines_that_reach_a_guarded_table(source) == [1]


@pytest.mark.slow
def test_clients_and_unfiled_cards_are_queried_only_behind_the_access_check():
    found = []
    for package in ("remy", "cards", "memory"):
        for path in (ROOT / package).rglob("*.py"):
            name = path.relative_to(ROOT).as_posix()
            source = path.read_text(encoding="utf-8")
            if not name.startswith(MAY_QUERY) and any(model in source for model in GUARDED_MODELS):
                found += [f"{name}:{line}" for line in lines_that_reach_a_guarded_table(source)]
    assert found == []


def test_a_user_leads_to_no_client():
    related = {relation.related_model for relation in User._meta.related_objects}
    assert related.isdisjoint({memory.models.Client, memory.models.Unfiled})
