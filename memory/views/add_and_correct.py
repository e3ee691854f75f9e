"""These views let an advisor add a fact, correct one, or report that a core system is wrong."""

from datetime import date
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from memory import service
from memory.access import Refused, read_client
from memory.check.judge import ReaderUnavailable
from memory.check.question import seal_of_fact
from memory.facts.fact import TEXT_LIMIT, Fact
from memory.models import Client
from memory.queries.facts import fact_of
from memory.reading.reader import Reader
from memory.text.digests_and_ids import digest
from memory.text.folding import fold
from memory.views.fact_drawer import drawer_of
from memory.views.page_sections import takes_entries
from memory.web.fact_form import BasisForm, Editor, new_fact
from memory.web.requests import SignedIn
from memory.web.shared_form_parts import DayInput
from policies.loading import rulebook
from policies.rules.schema import Field

NOT_STORED = "This was not stored: it touches a subject that the bank never keeps."


class MeetingForm(forms.Form):
    """Takes a meeting or call that the calendar does not have."""

    text = forms.CharField(label="Subject", max_length=TEXT_LIMIT)
    day = forms.DateField(widget=DayInput, initial=timezone.localdate)
    channel = forms.ChoiceField(choices=[("meeting", "In person"), ("call", "A call")])

    def __init__(self, data: Any, field: Field) -> None:
        super().__init__(data)
        self._field = field

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if day > timezone.localdate():
            raise forms.ValidationError("Enter a meeting once it has taken place.")
        return day

    def fact(self, author: User) -> Fact:
        """Return the meeting as a fact. The same day and subject give the same key, so it is listed once."""
        values = self.cleaned_data
        key = digest(values["day"], fold(values["text"]))[:16]
        row = {"key": key, "text": values["text"], "date": values["day"], "cells": {"channel": values["channel"]}}
        return new_fact(author, self._field, basis="observed", **row)


@require_http_methods(["GET", "POST"])
def add(request: SignedIn, client_id: str, field_id: str = "") -> HttpResponse:
    """Offer the fields, or the form for a new fact in one of them."""
    client = read_client(request.user, client_id, "entry form")
    schema = rulebook().schema
    if not field_id:
        pages = []
        for page in schema.pages.values():
            pages.append((page, [field for field in page.fields if takes_entries(field)]))
        return render(request, "facts/choose_field.html", {"client": client, "pages": pages})
    field = schema.fields.get(field_id)
    if field is None or not takes_entries(field):
        raise Http404
    if field.lists_meetings:
        return _add_meeting(request, client, field)
    return _propose_from_form(request, client, new_fact(request.user, field), {"title": "Add a fact"})


@require_http_methods(["GET", "POST"])
def correct(request: SignedIn, client_id: str, fact_id: str) -> HttpResponse:
    """Correct a stored fact. For a Mirror value this reports a difference, whose card cannot change it."""
    client = read_client(request.user, client_id, f"fact {fact_id[:16]}")
    fact = fact_of(client, fact_id)
    drawer = drawer_of(client, fact, None)
    if drawer["can_report"]:
        return _propose_from_form(request, client, fact, {"title": "Report a difference", "stored": fact})
    # A form that was opened while the fact was current is the write service's to judge.
    if not drawer["can_correct"] and "seen" not in request.POST:
        raise Http404

    editor = Editor(request, client, fact, action=request.get_full_path())
    if editor.is_redrawn:
        return editor.redraw()
    seen = request.POST.get("seen") or seal_of_fact(fact)
    context = {"title": "Correct a fact", "stored": fact, "editor": editor, "seen": seen, "saves_at_once": True}
    if editor.is_valid():
        judge = Reader(rulebook())
        try:
            edited = service.correct_fact(request.user, client.id, fact.id, editor.edits(), seen=seen, judge=judge)
        except service.Stale as refusal:
            messages.warning(request, f"{refusal} Nothing was changed.")
            return redirect("fact", client.id, fact.id)
        except (Refused, ReaderUnavailable) as refusal:
            context["refusal"] = f"{refusal} Nothing was changed."
        else:
            return _show_result(request, client, edited, replaced=fact.id)
    return _render(request, client, rulebook().schema.fields[fact.field], context)


def _show_result(request: SignedIn, client: Client, edited: service.Edited, *, replaced: str = "") -> HttpResponse:
    """Say what was saved, with a link to undo it, and lead to the first card that is left or else to the fact."""
    undo = ""
    if edited.revision:
        undo = reverse("undo", args=[client.id, edited.revision], query={"fact": replaced})
    messages.success(request, str(edited), extra_tags=undo)
    if edited.cards:
        return _show_card(client, edited.cards[0])
    return redirect("fact", client.id, [*edited.saved, *edited.repeated][0])


def _propose_from_form(request: SignedIn, client: Client, start: Fact, context: dict[str, Any]) -> HttpResponse:
    """Show the editor for a new fact or a reported difference, and make cards of what it says."""
    editor = Editor(request, client, start, action=request.get_full_path())
    if editor.is_redrawn:
        return editor.redraw()
    field = rulebook().schema.fields[start.field]
    form = BasisForm(request.POST or None, label_suffix="")
    if editor.is_valid() and form.is_valid():
        corrects = start.id if start.origin == "core-sync" else ""
        entry = new_fact(request.user, field, key=start.key, basis=form.cleaned_data["basis"])
        facts = [edit.applied_to(entry) for edit in editor.edits()]
        if corrects:  # the difference dates from today, and not from the value on file
            facts = [facts[0].but(date=entry.date)]
        response = _propose(request, client, facts, corrects)
        if response:
            return response
        context["refusal"] = NOT_STORED
    return _render(request, client, field, context | {"editor": editor, "form": form})


def _add_meeting(request: SignedIn, client: Client, field: Field) -> HttpResponse:
    """Show and take the form for a meeting that the calendar does not have."""
    form = MeetingForm(request.POST or None, field)
    if form.is_valid():
        response = _propose(request, client, [form.fact(request.user)])
        if response:
            return response
        form.add_error(None, NOT_STORED)
    return _render(request, client, field, {"title": "Add a fact", "form": form})


def _propose(request: SignedIn, client: Client, facts: list[Fact], corrects: str = "") -> HttpResponse | None:
    """Put the facts through the check and lead on to the result. Return None if nothing could be kept."""
    proposed = service.propose(request.user, client.id, facts, judge=Reader(rulebook()), corrects=corrects)
    if proposed.excluded and (proposed.cards or proposed.known):
        messages.warning(request, "One part was not stored: it touches a subject that the bank never keeps.")
    if proposed.cards:
        return _show_card(client, proposed.cards[0])
    if proposed.known:
        messages.success(request, "That is on file already. Your entry counts as a further source.")
        return redirect("fact", client.id, proposed.known[0])
    return None


def _show_card(client: Client, card_id: str) -> HttpResponse:
    return redirect(reverse("questions", query={"client": client.id, "card": card_id}))


def _render(request: SignedIn, client: Client, field: Field, context: dict[str, Any]) -> HttpResponse:
    return render(request, "facts/add_or_correct.html", {"client": client, "field": field, **context})
