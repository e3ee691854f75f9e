"""Adds, changes and deactivates people, for the admin's pages and the commands alike.

An admin cannot widen their own access, and Remy always keeps an admin. All else is allowed, and shown to compliance.
"""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Q, QuerySet

from memory.access import ADMIN, ADVISOR, COMPLIANCE, Refused
from memory.queries.client_counts import active_book_size, book_size
from policies.loading import rulebook
from remy.accounts.move_book_and_cover import move_book, move_under_way
from remy.accounts.oidc.models import Identity
from remy.accounts.users import add_user, set_address, set_name, set_roles
from remy.configuration.descriptions import roles_given_to
from remy.configuration.versions import Author, versioned
from remy.jobs.core_sync.client_master import normalise_name, users_by_name
from remy.models import Invitation, UnopenedClient
from remy.sources.inbox import inbox_of
from remy.sources.run_report import counted


def admins() -> QuerySet[User]:
    """Return the active admins."""
    return User.objects.filter(Q(groups__name=ADMIN) | Q(is_superuser=True), is_active=True).distinct()


def has_another_admin(user: User) -> bool:
    """Return whether there is an active admin beside this user. Call it in the transaction that takes their role."""
    # The lock keeps two admins from being removed at once.
    list(User.objects.select_for_update().filter(pk__in=admins().values("pk")).order_by("pk"))
    return admins().exclude(pk=user.pk).exists()


def officers() -> QuerySet[User]:
    """Return the active people of compliance."""
    return User.objects.filter(groups__name=COMPLIANCE, is_active=True).order_by("last_name", "pk")


def add_person(
    username: str, *, name: str, email: str, roles: Collection[str], by: Author, password: str | None = None
) -> User:
    """Add a person, with an inbox if they are an advisor. Raise Refused or ValidationError."""
    _require_no_colleagues_name(username, [username, email])
    note = _note_on_waiting_clients(username, email, roles)
    user = add_user(username, name=name, email=email, role=roles, password=password, by=by, note=note)
    _make_inbox(user, roles)
    return user


def change_person(user: User, *, name: str, email: str, roles: Collection[str], by: Author) -> None:
    """Give a person this name, address and roles. Raise Refused or ValidationError."""
    roles_before = set(roles_given_to(user))
    gained = set(roles) - roles_before
    lost = roles_before - set(roles)
    has_new_address = email.lower() != user.email.lower()
    if user == by and gained:
        raise Refused("You cannot give yourself a role. Another admin has to.")
    if user == by and has_new_address and ADVISOR in roles:
        raise Refused("Your address decides whose mail and clients you get, so another admin has to change it.")
    if ADVISOR in lost and book_size(user):
        raise Refused(f"{user} still has clients. Move the book first.")
    if has_new_address:
        _require_no_colleagues_name(user.username, [email])

    note = ""
    if has_new_address or ADVISOR in gained:
        note = _note_on_waiting_clients(user.username, email, roles)
    with versioned(user, by=by, note=note):
        if ADMIN in lost:
            _require_another_admin(user, by)
        set_name(user, name)
        set_address(user, email)
        user.save(update_fields=["first_name", "last_name"])
        if gained or lost:
            set_roles(user, roles)
    _make_inbox(user, roles)


def confirm_work_account(user: User, *, by: User) -> None:
    """Vouch that a user whom single sign-on has made is who their username says, so that they get their clients."""
    if user == by:
        raise Refused("You cannot confirm your own account. Another admin has to.")
    _require_no_colleagues_name(user.username, [user.username, user.email])
    note = _note_on_waiting_clients(user.username, user.email, roles_given_to(user))
    with versioned(user, by=by, note=note):
        Identity.objects.filter(user=user).update(is_confirmed=True)


@transaction.atomic
def deactivate(user: User, *, successor: User | None, by: Author) -> int:
    """End a person's sign-in, sessions, tokens and runs. Return how many clients are to move to the successor."""
    if user.is_active and ADMIN in roles_given_to(user):
        _require_another_admin(user, by)
    moving = 0
    if successor:
        moving = move_book(user, successor, by=by)
    with versioned(user, by=by):
        User.objects.filter(pk=user.pk).update(is_active=False)
        Invitation.objects.filter(Q(user=user) | Q(made_by=user)).delete()
    return moving


def reactivate(user: User, *, by: Author) -> None:
    """Let a deactivated person in again, with the roles and the clients that they still have."""
    with versioned(user, by=by):
        User.objects.filter(pk=user.pk).update(is_active=True)


def count_unattended_clients(user: User) -> int:
    """Return how many present clients stay with a deactivated user, so that nobody looks after them."""
    if move_under_way(user):
        return 0
    return active_book_size(user)


def count_waiting_clients() -> dict[str, int]:
    """Return how many clients of the client master have no memory yet, by what it calls their advisor."""
    counts: dict[str, int] = {}
    for advisor, count in UnopenedClient.objects.values_list("advisor").annotate(Count("pk")):
        name = normalise_name(advisor)
        counts[name] = counts.get(name, 0) + count
    return counts


def _require_another_admin(user: User, by: Author) -> None:
    """Refuse to remove the last admin. Nobody removes themselves, so whoever remains is known to be able to sign in."""
    if not has_another_admin(user):
        raise Refused(f"{user} is the last admin. Make someone else an admin first.")
    if user == by:
        raise Refused("You cannot end your own access as an admin. Another admin has to.")


def _require_no_colleagues_name(username: str, names: list[str]) -> None:
    """Refuse a name by which the client master means somebody else, since the next sync would move their clients."""
    colleagues = users_by_name(User.objects.exclude(username__iexact=username), rulebook())
    for name in names:
        colleague = colleagues.get(normalise_name(name))
        is_their_own_address = colleague and name != username and name.lower() == colleague.email.lower()
        if colleague and not is_their_own_address:  # for which `roles` has a plainer refusal
            raise Refused(f"In the client master, “{name}” already means {colleague}. Choose another.")


def _note_on_waiting_clients(username: str, email: str, roles: Collection[str]) -> str:
    """Say how many clients the client master will give to an advisor of this username and address."""
    if ADVISOR not in roles:
        return ""
    names = [username, email]
    for entry in rulebook().exports.advisors:
        if entry.username == username.lower():
            names += entry.also_named
    waiting = count_waiting_clients()
    count = sum(waiting.get(name, 0) for name in set(map(normalise_name, names)) if name)
    if not count:
        return ""
    return f"The client master lists {counted(count, 'client')} for this advisor, whom the next refresh gives them."


def _make_inbox(user: User, roles: Collection[str]) -> None:
    if ADVISOR in roles:
        inbox_of(user).mkdir(parents=True, exist_ok=True)
