"""Defines what a job is given for one step of a run, and what it hands back."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime

from django.contrib.auth.models import User
from django.utils import timezone

from memory.reading.reader import Reader
from memory.service import Tally
from policies.rulebook import Rulebook
from remy.sources.run_report import SourceStatus


@dataclass
class Work:
    """One step of a job for one advisor. The first fields are given to the job, and it fills in the rest."""

    advisor: User
    reader: Reader
    report: Callable[[str], None]  # progress, without any client's words
    tell: Callable[[str, str], None]  # a client's id, and a finding in words, for the person who started the run
    accept_exports: bool = False  # a person has said that the exports are right, however they look
    deadline: float = float("inf")  # by the monotonic clock
    now: datetime = field(default_factory=timezone.localtime)

    sources: list[SourceStatus] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)
    items_read: int = 0
    has_more: bool = False  # time was up, so a further step follows
    is_unavailable: bool = False  # the job could not be done at all

    @property
    def rules(self) -> Rulebook:
        return self.reader.rules

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def is_time_up(self) -> bool:
        return time.monotonic() > self.deadline

    def status_of(self, name: str) -> SourceStatus:
        """Return the status of a part of Remy itself, which is listed among the sources once it has a problem."""
        for status in self.sources:
            if status.name == name:
                return status
        self.sources.append(SourceStatus(name, supplied=True, usable=True))
        return self.sources[-1]

    def add_problem(self, name: str, problem: str) -> None:
        """Report a problem with a part of Remy itself."""
        self.status_of(name).problems.append(problem)
