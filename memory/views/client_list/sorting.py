"""Puts the client list in order."""

from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import date

from memory.facts.currency_conversion import Rates
from memory.models import Client
from memory.text.folding import fold
from memory.text.person_and_company_names import LEGAL_FORMS
from memory.views.client_list.columns import ListColumns

Place = tuple[object, ...]


def by_name(clients: list[Client], groups: dict[str, str]) -> list[Client]:
    """Sort by surname, with the accounts of a group together at the place of their first. Archived clients are last."""
    together = defaultdict(list)
    for client in sorted(clients, key=_place_of_name):
        together[groups.get(client.id) or client].append(client)
    ordered = []
    for accounts in together.values():
        ordered += accounts
    return ordered


def by_column(clients: list[Client], column: str, book: ListColumns, rates: Rates, *, reverse: bool) -> list[Client]:
    """Sort so that those lead whom an advisor looks for: the largest, the longest silent, the next, the most urgent.

    Clients who have nothing in the column stay last, also in reverse.
    """
    places = _PLACES[column](clients, book, rates)
    placed = [client for client in clients if client.id in places]
    placed.sort(key=lambda client: places[client.id], reverse=reverse)
    return placed + [client for client in clients if client.id not in places]


def _place_of_name(client: Client) -> tuple[bool, list[str]]:
    words = fold(client.name).split()
    is_a_firm = bool(words) and words[-1].replace(".", "") in LEGAL_FORMS
    if not is_a_firm:
        words.reverse()
    return client.archived, words


def _places_by_assets(clients: list[Client], book: ListColumns, rates: Rates) -> dict[str, Place]:
    """Amounts that the bank's rates cannot convert are not compared: each such currency follows by itself."""
    currencies = Counter(amount.currency for amount in book.managed.values())
    main_currency = rates.home or max(currencies, key=currencies.__getitem__, default="")
    places: dict[str, Place] = {}
    for client_id, amount in book.managed.items():
        comparable = rates.convert(amount, main_currency) or amount
        places[client_id] = (comparable.currency != main_currency, comparable.currency, -comparable.value)
    return places


def _places_by_last_contact(clients: list[Client], book: ListColumns, rates: Rates) -> dict[str, Place]:
    places: dict[str, Place] = {client.id: (date.min,) for client in clients if not client.archived}
    for client_id in places.keys() & book.last_contacts.keys():
        places[client_id] = (book.last_contacts[client_id].day,)
    return places


def _places_by_next_meeting(clients: list[Client], book: ListColumns, rates: Rates) -> dict[str, Place]:
    return {client_id: (meeting.starts,) for client_id, meeting in book.next_meetings.items()}


def _places_by_attention(clients: list[Client], book: ListColumns, rates: Rates) -> dict[str, Place]:
    places: dict[str, Place] = {}
    for client_id in book.concerns.keys() | book.open_questions.keys():
        concerns = book.concerns.get(client_id, [])
        urgent = sum(concern.is_urgent for concern in concerns)
        places[client_id] = (-urgent, -len(concerns), -book.open_questions.get(client_id, 0))
    return places


_PLACES: dict[str, Callable[[list[Client], ListColumns, Rates], dict[str, Place]]] = {
    "assets": _places_by_assets,
    "contact": _places_by_last_contact,
    "meeting": _places_by_next_meeting,
    "attention": _places_by_attention,
}
