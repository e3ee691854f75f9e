"""Decides who may still sign in by password when there is a provider."""

from typing import Any

from django.conf import settings
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.http import HttpRequest

from remy.accounts.oidc.models import Identity


class Backend(ModelBackend):
    """Django's password check, for users who are not linked to the provider. Sessions store this class's path."""

    def authenticate(self, request: HttpRequest | None, *args: Any, **credentials: Any) -> User | None:
        """Refuse a linked user's password, which would outlast their account at the provider."""
        if not settings.REMY_PASSWORDS:
            return None
        user = super().authenticate(request, *args, **credentials)
        if user and Identity.objects.filter(user=user, issuer=settings.REMY_OIDC_ISSUER).exists():
            return None
        return user


def context(request: HttpRequest) -> dict[str, bool]:
    """Tell every template which ways of signing in are on."""
    return {"by_password": settings.REMY_PASSWORDS, "by_provider": bool(settings.REMY_OIDC_ISSUER)}
