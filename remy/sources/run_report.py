"""Records how a source fared in a run, and words it for the report."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from remy.sources.failure_causes import general_cause

MOST_NAMED = 20  # problems of one source
MOST_LISTED = 5  # names in one sentence


def counted(number: int, noun: str) -> str:
    """Return "1 row" or "3 rows"."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}s"


def list_briefly(names: Iterable[str], separator: str = ", ") -> str:
    """List the first few, and count the rest."""
    listed = list(names)
    shown = separator.join(listed[:MOST_LISTED])
    if len(listed) <= MOST_LISTED:
        return shown
    return f"{shown} and {len(listed) - MOST_LISTED:,} more"


class Outage(Exception):
    """A source cannot be read just now. The cause is for a person, and quotes nothing that was asked or answered."""


@dataclass
class SourceStatus:
    """Collects what one run read from one source, and what went wrong."""

    name: str
    supplied: bool = False  # a source that the bank has never supplied is no outage
    usable: bool = False  # some of it could be read
    read: int = 0
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    stopped: list[str] = field(default_factory=list)  # the ids that wait for someone to say whose they are
    unread: int = 0  # items that were tried, and could not be read
    causes: list[str] = field(default_factory=list)  # of the problems, in words that name no client
    explained: set[str] = field(default_factory=set)  # the problems whose cause is among those

    def report(self, problem: str, *, cause: str) -> None:
        """Report a problem that may name a client or a file, with a cause for the admin that names neither."""
        self.problems.append(problem)
        self.explained.add(problem)
        self.causes.append(cause)

    def report_openly(self, problem: str) -> None:
        """Report a problem whose own words name no client, so that the admin is shown them too."""
        self.report(problem, cause=problem)

    @property
    def status(self) -> str:
        """Return "ok", "partial" or "unavailable"."""
        if not self.problems:
            return "ok"
        if self.usable:
            return "partial"
        return "unavailable"

    @classmethod
    def switched_off(cls, name: str) -> "SourceStatus":
        return cls(name, notes=["Switched off."])

    def as_json(self) -> dict[str, Any]:
        """Return the status as a run stores and reports it."""
        problems = list(dict.fromkeys(self.problems))
        if len(problems) > MOST_NAMED:
            problems[MOST_NAMED:] = [f"And {len(problems) - MOST_NAMED} more."]
        causes = list(dict.fromkeys(self.causes))[:MOST_NAMED]
        if not self.explained.issuperset(self.problems):
            causes.append(general_cause(self.name))
        notes = self.notes
        if not notes and not problems and not self.supplied:
            notes = ["Never supplied."]
        return {
            "name": self.name,
            "status": self.status,
            "detail": " ".join(problems + notes),
            "problems": problems,
            "causes": list(dict.fromkeys(causes)),
            "supplied": self.supplied,
            "read": self.read,
            "stopped": self.stopped,
        }
