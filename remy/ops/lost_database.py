"""Tells a database that was lost from one that is new, before anything can write over the knowledge base."""

from pathlib import Path

from memory import service
from memory.queries.client_counts import bank_has_clients
from memory.text.digests_and_ids import new_id
from policies import files
from remy.models import Bank

LOST = "The database is not the one that wrote the knowledge base in kb/. If it was lost, run: remy restore"


def is_lost() -> bool:
    """Return whether the knowledge base was written by another database than this one."""
    id_in_database = Bank.objects.values_list("pk", flat=True).first()
    if _id_file().exists():
        return id_in_database != _id_file().read_text().strip()
    # The two were never paired. Then only a client's folder beside an empty database shows a loss.
    return id_in_database is None and not bank_has_clients() and service.has_a_folder()


def pair_with_knowledge_base() -> None:
    """Give the database and the knowledge base one id, by which each later start knows that they belong together."""
    if _id_file().exists():
        bank_id = _id_file().read_text().strip()
        Bank.objects.exclude(pk=bank_id).delete()
        Bank.objects.get_or_create(pk=bank_id)
    else:
        bank = Bank.objects.first() or Bank.objects.create(pk=new_id())
        files.replace(_id_file(), bank.pk)


def is_same_bank(other_kb: Path) -> bool:
    """Return whether another knowledge base, such as a backup's, has this one's id. Without an id, any fits."""
    if not _id_file().exists():
        return True
    other_id_file = other_kb / _id_file().relative_to(files.own_folder().parent)
    return other_id_file.exists() and other_id_file.read_text() == _id_file().read_text()


def _id_file() -> Path:
    return files.own_folder() / "bank-id"
