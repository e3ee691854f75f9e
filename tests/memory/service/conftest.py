import pytest

from memory import service


@pytest.fixture
def bank(bank):
    """Markus Frei is synced. Whatever a test does, the memory must verify afterwards."""
    bank.sync(name="Markus Frei", tax_residence="Switzerland")
    yield bank
    assert list(service.verify()) == []
