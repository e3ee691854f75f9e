"""Makes the first admin, by a link that `remy serve` prints while there is none.

The link's code stands after its `#`, which a browser sends to no server, so it is in no log and no referrer. Only its
hash is kept, in a file that no backup has.
"""

import secrets
import time
from datetime import timedelta
from pathlib import Path
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, password_validation
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from filelock import FileLock

from memory.access import ADMIN
from policies import files
from remy.accounts.users import add_user, username_from
from remy.api.tokens import digest_of_secret

LIFETIME = timedelta(hours=1)
NOT_VALID = "This is not the link that Remy printed last. Open that one, with everything after the #."


def needs_first_admin() -> bool:
    """Return whether Remy has never had an admin. Without passwords, the sign-in provider names them."""
    admins = User.objects.filter(Q(groups__name=ADMIN) | Q(is_superuser=True))
    return settings.REMY_PASSWORDS and not admins.exists()


def issue_link(address: str) -> str:
    """Return a new link under Remy's address. It ends any earlier one."""
    code = secrets.token_urlsafe(32)
    expires = time.time() + LIFETIME.total_seconds()
    with _lock():
        files.replace(_link_file(), f"{digest_of_secret(code)} {expires:.0f}")
    return f"{address}{reverse('first-admin')}#{code}"


def make_first_admin(code: str, *, username: str, name: str, email: str, password: str) -> User:
    """Add the admin and use the link up, or raise ValidationError. Of two who try at once, the second is refused."""
    with _lock():
        if not secrets.compare_digest(digest_of_secret(code), _valid_hash()):
            raise ValidationError(NOT_VALID)
        user = add_user(username, name=name, email=email, role=ADMIN, password=password, by="the first link")
        _link_file().unlink()
    return user


def _valid_hash() -> str:
    """Return the hash of the link's code, or nothing if there is no link that can still be used."""
    try:
        code_hash, expires = _link_file().read_text().split()
    except FileNotFoundError:
        return ""
    if time.time() > float(expires) or not needs_first_admin():
        return ""
    return code_hash


def _link_file() -> Path:
    return Path(settings.REMY_HOME, "first-admin-link")


def _lock() -> FileLock:
    return FileLock(Path(settings.REMY_HOME, "locks", "first-admin"))


class FirstAdminForm(forms.Form):
    """Asks who the first admin is."""

    code = forms.CharField(label="Code", help_text="What follows the # in the link.", max_length=200)
    name = forms.CharField(label="Your full name", max_length=150, widget=forms.TextInput({"autofocus": True}))
    email = forms.EmailField(label="Email address")
    username = forms.CharField(
        help_text="Leave it empty to take what stands before the @.",
        max_length=150,
        required=False,
        widget=forms.TextInput({"autocomplete": "username"}),
    )
    password = forms.CharField(
        help_text="At least ten characters.", strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )
    repeated = forms.CharField(
        label="Password again", strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    def __init__(self, data: Any) -> None:
        super().__init__(data, label_suffix="")
        if not self.is_bound:  # It is offered only after a mistake, which may be that the address gives none.
            del self.fields["username"]

    def clean_username(self) -> str:
        return str(self.cleaned_data["username"]) or username_from(self.cleaned_data.get("email", ""))

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password)
        return password

    def clean(self) -> None:
        repeated = self.cleaned_data.pop("repeated", "")
        if repeated and self.cleaned_data.get("password", repeated) != repeated:
            self.add_error("repeated", "The two passwords differ.")


@login_not_required
@require_http_methods(["GET", "POST"])
def first_admin(request: HttpRequest) -> HttpResponse:
    """Make the first admin, sign them in and open the checklist."""
    if not needs_first_admin():
        messages.warning(request, "Remy has an admin already, so that link no longer works.")
        return redirect("sign-in")
    form = FirstAdminForm(request.POST or None)
    if form.is_valid():
        try:
            user = make_first_admin(**form.cleaned_data)
        except ValidationError as error:
            form.add_error(None, error.messages)
        else:
            login(request, user)
            messages.success(request, f"Your username is {user}.")
            return redirect("admin:setup")
    return render(request, "accounts/first_admin.html", {"form": form, "has_link": bool(_valid_hash())})
