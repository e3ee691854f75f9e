"""Defines what the language model is given to write from, and the claims that come back."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from memory.facts.fact import Fact


@dataclass(frozen=True)
class Given:
    """One fact, or one row of an answer, that a claim may cite. Its id is never sent."""

    id: str
    text: str  # all that a claim may take from it: names, amounts and dates
    said_on: date
    kind: str = ""  # what it is to the writer, such as "owed by the advisor"

    @classmethod
    def of(cls, fact: Fact, kind: str = "") -> "Given":
        """Return a fact with its values, its speaker and its caveats. Its quote is left out."""
        details = {"amount": fact.sum_in_words, "date": str(fact.due or ""), "about": fact.person}
        details |= fact.further_cells
        details |= {"said by": fact.said_by, "caveat": ", ".join(fact.caveats)}
        parts = [fact.text]
        for name, value in details.items():
            if value:
                parts.append(f"{name.replace('_', ' ')}: {value}")
        return cls(fact.id, " · ".join(parts), fact.date, kind or fact.field.replace("-", " "))


@dataclass(frozen=True)
class Commission:
    """What is to be written, and from what."""

    use: Literal["chat", "write"]  # which entry of REMY_LLM_USES must allow it
    instructions: str  # Remy's own words, and never a user's or a client's
    given: tuple[Given, ...]
    names: tuple[str, ...] = ()  # any claim may use these, such as the client's and the advisor's
    context: dict[str, str] = field(default_factory=dict)  # screened words that explain, and bear nothing out
    reports_dropped: bool = False  # whether a claim that fails the checks comes back, without its text


@dataclass(frozen=True)
class Claim:
    """One sentence of the model's that has passed the checks, with the ids of what it cites."""

    text: str
    cites: tuple[str, ...]
