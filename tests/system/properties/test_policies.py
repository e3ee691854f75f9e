from contextlib import suppress

import pytest

from policies.files import shipped
from policies.loading import rulebook_with_draft
from policies.markdown import PolicyError
from policies.rulebook import TITLES
from tests.system.properties.damage import alarm, damaged

pytestmark = pytest.mark.usefixtures("home")
SETTINGS = ["yes", "no", "none", "Mirror", "Derived", "table", "{x}", "a (b)", "a*", "100%", ", ,"]


@pytest.mark.parametrize("name", TITLES)
def test_a_damaged_policy_is_read_or_refused_with_a_line(name, fuzz):
    def read(text):
        try:
            rulebook_with_draft(name, text)
        except PolicyError as error:
            assert error.policy in TITLES
            assert error.line >= 1

    fuzz(read, damaged(shipped(name), SETTINGS), 10)


@pytest.mark.parametrize("piece", [" ", "|", "-", "#", "a, ", "(", "{", "*", "9", "\n  a", "\n- a", "\n### a"])
def test_a_long_repetitive_policy_is_read_in_time(piece):
    filling = piece * (100_000 // len(piece))
    for name, after in [("memory-schema", "- Columns: goal"), ("conflict-policy", "| Save"), ("SKILL", "\n")]:
        assert after in shipped(name)
        with alarm(), suppress(PolicyError):
            rulebook_with_draft(name, shipped(name).replace(after, after + filling + "!", 1))
