"""A namesake is a screening finding that Remy has set aside, because the birth dates plainly differ.

It is on file with a closed question, which compliance can reopen. Each screening judges it again. A finding that has
once been put to a person is never set aside.
"""

from memory.check.question import Answer, Question
from memory.facts.fact import Fact
from memory.models.contents import QuestionRow
from memory.store.change_log import REMY, Action
from memory.store.draft import Draft


def set_aside(draft: Draft, finding: Fact, question: Question) -> None:
    """Record a new finding as a namesake."""
    namesake = draft.put(finding.but(status="history"))
    draft.log(Action.SET_ASIDE, namesake, source=str(namesake.source), because=_policy_of(draft))
    answer = Answer(by=REMY, at=draft.now, option="", outcome="not stored", revision=draft.revision)
    draft.ask(question.but(state="closed", answers=(answer,)))


def judge_again(draft: Draft, stored: Fact, found: Fact) -> None:
    """Bring a namesake in line with what a screening has found, and raise a card if it is no longer a plain one."""
    revised = stored.but(text=found.text, cells=found.cells, sources=found.sources)
    if found.is_namesake:
        draft.put(revised)
        draft.log(Action.REVISED_PROPOSAL, revised, source=str(revised.source), because=_policy_of(draft))
        return
    finding = draft.put(revised.but(status="held"))
    draft.log(Action.HELD, finding, source=str(finding.source), because=_policy_of(draft))
    question = QuestionRow.objects.get(client=draft.client, new=stored.id).question
    draft.ask(question.but(state="open", asked_at=draft.now, answers=()))


def _policy_of(draft: Draft) -> str:
    return f"screening-policy {draft.rules.versions['screening-policy']}"
