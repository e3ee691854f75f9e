from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from memory.access import Refused
from memory.web.requests import SignedIn, asked
from remy.api.reference import calls_in, shapes_in
from remy.api.rest import api
from remy.api.tokens import LONGEST_NAME, MOST_DAYS, USUAL_DAYS, issue, revoke, tokens_of


class TokenForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME, help_text="The tool that will use it")
    days = forms.IntegerField(label="Days until it expires", min_value=1, max_value=MOST_DAYS, initial=USUAL_DAYS)


@require_http_methods(["GET", "POST"])
def tokens(request: SignedIn) -> HttpResponse:
    """No redirect follows a post: the secret would have to wait in the session, which is in the database."""
    form, secret = TokenForm(request.POST or None), ""
    if form.is_valid():
        try:
            _, secret = issue(request.user, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "api/tokens.html", {"form": form, "secret": secret, "tokens": tokens_of(request.user)})


@require_POST
def revoke_token(request: SignedIn) -> HttpResponse:
    revoke(request.user, asked(request, "id"))
    return redirect("tokens")


@require_GET
def reference(request: SignedIn) -> HttpResponse:
    schema = api.get_openapi_schema()
    return render(request, "api/reference.html", {"calls": calls_in(schema), "shapes": shapes_in(schema)})
