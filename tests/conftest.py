import pytest
from hypothesis import settings as hypothesis_settings

from remy.accounts.users import add_user
from tests.support import Bank, Process

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture
def home(settings, tmp_path, db):
    settings.REMY_HOME = tmp_path / "home"
    return settings.REMY_HOME


@pytest.fixture
def anna(home):
    return add_user("anna", name="Anna Berger", email="anna@bank.example", role="advisor", password="correct horse")


@pytest.fixture
def otto(home):
    """Another advisor, with no claim on Anna's clients."""
    return add_user("otto", name="Otto Graf", email="otto@bank.example", role="advisor", password="correct horse")


@pytest.fixture
def bank(home, anna):
    bank = Bank(home, anna)
    bank.export_clients()
    return bank


@pytest.fixture
def remy(tmp_path):
    """The command line, in processes of its own, on an empty data folder."""
    process = Process(tmp_path / "home")
    yield process
    process.stop()
