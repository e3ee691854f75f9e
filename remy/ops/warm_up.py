"""Loads what a web process needs before it takes requests, so that its first chat message and brief do not wait."""

import gc
import logging

from django.db import connection
from django.urls import reverse

from memory.reading.networks.download import ENCODER, TAGGER, folder_of
from memory.reading.reader import Reader
from memory.text.countries import find_countries
from policies.loading import rulebook
from remy.ops.exports_ahead import ExportWatcher

logger = logging.getLogger(__name__)
SAMPLE = "When does she retire?"


def warm_up() -> None:
    """Load the views, the models and the exports. A process that then forks without exec would hang in the child."""
    ExportWatcher().start()
    reverse("today")  # which imports every view
    _load_models()
    # All this stays for the life of the process. Each time the garbage collector looked at it, a request lost 100 ms.
    gc.freeze()


def _load_models() -> None:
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
