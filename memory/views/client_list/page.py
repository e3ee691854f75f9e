"""This view shows the list of clients, filtered and sorted.

The list is one form. It is posted, so that nothing typed gets into an address or a server's log.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from django_htmx.http import replace_url
from pydantic import ValidationError

from memory.access import clients_of, note_read
from memory.facts.contact_history import Contact
from memory.facts.currency_conversion import add_up
from memory.facts.wealth_totals import MANAGED
from memory.models import Appointment, Client
from memory.queries.client_groups import GROUP
from memory.queries.exchange_rates import bank_rates
from memory.queries.facts import current_texts
from memory.queries.table_access import by_id
from memory.queries.typed.query import LONGEST_QUESTION, MOST_CLIENTS, Query
from memory.queries.typed.result import QueryResult, ResultRow
from memory.queries.typed.running import ALL_ROWS, ask, run_query
from memory.text.folding import search_words
from memory.text.values import Amount
from memory.views.client_list.columns import HEADINGS, ListColumns
from memory.views.client_list.needs_attention import Concern
from memory.views.client_list.sorting import by_column, by_name
from memory.web.requests import SignedIn
from policies.loading import rulebook

LINES_ON_A_PAGE = 50
MATES_NAMED = 3  # of a group: enough to name one other, and to know whether there are more


class ListForm(forms.Form):
    """Holds the state of the client list. A pressed button's value comes after the hidden one, and counts."""

    words = forms.CharField(required=False, max_length=LONGEST_QUESTION)
    query = forms.CharField(required=False, max_length=20_000)  # as JSON
    show = forms.ChoiceField(required=False, choices=[(name, name) for name in ("attention", "contact")])
    view = forms.ChoiceField(required=False, choices=[(name, name) for name in ("all", "attention", "contact")])
    sort = forms.RegexField(r"^-?(name|assets|contact|meeting|attention)$", required=False)
    page = forms.CharField(required=False)

    def clean_query(self) -> Query | None:
        if not self.cleaned_data["query"]:
            return None
        try:
            query = Query.model_validate_json(self.cleaned_data["query"])
        except ValidationError:
            raise forms.ValidationError("Remy could not read that filter, so the list is not filtered.") from None
        for condition in query.filters:
            if not rulebook().schema.fields.keys() >= set(condition.fields):
                raise forms.ValidationError("The bank no longer keeps what that filter asks, so it is not applied.")
        return query

    def clean(self) -> None:
        """A view that was just chosen replaces the one shown, and brings its own order."""
        view = self.cleaned_data.get("view")
        if view:
            self.cleaned_data["show"] = view.removeprefix("all")
            self.cleaned_data["sort"] = ""

    def value_of(self, name: str) -> Any:
        """Return a field's value, or an empty string if it has none that is valid."""
        self.is_valid()
        return self.cleaned_data.get(name) or ""


@dataclass(frozen=True)
class ListedClient:
    """A line is one client in the list."""

    client: Client
    stage: str
    segment: str
    group: str
    group_mates: list[Client]
    managed: Amount | None
    contact: Contact | None
    is_out_of_touch: bool
    meeting: Appointment | None
    concerns: list[Concern]
    questions: int
    matches: list[ResultRow]  # why the filter lets the client through


class ClientList:
    """Chooses and orders a user's clients as the list's form asks."""

    def __init__(self, user: User, form: ListForm) -> None:
        visible = list(by_id(clients_of(user)).values())
        self.book = ListColumns(visible)
        self.rates = bank_rates()
        self._groups = current_texts([client for client in visible if not client.archived], GROUP)
        self.everybody = by_name(visible, self._groups)
        self.result = _answer(user, form, self.everybody)
        self.query = self.result.query if self.result else None
        self.show = form.value_of("show")
        self.sort = form.value_of("sort") or self._natural_sort()
        self.clients = self._in_order(self._shown(self._matching()))

    def lines(self, clients: list[Client]) -> list[ListedClient]:
        """Return the lines of some of the clients. A column that is not sorted by is read for these alone."""
        book = self.book
        if len(clients) <= LINES_ON_A_PAGE < len(self.everybody):
            book = self.book.narrowed_to(clients)
        prefetch_related_objects(clients, "advisor")
        accounts = defaultdict(list)
        for client in self.everybody:
            if client.id in self._groups:
                accounts[self._groups[client.id]].append(client)
        matches = defaultdict(list)
        for row in self.result.rows if self.result else []:
            has_a_column = row.fact is not None and row.fact.field == MANAGED and not row.caveats
            if row.text and not has_a_column:
                matches[row.client.id].append(row)

        lines = []
        for client in clients:
            group = self._groups.get(client.id, "")
            line = ListedClient(
                client=client,
                stage=book.stages.get(client.id, ""),
                segment=book.segments.get(client.id, ""),
                group=group,
                group_mates=[other for other in accounts[group][:MATES_NAMED] if other.id != client.id],
                managed=self.book.managed.get(client.id),
                contact=book.last_contacts.get(client.id),
                is_out_of_touch=book.is_out_of_touch(client),
                meeting=book.next_meetings.get(client.id),
                concerns=book.concerns.get(client.id, []),
                questions=book.open_questions.get(client.id, 0),
                matches=matches[client.id],
            )
            lines.append(line)
        return lines

    def _natural_sort(self) -> str:
        """Return the column to sort by if none was chosen. A query that has an order keeps it."""
        if self.query and self.query.order:
            return ""
        return self.show or "name"

    def _matching(self) -> list[Client]:
        """Return the clients who meet the query: in its order if that is to be kept, and else by name."""
        if self.result is None or self.query is None:
            return self.everybody
        places = {client_id: place for place, client_id in enumerate(self.result.client_ids)}
        matching = [client for client in self.everybody if client.id in places]
        if not self.sort:
            matching.sort(key=lambda client: places[client.id])
        return matching

    def _shown(self, clients: list[Client]) -> list[Client]:
        if self.show == "attention":
            needing = self.book.concerns.keys() | self.book.open_questions.keys()
            return [client for client in clients if client.id in needing]
        if self.show == "contact":
            return [client for client in clients if self.book.is_out_of_touch(client)]
        return clients

    def _in_order(self, clients: list[Client]) -> list[Client]:
        if self.sort in ("", "name"):
            return clients
        if self.sort == "-name":
            return clients[::-1]
        column = self.sort.removeprefix("-")
        return by_column(clients, column, self.book, self.rates, reverse=column != self.sort)


def _answer(user: User, form: ListForm, clients: list[Client]) -> QueryResult | None:
    """Return the answer to the words that were just typed, or else to the query that the form carries."""
    words = form.value_of("words")
    query = form.value_of("query")
    if words:
        named = _named_by(words, clients)
        if not 0 < len(named) <= MOST_CLIENTS:
            return ask(user, words, as_list=True)
        query = Query(clients=tuple(named))
    if query:
        return run_query(user, query, log_as="client list", most_rows=ALL_ROWS)
    return None


def _named_by(text: str, clients: list[Client]) -> list[str]:
    """Return the ids of the clients who have all these words in their name or id."""
    words = set(search_words(text))
    if not words:
        return []
    return [client.id for client in clients if words <= set(search_words(f"{client.name} {client.id}"))]


@require_http_methods(["GET", "POST"])
def client_list(request: SignedIn) -> HttpResponse:
    """List the user's clients."""
    form = ListForm(request.POST or request.GET)
    listing = ClientList(request.user, form)
    page = Paginator(listing.clients, LINES_ON_A_PAGE).get_page(form.value_of("page"))
    lines = listing.lines(list(page))
    active_ids = [client.id for client in listing.clients if not client.archived]
    managed = [listing.book.managed[client_id] for client_id in active_ids if client_id in listing.book.managed]
    note_read(request.user, "client list", listing.clients)
    context = {
        "form": form,
        "listing": listing,
        "page": page,
        "lines": lines,
        "headings": HEADINGS,
        "total": add_up(managed, listing.rates),
        "silent_days": rulebook().freshness.contact_is_overdue_after_days,
    }
    if not request.htmx:
        return render(request, "client_list/page.html", context)
    return replace_url(render(request, "client_list/_list.html", context), _address_of(listing, page.number))


def _address_of(listing: ClientList, page_number: int) -> str:
    """Return the address to which the browser's Back leads. A query that holds typed words is left out of it."""
    values: dict[str, Any] = {"show": listing.show, "sort": listing.sort}
    if listing.query and any(condition.about for condition in listing.query.filters):
        return reverse("clients")
    if listing.query:
        values["query"] = listing.query.model_dump_json(exclude_defaults=True)
    if page_number > 1:
        values["page"] = page_number
    return reverse("clients", query={name: value for name, value in values.items() if value})
