"""Defines what goes into a reader and what comes out. The built-in reader and a language model share these."""

import dataclasses
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from memory.text.values import Amount, When

# Who is speaking: the client or their family; the advisor, to the client; someone else; or a note, about the client.
Voice = Literal["client", "advisor", "other", "note"]
Role = Literal["text", "quoted", "turn", "list item", "table row"]
Doer = Literal["advisor", "client", "other", ""]


@dataclass(frozen=True)
class Passage:
    """One paragraph, turn of a talk, list item or table row. Its number is its place in the item."""

    text: str
    voice: Voice
    said_on: date
    role: Role = "text"
    speaker: str = ""
    block: int = 0  # which of the item's blocks it stands in


@dataclass(frozen=True)
class Correspondence:
    """A whole item, as a reader gets it."""

    passages: tuple[Passage, ...]
    subject: str = ""
    advisor: str = ""
    clients: tuple[str, ...] = ()  # the names of those whom it may be about


class Excerpt(NamedTuple):
    """A stretch of one passage."""

    passage: int
    start: int
    end: int


@dataclass(frozen=True)
class Statement:
    """One fact as a reader found it, before it is known whose it is."""

    field: str
    text: str
    quote: str
    excerpts: tuple[Excerpt, ...] = ()  # what it rests on
    said_in: int = 0  # the passage whose speaker vouches for it; never a quoted one
    amount: Amount | None = None
    due: When | None = None
    happened: date | None = None  # "I signed yesterday"
    cells: dict[str, str] = dataclasses.field(default_factory=dict)
    doer: Doer = ""  # who is to act, where the field has an owner
    client: str = ""  # which of the item's clients it is about, by name, if the reader can tell
    person: str | None = None  # whose own it is: a relative's name, "" for the client, None if the reader cannot tell
    caution: str = ""  # why it must not be saved without asking
    tentative: bool = False  # it counts only if it repeats or contradicts a fact on file
    extractor: str = ""  # for the audit trail


@dataclass(frozen=True)
class Reading:
    """What a reader made of one item."""

    statements: tuple[Statement, ...] = ()
    unsure: tuple[Statement, ...] = ()  # these are marked in the source view, and get no card as new facts
    excluded: tuple[Excerpt, ...] = ()
    flagged: tuple[Excerpt, ...] = ()  # those of the excluded that only a language model has noticed
    is_subject_excluded: bool = False  # likewise
