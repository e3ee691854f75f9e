from collections import Counter
from datetime import timedelta

from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET

from cards.due_and_watch import Glance
from cards.queue import todays_meetings
from cards.views.rendering import deck, show
from memory.access import active_clients_of, clients_of, covers_by, note_read
from memory.facts.fact import WITHHELD, Fact
from memory.mining.manual_filing import undoable_filings
from memory.models import Client, Unfiled
from memory.queries.facts import appointments_of, live_rows, rows_in_scope
from memory.queries.rows import question_rows_of
from memory.web.requests import SignedIn
from policies.loading import rulebook

AHEAD = timedelta(days=7)  # from when a client's backlog is offered for their next meeting
ROWS = 25


@require_GET
def today(request: SignedIn) -> HttpResponse:
    user, day, rules = request.user, timezone.localdate(), rulebook()
    context = deck(request, "today", request.GET.get("card", ""))
    fresh, old = (
        Counter(one.client for one in tickets) for tickets in (context["queue"].today, context["queue"].backlog)
    )
    coming = appointments_of(user).filter(client__in=old, starts__date__range=(day + timedelta(1), day + AHEAD))
    meetings, glance = todays_meetings(user), Glance(user, day, rules)
    context |= {
        "today": day,
        "covers": covers_by(user).select_related("advisor"),
        "meetings": [(meeting, fresh[meeting.client_id], old[meeting.client_id]) for meeting in meetings],
        "coming": [(meeting, old[key]) for key, meeting in {m.client_id: m for m in coming.reverse()}.items()][::-1],
        "due": glance.due(),
        "watch": glance.watch([meeting.client_id for meeting in meetings]),
    }
    named = [line[0].client_id for line in context["meetings"] + context["coming"]]
    named += [item.client for item in context["due"]]
    note_read(user, "dashboard", named + [client for client, _ in context["watch"]])
    return render(request, "cards/today.html", context)


@require_GET
def cards(request: SignedIn, stage: str) -> HttpResponse:
    return show(request, request.GET.get("card", ""), stage=stage)


@require_GET
def saved(request: SignedIn) -> HttpResponse:
    """What the allowlist let through, newest first."""
    rows = live_rows(active_clients_of(request.user)).filter(status="current", data__confidence="probable")
    unasked = rows.filter(data__confirmed_by="").select_related("client").order_by("-pk")
    shown = Paginator(unasked, ROWS).get_page(request.GET.get("page"))
    note_read(request.user, "saved without asking", (row.client for row in shown))
    return render(request, "cards/saved.html", {"rows": shown})


@require_GET
def answered(request: SignedIn) -> HttpResponse:
    ours = active_clients_of(request.user)
    questions = question_rows_of(ours).exclude(answered_at=None).select_related("client")
    rows = Paginator(questions.order_by("-answered_at", "pk"), ROWS).get_page(request.GET.get("page"))
    visible = rows_in_scope(ours).filter(until=None).exclude(status__in=WITHHELD)
    facts = {row.fact_id: row.fact for row in visible.filter(fact_id__in=[row.new for row in rows])}
    successors = visible.filter(fact_id__in=[fact.successor for fact in facts.values()])
    later = {row.fact_id: row.fact for row in successors}
    lines = []
    for row in rows:
        if row.new not in facts:
            continue
        fact = facts[row.new]
        answer = row.question.last_answer
        if answer and answer.edited and fact.status == "merged":
            fact = later.get(fact.successor, fact)  # the advisor's version
        lines.append((row.client, fact, answer))
    filings = _filings(request.user) if rows.number == 1 else []
    shown = [client for client, *_ in (*lines, *filings)]
    note_read(request.user, "answered cards", shown)
    return render(request, "cards/answered.html", {"rows": rows, "lines": lines, "filings": filings})


def _filings(user: User) -> list[tuple[Client | None, Unfiled, list[Fact]]]:
    """Return the answers to "Whose is this?" that can be undone, each with its client, its card and its facts."""
    cards = list(undoable_filings(user))
    clients = clients_of(user).in_bulk([card.answer for card in cards])
    frozen = rulebook().schema.frozen
    return [(clients.get(card.answer), card, card.facts_outside(frozen)) for card in cards]
