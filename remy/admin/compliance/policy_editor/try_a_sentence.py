"""Fills the pane "Try a sentence": what a draft would make of one sentence. Nothing is stored."""

from typing import Any

from django import forms
from django.utils import timezone

from memory import service
from memory.access import note_read, overseen_by
from memory.check.six_questions import Evaluation, evaluate
from memory.facts.fact import Source
from memory.mining.said_by import BASES
from memory.mining.statement_to_fact import candidate
from memory.models import Client
from memory.reading.reader import Reader
from memory.reading.statements import Statement, Voice
from memory.web.requests import SignedIn
from policies.rulebook import Rulebook


class SentenceForm(forms.Form):
    """Takes a sentence to try against a draft of the rules."""

    sentence = forms.CharField(max_length=1000, help_text="It is not stored.")
    voice = forms.ChoiceField(
        label="As",
        choices=[
            ("client", "A client's mail"),
            ("advisor", "The advisor's mail"),
            ("other", "A third person's mail"),
            ("note", "The advisor's note"),
        ],
    )
    client = forms.CharField(label="Against the memory of", required=False, help_text="A client id, or empty for none")


def try_sentence(text: str, voice: Voice, client: Client | None, rules: Rulebook) -> list[Evaluation]:
    """Read a sentence and check each of its facts against the client's memory, without storing anything."""
    reader = Reader(rules)
    today = timezone.localdate()
    fields = rules.schema.fields
    if voice == "note":
        source = Source(kind="chat", ref="(a trial)", date=today)
        origin = "chat-observed"
    else:
        source = Source(kind="email", ref="(a trial)", date=today)
        origin = "source-file"
    reading = reader.read_text(text, voice, today)
    facts = []
    for statement in reading.statements:
        fact = candidate(statement, fields[statement.field], source, said_by="", doers={})
        facts.append(fact.but(basis=BASES[voice], origin=origin))
    evaluations = service.rehearse(client, facts, rules, reader)
    if reading.excluded:  # A passage was dropped before it had a field, so a blank fact stands for it.
        client_id = client.id if client else "(none)"
        blank = candidate(Statement("name", "", ""), fields["name"], source, said_by="", doers={})
        refusal = evaluate(blank, client=client_id, excluded=True, match=None, rules=rules)
        evaluations.insert(0, refusal.but(topic="(none)"))
    return evaluations


def sentence_pane(request: SignedIn, draft: Rulebook) -> dict[str, Any]:
    """Try the sentence that is typed in the pane. It is tried again whenever the draft changes."""
    typed = {name: request.POST[name] for name in SentenceForm.base_fields if name in request.POST}
    if "run" not in request.POST and not typed.get("sentence"):
        return {"trial": SentenceForm(initial=typed)}
    form = SentenceForm(request.POST, initial=typed)
    if not form.is_valid():
        return {"trial": form}
    client_id = form.cleaned_data["client"]
    client = overseen_by(request.user).filter(pk=client_id).first()
    if client_id and not client:
        form.add_error("client", "There is no client with this id.")
        return {"trial": form}
    note_read(request.user, "trial of a sentence", [client])
    evaluations = try_sentence(form.cleaned_data["sentence"], form.cleaned_data["voice"], client, draft)
    return {"trial": form, "evaluations": evaluations, "tried": True}
