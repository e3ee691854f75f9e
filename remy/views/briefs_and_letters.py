"""Prepares and shows briefs and letters. They rest on current figures, so the core exports are read again first."""

from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from memory.access import client_of, read_client
from memory.briefs.language_model import with_worded_lead
from memory.briefs.renewal_letters import Letter, draft_letter
from memory.briefs.saved_context import BriefContext, load_brief_context, new_brief_context, save_brief_context
from memory.briefs.sections import compose
from memory.facts.titles_and_forms_of_address import Gender
from memory.models import Client
from memory.reading.reader import Reader
from memory.web.requests import SignedIn
from policies.loading import rulebook
from remy.jobs.core_sync.sync import read_live

ADDRESSED_AS: dict[str, Gender] = {"mr": "man", "ms": "woman"}


def prepare_brief(user: User, client: Client) -> BriefContext:
    """Sync the client's figures, and save the context from which a brief is composed."""
    rules = rulebook()
    reader = Reader(rules)
    live = read_live(client, rules.briefs.read_live, reader)
    client = client_of(user, client.id)  # the read may have moved the client
    context = with_worded_lead(client, new_brief_context(user, client, live, rules), reader)
    save_brief_context(client, context)
    return context


def prepare_letter(user: User, client: Client, gender: Gender = "") -> Letter:
    """Sync the client's documents, and draft the letter about them."""
    rules = rulebook()
    register = rules.schema.fields.get(rules.doc_expiry.field)
    exports = [register.export] if register else []
    live = read_live(client, exports, Reader(rules))
    return draft_letter(user, read_client(user, client.id, "letter"), live, rules, gender)


@require_GET
def new_brief(request: SignedIn, client_id: str) -> HttpResponse:
    """Prepare a brief, and redirect to it."""
    occasion = prepare_brief(request.user, client_of(request.user, client_id))
    return redirect("brief", client_id, occasion.id)


@require_GET
def brief(request: SignedIn, client_id: str, brief_id: str) -> HttpResponse:
    """Show a brief that has been prepared."""
    client = read_client(request.user, client_id, "brief")
    context = {"client": client, "brief": compose(client, load_brief_context(client, brief_id), rulebook())}
    return render(request, "briefs/brief.html", context)


@require_GET
def letter(request: SignedIn, client_id: str) -> HttpResponse:
    """Draft a letter and show it."""
    client = client_of(request.user, client_id)
    gender = ADDRESSED_AS.get(request.GET.get("as", ""), "")
    context = {"client": client, "letter": prepare_letter(request.user, client, gender)}
    return render(request, "briefs/renewal_letter.html", context)
