import pytest

from memory import service


@pytest.fixture
def bank(bank):
    """Sync Markus Frei before the test, and check afterwards that the memory verifies."""
    bank.sync(name="Markus Frei", tax_residence="Switzerland")
    yield bank
    assert list(service.verify()) == []
