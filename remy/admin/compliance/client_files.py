"""Shows a client's file, read-only, and archives a memory or places a legal hold on it."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from memory import service
from memory.access import SECURITY, note_read, overseen_by, overseen_client
from memory.models import Client, Removal
from memory.queries.history import changes_in, versions_of
from memory.queries.table_access import StoredFact, has_page, journal_entries_of, latest_fact_rows_of
from memory.text.folding import search_words
from memory.web.diffs import version_among
from memory.web.requests import SignedIn
from policies.loading import rulebook
from remy.admin.compliance.responses import render_page

ROWS = 50  # on a page
LOG_ENTRIES = 20  # on a page
LONGEST_SEARCH = 200  # characters
MOST_SEARCH_WORDS = 8
LISTS = {"": "All", "archived": "Archived", "review": "Due for review", "held": "Under a legal hold"}


def client_list(request: SignedIn) -> HttpResponse:
    """List the clients, or search them and their facts. A search comes by POST, so that no name gets into a URL."""
    user = request.user
    text = request.POST.get("text", "")[:LONGEST_SEARCH]
    words = search_words(text)[:MOST_SEARCH_WORDS]
    show = request.GET.get("show", "")
    clients = _clients_on_list(user, show)
    facts = []
    page_number = request.GET.get("page")
    if words:
        clients = _search_clients(clients, words)
        facts = _search_facts(user, text, words)
        page_number = None
    rows = Paginator(clients, ROWS).get_page(page_number)
    clients_of_facts = [row.client_id for row in facts]
    note_read(user, "client list in the admin", [*rows, *clients_of_facts])
    return render_page(request, "client_search", "Clients", rows=rows, facts=facts, text=text, lists=LISTS, show=show)


def _clients_on_list(user: User, show: str) -> QuerySet[Client]:
    clients = overseen_by(user, also=SECURITY).select_related("advisor").order_by("name", "pk")
    if show == "archived":
        return clients.filter(archived=True)
    if show == "review":
        return due_for_review(clients)
    if show == "held":
        return clients.exclude(hold="")
    return clients


def _search_clients(clients: QuerySet[Client], words: list[str]) -> QuerySet[Client]:
    """Return the first page of the clients whose name and id contain all the words."""
    found = []
    for client_id, name in clients.values_list("pk", "name"):
        searchable = " ".join(search_words(f"{name} {client_id}"))
        if all(word in searchable for word in words):
            found.append(client_id)
    return clients.filter(pk__in=found[:ROWS])


def _search_facts(user: User, text: str, words: list[str]) -> list[StoredFact]:
    """Return the fact whose id is the text, or else the newest facts in which each of the words begins a word."""
    facts = latest_fact_rows_of(overseen_by(user))
    with_that_id = list(facts.filter(fact_id=text.strip()))
    if with_that_id:
        return with_that_id
    for word in words:
        facts = facts.filter(words__contains=f" {word}")
    return list(facts.order_by("-pk")[:ROWS])


def client_file(request: SignedIn, client_id: str) -> HttpResponse:
    """Show a client's standing, and to compliance their facts, whatever the status."""
    client = overseen_client(request.user, client_id, also=SECURITY)
    note_read(request.user, "file in the admin", [client])
    facts = latest_fact_rows_of(overseen_by(request.user)).filter(client=client)
    pages = sorted(set(facts.values_list("page", flat=True)))
    topic = request.GET.get("topic", "")
    if topic in pages:
        facts = facts.filter(page=topic)
    if topic not in pages or not has_page(client, topic):
        topic = ""
    context = {
        "client": client,
        "pages": pages,
        "topic": topic,
        "rows": Paginator(facts.order_by("-pk"), ROWS).get_page(request.GET.get("page")),
        "frozen": rulebook().schema.frozen,
        "erasure": Removal.objects.filter(client=client.id, kind=Removal.Kind.ERASURE, done_at=None).first(),
    }
    return render_page(request, "client_file", f"Client {client.id}", **context)


def change_log(request: SignedIn, client_id: str) -> HttpResponse:
    """Show a client's change log, with nothing withheld."""
    client = overseen_client(request.user, client_id)
    note_read(request.user, "change log in the admin", [client])
    entries = journal_entries_of(client).exclude(log="").order_by("-revision")
    rows = Paginator(entries, LOG_ENTRIES).get_page(request.GET.get("page"))
    changes = changes_in(list(rows), withheld=set())
    return render_page(
        request, "client_change_log", f"Change log of {client.id}", client=client, rows=rows, changes=changes
    )


def versions(request: SignedIn, client_id: str, page_id: str, number: int = 0) -> HttpResponse:
    """Show one version of a client's page, and list the others."""
    client = overseen_client(request.user, client_id)
    context = version_among(versions_of(client, page_id, withheld=set()), number)
    note_read(request.user, f"page {page_id} in the admin", [client])
    return render_page(
        request, "client_page_versions", f"{page_id}.md of {client.id}", client=client, page_id=page_id, **context
    )


@require_POST
def archive(request: SignedIn, client_id: str) -> HttpResponse:
    """Archive a client's memory, or restore it from the archive."""
    archived = "restore" not in request.POST
    service.archive(request.user, client_id, archived=archived, reference=request.POST.get("reference", ""))
    if archived:
        messages.success(request, "The memory is in the archive.")
    else:
        messages.success(request, "The memory is restored.")
    return redirect("admin:client", client_id)


@require_POST
def hold(request: SignedIn, client_id: str) -> HttpResponse:
    """Place a legal hold on a client's memory, or lift one."""
    reference = request.POST.get("reference", "")
    if "lift" in request.POST:
        service.lift_hold(request.user, client_id, request.POST["lift"], reference=reference)
        messages.success(request, f"The legal hold of case {request.POST['lift']} is lifted.")
    else:
        service.place_hold(request.user, client_id, reference=reference)
        messages.success(request, "The legal hold is in place.")
    return redirect("admin:client", client_id)


def due_for_review(clients: QuerySet[Client]) -> QuerySet[Client]:
    """Return the archived clients whom nobody has reviewed within the retention policy's time."""
    limit = timezone.localdate() - timedelta(days=rulebook().retention.review_after_days)
    return clients.filter(archived=True, reviewed_on__lte=limit)
