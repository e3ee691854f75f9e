"""Training is for maintainers, and a plain install has none of it."""

import sys

import pytest
from django.core.management import CommandError, call_command


@pytest.mark.parametrize(
    ("missing", "flags", "extra"),
    [("memory.reading.training", [], "training"), ("sklearn", [], "training"), ("torch", ["--comparer"], "tuning")],
)
def test_fit_says_what_to_install(monkeypatch, missing, flags, extra):
    monkeypatch.setitem(sys.modules, missing, None)
    with pytest.raises(CommandError) as refusal:
        call_command("fit", *flags)
    assert f"In a checkout of Remy, run: pip install -e '.[{extra}]'" in str(refusal.value)
