"""Loads the models and the exports while a web process starts, so that its first chat message and brief do not wait."""

import logging
from threading import Thread

from django.db import connection

from memory.reading.networks.download import ENCODER, TAGGER, folder_of
from memory.reading.reader import Reader
from memory.text.finding_countries import find_countries
from policies.loading import rulebook
from remy.ops.exports_ahead import ExportWatcher

logger = logging.getLogger(__name__)
SAMPLE = "When does she retire?"


def warm_up_in_background() -> None:
    """Start loading. Never call this in a process that goes on to fork without exec, since the child would hang."""
    Thread(target=_warm_up).start()  # no daemon, since one that is cut off in a model aborts the process
    ExportWatcher().start()


def _warm_up() -> None:
    """Screen and understand one message. A download is left to the first run, which shows its progress."""
    if not (folder_of(TAGGER).is_dir() and folder_of(ENCODER).is_dir()):
        return
    try:
        reader = Reader(rulebook())
        reader.excluded_among([SAMPLE])
        reader.rough_scores(reader.subject_of(SAMPLE), [])  # which also loads the ranking
        find_countries(SAMPLE)
    except Exception as error:  # The first message meets the same failure, and reports it to its user.
        logger.warning("The local models could not be loaded ahead (%s).", type(error).__name__)
    finally:
        connection.close()
