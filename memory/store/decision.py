"""A decision is what a write has settled for good. It holds none of a client's words, and no restore may undo it."""

import datetime as dt
from typing import Literal

from memory.facts.fact import Fact, Value

# A fact that was cut has lost some words, and a misfiled one a source that was about another client. Both remain.
Fate = Literal["forgotten", "retracted", "purged", "cut", "misfiled"]


class Standing(Value):
    """A standing says whose a client is, and whether they are archived or under a legal hold."""

    advisor: str
    core_advisor: str
    archived: bool
    core_archived: bool = False
    reviewed_on: dt.date | None = None
    hold: str = ""


class Loss(Value):
    """A loss is one fact that was removed, wholly or in part."""

    fate: Fate
    tombstone: Fact
    siblings: tuple[str, ...] = ()  # the facts of the same source and field that were left


class Decision(Value):
    """A decision records one write's forget, retraction, removal, hold, handover or archiving."""

    id: str  # the start of the write's hash
    client: str
    at: dt.datetime
    actor: str
    standing: Standing
    changed: tuple[str, ...] = ()  # the parts of the standing that this write has changed
    losses: tuple[Loss, ...] = ()
    removal: str = ""  # the id of the purge or erasure that it carried out
    saw: tuple[str, ...] = ()  # the ids of the writes that the removal looked through
    marks: tuple[tuple[str, str], ...] = ()  # of the mining log, for sources whose very name was cut
