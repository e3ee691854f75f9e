"""Where cards are shown: one of the lists, or the chat. Each request names its stage, and gets it back afresh."""

from datetime import timedelta
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from cards.alarms import alarms_in
from cards.chat.transcript import transcript
from cards.loading import cards_for
from cards.queue import Queue, Ticket, queue_of
from cards.run_status import answered_since, night_of
from memory.access import active_clients_of, client_of, note_read
from memory.models import Client
from memory.queries.facts import appointments_of
from memory.run_recovery import recover_killed_runs
from memory.web.requests import SignedIn, asked
from policies.loading import rulebook

LISTS = ("today", "waiting", "backlog", "questions")
MOST_ON_A_CHECKLIST = 40


def show(request: SignedIn, card_id: str = "", *, stage: str = "", **more: Any) -> HttpResponse:
    if (stage := stage or asked(request, "list") or "today") == "chat":
        context, templates = _chat(request, card_id), ("cards/chat.html", "cards/_chat.html")
    else:
        context, templates = deck(request, stage, card_id), ("cards/deck.html", "cards/_deck.html")
    context |= more
    card = context["card"]
    if not card or card.id != card_id or not card.can_be_edited:
        context["editor"] = None
    elif context.get("seen") and context["seen"] != card.seal:
        context["editor"] = None  # the card has changed under the form, and is shown as it now stands
        context.setdefault("refusal", "This card has changed. Nothing was saved.")
    return render(request, templates[bool(request.htmx)], context)


def pinned_by(request: SignedIn) -> Client | None:
    return client_of(request.user, key) if (key := asked(request, "client")) else None


def deck(request: SignedIn, name: str, selected: str) -> dict[str, Any]:
    if name not in LISTS:
        raise Http404
    user, rules, pinned = request.user, rulebook(), pinned_by(request)
    queue = queue_of(user, rules.conflict.display)
    tickets = _listed(queue, name, pinned)
    # The list keeps the order in which the page first showed it, so that nothing moves under the cursor.
    order = {group: place for place, group in enumerate(asked(request, "groups").split(",")) if group}
    tickets.sort(key=lambda ticket: order.get(ticket.client or "?", len(order)))
    # A screening finding leads the list, and is never behind "Show more".
    tickets.sort(key=lambda ticket: ticket.kind != "screening")
    findings = sum(ticket.kind == "screening" for ticket in tickets)
    most = int(text) if (text := asked(request, "shown")).isdecimal() and len(text) < 4 else 0
    most = most or rules.conflict.display.cards_shown + findings
    most = max(most, findings, *(n for n, t in enumerate(tickets, 1) if t.id == selected), 1)
    cards = cards_for(user, tickets[:most])
    place = next((place for place, card in enumerate(cards) if card.id == selected), 0)
    card = cards[place] if cards else None
    siblings = [ticket for ticket in tickets if card and ticket.client == card.ticket.client and ticket.kind == "new"]
    recover_killed_runs(user)
    night = night_of(user, rules)
    answered = answered_since(user, night)
    alarms, more_alarms = alarms_in(queue, user) if name == "today" else ([], 0)
    note_read(user, "cards", (one.client for one in (*cards, *alarms)))
    return {
        "alarms": alarms,
        "more_alarms": more_alarms,
        "list": name,
        "pinned": pinned,
        "clients": active_clients_of(user).order_by("name"),  # loaded only by a "Whose is this?" card
        "queue": queue,
        "cards": cards,
        "card": card,
        "next": tickets[(place + 1) % len(tickets)].id if tickets else "",
        "groups": ",".join(dict.fromkeys(ticket.client or "?" for ticket in tickets[findings:most])),
        "shown": most,
        "count": len(tickets),
        "rest": len(tickets[most:]),
        "to_decide": sum(ticket.kind != "new" for ticket in queue.today),
        "to_confirm": sum(ticket.kind == "new" for ticket in queue.today),
        "plain": [one for one in cards_for(user, siblings[:MOST_ON_A_CHECKLIST]) if one.is_plain]
        if siblings[1:]
        else [],
        "next_meeting": card
        and appointments_of(user).filter(client=card.client, starts__date__gt=timezone.localdate()).first(),
        "tomorrow": timezone.localdate() + timedelta(1),
        "answered": answered,
        "total": answered + len(queue.today),
        "night": night,
    }


def _listed(queue: Queue, name: str, pinned: Client | None) -> list[Ticket]:
    if name == "questions":
        return [ticket for ticket in queue.all if not pinned or ticket.client == pinned.id]
    return list(getattr(queue, name))


def _chat(request: SignedIn, selected: str) -> dict[str, Any]:
    pinned = pinned_by(request)
    exchanges = transcript(request.user, pinned)
    return {
        "list": "chat",
        "pinned": pinned,
        "clients": active_clients_of(request.user).order_by("name"),
        "exchanges": exchanges,
        "card": next((card for one in exchanges for card in one.cards if card.id == selected), None),
    }
