"""Shows the policies in force to anyone who is signed in."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from memory.web.requests import SignedIn
from policies.loading import rulebook
from policies.rulebook import TITLES
from remy.admin.compliance.policy_editor.markdown_preview import as_html


@require_GET
def policy(request: SignedIn, name: str = "conflict-policy") -> HttpResponse:
    """Show a policy in force to anyone who is signed in."""
    rules = rulebook()
    if name not in TITLES:
        raise Http404
    context = {
        "name": name,
        "titles": TITLES,
        "version": rules.versions[name],
        "problems": rules.problems,
        "html": as_html(rules.texts[name]),
    }
    return render(request, "policy.html", context)
