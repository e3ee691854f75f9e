"""What a job is given for one step of a run, and what it hands back."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime

from django.contrib.auth.models import User
from django.utils import timezone

from memory.reading.reader import Reader
from memory.service import Tally
from policies.rulebook import Rulebook
from remy.sources.status import SourceStatus


@dataclass
class Work:
    advisor: User
    reader: Reader
    report: Callable[[str], None]  # progress, without any client's words
    tell: Callable[[str, str], None]  # a client's id, and a finding in words, for the person who started the run
    accept_exports: bool = False
    deadline: float = float("inf")  # by the monotonic clock
    now: datetime = field(default_factory=timezone.localtime)

    sources: list[SourceStatus] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)
    items_read: int = 0
    has_more: bool = False  # time was up, so a further step follows
    is_unavailable: bool = False

    @property
    def rules(self) -> Rulebook:
        return self.reader.rules

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def is_time_up(self) -> bool:
        return time.monotonic() > self.deadline

    def add_problem(self, source: str, problem: str) -> None:
        """With a part of Remy itself, which is named only when there is any."""
        if not (status := next((one for one in self.sources if one.name == source), None)):
            self.sources.append(status := SourceStatus(source, supplied=True, usable=True))
        status.problems.append(problem)
