"""Lists each page for those who run Remy, and the roles that may open it. Compliance's pages have their own list."""

from collections.abc import Callable

from django.http import HttpResponseBase

from memory.access import ADMIN

ADMIN_ONLY = (ADMIN,)

# Each as its path, its view, its name and its roles.
ROUTES: list[tuple[str, Callable[..., HttpResponseBase], str, tuple[str, ...]]] = []
