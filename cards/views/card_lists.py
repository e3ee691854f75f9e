"""Shows the lists of cards: Today's, Waiting, the import review and all questions.

The server keeps no state for this. Each request names its list, or the chat, and gets it back afresh.
"""

from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET

from cards.card import Card, cards_for
from cards.chat.page import chat_context, chat_template
from cards.queue import Queue, Ticket, queue_of
from cards.today.answered_today import count_answered_today
from cards.today.fraud_alarms import alarms_in
from cards.today.run_status import night_of
from cards.views.tasks import cards_of_unlisted_tasks
from memory.access import active_clients_of, note_read
from memory.models import Appointment, Client
from memory.queries.appointments import last_midnight, meetings_where
from memory.run_recovery import recover_killed_runs
from memory.web.requests import SignedIn, asked, pinned_client
from policies.loading import rulebook

LISTS = ("today", "waiting", "backlog", "questions", "tasks-to-confirm")
MOST_ON_A_CHECKLIST = 40
NO_CLIENT = "?"  # stands for the "Whose is this?" cards in a page's order of clients


@require_GET
def cards(request: SignedIn, list_name: str) -> HttpResponse:
    """Show the cards that wait, the backlog, or all questions."""
    return render_cards(request, request.GET.get("card", ""), list_name=list_name)


def render_cards(request: SignedIn, card_id: str = "", *, list_name: str = "", **extra: Any) -> HttpResponse:
    """Render the request's list or the chat, with one card selected. For htmx, render only that part of the page."""
    list_name = list_name or asked(request, "list") or "today"
    if list_name == "chat":
        context = chat_context(request, card_id)
        template = chat_template(request)
    else:
        context = list_context(request, list_name, card_id)
        note_cards_read(request.user, context)
        template = "cards/_list.html" if request.htmx else "cards/list_page.html"
    context |= extra

    card = context["card"]
    if not card or card.id != card_id or not card.can_be_edited:
        context["editor"] = None
    elif context.get("seen") and context["seen"] != card.seal:
        context["editor"] = None  # the card has changed under the form, and is shown as it now stands
        context.setdefault("refusal", "This card has changed. Nothing was saved.")
    return render(request, template, context)


def list_context(request: SignedIn, list_name: str, selected_id: str) -> dict[str, Any]:
    """Return what the templates need to show one list of cards. The caller logs the read, with `note_cards_read`."""
    if list_name not in LISTS:
        raise Http404
    user = request.user
    rules = rulebook()
    pinned = pinned_client(request)
    queue = queue_of(user, rules.conflict.display)
    tickets = _tickets_on(list_name, queue, user, pinned)
    _keep_order_of_page(tickets, asked(request, "groups"))

    # A screening finding leads the list, and is never behind "Show more".
    tickets.sort(key=lambda ticket: ticket.kind != "screening")
    findings = sum(ticket.kind == "screening" for ticket in tickets)
    wanted = _number_asked_for(request) or rules.conflict.display.cards_shown + findings
    shown = max(wanted, findings, _place_of(selected_id, tickets) + 1)
    cards, additions = _load_together(user, tickets[:shown], _additions_beside(selected_id, tickets))

    place = _place_of(selected_id, cards)
    card = None
    checklist = []
    next_meeting = None
    if cards:
        card = cards[place]
        checklist = [addition for addition in additions if addition.is_plain and addition.client == card.client]
        next_meeting = _first_meeting_after_today(card.client)
    next_id = ""
    if tickets:
        next_id = tickets[(place + 1) % len(tickets)].id

    recover_killed_runs(user)
    night = night_of(user, queue.client_ids, rules)
    answered = count_answered_today(user, night)
    alarms: list[Card] = []
    more_alarms = 0
    if list_name == "today":
        alarms, more_alarms = alarms_in(queue, user)

    order_of_clients = dict.fromkeys(ticket.client or NO_CLIENT for ticket in tickets[findings:shown])
    return {
        "alarms": alarms,
        "more_alarms": more_alarms,
        "list": list_name,
        "pinned": pinned,
        "clients": active_clients_of(user).order_by("name"),  # loaded only by a "Whose is this?" card
        "queue": queue,
        "cards": cards,
        "card": card,
        "next": next_id,
        "groups": ",".join(order_of_clients),
        "shown": shown,
        "count": len(tickets),
        "rest": len(tickets[shown:]),
        "plain": checklist,
        "next_meeting": next_meeting,
        "tomorrow": timezone.localdate() + timedelta(1),
        "answered": answered,
        "total": answered + len(queue.today),
        "night": night,
    }


def note_cards_read(user: User, context: dict[str, Any]) -> None:
    """Log that the user has seen the cards in the result of `list_context`."""
    note_read(user, "cards", [card.client for card in context["cards"] + context["alarms"]])


def _first_meeting_after_today(client: Client | None) -> Appointment | None:
    if client is None:
        return None
    meetings = meetings_where([client], starts__gte=last_midnight() + timedelta(days=1))
    return meetings[0] if meetings else None


def _tickets_on(list_name: str, queue: Queue, user: User, pinned: Client | None) -> list[Ticket]:
    """Return a copy of one list. "questions" is the whole queue, or the pinned client's part of it."""
    if list_name == "backlog" and not queue.backlog:
        # The last few also stand on Today, and must not vanish here from under someone who is working through them.
        return [ticket for ticket in queue.today if ticket.is_old]
    if list_name == "tasks-to-confirm":
        card_ids = cards_of_unlisted_tasks([pinned] if pinned else active_clients_of(user))
        return [ticket for ticket in queue.all if not card_ids.isdisjoint((ticket.id, *ticket.behind))]
    if list_name != "questions":
        return list(getattr(queue, list_name))
    if pinned:
        return [ticket for ticket in queue.all if ticket.client == pinned.id]
    return queue.all


def _keep_order_of_page(tickets: list[Ticket], client_ids: str) -> None:
    """Sort the tickets by the order in which the page first showed the clients, so nothing moves under the cursor."""
    places = {}
    for place, client_id in enumerate(client_ids.split(",")):
        if client_id:
            places[client_id] = place
    tickets.sort(key=lambda ticket: places.get(ticket.client or NO_CLIENT, len(places)))


def _number_asked_for(request: SignedIn) -> int:
    """Return how many cards the request wants shown, or 0 unless it names a number below 1,000."""
    text = asked(request, "shown")
    if text.isdecimal() and len(text) < 4:
        return int(text)
    return 0


def _place_of(card_id: str, entries: list[Ticket] | list[Card]) -> int:
    """Return the position of a card in a list, or 0 if it is not there."""
    for place in range(len(entries)):
        if entries[place].id == card_id:
            return place
    return 0


def _additions_beside(selected_id: str, tickets: list[Ticket]) -> list[Ticket]:
    """Return the additions of the selected card's client. A single addition makes no checklist."""
    if not tickets:
        return []
    selected = tickets[_place_of(selected_id, tickets)]
    additions = [ticket for ticket in tickets if ticket.client == selected.client and ticket.kind == "new"]
    if len(additions) < 2:
        return []
    return additions[:MOST_ON_A_CHECKLIST]


def _load_together(user: User, listed: list[Ticket], additions: list[Ticket]) -> tuple[list[Card], list[Card]]:
    """Return the cards of both lists, which mostly overlap, with the queries of one."""
    tickets = {ticket.id: ticket for ticket in listed + additions}
    loaded = {card.id: card for card in cards_for(user, list(tickets.values()))}
    listed_cards = [loaded[ticket.id] for ticket in listed if ticket.id in loaded]
    addition_cards = [loaded[ticket.id] for ticket in additions if ticket.id in loaded]
    return listed_cards, addition_cards
