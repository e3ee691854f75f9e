"""How a source fared in a run."""

from dataclasses import dataclass, field
from typing import Any

MOST_NAMED = 20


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
        }
