"""Tells a database that was lost from one that is new, before anything can write over the knowledge base."""

from pathlib import Path

from memory import service
from memory.queries.client_counts import bank_has_clients
from memory.text.strings import new_id
from policies import files
from remy.models import Bank

LOST = "The database is not the one that wrote the knowledge base in kb/. If it was lost, run: remy restore"


def is_lost() -> bool:
    ours = Bank.objects.values_list("pk", flat=True).first()
    if (path := _file()).exists():
        return ours != path.read_text().strip()
    return ours is None and not bank_has_clients() and service.has_a_folder()


def pair_with_knowledge_base() -> None:
    """Give the database and the knowledge base one id, by which each later start knows that they belong together."""
    if (path := _file()).exists():
        name = path.read_text().strip()
        Bank.objects.exclude(pk=name).delete()
        Bank.objects.get_or_create(pk=name)
    else:
        files.replace(path, (Bank.objects.first() or Bank.objects.create(pk=new_id())).pk)


def is_same_bank(other_kb: Path) -> bool:
    theirs = other_kb / _file().relative_to(files.own_folder().parent)
    return not _file().exists() or (theirs.exists() and theirs.read_text() == _file().read_text())


def _file() -> Path:
    return files.own_folder() / "bank-id"
