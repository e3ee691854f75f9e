import pytest

from memory.reading.exclusion import screen
from tests.memory.reading.fake_llm import KEY, MODEL, FakeLLM


@pytest.fixture
def llm(settings, monkeypatch):
    """An endpoint. The screen goes by its listed words alone, so that no test here depends on the tagger's weights."""
    monkeypatch.setattr(screen, "CAUTION", -50)
    monkeypatch.setenv("REMY_LLM_KEY", KEY)
    with FakeLLM() as server:
        settings.REMY_LLM_URL = f"{server.url}/v1"
        settings.REMY_LLM_MODEL = MODEL
        settings.REMY_LLM_API_VERSION = ""
        settings.REMY_LLM_USES = ""
        settings.REMY_LLM_TIMEOUT = 120
        yield server
