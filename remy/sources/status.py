"""How a source fared in a run."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

MOST_NAMED = 20
MOST_LISTED = 5  # in one sentence


def counted(number: int, noun: str) -> str:
    """Return "1 row" or "3 rows"."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def list_briefly(names: Iterable[str], separator: str = ", ") -> str:
    """List the first few, and count the rest."""
    listed = list(names)
    shown = separator.join(listed[:MOST_LISTED])
    return f"{shown} and {len(listed) - MOST_LISTED:,} more" if len(listed) > MOST_LISTED else shown


class Outage(Exception):
    """A source cannot be read just now. The cause is for a person, and quotes nothing that was asked or answered."""


@dataclass
class SourceStatus:
    name: str
    supplied: bool = False  # a source that the bank has never supplied is no outage
    usable: bool = False  # some of it could be read
    read: int = 0
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    stopped: list[str] = field(default_factory=list)  # the ids that wait for someone to say whose they are

    @property
    def status(self) -> str:
        return "ok" if not self.problems else "partial" if self.usable else "unavailable"

    @classmethod
    def switched_off(cls, name: str) -> "SourceStatus":
        return cls(name, notes=["Switched off."])

    def as_json(self) -> dict[str, Any]:
        problems = list(dict.fromkeys(self.problems))
        if len(problems) > MOST_NAMED:
            problems[MOST_NAMED:] = [f"And {len(problems) - MOST_NAMED} more."]
        notes = self.notes or ([] if self.supplied or problems else ["Never supplied."])
        return {
            "name": self.name,
            "status": self.status,
            "detail": " ".join(problems + notes),
            "problems": problems,
            "supplied": self.supplied,
            "read": self.read,
            "stopped": self.stopped,
        }
