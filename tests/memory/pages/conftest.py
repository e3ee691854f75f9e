import pytest


@pytest.fixture
def bank(bank, client):
    """With its clients open, and Anna signed in."""
    bank.refresh()
    client.force_login(bank.advisor)
    return bank
