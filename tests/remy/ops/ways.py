"""Each way in which an older copy of a bank can come back, played within the test's process."""

import shutil
import tarfile
from contextlib import nullcontext
from itertools import count
from unittest.mock import patch

from cards.models import Message
from memory.models import Client, Mined, Removal, Unfiled
from remy.models import Bank, SeenFile, SyncedExport
from remy.ops import backup, lost_database
from remy.ops.restore import restore, restore_backup

serial = count()


def quietly(message):
    pass


def back_up(home):
    lost_database.pair_with_knowledge_base()
    path = home.parent / f"backup-{next(serial)}.tar.gz"
    with patch.object(backup, "_one_moment", nullcontext):  # the test's own transaction is one moment already
        backup.back_up(path, quietly)
    return path


def lose_the_database():
    """All but the users, whom the tests hold on to."""
    for table in (Client, Removal, Mined, Unfiled, Message, SeenFile, SyncedExport, Bank):
        table.objects.all().delete()


def lay_over(home, archive):
    with tarfile.open(archive) as opened:
        opened.extractall(home, [member for member in opened if member.name.startswith("kb/")], filter="data")


def backup_over_the_live_system(home, archive, words=None):
    return restore_backup(archive, quietly, words)


def backup_after_losing_the_database(home, archive, words=None):
    lose_the_database()
    return restore_backup(archive, quietly, words)


def backup_with_only_the_ledger_left(home, archive, words=None):
    lose_the_database()
    shutil.rmtree(home / "kb" / "home")
    shutil.rmtree(home / "set-aside", ignore_errors=True)
    for path in (home / "kb" / ".remy").glob("*.gz"):
        path.unlink()
    return restore_backup(archive, quietly, words)


def older_folders_laid_over(home, archive, words=None):
    lay_over(home, archive)
    return restore(quietly, words)


def older_folders_in_place_of_the_knowledge_base(home, archive, words=None):
    shutil.rmtree(home / "kb")
    return older_folders_laid_over(home, archive, words)


def older_folders_laid_over_and_the_database_lost(home, archive, words=None):
    lose_the_database()
    return older_folders_laid_over(home, archive, words)


WAYS = (
    backup_over_the_live_system,
    backup_after_losing_the_database,
    backup_with_only_the_ledger_left,
    older_folders_laid_over,
    older_folders_in_place_of_the_knowledge_base,
    older_folders_laid_over_and_the_database_lost,
)
