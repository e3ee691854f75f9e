from collections import Counter
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from memory import service
from memory.access import clients_of, note_read, read_client
from memory.briefs.meeting_facts import MeetingFacts
from memory.check.question import UNSETTLED
from memory.check.succession import group_by_slot
from memory.facts.portfolio import BANDS, bands_in
from memory.queries.facts import appointments_of, facts_of, last_sync, live_rows, revision_on, rows_named, withheld_from
from memory.queries.last_screenings import last_screening
from memory.queries.rows import journal_entries_of, question_rows_of
from memory.queries.search import search_as
from memory.text.strings import fold
from memory.views.charts import ELSEWHERE, HERE, holdings_in
from memory.views.facts import drawer_of
from memory.views.forms import AsOfForm
from memory.views.page_sections import navigation, sections_of
from memory.views.versions import page_named
from memory.web.requests import SignedIn
from policies.loading import rulebook
from policies.rules.schema import LOG_PAGE
from policies.rules.screening import FINDINGS

LISTED_FIELDS = ("lifecycle-stage", "segment", "managed-assets")


@require_GET
def client_list(request: SignedIn) -> HttpResponse:
    clients = clients_of(request.user)
    rows = live_rows(clients).filter(field__in=LISTED_FIELDS, status="current")
    values = {(row.client_id, row.field): row.fact.text for row in rows}
    asked = question_rows_of(clients).filter(state="open", new__in=live_rows(clients).values("fact_id"))
    questions = asked.values_list("client").annotate(Count("pk"))
    ahead = appointments_of(request.user).filter(ends__gte=timezone.now()).reverse()
    open_questions, meetings = dict(questions), {meeting.client_id: meeting for meeting in ahead}
    lines = [
        {
            "client": client,
            "values": [values.get((client.id, field), "") for field in LISTED_FIELDS],
            "questions": open_questions.get(client.id),
            "meeting": meetings.get(client.id),
        }
        for client in sorted(
            clients.select_related("advisor"), key=lambda client: (client.archived, fold(client.name).split()[::-1])
        )
    ]
    note_read(request.user, "client list", clients)
    return render(request, "memory/clients.html", {"lines": lines})


@require_GET
def client_page(request: SignedIn, client_id: str, page_id: str = "index") -> HttpResponse:
    page, as_of = page_named(page_id), AsOfForm(request.GET)
    client, rules, today = read_client(request.user, client_id, f"page {page.id}"), rulebook(), timezone.localdate()
    day = min(as_of.cleaned_data["as_of"] or today, today) if as_of.is_valid() else today
    revision = revision_on(client, day) if day < today else None
    facts = facts_of(client, revision, part=0)
    fields = {name for field in page.fields for name in (field.id, *field.shows)}
    managed = next((fact for fact in facts if fact.field == HERE and fact.status == "current"), None)
    unsettled = question_rows_of([client]).filter(state__in=UNSETTLED)
    in_scope = set(rows_named([row.new for row in unsettled]).values_list("fact_id", flat=True))
    questions = [row.question for row in unsettled if row.new in in_scope]
    waiting = {question.new for question in questions if question.state == "waiting" and revision is None}
    selected = next((fact for fact in facts if fact.id == request.GET.get("fact")), None)
    context: dict[str, Any] = {
        "client": client,
        "page": page,
        "as_of": as_of,
        "past": day if revision is not None else None,
        "revision": revision,
        "can_change": revision is None and not client.archived,
        "navigation": navigation(facts, rules.schema),
        "sections": sections_of(page, facts, client, day, rules),
        "waiting": [
            fact for fact in facts if fact.id in waiting and any(f.built_as == "open items" for f in page.fields)
        ],
        "bands": bands_in(facts) if BANDS in fields or page.id == "index" else [],
        "holdings": holdings_in(facts) if ELSEWHERE in fields else [],
        "managed": managed,
        "synced": managed and revision is None and last_sync(managed, client, rules.schema),
        "dossier": MeetingFacts(facts, client.name, day, rules),
        "next_meeting": appointments_of(request.user).filter(client=client, ends__gte=timezone.now()).first(),
        "questions": Counter(one.state for one, _ in group_by_slot(questions, lambda _: today)),
        "drawer": selected and drawer_of(client, selected, revision),
    }
    if FINDINGS in fields and revision is None:
        context |= {"shows_screening": True, "screening": last_screening(client)}
    if page_id == LOG_PAGE:
        entries = journal_entries_of(client).filter(revision__lte=client.revision if revision is None else revision)
        context["rows"] = rows = Paginator(entries.exclude(log="").order_by("-revision"), 20).get_page(
            request.GET.get("page")
        )
        context["changes"] = service.changes_in(list(rows), withheld_from(client))
    return render(request, "memory/client.html", context)


@require_POST
def rebuild(request: SignedIn, client_id: str) -> HttpResponse:
    service.rebuild(request.user, client_id)
    messages.success(request, "Every page was built again from its facts.")
    return redirect("client", client_id)


@require_POST
def find(request: SignedIn) -> HttpResponse:
    """By POST, so that no name gets into an address or a server's log."""
    text = request.POST.get("text", "")
    context = {"text": text, "results": search_as(request.user, text)}
    return render(request, "memory/_results.html" if request.htmx else "memory/search.html", context)
