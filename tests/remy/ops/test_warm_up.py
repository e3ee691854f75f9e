import pytest

from memory.reading.ordinary_words import folded_ordinary_words
from memory.reading.reader import Reader
from policies.loading import rulebook
from remy.ops import warm_up


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)  # The warm-up closes its connection.
def test_a_web_process_loads_ahead_what_a_first_note_needs(home, caplog):
    Reader(rulebook()).redact("The models are on disk.")
    folded_ordinary_words.cache_clear()

    warm_up.compile_templates()
    warm_up.load_models()

    assert "could not be loaded" not in caplog.text
    assert folded_ordinary_words.cache_info().currsize == 1
