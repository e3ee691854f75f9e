"""Words the checklist of what a purge or an erasure would touch, for the officer who ticks it."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from django import forms
from django.contrib.auth.models import User
from django.http import HttpRequest

from memory.access import SECURITY, note_read, overseen_by
from memory.fact_as_prose import evidence, label_of, phrase
from memory.facts.fact import Fact
from memory.service import RemovalPlan, StoredText, TickedLines, Trace
from memory.text.phrase_search import pieces_of
from policies.loading import rulebook

# What the removal does to each kind of trace, and the headings of those that are outside the clients' folders.
EFFECTS = {"fact": "Purge", "words": "Take out the words", "row": "Delete", "upload": "Delete"}
OUTSIDE = {"row": "Chat, cards, briefs and calendar", "upload": "Uploaded files"}
NO_LONGER_SCREENED = "They will no longer be screened as part of this household."
GIVEN_NAME = re.compile(r"[A-ZÀ-Ý]\w* $")  # a capitalised word at the end of what stands before a name
Pieces = list[tuple[str, bool]]  # a text in pieces, each with whether it is marked


class ReferenceForm(forms.Form):
    """Takes the case reference of a removal."""

    reference = forms.CharField(label="Case reference", max_length=100, help_text="It is kept, so name nobody in it.")


@dataclass
class ChecklistLine:
    """Holds one line of a checklist."""

    key: str
    title: str
    is_ticked: bool
    is_fixed: bool = False  # the officer cannot change the tick
    effect: str = ""
    is_cut: bool = False  # the marked words go, and the rest stays
    marked_title: Pieces = field(default_factory=list)
    passages: list[Pieces] = field(default_factory=list)
    details: str = ""
    warnings: list[str] = field(default_factory=list)

    def show(self, passages: list[StoredText]) -> None:
        """Put each wording on the line once, with the found words marked. One that begins the title replaces it."""
        distinct = {passage.text: passage for passage in passages}
        for text, passage in distinct.items():
            is_part_of_another = any(text != other and text in other for other in distinct)
            if is_part_of_another:
                continue
            if self.title.startswith(text):
                self.marked_title = pieces_of(self.title, passage.spans)
            else:
                self.passages.append(pieces_of(text, passage.spans))


@dataclass
class Checklist:
    """Holds the lines of a removal under their headings, and the seal of the plan that they show."""

    seal: str
    groups: dict[str, list[ChecklistLine]]
    namesakes: list[str]


def choice_in(request: HttpRequest) -> TickedLines | None:
    """Return what the officer has ticked, if they have seen a list."""
    if "seen" not in request.POST:
        return None
    return TickedLines(request.POST["seen"], set(request.POST.getlist("ticked")))


def checklist_of(plan: RemovalPlan, user: User, choice: TickedLines | None) -> Checklist:
    """Return the list in groups. If it has changed since the officer's choice, what they left unticked stays so."""
    if choice:
        choice = TickedLines(plan.seal, choice.keys)
    ticked = {trace.key for trace in plan.ticked(choice)}
    clients = {trace.client for trace in plan.traces}
    names = dict(overseen_by(user, also=SECURITY).filter(pk__in=clients).values_list("pk", "name"))
    may_see_facts = overseen_by(user).exists()
    groups = defaultdict(list)
    for trace in plan.traces:
        title = OUTSIDE.get(trace.kind) or f"In the folder of {names[trace.client]} · {trace.client}"
        groups[title].append(_line_of(trace, trace.key in ticked, may_see_facts))
    note_read(user, "list of a removal", clients)
    return Checklist(plan.seal, dict(groups), plan.namesakes)


def details_of(fact: Fact) -> str:
    """Return a fact's field, status and evidence in one line."""
    return f"{label_of(fact, rulebook())} · {fact.status} · {evidence(fact)}"


def _line_of(trace: Trace, is_ticked: bool, may_see_facts: bool) -> ChecklistLine:
    """Word one trace of the plan as a line."""
    line = ChecklistLine(trace.key, trace.label, is_ticked, is_fixed=trace.is_required or bool(trace.stays))
    if trace.stays:
        line.effect = "Stays"
        line.warnings = [trace.stays]
    else:
        line.effect = EFFECTS[trace.kind]
        line.is_cut = trace.kind == "words"
        line.warnings = [warning for warning in (trace.doubt, trace.obstacle) if warning]
    if not may_see_facts:
        return _without_content(line, trace)
    fact = trace.fact
    if fact:
        line.title = phrase(fact, rulebook())
        line.details = details_of(fact)
        if fact.field == "household" and fact.status == "current" and not trace.stays:
            line.warnings.append(NO_LONGER_SCREENED)
    elif trace.kind == "row" and trace.client:
        line.details = f"About {trace.client}"
    line.show(trace.shown_passages)
    return line


def _without_content(line: ChecklistLine, trace: Trace) -> ChecklistLine:
    """Finish a line for security, who sees no facts: only each name that was found, with a given name before it."""
    if trace.fact:
        line.title = f"Fact {trace.fact.id}"
    elif trace.kind == "upload":
        line.title = "An uploaded file"
    names = {}
    for _, text, spans in trace.passages:
        for start, end in spans:
            before = GIVEN_NAME.search(text[:start])
            given = before[0] if before and trace.doubt else ""
            names[given + text[start:end]] = [(given, False), (text[start:end], True)]
    line.passages = list(names.values())
    return line
