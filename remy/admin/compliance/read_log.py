"""Shows the read log, and exports it as CSV.

A filter that cannot be meant gets a message, since "No reads" would be taken for an answer.
"""

import csv
from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpResponseBase, HttpResponseRedirect, StreamingHttpResponse
from django.urls import reverse
from django.utils import timezone

from memory.access import SECURITY, note_read, overseen_by
from memory.models import Read, Removal
from memory.text.folding import search_words
from memory.web.requests import SignedIn
from memory.web.shared_form_parts import DayInput
from remy.admin.compliance.responses import render_page

MOST_CLIENTS = 20  # whom one name may mean

READS_PER_PAGE = 50


class ReadFilter(forms.Form):
    """Takes a client, a user and the days. Once clean, it holds the clients' ids and the username."""

    client = forms.CharField(label="Client's name or id", required=False, max_length=1500)
    user = forms.CharField(label="User", required=False, max_length=150)
    first_day = forms.DateField(label="From", required=False, widget=DayInput)
    last_day = forms.DateField(label="To", required=False, widget=DayInput)

    def __init__(self, data: Any, officer: User) -> None:
        super().__init__(data)
        self._officer = officer

    def clean_client(self) -> list[str]:
        typed = self.cleaned_data["client"]
        if not typed:
            return []
        names_by_id = dict(overseen_by(self._officer, also=SECURITY).values_list("pk", "name"))
        known_ids = [*names_by_id, *Removal.objects.values_list("client", flat=True)]  # The log outlives an erasure.
        ids_by_spelling = {client_id.lower(): client_id for client_id in known_ids}
        ids_by_spelling |= {client_id: client_id for client_id in known_ids}
        typed_ids = [ids_by_spelling.get(word) or ids_by_spelling.get(word.lower(), "") for word in typed.split()]
        client_ids = typed_ids if all(typed_ids) else self._ids_of_clients_named(typed, names_by_id)
        if len(client_ids) > MOST_CLIENTS:
            raise forms.ValidationError(f"This fits {len(client_ids)} clients. Give more of the name, or the id.")
        if not client_ids:
            raise forms.ValidationError("No client has this name or id.")
        return client_ids

    def _ids_of_clients_named(self, typed: str, names_by_id: dict[str, str]) -> list[str]:
        words = set(search_words(typed))
        client_ids = []
        for client_id, name in names_by_id.items():
            if words and words <= set(search_words(name)):
                client_ids.append(client_id)
        if len(client_ids) <= MOST_CLIENTS:
            note_read(self._officer, "search in the read log", client_ids)
        return sorted(client_ids)

    def clean_user(self) -> str:
        typed = str(self.cleaned_data["user"])
        if not typed:
            return ""
        users = list(User.objects.filter(username__iexact=typed))
        if not users:
            words = set(search_words(typed))
            users = [user for user in User.objects.all() if words <= set(search_words(user.get_full_name()))]
        if len(users) != 1:
            raise forms.ValidationError("This is not the name of exactly one user. Give their username.")
        return users[0].username

    def clean(self) -> None:
        first_day = self.cleaned_data.get("first_day")
        last_day = self.cleaned_data.get("last_day")
        if first_day and last_day and last_day < first_day:
            self.cleaned_data |= {"first_day": last_day, "last_day": first_day}

    def as_query(self) -> dict[str, str]:
        """Return the filter for an address, which must hold no client's name."""
        values = self.cleaned_data | {"client": " ".join(self.cleaned_data["client"])}
        return {name: str(value) for name, value in values.items() if value}

    def reads(self) -> QuerySet[Read]:
        """Return the reads that fit each part that was filled in, the latest first."""
        values = self.cleaned_data
        of_any_client = Q()
        for client_id in values["client"]:
            of_any_client |= Q(clients__contains=f" {client_id} ")
        reads = Read.objects.filter(of_any_client).order_by("-at", "-pk")
        if values["user"]:
            reads = reads.filter(user=values["user"])
        if values["first_day"]:
            reads = reads.filter(at__date__gte=values["first_day"])
        if values["last_day"]:
            reads = reads.filter(at__date__lte=values["last_day"])
        return reads


def read_log(request: SignedIn) -> HttpResponseBase:
    """Show who read which client and when, or export that as CSV."""
    form = ReadFilter(request.POST or request.GET, request.user)
    if not form.is_valid():
        return render_page(request, "read_log", "Read log", form=form)
    only = form.cleaned_data["client"]
    if "export" in form.data:
        headers = {"Content-Disposition": 'attachment; filename="read-log.csv"'}
        csv_lines = _csv_lines(form.reads(), only)
        return StreamingHttpResponse(csv_lines, content_type="text/csv; charset=utf-8", headers=headers)
    if request.method == "POST":  # The filter comes by POST, so that no name gets into a URL.
        return HttpResponseRedirect(reverse("admin:reads", query=form.as_query()))
    rows = Paginator(form.reads(), READS_PER_PAGE).get_page(request.GET.get("page"))
    lines = [(read, _clients_in(read, only)) for read in rows]
    return render_page(request, "read_log", "Read log", form=form, rows=rows, lines=lines)


def _clients_in(read: Read, only: list[str]) -> list[str]:
    """Return the ids of the clients whom a read has shown, and of those only the ones asked for, if any are."""
    return [client_id for client_id in read.clients.split() if not only or client_id in only]


def _csv_lines(reads: QuerySet[Read], only: list[str]) -> Iterator[str]:
    """Yield a header, and a line for each client of each read.

    No cell can be a formula: usernames and client ids start with a letter or digit, and the rest is Remy's.
    """
    writer = csv.writer(_Echo())
    yield writer.writerow(("at", "user", "client", "what"))
    for read in reads.iterator():
        at = timezone.localtime(read.at).isoformat(timespec="seconds")
        for client_id in _clients_in(read, only):
            yield writer.writerow((at, read.user, client_id, read.what))


class _Echo:
    """Stands in for a file, so that `writerow` returns its line."""

    def write(self, line: str) -> str:
        return line
