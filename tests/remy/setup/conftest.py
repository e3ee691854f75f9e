import pytest

from tests.remy.setup.support import Admin
from tests.support import Bank


@pytest.fixture
def ada(home):
    return Admin("ada", "admin")


@pytest.fixture
def colin(home):
    return Admin("colin", "compliance")


@pytest.fixture
def empty_bank(home, anna):
    """An advisor, and no export yet."""
    return Bank(home, anna)
