"""Words a task as something to do. The fact keeps the words in which it was asked for or promised."""

import re
from dataclasses import dataclass

from memory.facts.fact import Fact
from memory.text.to_dos import LEAD_IN, as_a_to_do

PAYMENTS_AHEAD = ("planned-outflows", "future-outflows")  # the fields of what a client has to pay
# A clause ends with a turn or a sentence, or where a further request or promise begins.
CLAUSE_END = re.compile(
    r" — |; |(?<=\w{3}[.!?]) (?=[A-ZÀ-Þ])|(?<=\w [?!]) |,? and (?=I'll |I will )"
    r"|, (?:so )?(?=(?:could|can|would) you |please (?!do)|wants |expects |needs |I'll )"
)
CONDITION = re.compile(r"(?i)(?:^|.*[.!?—] )(?:if|once|when|unless|should|as soon as|provided)\b")


@dataclass(frozen=True)
class TaskWords:
    """These are the words of a task: what is to be done, and whatever else was said with it."""

    to_do: str
    background: str = ""
    is_reworded: bool = False
    is_quoted: bool = False  # the to-do is in the client's own words, so that its "I" is theirs

    def __str__(self) -> str:
        if self.is_quoted:
            return f"“{self.to_do}”"
        return self.to_do

    @property
    def in_full(self) -> str:
        """The to-do and its background in one line."""
        if self.background:
            return f"{self}. “{self.background}”"
        return str(self)


def task_words(task: Fact) -> TaskWords:
    """Return a task, or a payment to prepare, as a to-do, as far as its words safely allow."""
    if task.field in PAYMENTS_AHEAD:
        return TaskWords(f"Have {task.sum_in_words} ready", task.text, is_reworded=True)
    if task.origin != "source-file" or task.is_models_line or task.monitor:
        return TaskWords(task.text)
    text = _without_lead_in(task)
    if CONDITION.match(text):  # The to-do would seem to be due without it.
        return TaskWords(text, is_quoted=_is_quoted(task))
    to_dos = []
    background = []
    for clause in CLAUSE_END.split(text):
        to_do = as_a_to_do(clause)
        if to_do:
            to_dos.append(to_do)
        else:
            background.append(clause)
    if not to_dos:
        return TaskWords(text, is_quoted=_is_quoted(task))
    return TaskWords(". ".join(to_dos), " … ".join(background), is_reworded=True)


def is_a_payment_to_prepare(fact: Fact) -> bool:
    """Return whether the client has to pay a sum on a certain day, for which the bank must have the cash ready."""
    if fact.field not in PAYMENTS_AHEAD or fact.has_ended or fact.person or fact.source.is_suspect:
        return False
    return bool(fact.amount and fact.due and fact.due.day)


def _without_lead_in(task: Fact) -> str:
    """Return the text without a note's "To do:" or "Anna Berger to"."""
    text = LEAD_IN.sub("", task.text)
    owner = task.cells.get("owner")
    if owner:
        text = text.removeprefix(f"{owner} to ")
    if not text or text == task.text:
        return task.text
    return text[0].upper() + text[1:]


def _is_quoted(task: Fact) -> bool:
    """Return whether the task's text is in the client's own words."""
    is_as_said = task.origin == "source-file" and bool(task.source.quote) and not task.is_models_line
    return is_as_said and task.basis == "client-stated"
