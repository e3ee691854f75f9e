from datetime import timedelta

import pytest
from django.utils import timezone

from tests.remy.compliance.conftest import bank, carla, colin, uncompacted  # noqa: F401
from tests.remy.monitors.services import Searxng, Yente


def day(days):
    return str(timezone.localdate() + timedelta(days))


@pytest.fixture
def web(settings):
    with Searxng() as fake:
        settings.REMY_SEARCH_URL = fake.url
        yield fake


@pytest.fixture
def yente(settings):
    with Yente() as fake:
        settings.REMY_YENTE_URL = fake.url
        yield fake
