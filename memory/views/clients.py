from collections import Counter

from django.db.models import Count, Max
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET

from memory.access import client_of, clients_of
from memory.check.question import UNSETTLED
from memory.facts.text import fold
from memory.models import QuestionRow
from memory.recall import appointments_of, changes_of, facts_of, last_sync, live_rows
from memory.views.http import SignedIn
from memory.views.presenting import navigation, sections_of
from policies.loading import rulebook
from policies.schema import LOG_PAGE

LISTED_FIELDS = ("lifecycle-stage", "segment", "managed-assets")


@require_GET
def client_list(request: SignedIn) -> HttpResponse:
    clients = clients_of(request.user)
    rows = live_rows(clients).filter(field__in=LISTED_FIELDS, status="current")
    values = {(row.client_id, row.field): row.fact.text for row in rows}
    questions = QuestionRow.objects.filter(client__in=clients, state="open").values_list("client").annotate(Count("pk"))
    ahead = appointments_of(request.user).filter(ends__gte=timezone.now()).reverse()
    open_questions, meetings = dict(questions), {meeting.client_id: meeting for meeting in ahead}
    lines = [
        {
            "client": client,
            "values": [values.get((client.id, field), "") for field in LISTED_FIELDS],
            "questions": open_questions.get(client.id),
            "meeting": meetings.get(client.id),
        }
        for client in sorted(clients, key=lambda client: (client.archived, fold(client.name).split()[::-1]))
    ]
    return render(request, "memory/clients.html", {"lines": lines})


@require_GET
def client_page(request: SignedIn, client_id: str, page_id: str = "index") -> HttpResponse:
    client, rules = client_of(request.user, client_id), rulebook()
    if page_id not in rules.schema.pages:
        raise Http404
    page = rules.schema.pages[page_id]
    questions = [row.question for row in QuestionRow.objects.filter(client=client, state__in=UNSETTLED)]
    managed = next(iter(facts_of(client, field="managed-assets", status="current")), None)
    meetings = appointments_of(request.user).filter(client=client)
    context = {
        "client": client,
        "page": page,
        "navigation": navigation(client, rules.schema),
        "sections": sections_of(client, page, questions, rules),
        "managed": managed,
        "synced": managed and last_sync(managed, client, rules.schema),
        "last_met": meetings.filter(ends__lt=timezone.now()).aggregate(last=Max("starts"))["last"],
        "next_meeting": meetings.filter(ends__gte=timezone.now()).first(),
        "questions": Counter(question.state for question in questions),
        "first_question": next((question for question in questions if question.state == "open"), None),
        "changes": changes_of(client, request.GET.get("page")) if page_id == LOG_PAGE else None,
    }
    return render(request, "memory/client.html", context)
