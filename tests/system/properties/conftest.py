import pytest
from hypothesis import HealthCheck, given, settings

from tests.system.properties.damage import alarm


@pytest.fixture(params=[pytest.param(1, id="quick"), pytest.param(4, id="deep", marks=pytest.mark.slow)])
def fuzz(request):
    """Runs a check on so many examples, or on four times as many, each under the alarm."""

    def run(check, inputs, examples):
        @settings(max_examples=examples * request.param, suppress_health_check=list(HealthCheck))
        @given(inputs)
        def holds(value):
            with alarm():
                check(value)

        holds()

    return run
