"""What goes into an extractor and what comes out. Both extractors share these."""

import dataclasses
from dataclasses import dataclass
from datetime import date
from typing import Literal, Protocol

from memory.facts.values import Amount, When
from memory.reading.clauses import Sentence

# Who is speaking: the client or their family; the advisor, to the client; someone else; or a note, about the client.
Voice = Literal["client", "advisor", "other", "note"]
Doer = Literal["speaker", "listener", "client", ""]


@dataclass(frozen=True)
class Speech:
    """One person's words, after the screen."""

    sentences: tuple[Sentence, ...]
    voice: Voice
    said_on: date


@dataclass(frozen=True)
class Statement:
    field: str
    text: str
    quote: str
    amount: Amount | None = None
    due: When | None = None
    happened: date | None = None  # "I signed yesterday"
    cells: dict[str, str] = dataclasses.field(default_factory=dict)
    doer: Doer = ""  # who is to act, where the field has an owner
    extractor: str = ""


class Extractor(Protocol):
    name: str  # for the audit trail

    def extract(self, speech: Speech) -> list[Statement]:
        """Raises ReaderUnavailable rather than return less than it should."""
