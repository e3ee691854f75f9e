from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import pytest
from django.conf import settings

from tests.databases import SQLite
from tests.support import Process
from tests.system.faults import nursery
from tests.system.faults.book import writes_in
from tests.system.faults.browser import SECRET_KEY


class Warm(ProcessPoolExecutor):
    """Warm processes of the nursery. Calling it calls a function in one of them."""

    def __init__(self, folder, workers, *, replays=True, **environment):
        environment |= {"REMY_HOME": str(folder / "home"), "REMY_CACHE": str(settings.REMY_CACHE)}
        environment["REMY_SECRET_KEY"] = SECRET_KEY
        super().__init__(workers, get_context("spawn"), nursery.warm_up, (environment, folder if replays else None))

    def __call__(self, function, *args, **kwargs):
        return self.submit(function, *args, **kwargs).result()


@pytest.fixture
def remy(tmp_path):
    """On SQLite whatever the suite runs on, as the prepared banks are copies of a SQLite file."""
    home = tmp_path / "home"
    process = Process(home, SQLite(home))
    yield process
    process.stop()


@pytest.fixture(scope="package")
def recordings(tmp_path_factory):
    return tmp_path_factory.mktemp("faults")


@pytest.fixture(scope="package")
def writes(recordings):
    with Warm(recordings, 1, replays=False) as real:
        return real(nursery.record_to, recordings, partial(writes_in, recordings))


@pytest.fixture(scope="package")
def warm(recordings, writes):
    with Warm(recordings, 2) as warm:
        yield warm
