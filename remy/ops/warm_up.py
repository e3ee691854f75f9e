"""Loads what a web process needs before it takes requests, so that its first chat message and brief do not wait."""

import gc
import logging
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.template.loader import get_template
from django.urls import reverse
from django.utils import timezone

from memory.reading.networks.download import ENCODER, TAGGER, folder_of
from memory.reading.reader import Reader
from memory.reading.statements import Correspondence, Passage
from memory.text.countries import find_countries
from policies.loading import rulebook
from remy.ops.exports_ahead import ExportWatcher

logger = logging.getLogger(__name__)
OBJECTS_BETWEEN_COLLECTIONS = 20_000  # more than a page holds at once
SAMPLE_QUESTION = "When does she retire?"
SAMPLE_NOTE = "He has bought a house in Arosa for CHF 2m. He will sell his flat in Zug next May."


def warm_up() -> None:
    """Load the views, the models and the exports. A process that then forks without exec would hang in the child."""
    ExportWatcher().start()
    reverse("today")  # which imports every view
    compile_templates()
    load_models()
    calm_garbage_collector()


def calm_garbage_collector() -> None:
    """Keep the collector off what is loaded now, which stays, and off the objects that a request frees by itself."""
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def compile_templates() -> None:
    """Compile the templates of the advisors' pages, which Django then keeps."""
    folder = Path(settings.ASSETS, "templates")
    for path in folder.rglob("*.html"):
        if not path.is_relative_to(folder / "admin"):
            get_template(path.relative_to(folder).as_posix())


def load_models() -> None:
    """Read a sample question and note. A download is left to the first run, which shows its progress."""
    if not (folder_of(TAGGER).is_dir() and folder_of(ENCODER).is_dir()):
        return
    try:
        reader = Reader(rulebook())
        reader.excluded_among([SAMPLE_QUESTION])
        reader.rough_scores(reader.subject_of(SAMPLE_QUESTION), [])  # which also loads the ranking
        find_countries(SAMPLE_QUESTION)
        reader.read_locally(Correspondence((Passage(SAMPLE_NOTE, "note", timezone.localdate()),)))
    except Exception as error:  # The first message meets the same failure, and reports it to its user.
        logger.warning("The local models could not be loaded ahead (%s).", type(error).__name__)
    finally:
        connection.close()
