"""Lists the people, with how each signs in and how many clients they have."""

from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone

from memory.queries.client_counts import book_sizes
from memory.web.requests import SignedIn
from remy.accounts import people
from remy.accounts.oidc.models import Identity
from remy.configuration.descriptions import roles_given_to
from remy.models import Invitation, UnopenedClient

PEOPLE_PER_PAGE = 50


@dataclass(frozen=True)
class AccountStanding:
    """Holds what the admin is shown of one person."""

    user: User
    roles: list[str]
    client_count: int  # with the archived ones
    identity: Identity | None
    invitation: Invitation | None

    @property
    def has_working_link(self) -> bool:
        return self.invitation is not None and self.invitation.expires_at > timezone.now()

    @property
    def sign_in(self) -> str:
        """How the person signs in, or why they cannot."""
        if not self.user.is_active:
            return "Deactivated"
        if self.identity:
            return "Work account" if self.identity.is_confirmed else "Work account, to confirm"
        if self.user.has_usable_password() and settings.REMY_PASSWORDS:
            return "Password"
        if self.has_working_link:
            return "Invited"
        if self.invitation:
            return "Link expired"
        return "Not invited"

    @property
    def needs_attention(self) -> bool:
        """Whether the admin has something to do before the person can work, or before their clients are seen to."""
        if not self.user.is_active:
            return self.client_count > 0
        return self.sign_in not in ("Password", "Work account", "Invited")


def standings_of(users: list[User]) -> list[AccountStanding]:
    """Return where each of the users stands. Their groups should have been prefetched."""
    counts = book_sizes(users)
    identities = Identity.objects.filter(user__in=users, issuer=settings.REMY_OIDC_ISSUER)
    identity_of = {identity.user_id: identity for identity in identities}
    invitation_of = {invitation.user_id: invitation for invitation in Invitation.objects.filter(user__in=users)}
    standings = []
    for user in users:
        standings.append(
            AccountStanding(
                user, roles_given_to(user), counts.get(user.pk, 0), identity_of.get(user.pk), invitation_of.get(user.pk)
            )
        )
    return standings


def people_list(request: SignedIn) -> HttpResponse:
    """List everyone, or those who fit the search, with the deactivated last."""
    search = request.GET.get("q", "").replace("\0", "")[:150]
    users = User.objects.prefetch_related("groups").order_by("-is_active", "last_name", "username")
    for word in search.split():
        in_name = Q(first_name__icontains=word) | Q(last_name__icontains=word) | Q(username__icontains=word)
        users = users.filter(in_name | Q(email__icontains=word) | Q(groups__name__iexact=word)).distinct()
    rows = Paginator(users, PEOPLE_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "rows": rows,
        "standings": standings_of(list(rows)),
        "search": search,
        "has_compliance": people.officers().exists(),
        "unopened_count": UnopenedClient.objects.count(),
    }
    return TemplateResponse(request, "admin/people/list.html", context | {"title": "People"})
