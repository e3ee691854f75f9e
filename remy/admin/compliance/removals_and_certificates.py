"""Lists the purges and erasures, and shows the certificate of each."""

from django.core.paginator import Paginator
from django.db.models.functions import Coalesce
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from memory.models import Removal
from memory.web.requests import SignedIn
from remy.admin.compliance.erasure import decide_erasure
from remy.admin.compliance.responses import download, render_page

ROWS = 50  # on a page


def removal_list(request: SignedIn) -> HttpResponse:
    """List the removals: those that wait, and then the others, the latest first."""
    latest_first = Removal.objects.order_by(Coalesce("done_at", "called_off_at").desc(nulls_first=True))
    rows = Paginator(latest_first, ROWS).get_page(request.GET.get("page"))
    return render_page(request, "removals", "Removals", rows=rows)


def removal_page(request: SignedIn, removal_id: str) -> HttpResponse:
    """Show a removal as it stands: called off, done with its certificate, or waiting for a second person."""
    removal = get_object_or_404(Removal, pk=removal_id)
    if removal.called_off_at:
        return render_page(request, "erasure_called_off", "Erasure called off", removal=removal)
    if removal.done_at and "export" in request.GET:
        return download(_certificate_of(removal), f"certificate-{removal.id}")
    if removal.done_at:
        return render_page(
            request, "certificate", f"Certificate of {removal.kind}", removal=removal, **_certificate_of(removal)
        )
    return decide_erasure(request, removal)


def _certificate_of(removal: Removal) -> dict[str, object]:
    """Return a removal's certificate. It may be handed out, so it only counts what was touched in other folders."""
    values = {}
    for name in (*Removal.CERTIFIED, "swept"):
        if name not in ("touched", "spared"):
            values[name] = getattr(removal, name)
    values["uploads_deleted"] = sum(touch["kind"] == "upload" for touch in removal.touched or ())
    values["left_as_they_are"] = len(removal.spared)
    return values
