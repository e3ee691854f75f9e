"""Says how the last contact with each live source went, in a run or in a test."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q

from memory.access import advisors
from remy.models import Connection, SourceState
from remy.sources.connectors.kinds import class_of


@dataclass(frozen=True)
class LastState:
    """Sums up the last contacts with one connection."""

    connection: Connection
    at: datetime | None = None  # None if it was never tried
    was_a_test: bool = False
    problems: tuple[str, ...] = ()
    failed_for: int = 0  # advisors, of a source that serves several
    works_in_part: bool = False
    worked_at: datetime | None = None

    @property
    def kind(self) -> str:
        return class_of(self.connection.kind).title

    @property
    def is_failing(self) -> bool:
        return bool(self.problems) and not self.connection.paused


def last_states() -> list[LastState]:
    """Return the state of each connection."""
    states = defaultdict(list)
    for state in SourceState.objects.filter(Q(advisor=None) | Q(advisor__in=advisors())).order_by("at"):
        states[state.connection_id].append(state)
    connections = Connection.objects.select_related("advisor").order_by("pk")
    return [_sum_up(connection, states[connection.pk]) for connection in connections]


def _sum_up(connection: Connection, states: list[SourceState]) -> LastState:
    """Return the latest test if no run came after it, and else what the runs last found. The oldest comes first."""
    if not states:
        return LastState(connection)
    was_a_test = states[-1].part == SourceState.TEST
    latest = [state for state in states if (state.part == SourceState.TEST) == was_a_test]
    failed = [state for state in latest if state.problem]
    return LastState(
        connection,
        at=states[-1].at,
        was_a_test=was_a_test,
        problems=tuple(dict.fromkeys(state.problem for state in failed)),
        failed_for=len({state.advisor_id for state in failed if state.advisor_id and not connection.advisor_id}),
        works_in_part=0 < len(failed) < len(latest),
        worked_at=max((state.worked_at for state in states if state.worked_at), default=None),
    )
