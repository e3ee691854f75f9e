"""Serves the page on which a user manages their tokens, and the API's reference page."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from ninja.openapi.docs import Swagger

from memory.access import Refused
from memory.web.requests import SignedIn, asked
from remy.api.rest import api
from remy.api.tokens import LONGEST_NAME, MOST_DAYS, USUAL_DAYS, issue, revoke, tokens_of
from remy.middleware import WITH_INLINE_PICTURES

SWAGGER_SETTINGS = {
    "showCommonExtensions": True,  # the limits of each argument
    "supportedSubmitMethods": [],  # The page is for reading, so it sends no call.
    "validatorUrl": None,  # or a layout with a badge would send the schema's address to swagger.io
}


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


@require_GET
def reference(request: SignedIn) -> HttpResponse:
    """Show django-ninja's page of the OpenAPI schema. With "ninja" in INSTALLED_APPS, its files come from Remy."""
    response = Swagger(SWAGGER_SETTINGS).render_page(request, api)
    # Its icons are written into its style sheet. Such an image makes no request and runs no code.
    response["Content-Security-Policy"] = WITH_INLINE_PICTURES
    return response
