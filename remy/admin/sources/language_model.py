"""Lets an admin propose and try a language model, and compliance approve it.

Whoever runs the endpoint can read the clients' mail. So an admin's choice takes effect only with a second person.
"""

import json
import re
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.crypto import salted_hmac
from filelock import FileLock

from memory.access import ADMIN, COMPLIANCE, Refused, roles_of
from memory.models import Setback
from memory.reading.language_model.allowed_uses import ALL
from memory.reading.language_model.choice import ModelChoice, approved_file, chosen_model, read_choice, trying
from memory.web.requests import SignedIn
from policies import files
from remy.accounts.people import officers
from remy.configuration.versions import record
from remy.models import ConfigChange
from remy.ops.language_model_trial import count_resting, try_language_model
from remy.sources.http import require_tls
from remy.sources.run_report import Outage

SUBJECT = "the language model"
CREDENTIALS_IN_URL = re.compile(r"(?<=//)[^/]*@|\?.*")  # "user:password@", or the query
USES = {
    "read": "Read: it is sent each mail and document that concerns a client, without the excluded passages",
    "compare": "Compare: it is sent new facts with the nearest ones on file",
    "chat": "Chat: it is sent the facts that an advisor's question needs",
    "write": "Write: it is sent the facts of a brief or a meeting note",
}
# What a failure's advice calls each variable, for a model that was chosen here.
PLAIN_NAMES = {
    "REMY_LLM_URL": "the address",
    "REMY_LLM_MODEL": "the model's name",
    "REMY_LLM_KEY": "the key",
    "REMY_LLM_API_VERSION": "the API version",
}


class LanguageModelForm(forms.Form):
    """Asks for an endpoint, and what it may be sent."""

    url = forms.CharField(
        label="Address",
        help_text="Such as https://llm.bank.example/v1. For Azure, the resource's address.",
        max_length=500,
    )
    name = forms.CharField(label="Model", help_text="For Azure, the deployment's name.", max_length=200)
    key = forms.CharField(
        label="API key, if it needs one", required=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )
    api_version = forms.CharField(label="API version, for Azure only", required=False, max_length=50)
    uses = forms.MultipleChoiceField(
        label="What it may do", choices=list(USES.items()), initial=["read"], widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any) -> None:
        super().__init__(data, label_suffix="")

    def clean_url(self) -> str:
        url: str = self.cleaned_data["url"]
        if CREDENTIALS_IN_URL.search(url):
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["url"] = CREDENTIALS_IN_URL.sub("", url)  # type: ignore[index]
            raise forms.ValidationError("The address must hold no password and no query. The key has its own field.")
        try:
            require_tls(url)
        except Outage as outage:
            raise forms.ValidationError(f"This cannot be used: {outage}.") from None
        return url

    def choice(self, admin: User) -> ModelChoice:
        values = self.cleaned_data | {"uses": ",".join(self.cleaned_data["uses"])}
        return ModelChoice(**values, chosen_by=admin.get_username())


def proposed_model() -> ModelChoice:
    """Return the choice that waits for compliance. It has no address if none does."""
    return read_choice(_proposed_file())


def language_model_page(request: SignedIn) -> HttpResponse:
    """Show the model in use and the one that waits, and do what a button asks."""
    roles = roles_of(request.user)
    action = request.POST.get("action", "")
    form = LanguageModelForm(request.POST if action == "propose" else None)
    if action in ("propose", "test", "retry") and ADMIN not in roles:
        raise PermissionDenied
    if action == "propose":
        if form.is_valid() and _propose(request, form):
            return redirect("admin:language-model")
    elif action:
        _handle_button(request, action)
        return redirect("admin:language-model")

    proposed = proposed_model()
    context = {
        "title": "Language model",
        "form": form,
        "in_use": _describe(chosen_model()),
        "is_from_environment": bool(settings.REMY_LLM_URL),
        "proposed": _describe(proposed),
        "seal": _seal_of(proposed),
        "may_approve": COMPLIANCE in roles and proposed.chosen_by != request.user.get_username(),
        "has_officers": officers().exclude(pk=request.user.pk).exists(),
        "resting": count_resting(),
    }
    return TemplateResponse(request, "admin/sources/language_model.html", context)


def _propose(request: SignedIn, form: LanguageModelForm) -> bool:
    """Try the model on an invented mail, and if it works let it wait for compliance."""
    if settings.REMY_LLM_URL:
        raise Refused("The language model is set in the server's environment, and can only be changed there.")
    choice = form.choice(request.user)
    works, words = _try(choice)
    if not works:
        form.add_error(None, f"{words} Nothing was saved. Enter the key again with your next try.")
        return False
    with _lock():
        _write(_proposed_file(), choice)
    _record(f"Proposed {SUBJECT} {choice.name}", request.user, after=choice)
    messages.success(request, f"{words} It now waits for compliance.")
    return True


def _handle_button(request: SignedIn, action: str) -> None:
    if action == "test" and chosen_model().url:
        works, words = _try(chosen_model())
        messages.add_message(request, messages.SUCCESS if works else messages.ERROR, words)
    elif action == "retry":
        Setback.objects.all().delete()
        messages.success(request, "The next runs will send those items again.")
    elif action == "switch-off" and approved_file().exists():
        _record(f"Switched off {SUBJECT}", request.user, before=read_choice(approved_file()))
        approved_file().unlink(missing_ok=True)
        messages.success(request, "Remy reads with its own model again.")
    elif action in ("approve", "turn-down"):
        with _lock():
            _decide(request, is_approved=action == "approve")


def _decide(request: SignedIn, *, is_approved: bool) -> None:
    """Approve the waiting choice or turn it down, provided that it is the one which the page showed."""
    proposed = proposed_model()
    username = request.user.get_username()
    if not proposed.url or request.POST.get("seal") != _seal_of(proposed):
        raise Refused("That proposal has been decided or replaced meanwhile.")
    if not is_approved:
        _record(f"Turned down {SUBJECT} {proposed.name}", request.user)
        messages.success(request, "The proposal is dropped, with its key.")
    elif COMPLIANCE not in roles_of(request.user) or proposed.chosen_by == username:
        raise Refused("A second person, from compliance, must approve this.")
    else:
        _record(f"Approved {SUBJECT} {proposed.name}", request.user, before=chosen_model(), after=proposed)
        _write(approved_file(), replace(proposed, approved_by=username))
        messages.success(request, "The language model is in use from now on.")
    _proposed_file().unlink()


def _try(choice: ModelChoice) -> tuple[bool, str]:
    with trying(choice):
        works, words = try_language_model()
    if choice.chosen_by:
        for variable, plain_name in PLAIN_NAMES.items():
            words = words.replace(variable, plain_name)
    return works, words


def _describe(choice: ModelChoice) -> dict[str, Any]:
    """Return what a page may show of a choice: neither its key, nor one that its address may hold."""
    if not choice.url:
        return {}
    named = choice.uses.lower().replace(",", " ").split() or ["read"]
    return {
        "name": choice.name,
        "address": CREDENTIALS_IN_URL.sub("", choice.url),
        "uses": [words for use, words in USES.items() if use in named or ALL in named],
        "chosen_by": choice.chosen_by,
        "approved_by": choice.approved_by,
    }


def _record(summary: str, user: User, *, before: ModelChoice | None = None, after: ModelChoice | None = None) -> None:
    record(ConfigChange.Kind.SOURCE, SUBJECT, summary, by=user, before=_settings_of(before), after=_settings_of(after))


def _settings_of(choice: ModelChoice | None) -> dict[str, str]:
    if choice is None or not choice.url:
        return {}
    return {"Address": CREDENTIALS_IN_URL.sub("", choice.url), "Model": choice.name, "Uses": choice.uses}


def _seal_of(choice: ModelChoice) -> str:
    return salted_hmac("language model", json.dumps(asdict(choice))).hexdigest()


def _write(path: Path, choice: ModelChoice) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    files.replace(path, json.dumps(asdict(choice), indent=1))


def _proposed_file() -> Path:
    return approved_file().with_name("language-model-proposed.json")


def _lock() -> FileLock:
    return FileLock(Path(settings.REMY_HOME, "locks", "language-model"))
