"""Provides the page on which compliance purges a fact, with whatever says the same."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from memory import service
from memory.facts.earlier_values import predecessors
from memory.facts.fact import Fact
from memory.models import Removal
from memory.queries.table_access import latest_fact_rows_of
from memory.text.folding import search_words
from memory.web.requests import SignedIn
from memory.web.shared_form_parts import Lines
from policies.rules.screening import FINDINGS
from remy.admin.compliance.fact_trail import stored_fact
from remy.admin.compliance.removal_checklist import ReferenceForm, checklist_of, choice_in
from remy.admin.compliance.responses import posted, refusals_on, render_page

MOST_RELATED = 40  # facts that the form of a purge offers
SHORTEST_SHARED_WORD = 5  # letters; a shorter word does not relate two facts


class PurgeForm(ReferenceForm):
    """Takes the related facts and the further words that go with a purged fact."""

    facts = forms.MultipleChoiceField(required=False)
    words = Lines(
        label="Further words to remove",
        required=False,
        help_text="One name or phrase on each line. You will see where they stand before anything goes.",
    )


def purge(request: SignedIn, fact_id: str) -> HttpResponse:
    """Ask what goes with a fact, show the checklist of what that touches, and purge what is ticked."""
    row = stored_fact(request.user, fact_id)
    for earlier in Removal.objects.filter(client=row.client_id, kind=Removal.Kind.PURGE):
        if fact_id in earlier.facts:
            return redirect("admin:removal", earlier.id)
    others = latest_fact_rows_of([row.client]).exclude(status__in=("purged", "merged"))
    others = others.exclude(field=FINDINGS)
    other_facts = [other.fact for other in others.exclude(fact_id=fact_id).order_by("-pk")]
    likely, possible = _find_related(row.fact, other_facts)
    related = (likely + possible)[:MOST_RELATED]
    form = PurgeForm(posted(request), initial={"facts": [fact.id for fact in likely[:MOST_RELATED]]})
    form.fields["facts"].choices = [(fact.id, "") for fact in related]  # type: ignore[attr-defined]
    context = {"client": row.client, "fact": row.fact, "related": related, "form": form}
    if form.is_valid() and "back" not in request.POST:
        ids = [fact_id, *form.cleaned_data["facts"]]
        words = form.cleaned_data["words"]
        choice = choice_in(request)
        with refusals_on(form):
            plan = service.plan_purge(request.user, row.client_id, ids, words)
            context["listing"] = checklist_of(plan, request.user, choice)
            if choice:
                reference = form.cleaned_data["reference"]
                done = service.purge(request.user, row.client_id, ids, reference=reference, words=words, choice=choice)
                return redirect("admin:removal", done.id)
    return render_page(request, "purge", f"Purge fact {fact_id}", **context)


def _find_related(fact: Fact, others: list[Fact]) -> tuple[list[Fact], list[Fact]]:
    """Return the other facts that likely say the same as this one, and those that only may."""
    # Its earlier and later values, and the facts that it is in conflict with.
    linked_ids = {earlier.id for earlier in predecessors(fact, others)} | {fact.successor, fact.challenges}
    linked_ids |= {other.id for other in others if other.challenges == fact.id}
    long_words = {word for word in search_words(fact.text) if len(word) >= SHORTEST_SHARED_WORD}
    likely = []
    possible = []
    for other in others:
        is_linked = other.id in linked_ids
        shares_a_source = fact.source.kind != "core" and any(map(other.cites, fact.sources))
        shares_a_word = other.origin != "core-sync" and not long_words.isdisjoint(search_words(other.text))
        if (is_linked and other.status != "current") or (shares_a_source and shares_a_word):
            likely.append(other)
        elif is_linked or shares_a_source or shares_a_word:
            possible.append(other)
    return likely, possible
