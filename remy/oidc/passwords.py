from typing import Any

from django.conf import settings
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.http import HttpRequest


class Backend(ModelBackend):
    def authenticate(self, request: HttpRequest | None, *args: Any, **credentials: Any) -> User | None:
        return super().authenticate(request, *args, **credentials) if settings.REMY_PASSWORDS else None


def context(request: HttpRequest) -> dict[str, bool]:
    return {"by_password": settings.REMY_PASSWORDS, "by_provider": bool(settings.REMY_OIDC_ISSUER)}
