"""A bank in a temporary folder, for the scorers that run outside pytest."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import django


@contextmanager
def scratch_bank():
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"REMY_HOME": folder, "DJANGO_SETTINGS_MODULE": "remy.settings"}
        django.setup()
        from remy.accounts.users import add_user
        from remy.ops.migrate_at_start import prepare
        from tests.support import Bank

        prepare()
        yield Bank(Path(folder), add_user("anna", name="Anna Berger", email="anna@bank.example", role="advisor"))
