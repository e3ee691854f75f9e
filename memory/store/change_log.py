"""A change is one line of a client's change log: what was done, to which fact, and by which policy.

Code decides by a change's `action`, `policy` and `removal`. A journal of format 1 holds only the wording, and this
module alone maps that wording back to them.
"""

import re
from enum import StrEnum
from typing import Any, NamedTuple

from pydantic import Field, model_validator

from memory.facts.fact import Value

REMY = "Remy"  # the actor's name in the log when no person acts


class Action(StrEnum):
    """An action says what a change did. Its value is its wording, with `{}` for each detail.

    The wordings are part of the journal's format. Add to them freely, but never reword or delete one.
    """

    # A fact enters the memory, or gains support.
    ADDED = "added"
    HELD = "held, unconfirmed,"
    NOTED_AS_PAST = "added to history"
    QUESTIONED = "questioned"
    GAINED_SOURCE = "gained a source for"
    CONFIRMED = "confirmed"
    VERIFIED_SENDER = "verified the sender of"
    LIFTED_WARNING = "lifted the warning on"

    # Something is not stored.
    EXCLUDED_PASSAGE = "did not store a passage"
    IGNORED_REPEAT = "did not store a repeat of {}"
    DECLINED_ENTRY = "did not store the advisor's entry {}"

    # A question is answered, or a fact is changed.
    KEPT = "kept"
    DECLINED = "declined"
    REJECTED = "rejected"
    LEFT_OPEN = "left open, {},"
    CLOSED_QUESTION = "closed question {} as {}"
    EDITED = "edited"
    CORRECTED = "corrected"
    REWORDED = "reworded"  # only in journals of release 0.2
    CLOSED = "closed"
    KEPT_OPEN = "kept open"
    CONFIRMED_OPEN = "confirmed as still open"
    CHANGED_TASK = "changed the owner or date of"
    SET_EXPIRY = "set the expiry to {} of"

    # A fact leaves its place.
    MOVED_TO_HISTORY = "moved to history"
    MERGED = "no longer holds back"
    EXPIRED = "removed"
    TOOK_BACK = "took back"
    FORGOT = "forgot"
    DROPPED_QUOTE = "dropped the quote of"
    RETRACTED = "retracted"
    LOST_SOURCE = "lost a source for"  # one of its sources was about another client

    # Monitors and sanctions screening.
    NOTED = "noted “{}” on"
    REVISED_PROPOSAL = "revised its proposal"
    WITHDREW = "withdrew"
    SIGNED = "signed “{}” as {} on"
    SETTLED_FINDING = "settled as a {}"
    SET_ASIDE = "set aside as a namesake"

    # Undo.
    UNDID = "undid revision {}"
    PUT_BACK = "put back as {}"
    ASKED_AGAIN = "asks again about the advisor's entry {}"

    # The client as a whole.
    OPENED_MEMORY = "opened the memory for advisor {}"
    MOVED_TO_ADVISOR = "moved from advisor {} to {}"
    STAYED_WITH_ADVISOR = "stays with {}"
    GRANTED_COVER = "granted {}"
    ENDED_COVER = "ended {}"
    ARCHIVED = "archived the memory"
    LEFT_ARCHIVED = "left the memory in the archive"
    UNARCHIVED = "restored the memory from the archive"
    PLACED_HOLD = "placed a legal hold"
    LIFTED_HOLD = "lifted the legal hold of case {}"
    LIFTED_ALL_HOLDS = "lifted the legal hold"
    CONFIRMED_PERSON = "confirmed that the client master still means the same person"
    NOTED_REUSED_ID = "noted that the client master has given this id to another person"
    REWROTE_PAGES = "wrote anew: {}"

    # Purge and erasure.
    REQUESTED_ERASURE = "asked for an erasure"
    CALLED_OFF_ERASURE = "called off the erasure"
    REMOVED_WORDS = "removed words from earlier revisions"
    PURGED = "purged"

    # A restore applies decisions again.
    RESTORED = "was restored from an older copy, and kept what had been decided since"
    RESTORED_HOLD = "put the legal hold in place for {}"
    KEPT_WITHHELD = "kept as {}"
    BARRED_ROW = "barred the row of"
    BARRED_SOURCE = "barred the source of"

    # It fits any wording, so it must stay last. A later release may have written one that this one does not know.
    UNKNOWN = "{}"


def _pattern_of(action: Action) -> re.Pattern[str]:
    """Return the pattern that matches the action's wording with any details."""
    fixed_parts = map(re.escape, action.split("{}"))
    return re.compile(".*".join(fixed_parts), re.DOTALL)


ACTIONS_BY_WORDING = {action.value: action for action in Action}
PATTERNS_WITH_DETAILS = {action: _pattern_of(action) for action in Action if "{}" in action}
# How a reason cites a policy: "question 3 of conflict-policy bank-1a2b3c4d", or the same without a question.
POLICY_CITATION = re.compile(
    r"(?:question (?P<question>\d) of )?(?P<name>[a-z-]+) (?P<label>(?:shipped|bank)-[0-9a-f]{8})"
)
# How a reason cites a removal: its kind, then its id.
REMOVAL_CITATION = re.compile(r"(?:purge|erasure) (?P<id>\w+)")


def action_of(wording: str) -> Action:
    """Return the action that a journal's wording stands for."""
    if wording in ACTIONS_BY_WORDING:
        return ACTIONS_BY_WORDING[wording]
    return next(action for action, pattern in PATTERNS_WITH_DETAILS.items() if pattern.fullmatch(wording))


class PolicyReference(NamedTuple):
    """A reference names the version of a policy by which a change was made."""

    name: str
    label: str  # of the version, such as "shipped-1a2b3c4d"
    question: int | None = None  # the number of the check's deciding question, from 1


class Change(Value):
    """A change is one thing that a write did. `what` and `because` are for people to read."""

    action: Action = Field(exclude=True)
    what: str
    page: str = ""
    field: str = ""
    fact: str = ""
    value: str = ""
    source: str = ""
    because: str = ""

    @model_validator(mode="before")
    @classmethod
    def _add_action(cls, values: Any) -> Any:
        """Give a change that is read from a journal the action of its wording."""
        if isinstance(values, dict) and "action" not in values and isinstance(values.get("what"), str):
            return values | {"action": action_of(values["what"])}
        return values

    @property
    def policy(self) -> PolicyReference | None:
        """Return the policy version that the change cites, if any."""
        citation = POLICY_CITATION.search(self.because)
        if citation is None:
            return None
        if citation["question"] is None:
            return PolicyReference(citation["name"], citation["label"])
        return PolicyReference(citation["name"], citation["label"], int(citation["question"]))

    @property
    def removal(self) -> str:
        """Return the id of the purge or erasure that the change carried out, or an empty string."""
        if self.action is not Action.REMOVED_WORDS:
            return ""
        citation = REMOVAL_CITATION.fullmatch(self.because)
        if citation is None:
            return ""
        return citation["id"]
