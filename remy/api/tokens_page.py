"""Serves the page on which a user manages their tokens."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from memory.access import Refused
from memory.web.requests import SignedIn, asked
from remy.api.tokens import LONGEST_NAME, MOST_DAYS, USUAL_DAYS, issue, revoke, tokens_of


class TokenForm(forms.Form):
    """Asks for a new token."""

    name = forms.CharField(max_length=LONGEST_NAME, help_text="The tool that will use it")
    days = forms.IntegerField(label="Days until it expires", min_value=1, max_value=MOST_DAYS, initial=USUAL_DAYS)


@require_http_methods(["GET", "POST"])
def tokens(request: SignedIn) -> HttpResponse:
    """List the user's tokens, and issue one on a post.

    No redirect follows a post: the secret would have to wait in the session, which is in the database.
    """
    form = TokenForm(request.POST or None)
    secret = ""
    if form.is_valid():
        try:
            _, secret = issue(request.user, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "api/tokens.html", {"form": form, "secret": secret, "tokens": tokens_of(request.user)})


@require_POST
def revoke_token(request: SignedIn) -> HttpResponse:
    """Revoke one of the user's tokens."""
    revoke(request.user, asked(request, "id"))
    return redirect("tokens")
