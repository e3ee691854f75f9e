"""What the check leaves for a person to decide, and what they decided."""

import datetime as dt
from typing import Literal

from pydantic import Field

from memory.check.evaluation import Evaluation
from memory.facts.fact import Value
from memory.text.strings import new_id
from policies.rules.conflict import CardKind, Form

Outcome = Literal["add", "update", "corroborate", "not stored", "stays open"]
State = Literal["open", "waiting", "closed"]
UNSETTLED: tuple[State, ...] = ("open", "waiting")
KINDS: dict[Form, CardKind] = {"conflict": "conflict", "core": "core", "enriched": "core", "blank": "core"}
OWN_KINDS: dict[Form, CardKind] = {"screening": "screening", "sender": "sender", "warning": "warning"}


def kind_of(form: Form) -> CardKind:
    return OWN_KINDS.get(form) or KINDS.get(form, "new")


class Answer(Value):
    by: str
    at: dt.datetime
    option: str  # empty if Remy closed the question because it had become moot
    outcome: Outcome
    revision: int  # the write that carried it out
    edited: bool = False
    undone: bool = False
    note: str = ""
    role: str = ""  # in which a screening finding was signed. The note is then the signer's reason.

    @property
    def verdict(self) -> str:
        """What it says of Remy's proposal. Empty if it says nothing."""
        if not self.option or (self.outcome == "stays open" and not self.edited):
            return ""
        if self.undone:
            return "undone"
        if self.edited:
            return "edited"
        return "accepted" if self.outcome in ("add", "update") else "declined"


class Question(Value):
    id: str = Field(default_factory=new_id)
    new: str  # fact ids
    stored: str = ""
    form: Form
    evaluation: Evaluation
    asked_at: dt.datetime
    state: State = "open"
    review_on: dt.date | None = None
    answers: tuple[Answer, ...] = ()
    typed: bool = False  # the advisor typed its fact, which reached the folder only with their answer

    @property
    def kind(self) -> CardKind:
        return kind_of(self.form)

    @property
    def last_answer(self) -> Answer | None:
        return next((answer for answer in reversed(self.answers) if not answer.undone), None)

    @property
    def waits_for(self) -> str:
        last = self.last_answer if self.state == "waiting" else None
        return "" if last is None else "with compliance" if last.role else last.note

    @property
    def disputes(self) -> set[str]:
        contested = self.state != "closed" and self.form in KINDS and self.stored
        return {self.new, self.stored} if contested else set()
