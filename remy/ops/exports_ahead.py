"""Parses new export files in each web process, so that a brief does not wait for the whole bank's rows.

Nothing is synced here. A parsed table is kept under its file's bytes, and a brief reads the file again. So it can
never be given an older table.
"""

import logging
import time
from contextlib import suppress
from threading import Thread

from django.db import connection

from policies.loading import rulebook
from remy.sources.core.expected_columns import CLIENTS, read_export
from remy.sources.core.export_table import TableError
from remy.sources.core.finding_files import find_exports, stamp_of

logger = logging.getLogger(__name__)
SECONDS_BETWEEN_LOOKS = 1  # A look opens a few files, and asks the database nothing.


class ExportWatcher:
    """Parses each file that a brief reads, once for every time that it changes."""

    def __init__(self) -> None:
        self._stamps: dict[str, str] = {}  # by export

    def start(self) -> None:
        """Look now and every second, for as long as the process lives."""
        Thread(target=self._keep_looking, daemon=True).start()

    def look(self) -> None:
        """Parse the files that are new since the last look."""
        rules = rulebook()
        files, _ = find_exports(rules)
        for export in files.keys() & {CLIENTS, *rules.briefs.read_live}:
            stamp = stamp_of(files[export], rules)
            if stamp == self._stamps.get(export):
                continue
            self._stamps[export] = stamp
            with suppress(TableError):  # The next brief or refresh reports it.
                table = read_export(export, files[export], rules, is_master=export == CLIENTS)
                _ = table.loose_ids  # The table works this out when it is first asked, and keeps it.

    def _keep_looking(self) -> None:
        while True:
            try:
                self.look()
            except Exception as error:  # A brief meets the same failure, and reports it to its user.
                logger.debug("The exports could not be parsed ahead (%s).", type(error).__name__)
            finally:
                connection.close()
            time.sleep(SECONDS_BETWEEN_LOOKS)
