"""A client's file, read-only, with the archive and the legal hold."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from memory import service
from memory.access import SECURITY, note_read, overseen_by, overseen_client
from memory.models import Removal
from memory.queries.history import changes_in, versions_of
from memory.queries.rows import has_page, journal_entries_of, latest_fact_rows_of
from memory.text.strings import search_words
from memory.web.diffs import version_among
from memory.web.requests import SignedIn
from policies.loading import rulebook
from remy.admin.compliance.views.overview import due_for_review
from remy.admin.compliance.views.responses import page

ROWS = 50
LISTS = {"": "All", "archived": "Archived", "review": "Due for review", "held": "Under a legal hold"}


def client_list(request: SignedIn) -> HttpResponse:
    """A search comes by POST, so that no name gets into an address."""
    user, text, show = request.user, request.POST.get("text", "")[:200], request.GET.get("show", "")
    clients, words = (
        overseen_by(user, also=SECURITY).select_related("advisor").order_by("name", "pk"),
        search_words(text)[:8],
    )
    lists = {
        "archived": clients.filter(archived=True),
        "review": due_for_review(clients),
        "held": clients.exclude(hold=""),
    }
    clients, facts = lists.get(show, clients), []
    if words:
        names = ((key, " ".join(search_words(f"{name} {key}"))) for key, name in clients.values_list("pk", "name"))
        clients = clients.filter(pk__in=[key for key, name in names if all(word in name for word in words)][:ROWS])
        stored = found = latest_fact_rows_of(overseen_by(user))
        for word in words:
            found = found.filter(words__contains=f" {word}")
        facts = list(stored.filter(fact_id=text.strip())) or list(found.order_by("-pk")[:ROWS])
    rows = Paginator(clients, ROWS).get_page(None if words else request.GET.get("page"))
    note_read(user, "client list in the admin", [*rows, *(row.client_id for row in facts)])
    return page(request, "clients", "Clients", rows=rows, facts=facts, text=text, lists=LISTS, show=show)


def client_file(request: SignedIn, client_id: str) -> HttpResponse:
    client = overseen_client(request.user, client_id, also=SECURITY)
    note_read(request.user, "file in the admin", [client])
    facts = latest_fact_rows_of(overseen_by(request.user)).filter(client=client)
    pages, topic = sorted(set(facts.values_list("page", flat=True))), request.GET.get("topic", "")
    shown = facts.filter(page=topic) if topic in pages else facts
    context = {
        "client": client,
        "pages": pages,
        "topic": topic if topic in pages and has_page(client, topic) else "",
        "rows": Paginator(shown.order_by("-pk"), ROWS).get_page(request.GET.get("page")),
        "frozen": rulebook().schema.frozen,
        "erasure": Removal.objects.filter(client=client.id, kind=Removal.Kind.ERASURE, done_at=None).first(),
    }
    return page(request, "client", f"Client {client.id}", **context)


def change_log(request: SignedIn, client_id: str) -> HttpResponse:
    client = overseen_client(request.user, client_id)
    note_read(request.user, "change log in the admin", [client])
    entries = journal_entries_of(client).exclude(log="").order_by("-revision")
    rows = Paginator(entries, 20).get_page(request.GET.get("page"))
    changes = changes_in(list(rows), withheld=set())
    return page(request, "client_log", f"Change log of {client.id}", client=client, rows=rows, changes=changes)


def versions(request: SignedIn, client_id: str, page_id: str, number: int = 0) -> HttpResponse:
    client = overseen_client(request.user, client_id)
    context = version_among(versions_of(client, page_id, withheld=set()), number)
    note_read(request.user, f"page {page_id} in the admin", [client])
    return page(request, "client_page", f"{page_id}.md of {client.id}", client=client, page_id=page_id, **context)


@require_POST
def archive(request: SignedIn, client_id: str) -> HttpResponse:
    archived = "restore" not in request.POST
    service.archive(request.user, client_id, archived=archived, reference=request.POST.get("reference", ""))
    messages.success(request, "The memory is in the archive." if archived else "The memory is restored.")
    return redirect("admin:client", client_id)


@require_POST
def hold(request: SignedIn, client_id: str) -> HttpResponse:
    reference = request.POST.get("reference", "")
    if "lift" in request.POST:
        service.lift_hold(request.user, client_id, request.POST["lift"], reference=reference)
        messages.success(request, f"The legal hold of case {request.POST['lift']} is lifted.")
    else:
        service.place_hold(request.user, client_id, reference=reference)
        messages.success(request, "The legal hold is in place.")
    return redirect("admin:client", client_id)
