from collections import Counter
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from cards.answers import give_answer
from cards.card import Card
from cards.deck import open_cards, todays_meetings
from cards.forms import EditForm
from cards.morning import answered_since, due_items, expiring_documents, night_of
from memory import service
from memory.access import NotFound, Refused
from memory.check.matching import ReaderUnavailable
from memory.reading.reader import Reader
from memory.views.http import SignedIn
from policies.loading import rulebook


@require_GET
def today(request: SignedIn) -> HttpResponse:
    user, day, rules = request.user, timezone.localdate(), rulebook()
    context = _deck(request, request.GET.get("card", ""))
    questions = Counter(card.client.id for card in context["cards"] if card.client)
    context |= {
        "today": day,
        "meetings": [(meeting, questions[meeting.client_id]) for meeting in todays_meetings(user)],
        "due": due_items(user, day, rules),
        "documents": expiring_documents(user, day, rules),
    }
    return render(request, "cards/today.html", context)


@require_GET
def waiting(request: SignedIn) -> HttpResponse:
    return render(request, "cards/deck.html", _deck(request, request.GET.get("card", ""), waiting=True))


@require_GET
def card(request: SignedIn, card_id: str) -> HttpResponse:
    return _render_deck(request, card_id, editing="edit" in request.GET)


@require_POST
def answer(request: SignedIn, card_id: str) -> HttpResponse:
    edit = None
    if "text" in request.POST:
        form = EditForm(request.POST)
        if not form.is_valid():
            return _render_deck(request, card_id, form=form)
        edit = service.Edit(**form.cleaned_data, judge=Reader(rulebook()))
    try:
        said = give_answer(
            request.user, card_id, request.POST.get("option", ""), seen=request.POST.get("seen", ""), edit=edit
        )
    except NotFound:
        raise
    except (Refused, ReaderUnavailable) as refusal:
        return _render_deck(request, card_id, refusal=str(refusal), form=form if edit else None)
    return _render_deck(request, request.POST.get("next", ""), result=said)


@require_POST
def close(request: SignedIn, client_id: str, fact_id: str) -> HttpResponse:
    service.close(request.user, client_id, fact_id)
    return render(request, "cards/_closed.html") if request.htmx else redirect("today")


def _render_deck(request: SignedIn, card_id: str, *, editing: bool = False, **more: Any) -> HttpResponse:
    is_waiting = _asked(request, "list") == "waiting"
    context = _deck(request, card_id, waiting=is_waiting) | more
    shown: Card | None = context["card"]
    if shown is None or shown.id != card_id:
        context["form"] = None
    elif editing and shown.saving_buttons:
        context["form"] = EditForm(initial=shown.new.model_dump(mode="json", include={"text", "amount", "due"}))
    return render(request, "cards/_deck.html" if request.htmx else "cards/deck.html", context)


def _deck(request: SignedIn, selected: str, *, waiting: bool = False) -> dict[str, Any]:
    day, everything = timezone.localdate(), open_cards(request.user)
    cards = [card for card in everything if card.is_waiting(day) == waiting]
    # The list keeps the order in which the page first showed it, so that nothing moves under the cursor.
    order = {group: place for place, group in enumerate(_asked(request, "groups").split(","))}
    cards.sort(key=lambda card: order.get(card.group, len(order)))
    night = night_of(request.user, rulebook())
    answered = answered_since(request.user, night)
    place = next((place for place, card in enumerate(cards) if card.id == selected), 0)
    return {
        "cards": cards,
        "card": cards[place] if cards else None,
        "next": cards[(place + 1) % len(cards)].id if cards else "",
        "groups": ",".join(dict.fromkeys(card.group for card in cards)),
        "list": "waiting" if waiting else "today",
        "to_decide": sum(card.kind != "new" for card in cards),
        "to_confirm": sum(card.kind == "new" for card in cards),
        "waiting": sum(card.is_waiting(day) for card in everything),
        "answered": answered,
        "total": answered + len(cards),
        "night": night,
    }


def _asked(request: SignedIn, name: str) -> str:
    return request.POST.get(name) or request.GET.get(name, "")
