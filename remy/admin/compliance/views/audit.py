"""Answers what an auditor or a data subject asks: a fact's trail, the read log, and an access request."""

import csv
from collections.abc import Iterator

from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase, HttpResponseRedirect, StreamingHttpResponse
from django.urls import reverse
from django.utils import timezone

from memory.access import NotFound, note_read, overseen_by
from memory.models import Read
from memory.queries.table_access import StoredFact, latest_fact_rows_of, question_rows_of
from memory.web.requests import SignedIn
from policies.rules.screening import FINDINGS
from remy.admin.compliance.forms import PersonForm
from remy.admin.compliance.history_of_a_fact import trail_of
from remy.admin.compliance.read_filter import ReadFilter
from remy.admin.compliance.removal_checklist import choice_in
from remy.admin.compliance.subject_access import find_holdings
from remy.admin.compliance.views.responses import download, page, posted

READS_PER_PAGE = 50


def stored_fact(user: User, fact_id: str) -> StoredFact:
    """Return the row of a fact that the user oversees, and note the read."""
    row = latest_fact_rows_of(overseen_by(user)).filter(fact_id=fact_id).first()
    if row is None:
        raise NotFound(f"There is no fact {fact_id}.")
    note_read(user, f"fact {fact_id} in the admin", [row.client_id])
    return row


def fact_trail(request: SignedIn, fact_id: str) -> HttpResponse:
    """Show a fact with every change to it and every question that it raised."""
    row = stored_fact(request.user, fact_id)
    question_rows = question_rows_of([row.client]).filter(new=fact_id).order_by("asked_at")
    questions = [question_row.question for question_row in question_rows]
    context = {"client": row.client, "fact": row.fact, "steps": trail_of(row.client, row.fact), "questions": questions}
    can_purge = row.status != "purged" and row.field != FINDINGS and not row.client.hold
    return page(request, "fact", f"Fact {fact_id}", can_purge=can_purge, **context)


def read_log(request: SignedIn) -> HttpResponseBase:
    """Show who read which client and when, or export that as CSV."""
    form = ReadFilter(request.POST or request.GET, request.user)
    if not form.is_valid():
        return page(request, "reads", "Read log", form=form)
    only = form.cleaned_data["client"]
    if "export" in form.data:
        headers = {"Content-Disposition": 'attachment; filename="read-log.csv"'}
        csv_lines = _csv_lines(form.reads(), only)
        return StreamingHttpResponse(csv_lines, content_type="text/csv; charset=utf-8", headers=headers)
    if request.method == "POST":  # The filter comes by POST, so that no name gets into a URL.
        return HttpResponseRedirect(reverse("admin:reads", query=form.as_query()))
    rows = Paginator(form.reads(), READS_PER_PAGE).get_page(request.GET.get("page"))
    lines = [(read, _clients_in(read, only)) for read in rows]
    return page(request, "reads", "Read log", form=form, rows=rows, lines=lines)


def _clients_in(read: Read, only: list[str]) -> list[str]:
    """Return the ids of the clients whom a read has shown, and of those only the ones asked for, if any are."""
    return [client_id for client_id in read.clients.split() if not only or client_id in only]


def access_request(request: SignedIn) -> HttpResponse:
    """List what Remy holds on a person, and export what the officer has ticked."""
    form = PersonForm(posted(request))
    context = {}
    if form.is_valid():
        holdings = find_holdings(request.user, form.cleaned_data["names"])
        if "export" in request.POST:
            choice = choice_in(request)
            if choice and choice.seen == holdings.seal:
                return download(holdings.as_json(set(choice.keys)), f"access-request-{timezone.localdate()}")
            form.add_error(None, "The list has changed since you saw it. Look it over again.")
        context["holdings"] = holdings
    return page(request, "access_request", "Access request", form=form, **context)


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
