import pytest


@pytest.fixture
def bank(bank):
    """The bank with Markus Frei on file, which takes no refresh."""
    bank.sync(email="markus@frei.example")
    return bank
