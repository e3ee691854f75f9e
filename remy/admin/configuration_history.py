"""Shows the versions of people, schedules and sources, and each compliance officer's queue of those to look at."""

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.template.response import TemplateResponse

from memory.web.requests import SignedIn
from remy.configuration.notices import queue_of
from remy.models import ConfigChange

CHANGES_PER_PAGE = 50


def history(request: SignedIn) -> HttpResponse:
    """List every change, the latest first, or those of one kind, one subject or one person."""
    changes = ConfigChange.objects.all()
    kind = request.GET.get("kind", "")
    if kind in ConfigChange.Kind.values:
        changes = changes.filter(kind=kind)
    about = request.GET.get("about", "").replace("\0", "").strip()
    if about:
        changes = changes.filter(Q(subject__iexact=about) | Q(by__iexact=about) | Q(concerns__icontains=f" {about} "))
    context = {
        "title": "History",
        "rows": Paginator(changes, CHANGES_PER_PAGE).get_page(request.GET.get("page")),
        "kinds": ConfigChange.Kind.choices,
        "kind": kind,
        "about": about,
    }
    return TemplateResponse(request, "admin/configuration_history.html", context)


def access_changes(request: SignedIn) -> HttpResponse:
    """List the changes of access that this officer has not seen, the oldest first, or those of one subject."""
    changes = queue_of(request.user).order_by("at")
    about = request.GET.get("about", "").replace("\0", "")
    if about:
        changes = changes.filter(subject=about)
    rows = Paginator(changes, CHANGES_PER_PAGE).get_page(request.GET.get("page"))
    return TemplateResponse(request, "admin/access_changes.html", {"title": "Changes of access", "rows": rows})
