"""A question is what the check leaves for a person to decide, and an answer is what they decided."""

import datetime as dt
from collections.abc import Iterable
from typing import Literal, get_args

from pydantic import Field

from memory.check.six_questions import Evaluation, names_an_account
from memory.facts.fact import Fact, SourceKind, Value
from memory.text.digests_and_ids import digest, new_id
from policies.rulebook import Rulebook
from policies.rules.conflict import CardKind, Form

Outcome = Literal["add", "update", "corroborate", "not stored", "stays open"]
State = Literal["open", "waiting", "closed"]
UNSETTLED: tuple[State, ...] = ("open", "waiting")

# The forms in which a new fact contradicts a stored value or a core system, with the kind of card for each.
CONFLICT_KINDS: dict[Form, CardKind] = {"conflict": "conflict", "core": "core", "enriched": "core", "blank": "core"}
# The forms that have a kind of card to themselves. Any form in neither table makes a card of the kind "new".
SPECIAL_KINDS: dict[Form, CardKind] = {"screening": "screening", "sender": "sender", "warning": "warning"}

BY_HAND = "added by hand"  # the verdict on a fact that the advisor has typed and saved
SEAL_LENGTH = 16  # hexadecimal digits


def kind_of(form: Form) -> CardKind:
    """Return the kind of card on which a question of this form is shown."""
    if form in SPECIAL_KINDS:
        return SPECIAL_KINDS[form]
    return CONFLICT_KINDS.get(form, "new")


class Answer(Value):
    """An answer records who decided a question, when and how."""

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
        """Return what the answer says of Remy's proposal: accepted, declined, edited, undone, or "" for nothing."""
        if not self.option:
            return ""
        if self.outcome == "stays open" and not self.edited:
            return ""
        if self.undone:
            return "undone"
        if self.edited:
            return "edited"
        if self.outcome in ("add", "update"):
            return "accepted"
        return "declined"


class Question(Value):
    """A question asks a person about a new fact, and keeps every answer that it has had."""

    id: str = Field(default_factory=new_id)
    new: str  # the id of the new fact
    stored: str = ""  # the id of the stored fact that it is asked against, if there is one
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
    def topic(self) -> str:
        """Return the topic of the new fact."""
        return self.evaluation.topic.partition(",")[0]  # without the field's label

    @property
    def source_kind(self) -> str:
        """Return the kind of the source that raised it, or "other" if a removal has struck that."""
        kind = self.evaluation.source.partition(" ")[0]
        if kind in get_args(SourceKind):
            return kind
        return "other"

    @property
    def is_by_hand(self) -> bool:
        """Return whether the advisor has typed its fact: in the chat, or in a form, whose "edit" edits nothing."""
        if self.typed:
            return True
        return bool(self.answers) and self.answers[0].option == "edit" and not self.answers[0].edited

    @property
    def was_raised(self) -> bool:
        """Return whether Remy has put it to a person. A correction or a namesake is answered as it arises."""
        if self.is_by_hand:
            return False
        return not self.answers or self.answers[0].at > self.asked_at

    def verdict_of(self, answer: Answer) -> str:
        """Return how an answer is counted. What the advisor has typed says nothing of Remy's proposals."""
        if not self.is_by_hand:
            return answer.verdict
        if answer.verdict in ("accepted", "edited"):
            return BY_HAND
        return ""

    @property
    def fact_ids(self) -> list[str]:
        """Return the id of the new fact, and that of the stored fact if there is one."""
        if self.stored:
            return [self.new, self.stored]
        return [self.new]

    @property
    def last_answer(self) -> Answer | None:
        """Return the latest answer that has not been undone."""
        for answer in reversed(self.answers):
            if not answer.undone:
                return answer
        return None

    @property
    def waits_for(self) -> str:
        """Return in words what a waiting question waits for, or "" if it is not waiting."""
        if self.state != "waiting":
            return ""
        answer = self.last_answer
        if answer is None:
            return ""
        if answer.role:
            return "with compliance"
        return answer.note

    @property
    def disputes(self) -> set[str]:
        """Return the ids of the two facts of an unsettled conflict. Any other question disputes none."""
        if self.state != "closed" and self.form in CONFLICT_KINDS and self.stored:
            return {self.new, self.stored}
        return set()


def seal_of(question: Question, new: Fact, stored: Fact | None, behind: Iterable[str] = ()) -> str:
    """Return a digest that changes whenever the card would ask something else. A further source does not change it.

    `behind` are the ids of the questions that the card's answer settles too.
    """
    against = None
    if stored:
        against = (stored.id, stored.value)
    return digest(question.form, len(question.answers), new.value, against, sorted(behind))[:SEAL_LENGTH]


def seal_of_fact(fact: Fact) -> str:
    """Return a digest that changes whenever the fact would say something else."""
    return digest(fact.value)[:SEAL_LENGTH]


def is_plain(question: Question, new: Fact, rules: Rulebook) -> bool:
    """Return whether the question is a plain addition, which may be answered along with others."""
    if new.source.is_suspect or new.source.kind == "web":  # One from the web may be a namesake's.
        return False
    if new.field in rules.conflict.display.never_together or names_an_account(new):
        return False
    if question.form == "proposed":
        return new.is_advisors
    return question.form == "new"
