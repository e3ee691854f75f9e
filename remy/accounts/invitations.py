"""Makes and redeems the one-time links with which people set their own password, or bind their work account.

Remy sends no mail, so the admin sees the link and could use it. That is why compliance is shown each use of a link, and
why using one brings back what was marked as seen in that account. The person is shown each new link, and is told at
sign-in when their password was set.

A link's secret stands after its `#`, which a browser sends to no server, so it is in no log.
"""

import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.models import AnonymousUser, User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from memory.access import ADMIN, Refused, roles_of
from memory.queries.client_counts import book_size
from remy.accounts.oidc.models import Identity
from remy.accounts.users import shut_out
from remy.api.tokens import digest_of_secret
from remy.configuration.notices import show_again
from remy.configuration.versions import record
from remy.models import ConfigChange, Invitation

LASTS = timedelta(days=7)
RECALLED_FOR = timedelta(days=30)  # at each sign-in by password after a link was used
USED_LINK = "Used the sign-in link"  # how the history begins that change
OPENED = "opened-invitation"  # the key in the session of a link's secret, for the sign-in with a work account
NO_LONGER_WORKS = "This link has been used, replaced or withdrawn, or has expired. Ask your admin for a new one."


@transaction.atomic
def invite(user: User, *, by: User) -> str:
    """Return the secret of a new link, which replaces any earlier one. The old sign-in works until it is used."""
    if user == by:
        raise Refused("You cannot make a link for yourself. Change your password instead.")
    if not user.is_active:
        raise Refused(f"{user} is deactivated.")
    secret = secrets.token_urlsafe(32)
    terms = {"made_by": by, "digest": digest_of_secret(secret), "expires_at": timezone.now() + LASTS}
    Invitation.objects.update_or_create(terms, user=user)
    is_in_use = can_sign_in(user) or user.last_login is not None
    if is_in_use:
        note = f"Whoever opens it can sign in as {user}, and see all that they see."
        record(
            ConfigChange.Kind.PERSON,
            user.username,
            f"Made a new sign-in link for {user}",
            by=by,
            note=note,
            concerns=[user],
        )
    else:
        # Compliance is shown that the person was added. But an account may have waited for long, and have a book.
        record(
            ConfigChange.Kind.PERSON,
            user.username,
            f"Invited {user}",
            by=by,
            concerns=[user],
            tells_them=False,
            is_for_compliance=not _has_just_added(by, user),
        )
    return secret


def _has_just_added(admin: User, user: User) -> bool:
    """Return whether all that has happened to the user so far is that this admin has added them."""
    history = ConfigChange.objects.filter(concerns__contains=f" {user} ").values_list("by", "before")
    return list(history) == [(admin.username, {})] and not book_size(user)


@transaction.atomic
def withdraw(user: User, *, by: User) -> None:
    """Make the user's link stop working."""
    deleted, _ = Invitation.objects.filter(user=user).delete()
    if deleted:
        summary = f"Withdrew the sign-in link for {user}"
        record(
            ConfigChange.Kind.PERSON,
            user.username,
            summary,
            by=by,
            concerns=[user],
            tells_them=False,
            is_for_compliance=False,
        )


def can_sign_in(user: User) -> bool:
    """Return whether the user has a password or a work account."""
    return user.has_usable_password() or Identity.objects.filter(user=user).exists()


def invitation_with(secret: str) -> Invitation | None:
    """Return the invitation that has this secret, if it still works. It ends when its maker stops being an admin."""
    unexpired = Invitation.objects.filter(expires_at__gt=timezone.now(), user__is_active=True)
    invitation = unexpired.select_related("user", "made_by").filter(digest=digest_of_secret(secret)).first()
    if invitation and ADMIN in roles_of(invitation.made_by):
        return invitation
    return None


@transaction.atomic
def redeem(invitation: Invitation, *, signed_in: User | AnonymousUser, password: str | None = None) -> User:
    """Use the link up, end the account's earlier password, sessions and tokens, and set the password if one is given.

    `signed_in` is whoever was signed in to the browser that opened the link.
    """
    deleted, _ = Invitation.objects.filter(pk=invitation.pk, digest=invitation.digest).delete()
    if not deleted:
        raise Refused(NO_LONGER_WORKS)
    user = invitation.user
    shut_out(user)
    if password:
        user.set_password(password)
        user.save(update_fields=["password"])
    show_again(user)

    notes = []
    if signed_in.is_authenticated and signed_in != user:
        notes.append(f"It was opened in a browser in which {signed_in} was signed in.")
    if roles_of(user) - {ADMIN}:
        notes.append(f"{invitation.made_by} has seen the link too. Ask {user} whether they used it themselves.")
    summary = f"{USED_LINK} that {invitation.made_by} made for {user}"
    record(ConfigChange.Kind.PERSON, user.username, summary, by=user, note=" ".join(notes), concerns=[user])
    return user


def recent_use_of_link(user: User) -> ConfigChange | None:
    """Return the record of the link by which the user's password was lately set, if there is one."""
    since = timezone.now() - RECALLED_FOR
    changes = ConfigChange.objects.filter(kind=ConfigChange.Kind.PERSON, subject=user.username, at__gte=since)
    return changes.filter(summary__startswith=USED_LINK).order_by("at").last()


@login_not_required
@sensitive_post_parameters()
@require_http_methods(["GET", "POST"])
def welcome(request: HttpRequest) -> HttpResponse:
    """Let an invited person choose a password, and sign them in. Only that uses the link up, not a mail scanner."""
    if request.method == "GET":  # The page then posts the secret, which only the browser has.
        return render(request, "accounts/invitation.html")
    secret = request.POST.get("code", "").rpartition("#")[2].strip()
    invitation = invitation_with(secret)
    if invitation is None:
        return render(request, "accounts/invitation.html", {"refusal": NO_LONGER_WORKS}, status=410)
    if settings.REMY_OIDC_ISSUER:
        request.session[OPENED] = secret
    is_linked = Identity.objects.filter(user=invitation.user, issuer=settings.REMY_OIDC_ISSUER).exists()
    form = None
    if settings.REMY_PASSWORDS and not is_linked:
        form = SetPasswordForm(invitation.user, request.POST if "new_password1" in request.POST else None)
        form.fields["new_password1"].help_text = "At least ten characters, and no common password."
        form.fields["new_password2"].label = "Once more"
        form.fields["new_password2"].help_text = ""
    if form and form.is_valid():
        user = redeem(invitation, signed_in=request.user, password=form.cleaned_data["new_password1"])
        login(request, user)
        return redirect("home")
    return render(request, "accounts/invitation.html", {"invited": invitation.user, "form": form, "secret": secret})
